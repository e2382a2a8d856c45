"""A job's totals, as `summary.json` holds them. They depend on the results alone."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, get_args

from plainpress.tasks.result import Result, Status
from plainpress.tasks.stored import check_version
from plainpress.worker.records import MALFORMED, DamagedError

FORMAT = 1
PART = re.compile(r"part-[0-9a-f]{32}\.jsonl")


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
    _llm: Counter[str] = field(default_factory=Counter)
    _sizes: dict[str, Counter[tuple[str, str]]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        self.counts[result.status] += 1
        self.flags.update(flag.kind for flag in result.flags)
        if result.measured and result.lang:
            self.splits += result.measured["splits"]
            self.refusals.update(result.measured["refusals"])
            if "llm" in result.measured:
                self._llm.update(
                    result.measured["llm"], fallbacks=any(flag.kind == "fallback" for flag in result.flags)
                )
            for side in ("before", "after"):
                for unit in ("words", "sentences"):
                    self._sizes[result.lang][side, unit] += result.measured[side][unit]

    def llm_totals(self) -> dict[str, int]:
        """What the answers behind the results have cost, in this run or an earlier one."""
        return {name: int(count) for name, count in sorted(self._llm.items())}

    def languages(self) -> dict[str, dict[str, dict[str, float]]]:
        return {
            code: {
                side: {
                    "words": sizes[side, "words"],
                    "sentences": sizes[side, "sentences"],
                    "words_per_sentence": round(sizes[side, "words"] / sizes[side, "sentences"], 2),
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


def listed_parts(stored: bytes, name: str) -> tuple[list[str], int]:
    """The parts that a stored summary lists, and how many results they hold."""
    try:
        summary = json.loads(stored)
        # A foreign summary.json lacks these keys.
        parts, _ = list(map(str, summary["parts"])), summary["unread_sources"]
        check_version(summary["format"], FORMAT, name)
        if not all(map(PART.fullmatch, parts)):
            raise ValueError
        return parts, int(summary["articles"])
    except MALFORMED:
        raise DamagedError(f"{name} is damaged, or was not written by plainpress") from None
