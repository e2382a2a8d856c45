"""What an OUT records of its job, so that other options or a much smaller input cannot replace its results."""

import bisect
import hashlib
from dataclasses import dataclass, field
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.records import Record

_MOST_MISSING = 0.1
_WAY_OUT = "Choose another OUT, or pass --overwrite to replace the earlier results"

# A bottom-k sample: only the smallest hashes are kept. That covers all of a small archive, and samples a large one
# uniformly in constant memory. If 10% are missing, the estimate's standard error is 0.7 points.
_SAMPLE_SIZE = 2000


@dataclass
class NameSample:
    """How many there are of something, and a sample of their names."""

    count: int = 0
    sample: list[str] = field(default_factory=list)  # hashes, sorted

    def add(self, name: str) -> str:
        self.count += 1
        hashed = name_hash(name)
        position = bisect.bisect_left(self.sample, hashed)
        if position < _SAMPLE_SIZE and self.sample[position : position + 1] != [hashed]:
            self.sample.insert(position, hashed)
            del self.sample[_SAMPLE_SIZE:]
        return hashed


@dataclass(frozen=True)
class Survey:
    results: int  # that the entries will give
    rolls: dict[str, NameSample]  # of "sources" and of "articles"
    missing: dict[str, float]  # the share of the earlier sources and articles that is gone
    unread_sources: list[str]


@dataclass(frozen=True)
class JobState(Record):
    signature: str
    options: dict[str, Any]
    rolls: dict[str, NameSample]  # of the input's "sources" and "articles"
    old_parts: dict[str, str] | None = None  # see `part_format.OldParts`

    def check_options(self, options: dict[str, Any]) -> None:
        """A further level replaces no result, so it is no change."""
        if _levels(self.options) <= _levels(options):
            options = options | {"level": self.options.get("level")}
        changes = [
            f"--{name.replace('_', '-')} was {self.options.get(name, 'unset')} and is now {options.get(name, 'unset')}"
            for name in sorted(self.options.keys() | options.keys())
            if self.options.get(name) != options.get(name)
        ]
        if changes:
            raise PlainpressError(
                f"OUT holds a job with other options: {'; '.join(changes)}. {_WAY_OUT}, or --keep-existing to keep them"
            )

    def options_beside(self, options: dict[str, Any]) -> dict[str, Any]:
        """What OUT holds once a job with other options has added to its results."""
        return self.options | {"level": ",".join(sorted(_levels(self.options) | _levels(options)))}

    def rolls_after(self, found: Survey) -> dict[str, NameSample]:
        """Those of a rerun, unless finishing it would delete too much."""
        if found.unread_sources:  # nothing is deleted this time, so the next run is still compared with the old input
            return self.rolls
        for kind, share in found.missing.items():
            if share > _MOST_MISSING:
                raise PlainpressError(
                    f"the input lacks {share:.0%} of the {kind} that OUT was made from ({self.rolls[kind].count:,}), "
                    f"and their results would be deleted. If it holds only what is new, pass --update. {_WAY_OUT}"
                )
        return found.rolls


def _levels(options: dict[str, Any]) -> set[str]:
    return set(str(options.get("level")).split(","))


def name_hash(name: str) -> str:
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]
