"""One job at a time writes to an OUT. The lease lies in OUT itself, so `run` and any number of fleets all see it."""

import logging
import time
from contextlib import AbstractContextManager
from dataclasses import dataclass

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import BusyError, StorageBackend
from plainpress.worker.backends.lease import Lease, LeasedRecord
from plainpress.worker.backends.stored_record import StoredRecord

log = logging.getLogger(__name__)

_NAME = ".plainpress-lease.json"


class LeaseLostError(PlainpressError):
    """The job was silent for so long that another took its OUT."""


@dataclass(frozen=True)
class _LeaseFile(LeasedRecord):
    LEASE_FIELDS = ("holder", "until")

    holder: str | None
    until: float


class OutputLease:
    def __init__(self, backend: StorageBackend, holder: str, seconds: float) -> None:
        self._backend, self._lease = backend, Lease(StoredRecord(backend, _NAME, _LeaseFile), holder, seconds)
        self.is_lost = False  # as of the last renewal

    def is_ours(self) -> bool:
        return self._lease.is_ours()

    def check(self) -> None:
        if not self.is_ours():
            raise LeaseLostError(f"another plainpress job has taken over {self._backend}")

    def take(self) -> bool:
        try:
            return self._lease.take(lambda earlier: _LeaseFile(None, 0)) is not None
        except BusyError:
            return False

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

    def kept_alive(self) -> AbstractContextManager[None]:
        return self._lease.kept_alive(self._renew)

    def _renew(self) -> None:
        self.is_lost = self._lease.renew() is None
