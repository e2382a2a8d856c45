"""A closing phrase of "with", a subject and a participle.

Before: Shares rose sharply on Monday, with the banks leading the way.
After:  Shares rose sharply on Monday. The banks led the way.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

from plainpress.tasks.languages.en.closing import participle_after, prepositional_parts

_NO_PROGRESSIVE = words("being having including ranging knowing believing owning remaining totalling accounting")
_EXPECTED = words("expected due set likely scheduled tipped")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener in prepositional_parts(sentence, "with"):
        rest = main.doc[opener.i + 1 :]
        if not has_word(rest, ("and", "also", "not", "now")) and (second := _as_sentence(main, opener, rest)):
            yield split_before(opener, second)


def _as_sentence(main: MainClause, opener: Token, rest: Span) -> Part | None:
    verb = participle_after(main, opener)
    if verb is not None and GRAMMAR.subject_of(verb) is not None:
        return GRAMMAR.as_verb(rest[: verb.i - rest.start], simple_past(verb.lower_), verb)
    verb = next((child for child in opener.rights if child.dep_ == "pcomp"), None)
    subject = GRAMMAR.subject_of(verb) if verb is not None else None
    if verb is None or subject is None or subject.tag_ not in ("NN", "NNS") or main.finite.tag_ not in ("VBZ", "VBP"):
        return None
    is_ongoing = verb.tag_ == "VBG" and verb.lower_ not in _NO_PROGRESSIVE and main.finite.lower_ not in ("has", "have")
    is_plain = subject.right_edge.i + 1 == verb.i and subject.right_edge == subject
    if is_plain and (is_ongoing or verb.lower_ in _EXPECTED):
        return (main.doc[rest.start : verb.i], "are" if subject.tag_ == "NNS" else "is", main.doc[verb.i :])
    return None
