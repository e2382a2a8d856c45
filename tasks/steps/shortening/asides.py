"""Dropping brackets that hold no fact of their own: "(see below)", or a sum once more in another currency."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.passage import LONGEST_SENTENCE, Passage


def without_asides(sentence: Passage, language: Language) -> Passage:
    """One that is quoted, or holds a glossary's protected term, stays."""
    if "(" not in sentence.text or len(sentence.text) > LONGEST_SENTENCE:
        return sentence
    spans = (match.span("aside") for aside in language.extras.asides for match in aside.finditer(sentence.text))
    return sentence.edited((*span, "") for span in spans if not any(map(sentence.quotation_at, range(*span))))
