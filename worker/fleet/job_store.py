"""The fleet's jobs in Redis. Every change is a compare-and-swap, so any number of processes may make them."""

import contextlib
from dataclasses import replace

from plainpress.tasks.errors import NewerFormatError, PlainpressError
from plainpress.worker.backends import redis_server
from plainpress.worker.backends.stored_record import StoredRecord
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.urls import redact

PREFIX = "plainpress:"
KEPT_S = 7 * 24 * 3600  # once a job has ended

_INDEX = f"{PREFIX}jobs"  # ids, by the time that they expire: never, for an open job

# The client repeats a command whose reply was lost, so finding the new value counts as success.
_SWAP = """
local held = redis.call('GET', KEYS[1]) or ''
if held ~= ARGV[1] then return held == ARGV[2] end
redis.call('SET', KEYS[1], ARGV[2])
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

    def __str__(self) -> str:
        return "the job "

    def record(self, job: str) -> StoredRecord[JobRecord]:
        return StoredRecord(self, job, JobRecord)

    def find(self, job: str) -> JobRecord | None:
        return self.record(job).read()

    def get(self, job: str) -> JobRecord:
        if record := self.find(job):
            return record
        raise UnknownJobError(
            f"Redis at {redact(self.url)} knows no job {job}. If it has lost the job, submit it again to resume it"
        )

    def jobs(self, *, only_open: bool = False) -> list[JobRecord]:
        """The oldest first. Jobs of a later release are left to its workers."""
        ids = self.client.zrangebyscore(_INDEX, "+inf" if only_open else "-inf", "+inf")
        records = []
        for stored in filter(None, self.client.mget([_key(job.decode()) for job in ids]) if ids else ()):
            with contextlib.suppress(NewerFormatError):
                records.append(JobRecord.from_json(stored, "a job in Redis"))
        return sorted(records, key=lambda record: record.submitted)

    def fail(self, record: JobRecord, error: str) -> None:
        def failed(now: JobRecord | None) -> JobRecord | None:
            is_same = now and now.is_open and now.ticket == record.ticket
            return replace(now, state="failed", error=redact(error), note=None) if now and is_same else None

        self.record(record.id).update(failed)

    def now(self) -> float:
        return redis_server.now(self.client)

    def read(self, name: str) -> bytes | None:
        stored: bytes | None = self.client.get(_key(name))
        return stored

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        """Also lists the job in the index, and lets its record expire once it has ended."""
        expiry = "+inf" if JobRecord.from_json(new, name).is_open else int(self.now()) + KEPT_S
        return bool(self.client.eval(_SWAP, 2, _key(name), _INDEX, old or b"", new, name, expiry))


def _key(job: str) -> str:
    return f"{PREFIX}job:{job}"
