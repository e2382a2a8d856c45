"""A worker's hold on a job as its planner. A heartbeat keeps it, and carries the job's progress to Redis."""

import threading
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.fleet.records import Record
from plainpress.worker.fleet.roster import live_workers
from plainpress.worker.fleet.site import Site
from plainpress.worker.progress import Progress
from plainpress.worker.repeating import repeating

_MOST_STALLS = 20
_BATCHES_AHEAD = 4  # for each process of the fleet


class DismissedError(PlainpressError):
    """The job was cancelled, lost or taken over, or this worker drains."""


class Tenure:
    def __init__(self, site: Site, record: Record) -> None:
        self._site, self._ledger, self.record = site, site.ledger, record
        self._progress = record.progress
        self._processes = 1
        self._is_dismissed, self._renewed = False, time.monotonic()
        self._writing = threading.Lock()  # keeps the heartbeat from storing older progress over newer

    def begin(self) -> bool:
        def taken(record: Record | None) -> Record | None:
            now = self._ledger.now()
            if not record or record.ticket != self.record.ticket or not record.needs_planner(now):
                return None
            stalls = record.stalls + bool(record.planner and record.state == "running")
            if stalls >= _MOST_STALLS:
                error = f"{stalls} workers died while they planned it. Does reading its input exhaust their memory?"
                return replace(record, state="failed", error=error)
            until = now + self._site.lease_s
            return replace(record, state="running", planner=self._site.name, planner_until=until, stalls=stalls)

        record = self._ledger.change(self.record.id, taken)
        if not record or not record.is_open:
            return False
        self.record, self._progress = record, record.progress
        self._beat()
        return True

    def kept(self) -> AbstractContextManager[None]:
        return repeating(min(1, self._site.lease_s / 4), self._beat)

    def check(self) -> None:
        if time.monotonic() - self._renewed > self._site.lease_s:  # this process was frozen, or Redis is away
            self._store({})
        if self._is_dismissed or self._site.draining.is_set():
            raise DismissedError

    def window(self) -> int:
        return 2 + _BATCHES_AHEAD * self._processes

    def report(self, progress: Progress) -> None:
        self._progress = progress

    def update(self, **changes: Any) -> None:
        self._store(changes)
        self.check()

    def finish(self, joins: int) -> bool:
        """Marks the job as done, unless it was submitted again since it had that many joins."""
        self._store({"state": "done"}, joins)
        if self.record.is_open:
            self.check()
        return not self.record.is_open

    def was_cancelled_or_failed(self) -> bool:
        """True only while no other planner can have begun, so that this one may clear up."""
        record = self._ledger.find(self.record.id)
        return record is not None and record.planner == self._site.name and not self._is_ours(record)

    def end(self) -> None:
        """Lets another planner begin at once."""

        def released(record: Record | None) -> Record | None:
            is_planner = record and record.planner == self._site.name
            return replace(record, planner=None, planner_until=0, note=None) if record and is_planner else None

        self._ledger.change(self.record.id, released)

    def _beat(self) -> None:
        self._store({})
        serving = [worker for worker in live_workers(self._ledger) if worker.serves(self.record)]
        self._processes = max(1, sum(worker.concurrency for worker in serving))

    def _store(self, changes: dict[str, Any], joins: int | None = None) -> None:
        def renewed(record: Record | None) -> Record | None:
            if not record or not self._is_ours(record):
                return None
            stalls = 0 if self._progress.done > self._progress.reused else record.stalls
            until = self._ledger.now() + self._site.lease_s
            record = replace(record, planner_until=until, progress=self._progress, stalls=stalls)
            return replace(record, **changes) if joins in (None, record.joins) else record

        with self._writing:
            stored = self._ledger.change(self.record.id, renewed)
            self.record, self._renewed = stored or self.record, time.monotonic()
            self._is_dismissed |= stored is None

    def _is_ours(self, record: Record) -> bool:
        return record.is_open and record.ticket == self.record.ticket and record.planner == self._site.name
