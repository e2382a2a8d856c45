"""Choosing one source's output, greedily or with beams. Both choose as transformers does."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from plainpress.tasks.engines.generate.config import END, Search
from plainpress.tasks.engines.generate.network import Choices, Feed

# How many tokens to speculate, by the length of the suffix that matches the source. A longer match is likelier to
# continue.
_DRAFTED = {4: 7, 3: 5, 2: 3, 1: 1}


class Searcher(Protocol):
    output: list[int] | None  # once it is done: from the prompt to the end token

    def feed(self) -> Feed: ...

    def advance(self, choices: Choices) -> None:
        """Takes the decoder's answer to the last feed."""


def banned(tokens: Sequence[int], search: Search) -> set[int]:
    """What may not come next."""
    found = {END} if len(tokens) < search.min_length else set()
    if size := search.no_repeat_ngram_size:
        tail = tokens[len(tokens) - size + 1 :]
        ends = range(size - 1, len(tokens))
        found.update(tokens[at] for at in ends if tokens[at - size + 1 : at] == tail)
    return found


def in_a_row(tokens: Sequence[int], start: int, choices: int) -> Feed:
    """Tokens that follow one another, each in the slot of its position."""
    positions = range(start, start + len(tokens))
    return Feed(tokens, positions, positions, np.arange(positions.stop) <= np.array(positions)[:, None], choices)


class Greedy:
    """Greedy search with speculative decoding (prompt lookup).

    Simplified text copies much of its source, so the source's next tokens serve as a draft that one pass verifies.
    """

    def __init__(self, prompt: Sequence[int], search: Search, source: Sequence[int] = ()) -> None:
        self.output: list[int] | None = None
        self._tokens, self._search, self._source = list(prompt), search, list(source)
        self._cached = 0
        self._draft: list[int] = []
        self._bans: list[set[int]] = []
        self._ends = {  # each source n-gram, and where its first occurrence ends
            tuple(source[end - size : end]): end for size in _DRAFTED for end in range(len(source), size - 1, -1)
        }

    def feed(self) -> Feed:
        self._draft = self._drafted()[: max(0, self._search.max_length - len(self._tokens) - 2)]
        hoped = self._tokens + self._draft
        self._bans = [banned(hoped[:length], self._search) for length in range(len(self._tokens), len(hoped) + 1)]
        return in_a_row(hoped[self._cached :], self._cached, 1 + max(map(len, self._bans)))

    def advance(self, choices: Choices) -> None:
        likeliest = choices.tokens[-len(self._bans) :].tolist()
        for options, bans, drafted in zip(likeliest, self._bans, [*self._draft, None], strict=True):
            self._cached = len(self._tokens)
            self._tokens.append(next(token for token in options if token not in bans))
            if self._tokens[-1] == END or self._tokens[-1] != drafted:
                break
        if self._tokens[-1] == END:
            self.output = self._tokens
        elif len(self._tokens) + 1 >= self._search.max_length:
            self.output = [*self._tokens, END]

    def _drafted(self) -> list[int]:
        for size, count in _DRAFTED.items():
            if len(self._tokens) >= size and (end := self._ends.get(tuple(self._tokens[-size:]))):
                return self._source[end : end + count]
        return []


class Beams:
    """Beam search. Beams share the cache slots of a common prefix, and a dropped beam's slots are reused."""

    def __init__(self, prompt: Sequence[int], search: Search, width: int) -> None:
        self.output: list[int] | None = None
        self._search, self._width = search, width
        self._beams, self._totals = [list(prompt)], np.zeros(1, np.float32)
        self._sees = np.ones((0, 0), bool)  # for each beam, the slots of its tokens
        self._bans: list[set[int]] = []
        self._ended: list[tuple[float, list[int]]] = []

    def feed(self) -> Feed:
        self._bans = [banned(beam, self._search) for beam in self._beams]
        count, choices = len(self._beams), 2 * self._width + max(map(len, self._bans))
        if not self._sees.size:
            self._sees = np.ones((1, len(self._beams[0])), bool)
            return in_a_row(self._beams[0], 0, choices)
        lacking = count - int(np.count_nonzero(~self._sees.any(0)))
        self._sees = np.concatenate([self._sees, np.zeros((count, max(0, lacking)), bool)], 1)
        slots = np.flatnonzero(~self._sees.any(0))[:count]
        self._sees[np.arange(count), slots] = True
        position = len(self._beams[0]) - 1
        return Feed([beam[-1] for beam in self._beams], [position] * count, slots.tolist(), self._sees, choices)

    def advance(self, choices: Choices) -> None:
        tokens, scores = (each[-len(self._beams) :] for each in choices)
        totals = self._totals[:, None] + scores
        for beam, bans in enumerate(self._bans):
            for token in bans:
                totals[beam, tokens[beam] == token] = -np.inf
        parents, columns = np.divmod(np.argsort(-totals, None, kind="stable")[: 2 * self._width], totals.shape[1])
        totals, tokens = totals[parents, columns], tokens[parents, columns]
        beams = [[*self._beams[parent], token] for parent, token in zip(parents, tokens.tolist(), strict=True)]
        for rank in np.flatnonzero(tokens[: self._width] == END):
            self._end(beams[rank], totals[rank])
        going_on = np.flatnonzero(tokens != END)[: self._width]
        self._beams, self._totals = [beams[rank] for rank in going_on], totals[going_on]
        self._sees = self._sees[parents[going_on]]
        if self._may_improve():
            if len(self._beams[0]) + 1 < self._search.max_length:
                return
            self._end([*self._beams[0], END], self._totals[0])
        self.output = self._ended[0][1]

    def _end(self, beam: list[int], total: float) -> None:
        self._ended.append((self._ranked(total, len(beam)), beam))
        self._ended = sorted(self._ended, key=lambda each: -each[0])[: self._width]

    def _may_improve(self) -> bool:
        if len(self._ended) < self._width:
            return True
        search = self._search
        is_thorough = search.early_stopping == "never" and search.length_penalty > 0
        best = self._ranked(self._totals[0], search.max_length if is_thorough else len(self._beams[0]))
        return search.early_stopping is not True and best > self._ended[-1][0]

    def _ranked(self, total: float, length: int) -> float:
        return float(total / (length - 1) ** self._search.length_penalty)
