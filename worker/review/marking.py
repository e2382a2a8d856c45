"""Cutting an article's two texts into the stretches that a page marks."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from plainpress.tasks.result import Result, Span


class Stretch(NamedTuple):
    text: str
    flags: tuple[int, ...] = ()  # the positions of those that point at it
    is_dropped: bool = False


class Marker:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._is_used = bytearray([not result.sentences]) * len(result.original)
        for start, end in (span for sentence in result.sentences for span in sentence.source):
            self._is_used[start:end] = b"\1" * len(self._is_used[start:end])

    def source(self, span: Span) -> list[Stretch]:
        flagged, stretches, start = [flag.source or () for flag in self._result.flags], list[Stretch](), span[0]
        for is_used, run in groupby(self._is_used[slice(*span)]):
            end = start + len(list(run))
            is_dropped = not is_used and any(map(str.isalnum, self._result.original[start:end]))
            stretches += _cut(self._result.original, (start, end), flagged, is_dropped)
            start = end
        return stretches

    def output(self, span: Span) -> list[Stretch]:
        return list(_cut(self._result.text, span, [flag.output or () for flag in self._result.flags], False))


def _cut(text: str, span: Span, flagged: Sequence[Sequence[Span]], is_dropped: bool) -> Iterator[Stretch]:
    near = [(at, own) for at, spans in enumerate(flagged) for own in spans if own[0] < span[1] and span[0] < own[1]]
    edges = {min(max(edge, span[0]), span[1]) for _, own in near for edge in own}
    for start, end in pairwise(sorted({*span, *edges})):
        flags = {at for at, (first, last) in near if first <= start < last}
        yield Stretch(text[start:end], tuple(sorted(flags)), is_dropped)
