"""Who has each batch that is under way. A message only points here, so one that comes twice or never does no harm."""

from dataclasses import dataclass, field, replace

from plainpress.worker import redis_server
from plainpress.worker.fleet.ledger import KEPT_S, PREFIX, Ledger
from plainpress.worker.fleet.records import Record, decode, encode


@dataclass(frozen=True)
class Claim:
    sent: float | None = None  # when its message went out; None if a worker has handed it back
    owner: str | None = None
    until: float = 0
    is_done: bool = False
    deaths: int = 0  # of workers that had it
    at: int | None = None  # the article in hand, where they are done one by one
    suspects: list[int] = field(default_factory=list)  # the article in hand at each death

    def is_held(self, now: float) -> bool:
        return self.owner is not None and self.until >= now

    def freed(self) -> "Claim":
        """After its owner has died, if it had one."""
        if self.owner is None:
            return self
        return Claim(deaths=self.deaths + 1, suspects=self.suspects + ([] if self.at is None else [self.at]))


class Claims:
    def __init__(self, ledger: Ledger, record: Record) -> None:
        self._ledger, self._client = ledger, ledger.client
        self._key = f"{PREFIX}claims:{record.id}:{record.ticket}"

    def get(self, batch: str) -> Claim | None:
        stored = self._client.hget(self._key, batch)
        return Claim(**decode(stored, "a batch in Redis")) if stored else None

    def offer(self, batch: str, seen: Claim | None) -> float | None:
        """Makes the batch free to take, unless it has changed since it was seen. Gives the time."""
        offered = replace((seen or Claim()).freed(), sent=self._ledger.now(), is_done=False)
        is_offered = self._swap(batch, seen, offered)
        self._client.expire(self._key, KEPT_S)
        return offered.sent if is_offered else None

    def take(self, batch: str, owner: str, seconds: float) -> Claim | None:
        seen, now = self.get(batch), self._ledger.now()
        if seen is None or seen.is_done or seen.is_held(now):
            return None
        taken = replace(seen.freed(), owner=owner, until=now + seconds)
        return taken if self._swap(batch, seen, taken) else None

    def amend(self, batch: str, holder: str, **changes: object) -> bool:
        """Only while the batch is the holder's."""
        while (seen := self.get(batch)) and seen.owner == holder:
            if self._swap(batch, seen, replace(seen, **changes)):  # type: ignore[arg-type]
                return True
        return False

    def forget(self, batch: str) -> None:
        self._client.hdel(self._key, batch)

    def clear(self) -> None:
        self._client.unlink(self._key)

    def _swap(self, batch: str, old: Claim | None, new: Claim) -> bool:
        return redis_server.swap(self._client, self._key, batch, encode(old) if old else None, encode(new))
