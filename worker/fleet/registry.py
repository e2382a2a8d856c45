"""The live workers, and each one's reasons for refusing jobs."""

import logging
from dataclasses import dataclass, field

from plainpress.tasks.errors import NewerFormatError
from plainpress.worker.fleet.job_store import PREFIX, JobStore
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.fleet.status import JobStatus
from plainpress.worker.records import DamagedError, Record

log = logging.getLogger(__name__)

_KEY = f"{PREFIX}workers"


@dataclass(frozen=True, kw_only=True)
class WorkerRecord(Record):
    name: str
    kinds: list[str]
    device: str
    concurrency: int
    batches: int = 0  # under way
    batches_for_llm: int = 0  # that it can have waiting for a language model
    is_draining: bool = False
    until: float = 0
    refusals: dict[str, str] = field(default_factory=dict)  # the cause, by a job's ticket
    given_up: list[str] = field(default_factory=list)  # tickets of jobs that it has tried often enough
    mismatched: list[str] = field(default_factory=list)  # tickets of jobs that need other models

    def serves(self, record: JobRecord) -> bool:
        return record.spec.kind in self.kinds and not self.is_draining


class WorkerRegistry:
    def __init__(self, job_store: JobStore) -> None:
        self._job_store, self._client = job_store, job_store.client

    def register(self, worker: WorkerRecord) -> None:
        self._client.hset(_KEY, worker.name, worker.to_json())

    def remove(self, name: str) -> None:
        self._client.hdel(_KEY, name)

    def live(self) -> list[WorkerRecord]:
        """By name. A record that has expired or is damaged is removed: a live worker soon writes its own again."""
        now, live = self._job_store.now(), []
        for name, stored in self._client.hgetall(_KEY).items():
            try:
                worker = WorkerRecord.from_json(stored, f"the record of worker {name.decode(errors='replace')}")
            except NewerFormatError:
                continue
            except DamagedError as error:
                log.warning("In Redis, %s, and is removed", error)
            else:
                if worker.until >= now:
                    live.append(worker)
                    continue
            self._client.hdel(_KEY, name)
        return sorted(live, key=lambda worker: worker.name)

    def serving(self, record: JobRecord) -> list[WorkerRecord]:
        return [worker for worker in self.live() if worker.serves(record)]


def status_of(record: JobRecord, workers: list[WorkerRecord]) -> JobStatus:
    refusals = {each.name: each.refusals.get(record.ticket) for each in workers if each.serves(record)}
    return JobStatus.of(record, refusals)
