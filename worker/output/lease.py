"""One job at a time writes to an OUT. The lease lies in OUT itself, so `run` and any number of fleets all see it."""

import logging
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import BusyError, StorageBackend
from plainpress.worker.backends.lease import Lease, LeasedRecord
from plainpress.worker.backends.stored_record import StoredRecord
from plainpress.worker.records import DamagedError

log = logging.getLogger(__name__)

_NAME = ".plainpress-lease.json"


class LeaseLostError(PlainpressError):
    """The job's lease expired, and another job has taken over its OUT."""


@dataclass(frozen=True)
class _LeaseFile(LeasedRecord):
    LEASE_FIELDS = ("holder", "until")

    holder: str | None
    until: float


class OutputLease:
    def __init__(self, backend: StorageBackend, holder: str, seconds: float) -> None:
        self._backend = backend
        self._lease = Lease(StoredRecord(backend, _NAME, _LeaseFile, self._stand_in), holder, seconds)
        self._is_taken = False
        self._damaged_since: float | None = None
        self.is_lost = False  # as of the last renewal

    def is_ours(self) -> bool:
        return self._lease.is_ours()

    def check(self) -> None:
        if not self.is_ours():
            raise LeaseLostError(f"another plainpress job has taken over {self._backend}")

    def take(self) -> bool:
        try:
            self._is_taken = self._lease.take(lambda earlier: _LeaseFile(None, 0)) is not None
        except BusyError:
            return False
        if self._is_taken:
            self._damaged_since = None
        return self._is_taken

    def wait_for_expiry(self) -> None:
        """Waits for the lease of a killed job to expire. Raises if it is renewed meanwhile: its holder is alive."""
        first_seen = self._lease.record.read()
        if self._lease.is_free(first_seen):
            return
        log.info("Another job holds %s, or was killed a moment ago: waiting to see", self._backend)
        while not self._lease.is_free(stored := self._lease.record.read()):
            if stored != first_seen:
                raise BusyError(self._backend)
            time.sleep(0.2)

    def release(self) -> None:
        if self.is_ours():
            self._backend.delete(_NAME)
        self._is_taken = False

    def kept_alive(self) -> AbstractContextManager[None]:
        return self._lease.kept_alive(self._renew)

    def _renew(self) -> None:
        self.is_lost = self._lease.renew() is None

    def _stand_in(self, error: DamagedError) -> _LeaseFile:
        """The holder mends a damaged lease as it renews it. To anybody else, it expires one lease after it was seen."""
        if self._is_taken and not self.is_lost:
            log.warning("%s, and is written anew", error)
            return _LeaseFile(self._lease.holder, 0)
        if self._damaged_since is None:
            log.warning("%s. It counts as stale unless its holder renews it within %g s", error, self._lease.seconds)
            self._damaged_since = self._backend.now()
        return _LeaseFile("unknown", self._damaged_since + self._lease.seconds)
