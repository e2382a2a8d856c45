"""Sliding-window attention as small dense blocks, so that its memory grows in line with the length.

The sources of one call stand end to end, without padding. The last token of each is its global token.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]

_MOST_QUERIES = 256  # in a block
ALIGNMENT = 8  # CUDA's fused attention takes only lengths that are a multiple of this


class Blocks(NamedTuple):
    queries: Integers  # (blocks, queries): token numbers
    keys: Integers  # (blocks, keys): token numbers, the global token's last
    sees: Mask  # (blocks, queries, keys)
    global_tokens: Integers  # (sources,)
    global_sees: Mask  # (sources, tokens)
    results: Integers  # (tokens,): where each one's result is, among the blocks' rows and then the global rows


def aligned(count: int) -> int:
    return -(-count // ALIGNMENT) * ALIGNMENT


def window_blocks(lengths: Sequence[int], window: int) -> Blocks:
    ends = np.cumsum(lengths, dtype=np.int64)
    counts = [-(-length // _MOST_QUERIES) for length in lengths]
    size = aligned(max(-(-length // count) for length, count in zip(lengths, counts, strict=True)))
    bounds = [(end - length, end - 1) for length, end in zip(lengths, ends, strict=True)]
    blocks = [(start, first, last) for first, last in bounds for start in range(first, last + 1, size)]
    start, first, last = np.array(blocks, dtype=np.int64).T[:, :, None]

    queries = start + np.arange(size)
    span = aligned(min(max(lengths), size + 2 * window + 1))
    keys = np.maximum(first, start - window) + np.arange(span)
    is_near = (keys[:, None] >= queries[:, :, None] - window) & (keys[:, None] <= queries[:, :, None] + window)
    sees = is_near & (keys < last)[:, None]  # the global token is struck from the window, so that it counts once
    keys[:, -1:], sees[:, :, -1] = last, True

    results = np.flatnonzero(queries <= last)
    results[ends - 1] = queries.size + np.arange(len(lengths))
    owners = np.repeat(np.arange(len(lengths)), lengths)
    global_sees = owners == np.arange(len(lengths))[:, None]
    return Blocks(np.minimum(queries, last), np.minimum(keys, last), sees, ends - 1, global_sees, results)
