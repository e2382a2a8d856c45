"""Splits off what is set apart by commas: relative clauses, appositions and participles."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.splitting.fixed_order.clause import MainClause
from plainpress.tasks.splitting.fixed_order.subordination import may_resume
from plainpress.tasks.splitting.split import Split, piece
from plainpress.tasks.splitting.syntax import (
    follows_pause,
    has_word,
    is_pause,
    next_pause,
    with_its_pauses,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from plainpress.tasks.splitting.fixed_order import FixedOrderGrammar


def after_subject(grammar: FixedOrderGrammar, doc: Doc, root: Token) -> Iterator[Split]:
    """Turns "Ms Lee, who runs the shop, was away" into "Ms Lee runs the shop. Ms Lee was away".

    An aside often leads the parser astray, so the commas say where it is.
    """
    subject = grammar.subject_of(root)
    start = subject.left_edge.i if subject is not None and subject.i < root.i else 0
    opens = next_pause(doc, start)
    resumed = next((token for token in doc[opens + 3 :] if resumes(grammar, token)), None)
    if resumed is None or opens == start:
        return
    closes = max(token.i for token in doc[: resumed.i] if is_pause(token))
    frame, named, aside = doc[:start], doc[start:opens], doc[opens + 1 : closes]
    if len(aside) < 2 or doc[opens].text != doc[closes].text or any(map(grammar.is_finite, doc[:opens])):
        return
    if frame and (frame[0].pos_ != "ADP" or any(token.pos_ in ("VERB", "AUX", "PRON") for token in frame)):
        return
    head = resumed.head if grammar.role(resumed) == "auxiliary" else resumed
    is_parsed = head == root and subject == named.root
    is_plain = aside[0].lower_ in grammar.cues.relatives and not any(map(is_pause, aside)) and not frame
    if (is_parsed or is_plain) and named[0].pos_ not in ("ADP", "SCONJ", "CCONJ", "ADV", "VERB"):
        found = grammar.aside(MainClause(doc, head, resumed, named.root), named, aside)
        if found:
            spare = with_its_pauses(aside) if is_plain else None
            yield Split("aside", (found[0], piece(frame, found[1], doc[closes + 1 :])), spare)


def resumes(grammar: FixedOrderGrammar, token: Token) -> bool:
    """Whether it is a finite verb with only adverbs and clitics between it and a pause."""
    if not grammar.is_finite(token):
        return False
    before = (word for word in reversed(token.doc[: token.i]) if word.pos_ != "ADV" and grammar.may_open_sentence(word))
    return is_pause(next(before, token))


def before_subject(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    """Turns "Founded in 1950, the club has two pitches" into "The club was founded in 1950. The club has …"."""
    doc, subject = main.doc, main.subject
    if subject is None or not 3 < subject.left_edge.i <= subject.i < main.finite.i:
        return
    named = doc[subject.left_edge.i : subject.right_edge.i + 1]
    opening = doc[: named.start - 1]
    if not follows_pause(named[0]) or any(map(is_pause, named)) or any(map(grammar.is_finite, doc[: named.end])):
        return
    predicate, again = grammar.participle_predicate(main, opening), grammar.mention(subject)
    if predicate and again and not has_word(opening, grammar.cues.coordinators):
        yield Split("opening participle", (piece(named, predicate), piece(again, doc[named.end :])))


def at_end(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    for opener in main.doc[main.head.i + 2 : -2]:
        if follows_pause(opener) and (found := grammar.tail(main, opener)) and not may_resume(grammar, opener):
            yield Split(found[0], (piece(main.doc[: opener.i]), piece(found[1])))
