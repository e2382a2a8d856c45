"""The fleet's jobs in Redis. Every change is a compare-and-swap, so any number of processes may make them."""

import contextlib
import logging
from dataclasses import replace

from plainpress.tasks.errors import NewerFormatError, PlainpressError
from plainpress.worker.backends import redis_server
from plainpress.worker.backends.redis_connection import endpoint
from plainpress.worker.backends.stored_record import StoredRecord
from plainpress.worker.fleet.job_memory import JobMemory
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.records import DamagedError
from plainpress.worker.urls import redact

log = logging.getLogger(__name__)

PREFIX = "plainpress:"
KEPT_S = 7 * 24 * 3600  # once a job has ended
ENDINGS, MOST_ENDINGS = f"{PREFIX}endings", 1000  # see endings.py

_INDEX = f"{PREFIX}jobs"  # job ids, scored by expiry time (+inf while a job is open)

# The client repeats a command whose reply was lost, so finding the new value counts as success.
_SWAP = """
local held = redis.call('GET', KEYS[1]) or ''
if held ~= ARGV[1] then return held == ARGV[2] end
redis.call('SET', KEYS[1], ARGV[2])
if ARGV[4] ~= '+inf' and redis.call('ZSCORE', KEYS[2], ARGV[3]) == 'inf' then
  redis.pcall('XADD', KEYS[3], 'NOMKSTREAM', 'MAXLEN', ARGV[5], '*', 'job', ARGV[2])
end
redis.call('ZADD', KEYS[2], ARGV[4], ARGV[3])
if ARGV[4] ~= '+inf' then
  redis.call('EXPIREAT', KEYS[1], ARGV[4])
  redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', redis.call('TIME')[1])
end
return true
"""


class UnknownJobError(PlainpressError):
    pass


class JobStore:
    def __init__(self, url: str) -> None:
        self.url, self.client = url, redis_server.connect(url)
        self._memory = JobMemory(endpoint(url))
        self._named: set[str] = set()  # a worker meets a damaged record several times a second, and names it once

    def __str__(self) -> str:
        return "the job "

    def record(self, job: str) -> StoredRecord[JobRecord]:
        return StoredRecord(self, job, JobRecord, self._as_lost)

    def find(self, job: str) -> JobRecord | None:
        return self.record(job).read()

    def get(self, job: str) -> JobRecord:
        if (stored := self.read(job)) is not None:
            try:
                return JobRecord.from_json(stored, f"{self}{job}")
            except DamagedError as error:
                raise DamagedError(_with_way_out(error)) from error
        raise UnknownJobError(
            f"Redis at {redact(self.url)} knows no job {job}. If it has lost the job, submit it again to resume it"
        )

    def jobs(self, *, only_open: bool = False) -> list[JobRecord]:
        """The oldest first. Jobs of a later release are left to its workers."""
        listed = self.client.zrangebyscore(_INDEX, "+inf" if only_open else "-inf", "+inf")
        ids, records = list({job.decode(errors="replace") for job in listed} | self._memory.to_check()), []
        for job, stored in zip(ids, self._read_all(ids), strict=True):
            with contextlib.suppress(NewerFormatError):
                if (record := self.record(job).decoded(stored)) and (record.is_open or not only_open):
                    records.append(record)
        return sorted(records, key=lambda record: record.submitted)

    def delete_if_damaged(self, job: str) -> bool:
        if self.read(job) is None or self.find(job):
            return False
        self.client.delete(_key(job))
        self.client.zrem(_INDEX, job)
        return True

    def fail(self, record: JobRecord, error: str, *, awaits_answers: bool = False) -> None:
        def failed(now: JobRecord | None) -> JobRecord | None:
            if not (now and now.is_open and now.ticket == record.ticket):
                return None
            return replace(now, state="failed", error=redact(error), note=None, awaits_answers=awaits_answers)

        self.record(record.id).update(failed)

    def now(self) -> float:
        return redis_server.now(self.client)

    def read(self, name: str) -> bytes | None:
        return self._read_all([name])[0]

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        """Also lists the job in the index, and lets its record expire once it has ended."""
        expiry = "+inf" if JobRecord.from_json(new, name).is_open else int(self.now()) + KEPT_S
        server = self._memory.server
        keys = (_key(name), _INDEX, ENDINGS)
        if is_swapped := bool(self.client.eval(_SWAP, 3, *keys, old or b"", new, name, expiry, MOST_ENDINGS)):
            self._memory.note(name, new, server)
        return is_swapped

    def _read_all(self, jobs: list[str]) -> list[bytes | None]:
        """Whatever Redis has lost of these jobs is first written back."""
        server, recalled = self._memory.server, [self._memory.recall(job) for job in jobs]
        found: list[bytes | None] = self.client.mget(list(map(_key, jobs))) if jobs else []
        for place, (job, seen) in enumerate(zip(jobs, recalled, strict=True)):
            if seen and (lost := self._memory.lost(seen, found[place])):
                if self.swap(job, found[place], lost.to_json()):
                    log.warning("Redis has lost the latest state of job %s, which is written back", job)
                found[place] = self.client.get(_key(job))
            else:
                self._memory.note(job, found[place], server)
        return found

    def _as_lost(self, error: DamagedError) -> None:
        if str(error) not in self._named:
            self._named.add(str(error))
            log.warning(_with_way_out(error))


def _with_way_out(error: DamagedError) -> str:
    return f"In Redis, {error}: submit it again to resume it, or cancel it"


def _key(job: str) -> str:
    return f"{PREFIX}job:{job}"
