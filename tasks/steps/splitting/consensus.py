"""Chooses the beam hypothesis that agrees most with the others (minimum Bayes risk decoding).

The single likeliest hypothesis often changes the least. Edits that many likely hypotheses share are better.
"""

import math
from collections.abc import Sequence

Grams = frozenset[tuple[int, ...]]

_TEMPERATURE = 1.0
_ORDERS = (1, 2, 3, 4)


def most_agreed(drafts: Sequence[Sequence[int]], log_probs: Sequence[float], unchanged: Sequence[int]) -> int:
    """The position of the best draft. `unchanged` is the actions that would copy the source."""
    weights = [math.exp((log_prob - max(log_probs)) / _TEMPERATURE) for log_prob in log_probs]
    edits = [_edits(draft, unchanged) for draft in drafts]

    def agreement(own: list[Grams]) -> float:
        return math.fsum(
            weight * 2 * len(mine & theirs) / (len(mine) + len(theirs) + 1)
            for weight, other in zip(weights, edits, strict=True)
            for mine, theirs in zip(own, other, strict=True)
        )

    return max(range(len(drafts)), key=lambda number: agreement(edits[number]))


def _edits(draft: Sequence[int], unchanged: Sequence[int]) -> list[Grams]:
    """For each order, the n-grams that the draft adds, and those that it removes."""
    edits = []
    for order in _ORDERS:
        made, given = (
            frozenset(tuple(text[at : at + order]) for at in range(len(text) - order + 1))
            for text in (draft, unchanged)
        )
        edits += [made - given, given - made]
    return edits
