"""Two reported statements under one verb of saying. The speaker is named again.

Before: She said that prices had risen and that wages had fallen.
After:  She said that prices had risen. She also said that wages had fallen.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, main_clause
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar

if TYPE_CHECKING:
    from spacy.tokens import Span


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, main = grammar_of(sentence), main_clause(sentence)
    if main is None:
        return
    doc = main.doc
    if main.head != main.finite or main.head.lower_ not in grammar.saying_verbs or main.subject is None:
        return
    marks = [token for token in doc[main.head.i :] if token.lower_ == grammar.complementiser]
    if len(marks) < 2 or main.subject.i > main.head.i or grammar.verbs_between(main, marks[0].i):
        return
    joint, again = marks[1].nbor(-1), grammar.mention(main.subject)
    earlier = doc[marks[0].i : joint.i]
    if joint.lower_ not in grammar.cues.coordinators or again is None or grammar.cues.reporting.search(earlier.text):
        return
    first = marks[1].nbor()
    if first.pos_ == "PRON" and feature(first, "PronType") == "Dem" and feature(first, "Gender"):
        return  # after the speaker's name, "esta" would mean the speaker
    clauses = (earlier, doc[joint.i :])
    first_has_subject, second_has_subject = (_opens_with_subject(grammar, clause) for clause in clauses)
    if all(any(map(grammar.is_finite, clause)) for clause in clauses) and (second_has_subject or not first_has_subject):
        opening = (again, grammar.also) if joint.lower_ == grammar.silent_coordinator else (joint, again)
        yield Edit((piece(doc[: joint.i]), piece(opening, main.head, doc[joint.i + 1 :])))


def _opens_with_subject(grammar: FixedOrderGrammar, clause: Span) -> bool:
    opening = takewhile(lambda token: not grammar.is_finite(token), clause)
    words = (token for token in opening if token.lower_ != grammar.complementiser and grammar.may_open_sentence(token))
    return any(grammar.role(token) == "subject" for token in words)
