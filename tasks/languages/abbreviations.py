"""Recognising an abbreviation that a language does not list: by spaCy's lists, and by the form of the word."""

import re
from functools import cache
from importlib import import_module

from plainpress.tasks.analysis.frequency import zipf

_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{2,6}")
_LONGEST_UNKNOWN = 5  # letters
_KNOWN_WORD = 3.6  # on the Zipf scale. The lists count abbreviations too, but few of those are this common
_EVERYDAY_WORD = 5.0


def may_be_abbreviation(word: str, follows_small_word: bool, code: str) -> bool:
    """A short, rare word counts after an article, a preposition or a number, as in "O Arq. Costa" and "2 Bio. Euro".

    That takes in a few names. But two sentences that are taken for one only stay long, while half a sentence may be
    dropped, and change what it says.
    """
    last = word.rpartition("-")[2]
    if not last.replace(".", "").isalpha() or (last[:2].isupper() and "." not in last):  # "PM", "NGOs"
        return False
    frequency = zipf(last, code)
    if f"{last}." in _spacy_abbreviations(code):
        return frequency < _EVERYDAY_WORD  # the lists also have "So." for Sunday
    is_short_and_rare = follows_small_word and len(last) <= _LONGEST_UNKNOWN and frequency < _KNOWN_WORD
    is_dotted = "." in last and all(len(part) <= 4 for part in last.split(".")) and not last.endswith((".com", ".org"))
    return is_short_and_rare or is_dotted or bool(_NO_VOWEL.fullmatch(last.lower()))


@cache
def _spacy_abbreviations(code: str) -> frozenset[str]:
    return frozenset(import_module(f"spacy.lang.{code}.tokenizer_exceptions").TOKENIZER_EXCEPTIONS)
