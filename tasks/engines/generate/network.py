"""Runs a bundle's ONNX graphs, and keeps their KV caches on the device.

Each row of a batch is one source. Its *memory* holds the cross-attention keys and values. Its *cache* holds the
self-attention ones, in one slot per generated token. The graphs update both in place. A row's beams share them, and a
mask says which slots each token attends to, so reordering beams or rejecting speculative tokens copies nothing.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plainpress.tasks.engines.generate.blocks import Integers, Mask, aligned, window_blocks
from plainpress.tasks.engines.generate.kv_cache import DeviceTensor, HostTensor
from plainpress.tasks.models.sessions import open_session, run_bound

ENCODER, DECODER, RESIZER = "encoder.onnx", "decoder.onnx", "resizer.onnx"
MEMORY, CACHE, WRITTEN = "memory.", "cache.", "written."  # prefixes of the graphs' input and output names
MOST_CHOICES = "most_choices"  # in the decoder's metadata. An older decoder limits them itself

_ENCODED_AT_ONCE = {"cpu": 512, "cuda": 16_384}  # tokens. A CPU is faster while a layer's results fit in its cache
_SPARE_SLOTS = 32  # attention reads empty slots too, but each growth copies the cache


class Feed(NamedTuple):
    """The tokens that a batch gives the decoder in one pass. The arrays are (rows, queries)."""

    tokens: Integers
    positions: Integers
    slots: Integers  # where in its row's cache each goes
    is_fed: Mask  # the others are padding
    sees: Mask  # (rows, queries, slots in use)
    choices: int  # how many of the likeliest next tokens are wanted for each


class Choices(NamedTuple):
    """(rows, queries, choices): for each fed token the likeliest next ones, best first."""

    tokens: Integers
    scores: NDArray[np.float32]  # log-probabilities, and minus infinity for padding


class Network:
    def __init__(self, folder: Path, window: int, *, cuda: bool) -> None:
        self.window, self.device = window, "cuda" if cuda else "cpu"
        self.encoder = open_session(folder / ENCODER, cuda=cuda, is_large=True)
        self.decoder = open_session(folder / DECODER, cuda=cuda, is_large=True)
        self.resizer = open_session(folder / RESIZER, cuda=cuda)
        self.most_choices = int(self.decoder.get_modelmeta().custom_metadata_map.get(MOST_CHOICES, sys.maxsize))
        self.kept = [each.name for each in self.decoder.get_inputs() if each.name.startswith((MEMORY, CACHE))]
        [kept] = [each for each in self.decoder.get_inputs() if each.name == self.kept[0]]
        _, self.heads, _, width = kept.shape
        self.one_slot = np.zeros((1, self.heads, 1, width), np.float16 if "16" in kept.type else np.float32)

    def new_tensor(self, rows: int, slots: int) -> HostTensor | DeviceTensor:
        if self.device == "cpu":
            return HostTensor(self.one_slot, rows, slots)
        return DeviceTensor(self.one_slot, rows, slots, self.resizer, self.device)


class Batch:
    """Sources that have been encoded, and what has been written for them so far."""

    def __init__(self, network: Network, sources: Sequence[Sequence[int]]) -> None:
        self._network = network
        self._lengths = np.array([len(source) for source in sources])
        self._source_slots, self._slots = aligned(int(self._lengths.max())), _SPARE_SLOTS
        self._kept = {
            name: network.new_tensor(len(sources), self._source_slots if name.startswith(MEMORY) else self._slots)
            for name in network.kept
        }
        for rows in _groups(self._lengths.tolist(), _ENCODED_AT_ONCE[network.device]):
            self._encode(rows, [sources[row] for row in rows])

    def keep(self, rows: Integers) -> None:
        """Drops the other rows. One that stays may move only into the place of one that is dropped."""
        self._lengths = self._lengths[rows]
        for tensor in self._kept.values():
            tensor.keep(rows)

    def step(self, feed: Feed) -> Choices:
        """One pass of the decoder."""
        is_fed, needed = feed.is_fed, feed.sees.shape[2]
        if needed > self._slots:
            self._slots = aligned(needed + _SPARE_SLOTS)
            for name, tensor in self._kept.items():
                if name.startswith(CACHE):
                    tensor.grow(self._slots)
        sees = np.zeros((*is_fed.shape, self._slots), bool)
        sees[..., :needed] = feed.sees
        given = {
            "tokens": feed.tokens[is_fed],
            "positions": feed.positions[is_fed],
            "places": self._places(np.nonzero(is_fed)[0], feed.slots[is_fed]),
            "queries": np.cumsum(is_fed, dtype=np.int64).reshape(is_fed.shape) - 1,
            "results": np.flatnonzero(is_fed),
            "sees": sees,
            "sees_source": np.repeat(np.arange(self._source_slots) < self._lengths[:, None, None], is_fed.shape[1], 1),
            "choices": np.array([min(feed.choices, self._network.most_choices)], np.int64),
        }
        tokens, scores = self._run(self._network.decoder, given, CACHE, ("next_tokens", "next_scores"))
        if not np.isfinite(scores).all():
            raise FloatingPointError("the model's scores are not numbers: export it again with --precision fp32")
        return Choices(tokens[given["queries"]], np.where(is_fed[..., None], scores[given["queries"]], -np.inf))

    def _encode(self, rows: Sequence[int], sources: Sequence[Sequence[int]]) -> None:
        lengths = list(map(len, sources))
        positions = _joined(list(map(range, lengths)))
        given = {"tokens": _joined(sources), "positions": positions}
        given["places"] = self._places(np.repeat(rows, lengths), positions)
        given |= window_blocks(lengths, self._network.window)._asdict()
        self._run(self._network.encoder, given, MEMORY)

    def _places(self, rows: Integers, slots: Integers) -> Integers:
        """(tokens, heads, 3): the row, head and slot that each token's keys and values go to."""
        places = np.empty((len(rows), self._network.heads, 3), np.int64)
        places[..., 0], places[..., 1], places[..., 2] = rows[:, None], np.arange(self._network.heads), slots[:, None]
        return places

    def _run(self, session: Any, given: dict[str, Any], written: str, fetched: Sequence[str] = ()) -> list[Any]:
        """Runs a graph. Tensors whose names start with `written` are also bound as outputs, to update them in place."""
        own = {name: each.value for name, each in self._kept.items() if name.startswith((MEMORY, written))}
        outputs = {WRITTEN + name: value for name, value in own.items() if name.startswith(written)}
        return run_bound(session, given | own, fetched, written=outputs)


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
