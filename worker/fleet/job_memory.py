"""The job records that this process has lately seen. A replica that lags has not, and may become the primary.

All else that a failover loses is made anew from a job's record, so the record alone needs a copy.
"""

import contextlib
import time
from dataclasses import dataclass, replace

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends.redis_connection import Endpoint
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.urls import is_redis

_REMEMBERED_S = 600


@dataclass(frozen=True)
class Seen:
    record: JobRecord
    server: str | None
    until: float


class JobMemory:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._seen: dict[str, Seen] = {}

    @property
    def server(self) -> str | None:
        return self._endpoint.run_id

    def note(self, job: str, stored: bytes | None, server: str | None) -> None:
        """`server` is as it was before the command: by now it may be one that never had the record."""
        if record := _decoded(stored):
            self._seen[job] = Seen(record, server, time.monotonic() + _REMEMBERED_S)

    def recall(self, job: str) -> Seen | None:
        if (seen := self._seen.get(job)) and seen.until < time.monotonic():
            self._seen.pop(job, None)
            return None
        return seen

    def to_check(self) -> set[str]:
        """The jobs that may have ended or been lost since they were seen."""
        return {
            job
            for job in self._seen.copy()
            if (seen := self.recall(job)) and (seen.record.is_open or seen.server != self.server)
        }

    def lost(self, seen: Seen, stored: bytes | None) -> JobRecord | None:
        """The record to write back, if Redis now holds an earlier one or none."""
        record = seen.record
        if record.state == "done" and is_redis(record.spec.out):  # its last results may have been lost with it
            record = replace(record, state="running")
        if stored is None:
            return None if seen.server == self.server else record  # on the same server, somebody has deleted it
        found = _decoded(stored)
        return record if found and _advance(found) < _advance(record) else None


def _advance(record: JobRecord) -> tuple[float, bool, int]:
    """It never falls while Redis loses nothing."""
    return record.submitted, not record.is_open, record.joins


def _decoded(stored: bytes | None) -> JobRecord | None:
    with contextlib.suppress(PlainpressError):  # the job store reports what is damaged, or of a later release
        return JobRecord.from_json(stored, "a job") if stored else None
    return None
