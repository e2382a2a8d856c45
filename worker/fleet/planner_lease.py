"""A worker's lease on a job, which makes it the job's planner. Each renewal also stores the job's progress."""

import threading
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends.lease import Lease
from plainpress.worker.fleet.context import WorkerContext
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.repeating import repeating

_MOST_STALLS = 20
_BATCHES_AHEAD = 4  # for each process of the fleet


class NoLongerPlannerError(PlainpressError):
    """The job was cancelled, lost or taken over, or this worker is shutting down."""


class PlannerLease:
    def __init__(self, context: WorkerContext, record: JobRecord) -> None:
        self._context, self.record = context, record
        self._lease = Lease(context.job_store.record(record.id), context.name, context.lease_s)
        self._progress = record.progress
        self._processes, self._batches_for_llm = 1, 0
        self._is_lost, self._renewed = False, time.monotonic()
        self._writing = threading.Lock()  # keeps the heartbeat from storing older progress over newer

    def take(self) -> bool:
        def running(record: JobRecord | None) -> JobRecord | None:
            if not record or not self._is_same_open_job(record):
                return None
            stalls = record.stalls + bool(record.planner and record.state == "running")
            if stalls >= _MOST_STALLS:
                error = f"{stalls} workers died while they planned it. Does reading its input exhaust their memory?"
                return replace(record, state="failed", error=error)
            return replace(record, state="running", stalls=stalls)

        if not (record := self._lease.take(running)):
            return False
        if not record.is_open:
            self.release()
            return False
        self.record, self._progress = record, record.progress
        self._heartbeat()
        return True

    def kept_alive(self) -> AbstractContextManager[None]:
        return repeating(min(1, self._lease.seconds / 4), self._heartbeat)

    def check(self) -> None:
        if time.monotonic() - self._renewed > self._lease.seconds:  # this process was frozen, or Redis is away
            self._renew({})
        if self._is_lost or self._context.draining.is_set():
            raise NoLongerPlannerError

    def window(self) -> int:
        """How many batches to have under way."""
        return 2 + _BATCHES_AHEAD * self._processes + self._batches_for_llm

    def report(self, progress: Progress) -> None:
        self._progress = progress

    def update(self, **changes: Any) -> None:
        self._renew(changes)
        self.check()

    def finish(self, joins: int) -> bool:
        """Marks the job as done, unless it was resubmitted meanwhile (`record.joins` no longer equals `joins`)."""
        self._renew({"state": "done"}, joins)
        if self.record.is_open:
            self.check()
        return not self.record.is_open

    def was_cancelled_or_failed(self) -> bool:
        """True only while no other planner can have begun, so that this one may clear up."""
        record = self._lease.record.read()
        return record is not None and record.planner == self._lease.holder and not self._is_same_open_job(record)

    def release(self) -> None:
        """Lets another planner begin at once."""
        self._lease.release(lambda record: replace(record, note=None))

    def _heartbeat(self) -> None:
        self._renew({})
        workers = self._context.registry.serving(self.record)
        self._processes = max(1, sum(worker.concurrency for worker in workers))
        if self.record.spec.options.get("llm"):
            self._batches_for_llm = sum(worker.batches_for_llm for worker in workers)

    def _renew(self, changes: dict[str, Any], joins: int | None = None) -> None:
        def with_progress(record: JobRecord) -> JobRecord | None:
            if not self._is_same_open_job(record):
                return None
            stalls = 0 if self._progress.done > self._progress.reused else record.stalls
            record = replace(record, progress=self._progress, stalls=stalls)
            return replace(record, **changes) if joins in (None, record.joins) else record

        with self._writing:
            stored = self._lease.renew(with_progress)
            self.record, self._renewed = stored or self.record, time.monotonic()
            self._is_lost |= stored is None

    def _is_same_open_job(self, record: JobRecord) -> bool:
        return record.is_open and record.ticket == self.record.ticket
