"""Splitting inside a quotation, where only punctuation and capitals may change."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import PAUSES, Edit, piece
from plainpress.tasks.steps.splitting.state import Clause
from plainpress.tasks.text.passage import INSERTED, Passage
from plainpress.tasks.text.quotations import MARKS

_OPENING = re.compile(rf"(?:[{MARKS}`]+|[—–] )?")
_CLOSING = re.compile(rf"[,.]?[{MARKS}]*[,.]?$")
_LONGEST_TAG = 12  # words after the quotation: ", she said."


def unquoted(clause: Clause) -> Clause | None:
    """For a piece that is a quotation, perhaps with a speech tag after it: its words as a plain sentence."""
    passage = clause.passage
    if clause.is_verbatim or not passage.opens_quoted or not (quotation := passage.quotation_at(0)):
        return None
    stop = max(at for at, origin in enumerate(passage.origins) if quotation[0] <= origin < quotation[1]) + 1
    start, closing = _OPENING.match(passage.text), _CLOSING.search(passage.text, 0, stop)
    assert start and closing
    words, rest = passage[start.end() : closing.start()], passage[closing.start() :]
    has_tag = passage[stop:].words > 0
    is_clause = not has_tag or ("," in rest.text[:3] and rest.words <= _LONGEST_TAG)
    if (
        not words.text[-1:].isalnum()
        or not is_clause
        or not passage.is_finished
        or any(m in words.text for m in MARKS[:6])
    ):
        return None
    inner = replace(words, quotations=tuple(each for each in passage.quotations if each != quotation))
    return replace(
        clause,
        passage=inner + Passage(".", (INSERTED,)),
        is_verbatim=True,
        before=clause.before + passage[: start.end()],
        after=rest,
        quotations=passage.quotations,
    )


def as_verbatim(edit: Edit, sentence: ParsedSentence) -> Edit | None:
    """The edit with any "and" that it drops put back, or None if it changes a word in another way."""
    tokens = [[word.token for word in words if word.token and word.token.text == word.text] for words in edit.pieces]
    is_copied = all(len(own) == len(words) > 0 for own, words in zip(tokens, edit.pieces, strict=True))
    if not is_copied or any(right.i != left.i + 1 for own in tokens for left, right in pairwise(own)):
        return None
    doc, joints = sentence.doc, PAUSES | sentence.grammar.cues.coordinators
    ends = [0, *(own[-1].i + 1 for own in tokens)]
    gaps = [doc[end : own[0].i] for end, own in zip(ends, tokens, strict=False)]
    is_in_order = all(end <= own[0].i for end, own in zip(ends, tokens, strict=False)) and ends[-1] >= len(doc) - 1
    if not is_in_order or any(token.lower_ not in joints for gap in gaps for token in gap):
        return None
    return replace(edit, pieces=tuple(piece(doc[start:end]) for start, end in pairwise(ends)))
