"""A job as people see it. No password is in here."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, Self

from plainpress.worker.fleet.records import JobRecord, State
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.urls import redact

FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class JobStatus(Progress):
    """How a job on the workers stands. `counts` has its results by status; `done` and `rate` derive from them."""

    id: str
    state: State
    inputs: list[str]
    out: str
    signature: str
    submitted: str  # ISO 8601
    workers: int  # live ones that serve its queue
    notes: list[str]  # what it waits for, which workers refuse it, and where an edited file was set aside
    error: str | None  # why it failed as a whole
    awaits_answers: bool = False  # it has written requests for `llm_batch`, and `error` names them

    @property
    def is_open(self) -> bool:
        return self.state in ("waiting", "running")

    @classmethod
    def of(cls, record: JobRecord, refusals: dict[str, str | None]) -> Self:
        """`refusals` has each live worker that serves the job, with its cause if it does not take it."""
        notes = [record.note] if record.note else []
        notes += [f"{worker} does not take it: {cause}" for worker, cause in refusals.items() if cause]
        if not refusals:
            flag = " --device cuda" if record.spec.kind == "gpu" else ""
            notes.append(f"no worker is listening: start one with `plainpress worker{flag}`")
        return cls(
            **vars(record.progress),
            id=record.id,
            state=record.state,
            inputs=list(map(redact, record.spec.inputs)),
            out=redact(record.spec.out),
            signature=record.spec.signature,
            submitted=datetime.fromtimestamp(record.submitted, UTC).isoformat(timespec="seconds"),
            workers=len(refusals),
            notes=[redact(note) for note in (*(notes if record.is_open else ()), record.notice) if note],
            error=record.error,
            awaits_answers=record.awaits_answers,
        )

    def to_dict(self) -> dict[str, Any]:
        derived = {"done": self.done, "rate": self.rate, "seconds_left": self.seconds_left if self.is_open else None}
        return {"id": self.id, "state": self.state} | derived | asdict(self)
