"""Finding any of many phrases in a sentence, in time that does not grow with their number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_WORD = re.compile(r"\w+")
_JOINED_AFTER = re.compile(r"\w|[-‐‑]")  # also a suspended hyphen: "Personen- und Güterverkehr"


class Found(NamedTuple):
    start: int
    end: int
    phrase: str


class Phrases:
    """A phrase matches whole words in its own letter case, and with a capital where it opens the sentence."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for phrase in sorted(phrases, key=len, reverse=True):
            if word := _WORD.search(phrase):
                self._by_first_word[word[0].lower()].append((word.start(), phrase))

    def find(self, text: str) -> Iterator[Found]:
        """The leftmost and longest matches."""
        end = 0
        for number, word in enumerate(_WORD.finditer(text) if self._by_first_word else ()):
            for lead, phrase in self._by_first_word.get(word[0].lower(), ()):
                start = word.start() - lead
                forms = (phrase, capitalised(phrase)) if number == 0 else phrase
                is_whole = text[start - 1 : start] not in ("-", "‐", "‑") and not _JOINED_AFTER.match(
                    text, start + len(phrase)
                )
                if start >= end and is_whole and text.startswith(forms, start):
                    end = start + len(phrase)
                    yield Found(start, end, phrase)
                    break


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
