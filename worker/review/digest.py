"""What the page needs of a job, in memory that does not grow with it: totals, the riskiest results and a sample."""

import heapq
import random
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.output.summary import Summary
from plainpress.worker.records import MALFORMED

RISKIEST, SAMPLED = 300, 200
LENGTHS = ("up to 8", "9–11", "12–14", "15–17", "18–20", "21–23", "24 and more")  # mean words a sentence

_STATUS_ORDER = ("ok", "skipped", "failed", "review")


class Risk(NamedTuple):
    """A sort key, compared field by field. Among otherwise equal results, more split sentences mean more risk."""

    status: int
    risk: float
    split_share: float
    earliness: int


class Shown(NamedTuple):
    result: Result
    is_sampled: bool


@dataclass
class Digest:
    summary: Summary = field(default_factory=lambda: Summary("", {}, []))
    tallies: Counter[tuple[str, str]] = field(default_factory=Counter)  # by side, and a level or a length
    flagged: Counter[str] = field(default_factory=Counter)  # results, by the kinds of their flags
    aimed: int = 0  # results that aim at a level
    reached: int = 0
    _riskiest: list[tuple[Risk, bytes]] = field(default_factory=list)
    _sample: list[tuple[float, Risk, bytes]] = field(default_factory=list)
    _chance: random.Random = field(default_factory=lambda: random.Random(0))

    @property
    def total(self) -> int:
        return self.summary.counts.total()

    def add(self, line: bytes, where: str) -> None:
        try:
            result = Result.from_json(line)
            risk = _risk(result, self.total)
            self.summary.add(result)
            self.flagged.update(dict.fromkeys((flag.kind for flag in result.flags), 1))
            if result.measured and result.level:
                self.aimed += 1
                self.reached += all(flag.kind != "level-not-reached" for flag in result.flags)
            for side in ("before", "after") if result.measured else ():
                length = (round(result.measured[side]["words_per_sentence"]) - 6) // 3
                self.tallies[side, LENGTHS[min(max(length, 0), len(LENGTHS) - 1)]] += 1
                self.tallies[side, result.measured[side]["level"]] += 1
        except MALFORMED:
            raise PlainpressError(f"{where} is no result of plainpress") from None
        (heapq.heappush if len(self._riskiest) < RISKIEST else heapq.heappushpop)(self._riskiest, (risk, line))
        # Oversample, so that SAMPLED results remain after removing those that are also among the riskiest.
        draw = heapq.heappush if len(self._sample) < SAMPLED + RISKIEST else heapq.heappushpop
        draw(self._sample, (self._chance.random(), risk, line))

    def chosen(self) -> list[Shown]:
        """By falling risk."""
        riskiest = dict(self._riskiest)
        sample = [(risk, line) for _, risk, line in sorted(self._sample) if risk not in riskiest][-SAMPLED:]
        is_sample = self.total > RISKIEST + SAMPLED
        return [
            Shown(Result.from_json(line), is_sample and risk not in riskiest)
            for risk, line in sorted([*self._riskiest, *sample], reverse=True)
        ]


def _risk(result: Result, position: int) -> Risk:
    split_share = result.measured["splits"] / len(result.sentences) if result.sentences else 0
    return Risk(_STATUS_ORDER.index(result.status), result.risk, split_share, -position)
