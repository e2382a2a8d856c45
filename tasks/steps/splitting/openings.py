"""The guard for an edit whose first piece ends in a colon: a speaker and their statement, or a list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause, outside_brackets
from plainpress.tasks.interfaces.rule import PAUSES, Edit, Piece

if TYPE_CHECKING:
    from spacy.tokens import Token

    from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
    from plainpress.tasks.steps.splitting.reasons import Reason

_LEAST_OPENING_WORDS, _LEAST_STATEMENT_WORDS, _LEAST_ITEMS = 2, 4, 3


def judge(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    opening, *rest = edit.pieces
    if _words(opening) < _LEAST_OPENING_WORDS or not all(map(_words, rest)):
        return "fragment"
    if any(_text(each).count("(") != _text(each).count(")") for each in edit.pieces):
        return "list"
    own = {"statement": _statement, "list": _list}.get(edit.form, _colon)
    return _content(sentence, edit) or _quotation(sentence, edit) or own(sentence, edit)


def _content(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    cues, words = sentence.grammar.cues, [word for each in edit.pieces for word in each]
    kept = {word.token.i for word in words if word.token is not None}
    dropped = {token.lower_ for token in sentence.doc if token.i not in kept} - PAUSES - {":", "."}
    added = {word.text.lower() for word in words if word.token is None} - {",", "?"}
    may_change = {"statement": cues.statement_glue, "list": cues.coordinators - cues.contrasts}.get(
        edit.form, frozenset()
    )
    if dropped - may_change:
        return "content-lost"
    if added - may_change:
        return "content-invented"
    copies = Counter((word.token, word.text) for word in words if word.token is not None)
    # A statement may name its speaker again, where the source left its subject unspoken.
    is_doubled = any(count > 1 + (token in edit.speaker) for (token, _), count in copies.items())
    return "content-repeated" if is_doubled else None


def _quotation(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    """Each quotation stays in one piece, with all its words in their order. Only its last comma may become a stop."""
    places = {
        word.token.i: (number, at, word)
        for number, each in enumerate(edit.pieces)
        for at, word in enumerate(each)
        if word.token
    }
    quoted = [token for token in sentence.doc if sentence.quotation_at(token) and token.text not in (",", ".")]
    if any(token.i not in places or places[token.i][2].text != token.text for token in quoted):
        return "quotation"
    for left, right in pairwise(quoted):
        (first, start, _), (second, end, _) = places[left.i], places[right.i]
        is_same = sentence.quotation_at(left) == sentence.quotation_at(right)
        if is_same and (first != second or not 0 < end - start <= right.i - left.i):
            return "quotation"
    # A speaker cannot move into a quotation that began in an earlier sentence, nor out of one that goes on.
    start, end = sentence.passage.span
    in_order = [word.token.i for each in edit.pieces for word in each if word.token]
    is_open = any(
        first < start or (last > end and in_order[-1] < max(in_order)) for first, last in sentence.passage.quotations
    )
    # The empty line after a statement must not fall into a quotation.
    is_closed = edit.form == "statement" and not any(map(sentence.quotation_at, _tokens(edit.pieces[1])[:1]))
    ends_inside = is_closed and any(last > end for _, last in sentence.passage.quotations)
    return "quotation" if is_open or ends_inside else None


def _statement(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    """The opening must assert all that follows it, and all that follows must be that speaker's."""
    if len(edit.pieces) != 2 or _words(edit.pieces[1]) < _LEAST_STATEMENT_WORDS:
        return "fragment"
    cues, (opening, said) = sentence.grammar.cues, edit.pieces
    if (sentence.grammar.needs_subject and not edit.speaker) or not cues.asserting.search(_text(opening)):
        return "attribution"
    if not {*edit.speaker} <= {*_tokens(opening)} or any(map(sentence.quotation_at, _tokens(opening)[:1])):
        return "attribution"
    verbs = [token for token in _tokens(opening) if cues.asserting.fullmatch(token.text)]
    if any(verb.i and verb.is_title and verb.pos_ == "VERB" for verb in verbs[-1:]):
        return "name-or-amount"  # a title: "the film She Said It Was Love"
    if _has(opening, cues.negation, cues.hedge, cues.condition):
        return "scope"
    unquoted = [token for token in _tokens(said) if not sentence.quotation_at(token)]
    if any(token.text in ("?", ":", ";") for token in outside_brackets(unquoted)):
        return "scope"
    is_joined = False
    for token in unquoted:  # "He said A, but she said B"
        if is_joined and token.pos_ == "VERB" and cues.asserting.fullmatch(token.text):
            return "attribution"
        is_joined |= is_pause(token) or token.lower_ in cues.coordinators
    return None


def _colon(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    """Only a line break is added."""
    tokens = [token for each in edit.pieces for token in _tokens(each)]
    is_at_colon = len(edit.pieces) == 2 and _tokens(edit.pieces[0])[-1].nbor().text == ":"
    return None if is_at_colon and tokens == sorted(tokens) else "content-invented"


def _list(sentence: ParsedSentence, edit: Edit) -> Reason | None:
    """Each item must be true after the opening, alone."""
    cues, (opening, *items) = sentence.grammar.cues, edit.pieces
    if len(items) < _LEAST_ITEMS or _has(opening, cues.paired):
        return "list"
    if _has(opening, cues.negation) or "?" in sentence.passage.text:
        return "scope"
    if any(_has(item, cues.sourcing, cues.asserting) for item in items):
        return "attribution"
    starts = (tokens[0] for item in items if (tokens := _tokens(item)))
    return "name-or-amount" if any(token.ent_iob_ == "I" and not token.nbor(-1).is_punct for token in starts) else None


def _tokens(words: Piece) -> Sequence[Token]:
    return [word.token for word in words if word.token is not None]


def _text(words: Piece) -> str:
    return "".join(word.text if word.text in ("n't", "n’t") else f" {word.text}" for word in words).lstrip()


def _words(words: Piece) -> int:
    return sum(any(map(str.isalnum, word.text)) for word in words)


def _has(words: Piece, *cues: re.Pattern[str]) -> bool:
    return any(cue.search(_text(words)) for cue in cues)
