"""The kinds of word list that a language gives the fact checks and the edit engine."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Rewrite: TypeAlias = tuple[re.Pattern[str], str]  # as for `re.sub`


@dataclass(frozen=True, kw_only=True)
class FactWords:
    """Words are in lower case, except for dates that are capitalised in the language."""

    endings: re.Pattern[str]  # what is cut off to compare a word's forms
    thousands_mark: str
    numbers: Mapping[str, str]
    # Ambiguous ("one", "second"): they can confirm a figure, but alone are not read as one.
    weak_numbers: Mapping[str, str]
    number_joint: str = ""  # "vinte e cinco"
    multipliers: Mapping[str, str]
    units: Mapping[str, str]
    bounds: Mapping[str, str]  # stand before a number: "more than"
    months: Mapping[str, str]
    days: Mapping[str, str]
    negation: re.Pattern[str]
    hedge: re.Pattern[str]
    saying: re.Pattern[str]
    reported_mood: re.Pattern[str] | None = None  # verb forms that alone show somebody's claim: "habe"
    agent_marks: frozenset[str]  # introduce the agent of a passive: "by"
    object_marks: frozenset[str]  # prepositions, and articles that show a case other than the subject's


@dataclass(frozen=True, kw_only=True)
class Wording:
    """Easier words. Each must be right in every sense and position that its hard word can have in news."""

    rare: Mapping[str, str]  # replaced at every level
    formal: Mapping[str, str]  # at A1 and A2
    exceptions: Sequence[str]  # phrases in which a listed word means something else
    rewrites: Sequence[Rewrite]  # abbreviations, and words that are certain only in some context
    asides: re.Pattern[str]  # minor details that can be dropped, with their leading space: " (pictured)"
    article_before: Callable[[str, str], str] = lambda article, word: article  # "a" or "an"
    hyphenate: Callable[[str], str] = lambda word: word
    is_common_noun: Callable[[str, str], bool] = lambda previous, word: False  # for capitalised words (German)
