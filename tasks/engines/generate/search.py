"""Chooses the outputs of a batch, greedily or with beams. Both choose as transformers does.

Each step works on all rows at once. A loop over them would take longer than a GPU needs for the model.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from plainpress.tasks.engines.generate.blocks import Integers, Mask
from plainpress.tasks.engines.generate.config import END, PAD, Search
from plainpress.tasks.engines.generate.network import Choices, Feed

# How many tokens to speculate, by the length of the suffix that matches the source. A longer match is likelier to
# continue.
_DRAFTED = np.array([0, 1, 3, 5, 7])


class Hypothesis(NamedTuple):
    tokens: list[int]  # from the prompt to the end token
    scores: list[float]  # the log-probability of each. It is 0 for those that were not chosen freely


Outputs = list[Hypothesis]  # of one source, best first


class Searcher(Protocol):
    outputs: list[Outputs]  # for each source that it was started with
    is_busy: Mask  # for each row that is left

    def feed(self) -> Feed: ...

    def advance(self, choices: Choices) -> None:
        """Takes the decoder's answer to the last feed."""

    def keep(self, rows: Integers) -> None:
        """Drops the other rows."""


class _Bans:
    """What may not follow the first `lengths[row, query]` tokens of each row."""

    def __init__(self, tokens: Integers, lengths: Integers, search: Search) -> None:
        rows, queries = np.nonzero(lengths < search.min_length)
        found = [(rows, queries, np.full_like(rows, END))]
        if 0 < (size := search.no_repeat_ngram_size) <= tokens.shape[1]:
            grams = sliding_window_view(tokens, size, 1)
            repeats = np.arange(grams.shape[1]) + size <= lengths[..., None]
            for at in range(size - 1):
                tail = np.take_along_axis(tokens, (lengths - size + 1 + at).clip(0, tokens.shape[1] - 1), 1)
                repeats &= grams[:, None, :, at] == tail[..., None]
            rows, queries, starts = np.unravel_index(np.flatnonzero(repeats), repeats.shape)
            found.append((rows, queries, grams[rows, starts, -1]))
        rows, queries, self._tokens = map(np.concatenate, zip(*found, strict=True))
        self._places = rows * lengths.shape[1] + queries
        self.most = int(np.bincount(self._places, minlength=1).max())  # for any one query

    def apply(self, choices: Choices) -> None:
        tokens, scores = (each.reshape(-1, each.shape[-1]) for each in choices)
        bans, columns = np.nonzero(tokens[self._places] == self._tokens[:, None])
        scores[self._places[bans], columns] = -np.inf


def in_a_row(tokens: Integers, starts: Integers, ends: Integers, choices: int) -> Feed:
    """Feeds `tokens[row, start:end]` of each row, each token in the slot of its position."""
    positions = starts[:, None] + np.arange((ends - starts).max())
    is_fed, positions = positions < ends[:, None], np.minimum(positions, ends.max() - 1)
    sees = np.arange(ends.max()) <= positions[..., None]
    return Feed(np.take_along_axis(tokens, positions, 1), positions, positions, is_fed, sees, choices)


def stacked(rows: Sequence[Sequence[int]], before: int = 0, after: int = 0) -> Integers:
    """The rows as one array, with so much padding on either side of the longest."""
    array = np.full((len(rows), before + max(map(len, rows)) + after), PAD, np.int64)
    for own, row in zip(array, rows, strict=True):
        own[before : before + len(row)] = row
    return array


class Greedy:
    """Greedy search with speculative decoding (prompt lookup).

    Simplified text copies much of its source, so the source's next tokens serve as a draft that one pass verifies.
    """

    def __init__(self, prompts: Sequence[Sequence[int]], search: Search, sources: Sequence[Sequence[int]]) -> None:
        self.outputs: list[Outputs] = [[] for _ in prompts]
        self.is_busy, self._numbers, self._search = np.ones(len(prompts), bool), np.arange(len(prompts)), search
        self._tokens = stacked(prompts, after=search.max_length + _DRAFTED.max())
        self._scores = np.zeros(self._tokens.shape, np.float32)
        self._lengths = np.array(list(map(len, prompts)))
        self._cached = np.zeros_like(self._lengths)
        self._sources = stacked(sources, len(_DRAFTED), _DRAFTED.max())
        self._copied_to = np.zeros_like(self._lengths)  # where in its source each row's last long match ended

    def feed(self) -> Feed:
        self._ends = np.where(self.is_busy, self._lengths + self._draft(), self._cached)
        feed = in_a_row(self._tokens, self._cached, self._ends, 1)
        self._bans = _Bans(self._tokens[:, : self._ends.max()], feed.positions + 1, self._search)
        self._next = feed.positions + 1
        return feed._replace(choices=1 + self._bans.most)

    def advance(self, choices: Choices) -> None:
        self._bans.apply(choices)
        chosen = np.take_along_axis(choices.tokens, choices.scores.argmax(2)[..., None], 2)[..., 0]
        is_as_drafted = (chosen == np.take_along_axis(self._tokens, self._next, 1)) & (chosen != END)
        goes_on = (self._next < self._lengths[:, None]) | (is_as_drafted & (self._next < self._ends[:, None]))
        is_new = np.nonzero((self._next >= self._lengths[:, None]) & np.isfinite(scores := choices.scores.max(2)))
        self._scores[is_new[0], self._next[is_new]] = scores[is_new]
        rows = np.flatnonzero(self.is_busy)
        last = goes_on[rows].argmin(1)
        self._cached[rows] = self._next[rows, last]
        self._tokens[rows, self._cached[rows]] = chosen[rows, last]
        self._lengths = self._cached + 1
        for row in rows[(chosen[rows, last] == END) | (self._lengths[rows] + 1 >= self._search.max_length)]:
            output = Hypothesis(*(each[row, : self._lengths[row]].tolist() for each in (self._tokens, self._scores)))
            if output.tokens[-1] != END:
                output = Hypothesis([*output.tokens, END], [*output.scores, 0])
            self.outputs[self._numbers[row]], self.is_busy[row] = [output], False

    def keep(self, rows: Integers) -> None:
        for name in ("is_busy", "_numbers", "_tokens", "_scores", "_lengths", "_cached", "_sources", "_copied_to"):
            setattr(self, name, getattr(self, name)[rows])

    def _draft(self) -> Integers:
        """Writes the drafts behind the rows' tokens, and gives their lengths.

        Each goes on from the longest match with the source, and of those from the nearest to the last one.
        """
        rows, ends = (
            np.arange(len(self._lengths)),
            np.arange(self._sources.shape[1] - len(_DRAFTED) - _DRAFTED.max() + 1),
        )
        matches, matched = np.ones((len(rows), len(ends)), bool), np.zeros((len(rows), len(ends)), np.int32)
        for back in range(1, len(_DRAFTED)):
            before = self._sources[:, len(_DRAFTED) - back :][:, : len(ends)]
            matches &= before == self._tokens[rows, self._lengths - back, None]
            matched += matches & (before != PAD)
        best = (matched * len(ends) - abs(ends - self._copied_to[:, None])).argmax(1)
        sizes, offsets = matched[rows, best], np.arange(_DRAFTED.max())
        self._copied_to = np.where(sizes > 1, best, self._copied_to)
        drafts = np.take_along_axis(self._sources, (best + len(_DRAFTED))[:, None] + offsets, 1)
        np.put_along_axis(self._tokens, self._lengths[:, None] + offsets, drafts, 1)
        room = np.minimum((drafts != PAD).sum(1), self._search.max_length - self._lengths - 2)
        counts: Integers = np.minimum(_DRAFTED[sizes], room).clip(0)
        return counts


class Beams:
    """Beam search, for prompts of one length.

    A row's beams share the cache slots of a common prefix, and a dropped beam's slots are reused. A beam whose total
    falls more than `margin` behind the best is dropped (Freitag and Al-Onaizan 2017), which transformers does not do.
    """

    def __init__(self, prompts: Sequence[Sequence[int]], search: Search, width: int, margin: float = np.inf) -> None:
        self.outputs: list[Outputs] = [[] for _ in prompts]
        self.is_busy, self._numbers = np.ones(len(prompts), bool), np.arange(len(prompts))
        self._search, self._width, self._margin = search, width, margin
        self._tokens = np.repeat(np.array(prompts, np.int64)[:, None], width, 1)  # (rows, beams, length)
        self._history = np.zeros(self._tokens.shape, np.float32)  # each beam's total after each of its tokens
        self._totals = np.full((len(prompts), width), -np.inf, np.float32)
        self._totals[:, 0] = 0
        self._sees = np.ones(self._tokens.shape, bool)  # (rows, beams, slots): where each beam's tokens are
        self._ended: list[list[tuple[float, Hypothesis]]] = [[] for _ in prompts]
        self._to_beat = np.full(len(prompts), -np.inf)  # the worst score among a row's outputs, once it has enough
        self._best_ended = np.full(len(prompts), -np.inf)  # the best total among them
        self._has_started = False

    def feed(self) -> Feed:
        rows, width, length = self._tokens.shape
        self._bans = _Bans(self._tokens.reshape(-1, length), np.full((rows * width, 1), length), self._search)
        choices = 2 * width + self._bans.most
        if not self._has_started:
            return in_a_row(self._tokens[:, 0], np.zeros(rows, np.int64), np.full(rows, length), choices)
        is_used = self._sees.any(1)
        if (lacking := width - is_used.shape[1] + int(np.count_nonzero(is_used, 1).max())) > 0:
            self._sees = np.concatenate([self._sees, np.zeros((rows, width, lacking), bool)], 2)
            is_used = np.concatenate([is_used, np.zeros((rows, lacking), bool)], 1)
        slots = np.argsort(is_used, 1, kind="stable")[:, :width]
        is_fed = self.is_busy[:, None] & (self._totals > -np.inf)
        self._sees[np.arange(rows)[:, None], np.arange(width), slots] = is_fed
        return Feed(self._tokens[..., -1], np.full_like(slots, length - 1), slots, is_fed, self._sees, choices)

    def advance(self, choices: Choices) -> None:
        width, rows = self._width, np.arange(len(self._tokens))[:, None]
        if not self._has_started:
            choices = Choices(*(np.repeat(each[:, -1:], width, 1) for each in choices))  # type: ignore[arg-type]
            self._has_started = True
        self._bans.apply(choices)
        totals = (self._totals[..., None] + choices.scores).reshape(len(rows), -1)
        best = np.argsort(-totals, 1, kind="stable")[:, : 2 * width]
        parents, totals = best // choices.tokens.shape[2], totals[rows, best]
        totals[totals < np.maximum(totals[:, 0], self._best_ended)[:, None] - self._margin] = -np.inf
        tokens = choices.tokens.reshape(len(rows), -1)[rows, best]
        for row, rank in np.argwhere((tokens[:, :width] == END) & (totals[:, :width] > -np.inf)):
            self._end(row, parents[row, rank], totals[row, rank])
        going_on = np.argsort(tokens == END, 1, kind="stable")[:, :width]
        parents, self._totals = parents[rows, going_on], totals[rows, going_on]
        self._tokens = np.concatenate([self._tokens[rows, parents], tokens[rows, going_on, None]], 2)
        self._history = np.concatenate([self._history[rows, parents], self._totals[..., None]], 2)
        self._sees = self._sees[rows, parents] & (self._totals > -np.inf)[..., None]
        self.is_busy &= self._may_improve()
        if self._tokens.shape[2] + 1 >= self._search.max_length:
            for row in np.flatnonzero(self.is_busy).tolist():
                self._end(row, 0, self._totals[row, 0])
            self.is_busy[:] = False

    def keep(self, rows: Integers) -> None:
        for name in ("is_busy", "_numbers", "_tokens", "_history", "_totals", "_sees", "_to_beat", "_best_ended"):
            setattr(self, name, getattr(self, name)[rows])

    def _end(self, row: int, beam: int, total: float) -> None:
        tokens, ended = [*self._tokens[row, beam].tolist(), END], self._ended[self._numbers[row]]
        scores = np.diff(self._history[row, beam], prepend=0, append=total).tolist()
        ended.append((float(total / (len(tokens) - 1) ** self._search.length_penalty), Hypothesis(tokens, scores)))
        ended[:] = sorted(ended, key=lambda each: -each[0])[: self._width]
        self.outputs[self._numbers[row]] = [output for _, output in ended]
        self._best_ended[row] = max(self._best_ended[row], total)
        if len(ended) == self._width:
            self._to_beat[row] = np.inf if self._search.early_stopping is True else ended[-1][0]

    def _may_improve(self) -> Mask:
        search = self._search
        is_thorough = search.early_stopping == "never" and search.length_penalty > 0
        length = search.max_length if is_thorough else self._tokens.shape[2]
        may_improve: Mask = self._totals[:, 0] / (length - 1) ** search.length_penalty > self._to_beat
        return may_improve
