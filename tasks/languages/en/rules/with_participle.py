"""A closing phrase of "with", a subject and a participle.

Before: Shares rose sharply on Monday, with the banks leading the way.
After:  Shares rose sharply on Monday. The banks led the way.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part
from plainpress.tasks.languages.en.closing import participle_after, prepositional_parts
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NO_PROGRESSIVE = words("being having including ranging knowing believing owning remaining totalling accounting")
_SAYING = words("saying claiming warning arguing suggesting predicting insisting complaining")
_PLURAL = words("some many most several")
_EITHER_NUMBER = words("staff police crew personnel management")
_EXPECTED = words("expected due set likely scheduled tipped")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, _ in closing_parts(sentence):
        if opener.lower_ == "with" and (second := _as_report(main, opener)):
            yield split_before(opener, second)
    for main, opener in prepositional_parts(sentence, "with"):
        rest = main.doc[opener.i + 1 :]
        if not has_word(rest, ("and", "also", "not", "now")) and (second := _as_sentence(main, opener, rest)):
            yield split_before(opener, second)


def _as_report(main: MainClause, opener: Token) -> Part | None:
    """ ", with critics saying it is too late"."""
    doc = main.doc
    verb = next((token for token in doc[opener.i + 2 :] if token.pos_ in ("VERB", "AUX")), None)
    if verb is None or verb.lower_ not in _SAYING or not GRAMMAR.is_past(main.finite) or verb.conjuncts:
        return None
    speaker = doc[opener.i + 1 : verb.i]
    if any(map(is_pause, speaker)) or GRAMMAR.verbs_between(main, opener.i) or speaker[-1].pos_ in ("ADV", "ADP"):
        return None
    has_clause = any(map(GRAMMAR.is_finite, doc[verb.i :]))
    return GRAMMAR.as_verb(speaker, simple_past(verb.lower_), verb) if has_clause else None


def _as_sentence(main: MainClause, opener: Token, rest: Span) -> Part | None:
    verb = participle_after(main, opener)
    if verb is not None and GRAMMAR.subject_of(verb) is not None:
        return GRAMMAR.as_verb(rest[: verb.i - rest.start], simple_past(verb.lower_), verb)
    verb = next((child for child in opener.rights if child.dep_ == "pcomp"), None)
    subject = GRAMMAR.subject_of(verb) if verb is not None else None
    if verb is None or subject is None or main.finite.tag_ not in ("VBZ", "VBP"):
        return None
    is_plural = subject.tag_ == "NNS" or (subject.lower_ in _PLURAL and subject.right_edge == subject)
    if not is_plural and (subject.tag_ != "NN" or subject.right_edge != subject):  # "a number of people"
        return None
    if subject.lower_ in _EITHER_NUMBER:
        return None
    is_ongoing = verb.tag_ == "VBG" and verb.lower_ not in _NO_PROGRESSIVE and main.finite.lower_ not in ("has", "have")
    is_plain = subject.right_edge.i + 1 == verb.i and not any(map(is_pause, rest))
    if is_plain and (is_ongoing or verb.lower_ in _EXPECTED):
        return (main.doc[rest.start : verb.i], "are" if is_plural else "is", main.doc[verb.i :])
    return None
