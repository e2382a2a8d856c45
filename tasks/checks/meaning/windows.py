"""Cuts a source and its output into windows that the checker reads in one pass each.

A window holds a run of output sentences and the source sentences that they need. The model thus reads most words once,
where judging each sentence alone would read them about four times.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

WINDOW_TOKENS = 480
_CONTEXT = 2  # output sentences before the judged ones, which say who "they" are and who is speaking
_SPARE = 0.1  # the share of a window that is kept for the sentences that may help


@dataclass(frozen=True)
class Window:
    """Sentences by their numbers, in the order of their texts."""

    source: tuple[int, ...]
    output: tuple[int, ...]
    judged: tuple[int, ...]  # the rest of `output` is context


@dataclass(frozen=True)
class Evidence:
    """The source sentences that one output sentence is judged by."""

    needed: Sequence[int]
    helpful: Sequence[int] = ()  # added while there is room, the first one first
    further: Sequence[int] = ()  # likewise, but only for a second look

    def widened(self) -> "Evidence":
        return Evidence(self.needed, [*self.helpful, *self.further])


def plan_windows(
    source_lengths: Sequence[int],
    output_lengths: Sequence[int],
    evidence: dict[int, Evidence],
    size: int = WINDOW_TOKENS,
) -> Iterator[Window]:
    """Each output sentence in `evidence` is judged in exactly one window. Lengths are in tokens."""

    def window(judged: Sequence[int]) -> Window:
        source = {number for at in judged for number in evidence[at].needed}
        output = {before for at in judged for before in range(max(0, at - _CONTEXT), at + 1)}
        return Window(tuple(sorted(source)), tuple(sorted(output)), tuple(judged))

    def tokens(each: Window) -> int:
        return sum(source_lengths[number] for number in each.source) + sum(output_lengths[at] for at in each.output)

    def filled(judged: Sequence[int]) -> Window:
        bare = window(judged)
        source, room = set(bare.source), size - tokens(bare)
        for _, number in sorted(ranked for at in judged for ranked in enumerate(evidence[at].helpful)):
            if number not in source and source_lengths[number] <= room:
                source.add(number)
                room -= source_lengths[number]
        return Window(tuple(sorted(source)), bare.output, bare.judged)

    run: list[int] = []
    for at in sorted(evidence):
        if run and tokens(window([*run, at])) > (1 - _SPARE) * size:
            yield filled(run)
            run = []
        run.append(at)
    if run:
        yield filled(run)
