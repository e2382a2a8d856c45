"""What Redis knows of each schedule: when it is due, and how its last job ended. Unlike a job's record, it stays."""

import contextlib
import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any, Literal, Self

from plainpress.tasks.errors import NewerFormatError, PlainpressError
from plainpress.worker.backends.redis_hash import RedisHash
from plainpress.worker.backends.stored_record import StoredRecord
from plainpress.worker.fleet.endings import outcome_of
from plainpress.worker.fleet.job_store import PREFIX, JobStore
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.fleet.timing import Timing
from plainpress.worker.jobs.ending import Outcome
from plainpress.worker.records import DamagedError, Record
from plainpress.worker.urls import redact

log = logging.getLogger(__name__)


def name_of(out: str) -> str:
    """OUT as it was written, with `{date}` still in it, so that every night's job has the same name."""
    return redact(out).encode(errors="replace").decode()


@dataclass(frozen=True, kw_only=True)
class ScheduleRecord(Record):
    name: str
    timing: Timing = field(default_factory=Timing)
    due: float = 0  # of the next run. It stays in the past if that run does not come
    listed: float | None = None  # when a beat last had it in its file. None if something else runs `submit`
    job: str | None = None  # the last one
    is_open: bool = False
    is_waiting: bool = False  # the job is open, and nobody works on it
    refused: float = 0  # when the last run was refused. Jobs from before then say nothing of it
    unfinished_since: float | None = None  # the first run since the last job that was done
    outcome: Outcome | Literal["lost"] | None = None  # it stays while the next job is open
    error: str | None = None
    failed_articles: int = 0  # of the last job that was done

    def after_run(self, at: float) -> Self:
        return replace(self, due=self.timing.next_after(at), unfinished_since=self.unfinished_since or at)

    def following(self, job: JobRecord | None, now: float) -> Self:
        """With the state of its job, which may have been retried or submitted by hand meanwhile."""
        if job is None:
            lost = replace(self, is_open=False, is_waiting=False, outcome="lost", error="Redis has lost the job")
            return lost if self.is_open else self
        if job.submitted <= self.refused:
            return self
        record = self.after_run(job.submitted) if job.submitted > self.due else self
        if job.is_open:
            return replace(record, is_open=True, is_waiting=not job.is_held(now) or bool(job.note))
        record = replace(record, is_open=False, is_waiting=False, outcome=outcome_of(job), error=job.error)
        if job.state != "done":
            return record
        return replace(record, unfinished_since=None, failed_articles=job.progress.counts.get("failed", 0))

    def to_dict(self) -> dict[str, Any]:
        due = datetime.fromtimestamp(self.due, UTC).isoformat(timespec="seconds")
        shown = {name: getattr(self, name) for name in ("job", "outcome", "error")}
        return {"name": self.name, "when": str(self.timing), "due": due} | shown


class ScheduleStore:
    def __init__(self, job_store: JobStore) -> None:
        self._job_store, self._hash = job_store, RedisHash(job_store.url, f"{PREFIX}schedules")

    def current(self) -> list[ScheduleRecord]:
        """By name. Each first takes over the state of its job, whose own record will expire."""
        records = []
        for name in sorted(set(self._hash.names(""))):
            with contextlib.suppress(NewerFormatError):  # it is left to the workers of that release
                if record := self._record(name).update(self._if_job_changed) or self._record(name).read():
                    records.append(record)
        return records

    def note_listed(self, timings: Mapping[str, Timing]) -> None:
        """Says that a living beat has these schedules. A run that it has missed stays due."""
        now = self._job_store.now()
        for name, timing in timings.items():
            with contextlib.suppress(NewerFormatError):
                self._change(name, timing, lambda record: replace(record, listed=now))

    def note_run(self, name: str, timing: Timing, *, by_beat: bool, job: str | None, refusal: str | None) -> None:
        now = self._job_store.now()

        def ran(record: ScheduleRecord) -> ScheduleRecord:
            record = replace(record.after_run(now), job=job or record.job, listed=now if by_beat else None)
            if refusal is None:
                return replace(record, is_open=True, refused=0)
            return replace(record, is_open=False, is_waiting=False, refused=now, outcome="refused", error=refusal)

        self._change(name, timing, ran)

    def remove(self, name: str) -> None:
        if name not in (names := sorted(set(self._hash.names("")))):
            raise PlainpressError(f"there is no schedule for {name}. Those that exist: {', '.join(names) or 'none'}")
        self._hash.delete(name)

    def _change(self, name: str, timing: Timing, change: Callable[[ScheduleRecord], ScheduleRecord]) -> None:
        def changed(record: ScheduleRecord | None) -> ScheduleRecord:
            record = record or ScheduleRecord(name=name)
            if record.timing != timing:
                record = replace(record, timing=timing, due=timing.next_after(self._job_store.now()))
            return change(record)

        self._record(name).update(changed)

    def _if_job_changed(self, record: ScheduleRecord | None) -> ScheduleRecord | None:
        if not record or not record.job:
            return None
        followed = record.following(self._job_store.find(record.job), self._job_store.now())
        return None if followed == record else followed

    def _record(self, name: str) -> StoredRecord[ScheduleRecord]:
        def as_overdue(error: DamagedError) -> ScheduleRecord:
            _warn_once(f"In Redis, {error}, and counts as a missed run until it is written again")
            return ScheduleRecord(name=name)

        return StoredRecord(self._hash, name, ScheduleRecord, as_overdue)


@cache
def _warn_once(warning: str) -> None:
    log.warning(warning)
