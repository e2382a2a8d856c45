"""The kinds of word list that a language gives the fact checks and the edit engine."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from spacy.tokens import Token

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
    and_a_half: str = "(?!)"  # a pattern for the words after a number that add a half to it
    multipliers: Mapping[str, str]
    short_multipliers: frozenset[str]  # those that count only after a figure: "m", "Mio"
    magnitudes: frozenset[str] = frozenset()  # those that, with no figure, mean several: "hundreds"
    minus: str  # a pattern for the words that make the number after them negative
    below_zero: str  # and for those that do so after the number and its unit
    has_day_first: bool  # 3/4/2025 is sure to be the third of April
    units: Mapping[str, str]
    bounds: Mapping[str, str]  # stand before a number: "more than"
    roughly: str  # a pattern for the words that mark the number after them as rounded: "about"
    fractions: Mapping[str, str]  # in percent
    aliases: Sequence[re.Pattern[str]]  # each matches the names of one thing that share no root: "Dutch", "Holland"
    capitalised_nouns: frozenset[str] = frozenset()  # common nouns that look like names: "parliament", "tv"
    months: Mapping[str, str]
    days: Mapping[str, str]
    negation: re.Pattern[str]
    denial: re.Pattern[str]  # may stand for a negation: "denied"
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
    # A word that is right only in some contexts is replaced only where its pattern is found. The pattern sees the
    # sentence with the word between ⟦ and ⟧.
    contexts: Mapping[str, re.Pattern[str]]
    exceptions: Sequence[str]  # phrases in which a listed word means something else
    rewrites: Sequence[Rewrite]  # abbreviations and symbols, written out
    first_person: re.Pattern[str]  # shows speech even where an export has lost its quotation marks
    comparatives: frozenset[str] = frozenset()  # "more": a short adjective would take an ending in its place
    # The replacement in the form that the term has: ("levies", "levy", "tax") gives "taxes". None if that is not sure.
    inflect_like: Callable[[str, str, str], str | None] = lambda form, term, replacement: None
    compound_parts: Callable[[str], Iterable[Sequence[str]]] = lambda word: ()  # each way to take it apart
    article_before: Callable[[str, str], str] = lambda article, word: article  # "a" or "an"
    hyphenate: Callable[[str], str] = lambda word: word
    may_be_name: Callable[[Token], bool] = lambda token: True  # such a word gets no hyphen
    is_common_noun: Callable[[str, str], bool] = lambda previous, word: False  # though it is capitalised


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What an article carries beside its statements. Only this is dropped unless shortening is asked for."""

    credit: re.Pattern[str]  # matches the whole of a byline or a picture credit
    pointer: re.Pattern[str]  # opens a short sentence that only points elsewhere: "Click here"
    teaser: re.Pattern[str]  # opens a paragraph with another article's headline: "Read more:"
    asides: Sequence[re.Pattern[str]]  # the group `aside` is a bracket that holds no fact of its own


@dataclass(frozen=True, kw_only=True)
class Cohesion:
    """The words by which a sentence depends on another, so that shortening must not part the two."""

    leans_back: re.Pattern[str]  # needs the sentence before: "She …"
    definite: re.Pattern[str]  # opens a sentence with a thing that must be known: "The film"
    names_source: re.Pattern[str]  # opens a sentence that says who said the one before it
    leads_on: re.Pattern[str]  # half of a thought, which the next sentence ends: "zwar"


@dataclass(frozen=True, kw_only=True)
class DisputeWords:
    """The words by which the other side's reply is found."""

    accusation: re.Pattern[str]  # somebody is accused, criticised, sued, suspected or convicted
    rebuttal: re.Pattern[str]  # a denial, an appeal, an acquittal or "no comment"
    correction: re.Pattern[str]  # what was reported is wrong or not final, whether or not anybody is accused
    response: re.Pattern[str]  # a verb that may bring a reply: "insisted", "apologised"
    representative: re.Pattern[str]  # speaks for a party: "lawyer", "in a statement"
    accuser: re.Pattern[str]  # whose spokesperson gives no reply: "police"
    party: re.Pattern[str]  # a noun that may stand for the accused party's name: "the firm"
    contrast: re.Pattern[str]  # sets a sentence against the one before: "However"
