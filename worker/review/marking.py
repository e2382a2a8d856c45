"""Cutting an article's two texts into the stretches that the page marks."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from plainpress.tasks.result import Result, Span


class Stretch(NamedTuple):
    text: str
    sentences: list[int]  # indexes of the result's sentences that this text belongs to, or was used for
    is_flagged: bool

    @property
    def is_dropped(self) -> bool:
        return not self.sentences and any(map(str.isalnum, self.text))


def marked_source(result: Result, most: int) -> list[Stretch]:
    spans = [(span, number) for number, sentence in enumerate(result.sentences) for span in sentence.source]
    flagged = [span for flag in result.flags for span in flag.source or ()]
    return list(_stretches(result.original[:most], spans, flagged))


def marked_output(result: Result, most: int) -> list[Stretch]:
    spans, end = [], 0
    for number, sentence in enumerate(result.sentences):
        start = result.text.find(sentence.text, end)
        if start >= 0:
            end = start + len(sentence.text)
            spans.append(((start, end), number))
    flagged = [span for flag in result.flags for span in flag.output or ()]
    return list(_stretches(result.text[:most], spans, flagged))


def _stretches(text: str, spans: Sequence[tuple[Span, int]], flagged: Sequence[Span]) -> Iterator[Stretch]:
    spans = [(span, number) for span, number in spans if span[0] < len(text)]
    flagged = [span for span in flagged if span[0] < len(text)]
    edges = {min(edge, len(text)) for span in (*(span for span, _ in spans), *flagged, (0, len(text))) for edge in span}
    for start, end in pairwise(sorted(edges)):
        sentences = sorted({number for (first, last), number in spans if first <= start < last})
        yield Stretch(text[start:end], sentences, any(first <= start < last for first, last in flagged))
