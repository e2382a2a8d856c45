"""The fleet's jobs in Redis. Every change is a compare-and-swap, so any number of processes may make them."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from plainpress.tasks.errors import PlainpressError
from plainpress.worker import redis_server
from plainpress.worker.fleet.records import NewerFormatError, Record, encode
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


class Ledger:
    def __init__(self, url: str) -> None:
        self.url, self.client = url, redis_server.connect(url)

    def now(self) -> float:
        """By Redis's clock, so that the workers' own need not agree."""
        seconds, microseconds = self.client.time()
        return float(seconds + microseconds / 1e6)

    def find(self, job: str) -> Record | None:
        stored = self.client.get(_key(job))
        return Record.from_json(stored) if stored else None

    def get(self, job: str) -> Record:
        if record := self.find(job):
            return record
        raise UnknownJobError(
            f"Redis at {redact(self.url)} knows no job {job}. If it has lost the job, submit it again to resume it"
        )

    def jobs(self, *, only_open: bool = False) -> list[Record]:
        """The oldest first. Jobs of a later release are left to its workers."""
        ids = self.client.zrangebyscore(_INDEX, "+inf" if only_open else "-inf", "+inf")
        records = []
        for stored in filter(None, self.client.mget([_key(job.decode()) for job in ids]) if ids else ()):
            with contextlib.suppress(NewerFormatError):
                records.append(Record.from_json(stored))
        return sorted(records, key=lambda record: record.submitted)

    def change(self, job: str, changed: Callable[[Record | None], Record | None]) -> Record | None:
        """Stores and gives what `changed` makes of the record. If it gives None, nothing is stored."""
        while True:
            stored = self.client.get(_key(job))
            if (new := changed(Record.from_json(stored) if stored else None)) is None:
                return None
            expiry = "+inf" if new.is_open else int(self.now()) + KEPT_S
            if self.client.eval(_SWAP, 2, _key(job), _INDEX, stored or b"", encode(new), job, expiry):
                return new

    def fail(self, record: Record, error: str) -> None:
        def failed(now: Record | None) -> Record | None:
            is_same = now and now.is_open and now.ticket == record.ticket
            return replace(now, state="failed", error=redact(error), note=None) if now and is_same else None

        self.change(record.id, failed)


def _key(job: str) -> str:
    return f"{PREFIX}job:{job}"
