"""Splits before or after a clause or phrase that gives a time, a cause, an aim or a contrast."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.splitting.fixed_order.clause import Link, MainClause
from plainpress.tasks.splitting.split import Split, piece
from plainpress.tasks.splitting.syntax import (
    end_of,
    follows_pause,
    next_pause,
    phrase,
    runs_to_end,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from plainpress.tasks.splitting.fixed_order import FixedOrderGrammar

_LEAST_PHRASE_TOKENS = 7  # a shorter phrase is easier to read where it stands


def trailing_links(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    """Turns "Shares fell after the firm cut its forecast" into "Shares fell. This came after the firm …"."""
    doc, is_past = main.doc, grammar.is_past(main.finite)
    lower = [token.lower_ for token in doc]
    for conjunction, link in grammar.trailing_links.items():
        opening, wanted = link.past if is_past else link.present, conjunction.split()
        for joint in (doc[at : at + len(wanted)] for at in range(len(doc)) if lower[at : at + len(wanted)] == wanted):
            if opening is None or joint.start <= main.head.i or not _completes(grammar, main, joint, link):
                continue
            is_loose = follows_pause(joint[0]) or not (link.needs_pause or _binds_tightly(grammar, main, joint, link))
            if is_loose and grammar.allows_link(main, joint) and not may_resume(grammar, joint[0]):
                before, kept, after = opening.partition("{}")
                second = piece(before, joint if kept else (), after, doc[joint.end :])
                yield Split(conjunction, (piece(doc[: joint.start]), second))


def _completes(grammar: FixedOrderGrammar, main: MainClause, joint: Span, link: Link) -> bool:
    """Whether the rest of the sentence is the one clause or phrase that the link takes."""
    if link.takes_clause:
        verb = grammar.clause_from(main.doc, joint.end)
        if verb is None or (grammar.needs_subject and grammar.subject_of(verb) is None):
            return False
        return not any(other.i < joint.start for other in verb.conjuncts)
    rest = main.doc[joint.start : end_of(main.doc)]
    if len(rest) < _LEAST_PHRASE_TOKENS or grammar.verbs_between(main, joint.start):
        return False
    return rest.root.head == main.head and runs_to_end(rest.root) and grammar.finite_of(rest.root) is None


def _binds_tightly(grammar: FixedOrderGrammar, main: MainClause, joint: Span, link: Link) -> bool:
    """In "only because", "two days after" and "came after", the clause completes what stands before it."""
    before = main.doc[joint.start - 1]
    is_duration = link.present is None and before.pos_ == "NOUN" and before.ent_type_ in ("DATE", "TIME")
    is_bare = before.pos_ in ("ADV", "AUX", "CCONJ") or before == main.head
    return before.head.i >= joint.start or is_duration or is_bare or bool(grammar.verbs_between(main, joint.start))


def may_resume(grammar: FixedOrderGrammar, opener: Token) -> bool:
    """Whether the main clause may go on after the part that opens here: "He left after it rained and ran"."""
    doc, cues = opener.doc, grammar.cues
    is_relative = opener.lower_ in cues.relatives and grammar.role(opener) == "subject"
    for joint in doc[opener.i + 1 : -1]:
        if joint.lower_ in cues.coordinators and any(map(grammar.is_finite, doc[joint.i :])):
            shares_subject = any(map(grammar.is_finite, doc[joint.i + 1 : joint.i + 3])) and not is_relative
            if shares_subject or follows_pause(joint) or joint.lower_ in cues.contrasts:
                return True
    return False


def leading_clause(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    """Turns "Although sales rose, profit fell" into "Sales rose. But profit fell"."""
    doc = main.doc
    opening, verb = grammar.leading_links.get(doc[0].lower_), doc[0].head
    if opening and verb.head == main.head != verb and grammar.finite_of(verb) and grammar.subject_of(verb):
        comma = next_pause(doc, verb.i)
        if verb.right_edge.i <= comma < main.head.i and main.subject and phrase(main.subject).start == comma + 1:
            yield Split(f"leading {doc[0].lower_}", (piece(doc[1:comma]), piece(opening, doc[comma + 1 :])))
