"""A lease: exclusive ownership that expires unless renewed. Used for outputs, jobs and batches."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from plainpress.worker.backends.stored_record import StoredRecord
from plainpress.worker.records import Record
from plainpress.worker.repeating import repeating

LEASE_S = 30.0


@dataclass(frozen=True)
class LeasedRecord(Record):
    """A record that holds a lease. Each subclass names the two fields itself, as the names are in its stored JSON."""

    LEASE_FIELDS: ClassVar[tuple[str, str]]  # the holder, and the time of expiry

    @property
    def held_by(self) -> str | None:
        """The last holder, even if its lease has expired."""
        holder: str | None = getattr(self, self.LEASE_FIELDS[0])
        return holder

    def is_held(self, now: float) -> bool:
        return self.held_by is not None and getattr(self, self.LEASE_FIELDS[1]) >= now

    def with_lease(self, holder: str | None, until: float) -> Self:
        fields: dict[str, Any] = dict(zip(self.LEASE_FIELDS, (holder, until), strict=True))
        return replace(self, **fields)


R = TypeVar("R", bound=LeasedRecord)


@dataclass(frozen=True)
class Lease(Generic[R]):
    """`take`, `renew` and `release` apply a change to the record in the same write, and return what was stored.

    They store nothing and return None if the lease is another's, or if the change gives None.
    """

    record: StoredRecord[R]
    holder: str
    seconds: float = LEASE_S
    is_abandoned: Callable[[R], bool] = lambda record: False  # whatever its time of expiry says

    def is_ours(self) -> bool:
        """Also after it has expired, as long as nobody else has taken it."""
        record = self.record.read()
        return record is not None and record.held_by == self.holder

    def is_free(self, record: R | None) -> bool:
        if record is None or record.held_by == self.holder:
            return True
        return not record.is_held(self.record.backend.now()) or self.is_abandoned(record)

    def take(self, change: Callable[[R | None], R | None]) -> R | None:
        return self.record.update(lambda record: self._extended(change(record)) if self.is_free(record) else None)

    def renew(self, change: Callable[[R], R | None] = lambda record: record) -> R | None:
        return self._if_ours(lambda record: self._extended(change(record)))

    def release(self, change: Callable[[R], R] = lambda record: record) -> R | None:
        return self._if_ours(lambda record: change(record).with_lease(None, 0))

    def kept_alive(self, renew: Callable[[], object] | None = None) -> AbstractContextManager[None]:
        """Renews it in the background while the block runs."""
        return repeating(self.seconds / 4, renew or self.renew)

    def _if_ours(self, change: Callable[[R], R | None]) -> R | None:
        return self.record.update(lambda record: change(record) if record and record.held_by == self.holder else None)

    def _extended(self, record: R | None) -> R | None:
        return record and record.with_lease(self.holder, self.record.backend.now() + self.seconds)
