"""What follows a colon gets a line of its own. No word changes, so this rule serves every language.

Before: The captain told local radio: "We trained hard for this match."
After:  The captain told local radio: "We trained hard for this match."
"""

from collections.abc import Iterator

from plainpress.tasks.analysis.syntax import phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece

_LEAST_AFTER = 4  # tokens


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, grammar = sentence.doc, sentence.grammar
    colons = (token for token in doc[2:-_LEAST_AFTER] if token.text == ":" and token.whitespace_)
    colon = next((token for token in colons if not sentence.quotation_at(token)), None)
    if colon is None or not any(map(grammar.is_finite, doc[: colon.i])):
        return
    verbs = (token for token in reversed(doc[: colon.i]) if grammar.cues.asserting.fullmatch(token.text))
    subject = next((subject for verb in verbs if (subject := grammar.subject_of(verb)) is not None), None)
    speaker = tuple(phrase(subject)) if subject is not None and subject.right_edge.i < colon.i else ()
    yield Edit((piece(doc[: colon.i]), piece(doc[colon.i + 1 :])), form="colon", speaker=speaker)
