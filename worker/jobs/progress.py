"""How far a job is."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Progress:
    total: int | None = None  # None until the input is counted, and for a stream that is followed
    counts: dict[str, int] = field(default_factory=dict)  # of results, by status
    reused: int = 0  # results that were stored already
    parts: int = 0
    reused_parts: int = 0
    languages: dict[str, dict[str, dict[str, int | float]]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)  # the first few
    seconds: float = 0.0
    llm: dict[str, int] = field(default_factory=dict, kw_only=True)  # as in the summary
    changes: dict[str, int] = field(default_factory=dict, kw_only=True)  # the rows that it added to changes/, by kind

    @property
    def done(self) -> int:
        return sum(self.counts.values())

    @property
    def rate(self) -> float:
        """Articles per second. Reused results are excluded, as they would make the time estimate too short."""
        return (self.done - self.reused) / self.seconds if self.seconds else 0.0

    @property
    def seconds_left(self) -> float | None:
        return max(0, self.total - self.done) / self.rate if self.rate and self.total is not None else None
