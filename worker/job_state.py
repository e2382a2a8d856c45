"""What an OUT remembers of its job, and the mistakes that this memory prevents."""

import json
import logging
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.survey import Roll, Survey

log = logging.getLogger(__name__)

FORMAT = 1
_MOST_MISSING = 0.1
_WAY_OUT = "Choose another OUT, or pass --overwrite to replace the earlier results"


@dataclass(frozen=True)
class JobState:
    signature: str
    options: dict[str, Any]
    rolls: dict[str, Roll]

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)})

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise PlainpressError(f"OUT was written in job format {stored['format']}: upgrade plainpress to use it")
        rolls = {kind: Roll(**roll) for kind, roll in stored["rolls"].items()}
        return cls(stored["signature"], stored["options"], rolls)

    def check_options(self, options: dict[str, Any]) -> None:
        changes = [
            f"--{name.replace('_', '-')} was {self.options.get(name, 'unset')} and is now {options.get(name, 'unset')}"
            for name in sorted(self.options.keys() | options.keys())
            if self.options.get(name) != options.get(name)
        ]
        if changes:
            raise PlainpressError(f"OUT holds a job with other options: {'; '.join(changes)}. {_WAY_OUT}")

    def followed_by(self, signature: str, found: Survey) -> Self:
        """The state of a rerun, unless finishing it would delete too much."""
        if signature != self.signature:
            log.warning("plainpress or a model has changed since OUT was written, so all articles are done again")
        if found.unread_sources:  # nothing will be deleted, so the next run must still answer for the earlier input
            return replace(self, signature=signature)
        for kind, share in found.missing.items():
            if share > _MOST_MISSING:
                raise PlainpressError(
                    f"the input lacks {share:.0%} of the {kind} that OUT was made from ({self.rolls[kind].count:,}), "
                    f"and their results would be deleted. {_WAY_OUT}"
                )
        return replace(self, signature=signature, rolls=found.rolls)
