"""What follows a colon gets a line of its own. No word changes, so this rule serves every language.

Before: The captain told local radio: "We trained hard for this match."
After:  The captain told local radio: "We trained hard for this match."
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_dash, next_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece

if TYPE_CHECKING:
    from spacy.tokens import Token

_LEAST_AFTER = 4  # tokens


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, grammar = sentence.doc, sentence.grammar
    colons = (token for token in doc[2:-_LEAST_AFTER] if token.text == ":" and token.whitespace_)
    colon = next((token for token in colons if not sentence.quotation_at(token)), None)
    if colon is None or not any(map(grammar.is_finite, doc[: colon.i])):
        return
    if _is_in_title(sentence, colon) or _writer_resumes(sentence, colon):
        return
    verbs = (token for token in reversed(doc[: colon.i]) if grammar.cues.asserting.fullmatch(token.text))
    subject = next((subject for verb in verbs if (subject := grammar.subject_of(verb)) is not None), None)
    speaker = tuple(phrase(subject)) if subject is not None and subject.right_edge.i < colon.i else ()
    yield Edit((piece(doc[: colon.i]), piece(doc[colon.i + 1 :])), form="colon", speaker=speaker)


def _is_in_title(sentence: ParsedSentence, colon: Token) -> bool:
    """ "starred in Blue Harbour: The Return": a name stands before it, and no plain clause after it."""
    doc, first = sentence.doc, colon.nbor()
    is_name = colon.nbor(-1).pos_ == "PROPN" or (colon.nbor(-1).is_title and colon.nbor(-2).pos_ == "PROPN")
    is_name |= colon.nbor(-1).is_title and colon.nbor(-1).ent_type_ == "ORG"
    if not is_name or not first.is_title or sentence.quotation_at(first):
        return False
    verb = next(filter(sentence.grammar.is_finite, doc[first.i : next_pause(doc, first.i)]), None)
    return verb is None or verb.is_title or all(token.is_title for token in doc[first.i : first.i + 3])


def _writer_resumes(sentence: ParsedSentence, colon: Token) -> bool:
    """ "Lee says: Not true - and will sue"."""
    grammar = sentence.grammar
    return any(grammar.cues.asserting.fullmatch(token.text) for token in sentence.doc[: colon.i]) and any(
        joint.lower_ in grammar.cues.coordinators and is_dash(before) and not sentence.quotation_at(joint)
        for before, joint in pairwise(sentence.doc[colon.i :])
    )
