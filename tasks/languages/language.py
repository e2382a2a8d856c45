"""What plainpress must know about a language."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from plainpress.tasks.languages.lexicon import FactWords, Wording
from plainpress.tasks.spacy_pipelines import SpacyPipeline

if TYPE_CHECKING:
    from plainpress.tasks.splitting.grammar import Grammar

Words = frozenset[str]

_ORDINAL = re.compile(r"(?:\d{1,2}\.?[-–/])?\d{1,3}|\d{1,2}\.\d{1,2}")  # 9, 9.-12, 24.12


def words(text: str) -> Words:
    return frozenset(text.split())


def phrases(text: str) -> re.Pattern[str]:
    """Matches any of these expressions as whole words, in any letter case. A comma and a space part them."""
    choices = "|".join(
        " ".join(phrase.split()).replace(" |", "|") for phrase in re.split(r",\s", text) if phrase.strip()
    )
    return re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)


def word_map(text: str) -> dict[str, str]:
    """Reads `und=and aber=but`."""
    return dict(pair.split("=") for pair in text.split())


def links(text: str) -> dict[str, Words]:
    """Reads `although=but,however while=meanwhile`."""
    return {word: frozenset(others.split(",")) for word, others in word_map(text).items()}


@dataclass(frozen=True)
class Profile:
    """What a level aims at."""

    words_per_sentence: float  # a longer sentence is split where that is safe
    keep: float  # share of the source's words


@dataclass(frozen=True, kw_only=True)
class Language:
    """Word lists are in lower case, and abbreviations lack their last full stop."""

    code: str
    names: Words  # what else a spreadsheet or a CMS may call it
    pipeline: SpacyPipeline
    masked_model: str  # the default of `model add`, by its name on Hugging Face
    profiles: Mapping[str, Profile]
    grammar: Grammar
    facts: FactWords
    wording: Wording
    function_words: Words
    capitalises_nouns: bool = False
    clause_openers: re.Pattern[str]  # for the level estimate, which needs no parse

    abbreviations: Words  # may end a sentence: "etc."
    leading_abbreviations: Words  # never do: "Dr."
    number_abbreviations: Words  # are also plain words, and abbreviations only before a number: "No. 10"
    dotted_ordinals: bool = False  # "9." means "ninth"
    before_ordinals: Words = frozenset()  # after these a number is an ordinal: "am 9."
    before_cardinals: Words = frozenset()  # and after these it is not: "Platz 9."

    # Selection keeps the sentence before one that leans on it ("She …"), and a kept claim's denial.
    leans_back: re.Pattern[str]
    definite: re.Pattern[str]  # opens a sentence with a thing that must be known: "The film"
    names_source: re.Pattern[str]  # opens a sentence that says who said the one before it
    leads_on: re.Pattern[str]  # half of a thought, which the next sentence ends: "zwar"
    accusation: re.Pattern[str]
    denial: re.Pattern[str]  # or a correction
    boilerplate: re.Pattern[str]  # matches at the start of a byline, a credit or a "read more" line

    def is_ordinal(self, previous: str, word: str, following: str) -> bool:
        """Whether the full stop after this word may make it an ordinal."""
        if not self.dotted_ordinals or not _ORDINAL.fullmatch(word):
            return False
        return previous not in self.before_cardinals or following.isdigit()
