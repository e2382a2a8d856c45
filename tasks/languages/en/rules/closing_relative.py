"""A closing relative clause whose subject is "who" or "which".

Before: The prize went to Ann Lee, who runs a small bakery.
After:  The prize went to Ann Lee. Ann Lee runs a small bakery.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import follows_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, main_clause, may_resume, split_before

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for pronoun in _openers(sentence):
        verb = GRAMMAR.clause_from(sentence.doc, pronoun.i)
        if verb is None or pronoun.lower_ not in ("who", "which") or not GRAMMAR.is_relative_subject(pronoun):
            continue
        rest, finite = pronoun.doc[pronoun.i + 1 :], GRAMMAR.finite_of(verb)
        main_clause_resumes = any(GRAMMAR.is_finite(token) and follows_pause(token) for token in rest)
        if finite and not main_clause_resumes and (subject := relatives.subject_for(pronoun, verb, finite)):
            yield split_before(pronoun, (subject, rest))


def _openers(sentence: ParsedSentence) -> Iterator[Token]:
    yield from (opener for _, opener, _ in closing_parts(sentence))
    if main := main_clause(sentence):
        later = main.doc[main.head.i + 2 : -4]
        yield from (token for token in later if relatives.is_on_name(token) and not may_resume(GRAMMAR, token))
