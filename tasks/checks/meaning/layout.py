"""What the checker's network takes and gives. Training and serving share it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.checks.meaning.windows import Window

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FAULTS = ("name", "figure", "quotation", "roles", "certainty", "speaker", "noun", "opposite", "invention")

# For each token, the network gives these columns.
FAULT_COLUMNS = slice(0, len(FAULTS))  # in an output sentence: the log odds that it shows each fault
LOSS_COLUMN = len(FAULTS)  # in a source sentence: the log odds that it is a reply which the output lacks
KEY_COLUMNS = slice(16, 80)  # the product of two sentences' mean keys says whether one came from the other
COLUMNS = KEY_COLUMNS.stop
KEY_OFFSET = 3  # taken from that product to give log odds, because most pairs of sentences are unrelated

_OPENING, _SEPARATOR = 1, 2  # mDeBERTa's [CLS] and [SEP]


@dataclass(frozen=True)
class Encoded:
    """A window as tokens, and the slice that each of its sentences takes."""

    tokens: list[int]
    source: list[slice]
    output: list[slice]


@dataclass(frozen=True)
class Scores:
    """The log odds for one window."""

    faults: list[list[float]]  # by output sentence and fault
    losses: list[float]  # by source sentence
    links: list[list[float]]  # by output and source sentence


def encode(window: Window, source: Sequence[Sequence[int]], output: Sequence[Sequence[int]]) -> Encoded:
    """The source is the premise, and the output the hypothesis."""
    premise, hypothesis = [source[number] for number in window.source], [output[at] for at in window.output]
    parts = [[_OPENING], *premise, [_SEPARATOR], *hypothesis, [_SEPARATOR]]
    slices = [slice(*ends) for ends in pairwise(accumulate(map(len, parts), initial=0))]
    return Encoded(list(chain(*parts)), slices[1 : len(premise) + 1], slices[len(premise) + 2 : -1])


def decode(encoded: Encoded, columns: NDArray[np.float32]) -> Scores:
    """A sentence's odds are the sum of its tokens' odds, so that one wrong word is enough."""
    import numpy as np

    summed = np.logaddexp.reduce
    source, output = (
        np.stack([columns[each, KEY_COLUMNS].mean(0) for each in side]) for side in (encoded.source, encoded.output)
    )
    return Scores(
        [summed(columns[each, FAULT_COLUMNS]).tolist() for each in encoded.output],
        [float(summed(columns[each, LOSS_COLUMN])) for each in encoded.source],
        (output @ source.T - KEY_OFFSET).tolist(),
    )
