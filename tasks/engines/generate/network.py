"""Runs a bundle's ONNX graphs, and keeps their KV caches on the device.

Each row of a batch is one source. Its *memory* holds the cross-attention keys and values. Its *cache* holds the
self-attention ones, in one slot per generated token. The graphs update both in place. A row's beams share them, and a
mask says which slots each token attends to, so reordering beams or rejecting speculative tokens copies nothing.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainpress.tasks.engines.generate.blocks import Integers, Mask, aligned, window_blocks
from plainpress.tasks.models.sessions import open_session, run_bound

ENCODER, DECODER, RESIZER = "encoder.onnx", "decoder.onnx", "resizer.onnx"
MEMORY, CACHE, WRITTEN = "memory.", "cache.", "written."  # prefixes of the graphs' input and output names

_ENCODED_AT_ONCE = {"cpu": 512, "cuda": 16_384}  # tokens. A CPU is faster while a layer's results fit in its cache
_LEAST_SLOTS = 32
_MOST_IDLE = 0.2  # the share of finished rows at which a batch is compacted, which copies all other rows


class Feed(NamedTuple):
    """The tokens that one row gives the decoder in one pass."""

    tokens: Sequence[int]
    positions: Sequence[int]
    slots: Sequence[int]  # where in the cache each goes
    sees: Mask  # (tokens, slots in use)
    choices: int  # how many of the likeliest next tokens are wanted for each


class Choices(NamedTuple):
    """For each fed token, the likeliest next ones, best first."""

    tokens: Integers
    scores: NDArray[np.float32]  # log-probabilities


class Network:
    def __init__(self, folder: Path, window: int, *, cuda: bool) -> None:
        self.window, self.device = window, "cuda" if cuda else "cpu"
        self.encoder = open_session(folder / ENCODER, cuda=cuda, is_large=True)
        self.decoder = open_session(folder / DECODER, cuda=cuda, is_large=True)
        self.resizer = open_session(folder / RESIZER, cuda=cuda)
        self.kept = [each.name for each in self.decoder.get_inputs() if each.name.startswith((MEMORY, CACHE))]
        [kept] = [each for each in self.decoder.get_inputs() if each.name == self.kept[0]]
        _, self.heads, _, width = kept.shape
        self.one_slot = np.zeros((1, self.heads, 1, width), np.float16 if "16" in kept.type else np.float32)


class Batch:
    """Sources that have been encoded, and what has been written for them so far."""

    def __init__(self, network: Network, sources: Sequence[Sequence[int]]) -> None:
        from onnxruntime import OrtValue

        self._network = network
        self._lengths = np.array([len(source) for source in sources])
        self._busy = np.arange(len(sources))
        self._kept = dict.fromkeys(network.kept, OrtValue.ortvalue_from_numpy(network.one_slot, network.device))
        self._slots = _LEAST_SLOTS
        self._resize((MEMORY, CACHE), [0] * len(sources))
        for rows in _groups(self._lengths.tolist(), _ENCODED_AT_ONCE[network.device]):
            self._encode(rows, [sources[row] for row in rows])

    def keep(self, rows: Sequence[int]) -> None:
        """Continues with only these rows. The others' memory is freed once enough rows have finished."""
        self._busy = self._busy[list(rows)]
        if len(self._busy) <= (1 - _MOST_IDLE) * len(self._lengths):
            self._lengths = self._lengths[self._busy]
            self._resize((MEMORY, CACHE), self._busy.tolist())
            self._busy = np.arange(len(self._lengths))

    def step(self, feeds: Sequence[Feed]) -> list[Choices]:
        """One pass of the decoder, with a feed for each row that has not left."""
        if (needed := max(feed.sees.shape[1] for feed in feeds)) > self._slots:
            self._slots = aligned(needed * 3 // 2)
            self._resize((CACHE,), range(len(self._lengths)))
        counts = np.zeros_like(self._lengths)
        counts[self._busy] = [len(feed.tokens) for feed in feeds]
        is_fed = np.arange(counts.max()) < counts[:, None]
        sees = np.zeros((*is_fed.shape, self._slots), bool)
        for row, feed in zip(self._busy, feeds, strict=True):
            sees[row, : len(feed.tokens), : feed.sees.shape[1]] = feed.sees
        given = {
            "tokens": _joined([feed.tokens for feed in feeds]),
            "positions": _joined([feed.positions for feed in feeds]),
            "places": self._places(self._busy.tolist(), [feed.slots for feed in feeds]),
            "queries": np.cumsum(is_fed, dtype=np.int64).reshape(is_fed.shape) - 1,
            "results": np.flatnonzero(is_fed),
            "sees": sees,
            "sees_source": np.repeat(np.arange(self._source_slots) < self._lengths[:, None, None], counts.max(), 1),
            "choices": np.array([max(feed.choices for feed in feeds)], np.int64),
        }
        tokens, scores = self._run(self._network.decoder, given, CACHE, ("next_tokens", "next_scores"))
        if not np.isfinite(scores).all():
            raise FloatingPointError("the model's scores are not numbers: export it again with --precision fp32")
        cuts = np.cumsum(counts[self._busy])[:-1]
        return list(map(Choices, np.split(tokens, cuts), np.split(scores, cuts)))

    @property
    def _source_slots(self) -> int:
        return aligned(int(self._lengths.max()))

    def _encode(self, rows: Sequence[int], sources: Sequence[Sequence[int]]) -> None:
        positions = [range(len(source)) for source in sources]
        given = {"tokens": _joined(sources), "positions": _joined(positions), "places": self._places(rows, positions)}
        given |= window_blocks(list(map(len, sources)), self._network.window)._asdict()
        self._run(self._network.encoder, given, MEMORY)

    def _places(self, rows: Sequence[int], slots: Sequence[Sequence[int]]) -> Integers:
        """(tokens, heads, 3): the row, head and slot that each token's keys and values go to."""
        row = np.repeat(np.array(rows, np.int64), list(map(len, slots)))
        return np.stack(np.broadcast_arrays(row[:, None], np.arange(self._network.heads), _joined(slots)[:, None]), -1)

    def _run(self, session: Any, given: dict[str, Any], written: str, fetched: Sequence[str] = ()) -> list[Any]:
        """Runs a graph. Tensors whose names start with `written` are also bound as outputs, to update them in place."""
        own = {name: value for name, value in self._kept.items() if name.startswith((MEMORY, written))}
        outputs = {WRITTEN + name: value for name, value in own.items() if name.startswith(written)}
        return run_bound(session, given | own, fetched, written=outputs)

    def _resize(self, kinds: tuple[str, ...], rows: Sequence[int]) -> None:
        """Resizes one tensor at a time, so that peak memory does not double."""
        for name in filter(lambda name: name.startswith(kinds), self._network.kept):
            added = (self._source_slots if name.startswith(MEMORY) else self._slots) - self._kept[name].shape()[2]
            given = {"kept": self._kept[name], "rows": _joined([rows]), "added_slots": _joined([[0, added]])}
            [self._kept[name]] = run_bound(self._network.resizer, given, kept=["resized"])


def _joined(rows: Sequence[Sequence[int]]) -> Integers:
    return np.concatenate(rows, dtype=np.int64)


def _groups(lengths: Sequence[int], most: int) -> Iterator[range]:
    start = total = 0
    for row, length in enumerate(lengths):
        if total and total + length > most:
            yield range(start, row)
            start, total = row, 0
        total += length
    yield range(start, len(lengths))
