"""Which worker has each batch. The claim decides that, so a message that comes twice or never does no harm."""

from dataclasses import dataclass, field, replace

from plainpress.worker.backends.lease import LeasedRecord
from plainpress.worker.backends.redis_hash import RedisHash
from plainpress.worker.backends.stored_record import StoredRecord, as_missing
from plainpress.worker.fleet.job_store import KEPT_S, PREFIX, JobStore
from plainpress.worker.fleet.records import JobRecord


@dataclass(frozen=True)
class Claim(LeasedRecord):
    LEASE_FIELDS = ("owner", "until")

    sent: float | None = None  # when its message went out; None if a worker has handed it back
    owner: str | None = None
    until: float = 0
    is_done: bool = False
    awaits_answers: bool = False  # it is done for this submission, and has no part
    deaths: int = 0  # of workers that had it
    at: int | None = None  # the position of the article under way, if they are done one by one
    suspects: list[int] = field(default_factory=list)  # that position at each death

    def freed(self) -> "Claim":
        """The claim with its expired owner removed, and counted as a worker death."""
        if self.owner is None:
            return self
        return Claim(deaths=self.deaths + 1, suspects=self.suspects + ([] if self.at is None else [self.at]))


class Claims:
    """The batch claims of one submission of a job."""

    def __init__(self, job_store: JobStore, record: JobRecord) -> None:
        self._hash = RedisHash(job_store.url, f"{PREFIX}claims:{record.id}:{record.ticket}")

    def record(self, batch: str) -> StoredRecord[Claim]:
        return StoredRecord(self._hash, batch, Claim, as_missing)

    def offer(self, batch: str, seen: Claim | None) -> float | None:
        """Makes the batch available and returns the send time. Returns None if its claim is no longer `seen`."""
        offered = replace((seen or Claim()).freed(), sent=self._hash.now(), is_done=False, awaits_answers=False)
        stored = self.record(batch).update(lambda claim: offered if claim == seen else None)
        self._hash.client.expire(self._hash.key, KEPT_S)
        return stored.sent if stored else None

    def forget(self, batch: str) -> None:
        self._hash.delete(batch)

    def clear(self) -> None:
        self._hash.client.unlink(self._hash.key)
