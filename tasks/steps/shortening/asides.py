"""Dropping brackets that hold no fact of their own: "(see below)", or a sum once more in another currency."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.passage import LONGEST_SENTENCE, Passage


def without_asides(sentence: Passage, language: Language) -> Passage:
    if "(" not in sentence.text or len(sentence.text) > LONGEST_SENTENCE:
        return sentence

    def may_go(start: int, end: int) -> bool:
        """Not if it is quoted or protected, or says whose words follow: "(see the firm's statement below)"."""
        names_speaker = language.disputes.representative.search(sentence.text, start, end)
        return not names_speaker and not any(map(sentence.quotation_at, range(start, end)))

    spans = (match.span("aside") for aside in language.extras.asides for match in aside.finditer(sentence.text))
    return sentence.edited((*span, "") for span in spans if may_go(*span))
