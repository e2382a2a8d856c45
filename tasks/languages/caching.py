"""Sharing work between rules. They all see one sentence before any sees the next, so little needs remembering."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, wraps
from typing import TypeVar

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence

T = TypeVar("T")


def once_per_sentence(find: Callable[[ParsedSentence], Iterable[T]]) -> Callable[[ParsedSentence], Sequence[T]]:
    return lru_cache(maxsize=1)(wraps(find)(lambda sentence: tuple(find(sentence))))
