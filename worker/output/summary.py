"""A job's totals, as `summary.json` holds them. They depend on the results alone."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, get_args

from plainpress.tasks.result import Result, Status
from plainpress.tasks.stored import check_version
from plainpress.worker.records import MALFORMED, DamagedError

FORMAT = 1
PART = re.compile(r"part-[0-9a-f]{32}\.jsonl")
_FAILURES_KEPT = 5

Totals: TypeAlias = dict[str, Any]  # of one part, as JSON


@dataclass
class Summary:
    signature: str
    options: dict[str, Any]
    unread_sources: list[str]
    parts: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    flags: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    splits: int = 0
    failures: list[str] = field(default_factory=list)  # the first few
    _llm: Counter[str] = field(default_factory=Counter)
    _sizes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        self.counts[result.status] += 1
        self.flags.update(flag.kind for flag in result.flags)
        if result.status == "failed" and result.flags and len(self.failures) < _FAILURES_KEPT:
            cause = result.flags[0]
            self.failures.append((cause.message if cause.file else f"{result.id[:200]}: {cause.message}")[:1000])
        if result.measured and result.lang:
            self.splits += result.measured["splits"]
            self.refusals.update(result.measured["refusals"])
            if "llm" in result.measured:
                self._llm.update(
                    result.measured["llm"], fallbacks=any(flag.kind == "fallback" for flag in result.flags)
                )
            for side in ("before", "after"):
                for unit in ("words", "sentences"):
                    self._sizes[result.lang][f"{side} {unit}"] += result.measured[side][unit]

    def totals(self) -> Totals:
        counters = {"counts": self.counts, "flags": self.flags, "refusals": self.refusals, "llm": self._llm}
        return {**counters, "splits": self.splits, "failures": self.failures, "sizes": self._sizes}

    def add_totals(self, totals: Totals) -> None:
        self.counts.update(totals["counts"])
        self.flags.update(totals["flags"])
        self.refusals.update(totals["refusals"])
        self._llm.update(totals["llm"])
        self.splits += totals["splits"]
        self.failures = [*self.failures, *totals["failures"]][:_FAILURES_KEPT]
        for code, sizes in totals["sizes"].items():
            self._sizes[code].update(sizes)

    def llm_totals(self) -> dict[str, int]:
        """What the answers behind the results have cost, in this run or an earlier one."""
        return {name: int(count) for name, count in sorted(self._llm.items())}

    def languages(self) -> dict[str, dict[str, dict[str, float]]]:
        return {
            code: {
                side: {
                    "words": sizes[f"{side} words"],
                    "sentences": sizes[f"{side} sentences"],
                    "words_per_sentence": round(sizes[f"{side} words"] / sizes[f"{side} sentences"], 2),
                }
                for side in ("before", "after")
            }
            for code, sizes in sorted(self._sizes.items())
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "signature": self.signature,
            "options": self.options,
            "articles": self.counts.total(),
            "counts": {status: self.counts[status] for status in get_args(Status)},
            "languages": self.languages(),
            "splits": self.splits,
            "refusals": dict(sorted(self.refusals.items())),
            "flags": dict(sorted(self.flags.items())),
            **({"llm": self.llm_totals()} if self._llm else {}),
            "unread_sources": self.unread_sources,
            "parts": self.parts,
        }


def totals_of(results: Iterable[Result]) -> Totals:
    summary = Summary("", {}, [])
    for result in results:
        summary.add(result)
    return summary.totals()


class Listing(NamedTuple):
    parts: list[str]
    results: int
    unread_sources: list[str]


def listed_parts(stored: bytes, name: str) -> Listing:
    """What a stored summary lists."""
    try:
        summary = json.loads(stored)
        # A foreign summary.json lacks these keys.
        parts, unread = list(map(str, summary["parts"])), list(summary["unread_sources"])
        check_version(summary["format"], FORMAT, name)
        if not all(map(PART.fullmatch, parts)):
            raise ValueError
        return Listing(parts, int(summary["articles"]), unread)
    except MALFORMED:
        raise DamagedError(f"{name} is damaged, or was not written by plainpress") from None
