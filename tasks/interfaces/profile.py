"""The settings of a reading level. Other modules use these, and never branch on the level's name."""

from dataclasses import dataclass

from plainpress.tasks.settings import Level


@dataclass(frozen=True, kw_only=True)
class Profile:
    level: Level | None
    words_per_sentence: float  # a longer sentence is split where that is safe
    aim: str | None = None  # the CEFR level that a result should reach
    keep: float = 1  # the share of the source's words that stays, unless --keep sets another
    replaces_rare_words: bool = False  # "whilst", and abbreviations
    replaces_formal_words: bool = False  # "purchased"
    hyphenates_compounds: bool = False
    one_sentence_per_line: bool = False
    known_from_zipf: float = 3.0  # a rarer word counts as hard. 3 is once in a million words
    explains_below_zipf: float = 0  # a rarer term of the shipped glossary is explained


# For `--task split`, which has no level: no word is dropped, and only a glossary replaces any.
NO_LEVEL = Profile(level=None, words_per_sentence=10)
