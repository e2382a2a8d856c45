"""A closing clause or phrase that gives a time, a cause, an aim or a contrast.

Before: Shares fell sharply on Monday after the firm cut its forecast.
After:  Shares fell sharply on Monday. This came after the firm cut its forecast.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, follows_pause, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, main_clause, may_resume
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, Link, MainClause

if TYPE_CHECKING:
    from spacy.tokens import Span


_LEAST_PHRASE_TOKENS = 7  # a shorter phrase is easier to read where it stands


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, main = grammar_of(sentence), main_clause(sentence)
    if main is None:
        return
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
                yield Edit((piece(doc[: joint.start]), second), refers_back=True)


def _completes(grammar: FixedOrderGrammar, main: MainClause, joint: Span, link: Link) -> bool:
    """Whether the rest of the sentence is the one clause or phrase that the link takes."""
    if link.takes_clause:
        verb = grammar.clause_from(main.doc, joint.end)
        if verb is None or (grammar.needs_subject and grammar.subject_of(verb) is None):
            return False
        # In "Lee fell while the team was away, having missed a step", the participle is the main clause's.
        verbs = (token for token in main.doc[verb.i :] if follows_pause(token) and token.dep_ != "prep")
        has_participle = any(feature(token, "VerbForm") in ("Ger", "Part") for token in verbs)
        return not has_participle and not any(other.i < joint.start for other in verb.conjuncts)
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
