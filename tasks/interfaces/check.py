"""A check compares a rewritten article with its source, and flags what may have changed a fact."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import Passage


@dataclass(frozen=True)
class Verdict:
    """What the checker makes of one output sentence."""

    odds: float  # the log odds that it is wrong
    fault: str  # the likeliest way in which it is


@dataclass(frozen=True)
class Entailment:
    """What the checker has found in a pair. Sentences that it did not need to read are missing."""

    verdicts: Mapping[int, Verdict]  # by output sentence
    losses: Mapping[int, float]  # by source sentence: the log odds that it holds a reply which the output lacks


@dataclass(frozen=True, eq=False)
class AlignedPair:
    """One article and one output, whichever engine or other system wrote it."""

    source: Analysis  # the whole article, unedited
    edited_source: Sequence[Passage]  # its sentences with the listed edits made: a glossary's, and the easier words
    output: Sequence[Passage]  # its sentences. Their origins are offsets into the output's text
    alignment: Sequence[Sequence[int]]  # for each of those, the numbers of the source sentences that it came from
    is_free_rewrite: bool  # it may use other words than the source and the listed edits
    entailment: Entailment | None = None  # for a free rewrite, where the checker is installed


class Check(Protocol):
    """A module with this function."""

    def check(self, pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
        """The flags of each pair. It gets a whole batch, so that a model can judge many sentences in one call."""
