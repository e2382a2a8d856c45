"""One job at a time writes to an OUT. The lease lies in OUT itself, so `run` and any number of fleets all see it."""

import logging
import threading
import time
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import BusyError, StorageBackend
from plainpress.worker.backends.lease import LEASE_S, Lease, LeasedRecord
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
    seconds: float = LEASE_S  # how long its holder may be silent. Releases up to 0.3.0 do not say


class OutputLease:
    def __init__(self, backend: StorageBackend, holder: str, seconds: float) -> None:
        self._backend = backend
        self._lease = Lease(StoredRecord(backend, _NAME, _LeaseFile, self._stand_in), holder, seconds, self._is_silent)
        self._renewing = threading.RLock()
        self._renewed: float | None = None  # by this process's own clock. None while the lease is not taken
        self._failure: Exception | None = None  # of the last renewal
        self._watched: tuple[_LeaseFile, float] | None = None  # another's lease, and when it was first seen so
        self._damaged_since: float | None = None
        self.is_lost = False  # as of the last renewal

    def is_ours(self) -> bool:
        return self._lease.is_ours()

    def check(self) -> None:
        self._renew_if_overdue()
        if not self.is_ours():
            raise LeaseLostError(f"another plainpress job has taken over {self._backend}")

    def check_renewed(self) -> None:
        """Like `check`, but it asks no server as long as the renewals succeed."""
        if self.is_lost or self._is_overdue():
            self.check()

    def take(self) -> bool:
        began = time.monotonic()
        try:
            is_taken = self._lease.take(lambda earlier: self._own()) is not None
        except BusyError:
            return False
        self._renewed = began if is_taken else None
        if is_taken:
            self.is_lost, self._failure, self._damaged_since = False, None, None
        return is_taken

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
        """A failure is only reported: the lease expires anyway, and the job's own outcome matters more."""
        with self._renewing:
            try:
                with suppress(LeaseLostError):
                    self.check()
                    self._remove()
            except (PlainpressError, OSError) as error:
                log.warning("Could not release the lease, which expires within %g s: %s", self._lease.seconds, error)
            self._renewed = None

    def kept_alive(self) -> AbstractContextManager[None]:
        return self._lease.kept_alive(self._renew)

    def _remove(self) -> None:
        try:
            self._backend.delete(_NAME)
        except (PlainpressError, OSError) as error:
            log.warning("Could not delete the lease, so it is marked as free: %s", error)
            self._lease.release()

    def _renew(self) -> None:
        with self._renewing:
            if self._renewed is None:
                return
            began = time.monotonic()
            try:
                self.is_lost = self._lease.renew(lambda earlier: self._own()) is None
            except (PlainpressError, OSError) as error:
                self._failure = error
                raise
            self._renewed, self._failure = began, None

    def _is_overdue(self) -> bool:
        renewed = self._renewed
        return renewed is not None and time.monotonic() - renewed > self._lease.seconds

    def _renew_if_overdue(self) -> None:
        """Anybody may take an expired lease, so the job waits until it is renewed, and stops if that fails."""
        with self._renewing:
            if not self._is_overdue():
                return
            if self._failure and not isinstance(self._failure, BusyError):
                raise self._failure
            try:
                self._renew()
            except BusyError:
                raise LeaseLostError(f"another plainpress job is taking over {self._backend}") from None

    def _is_silent(self, record: _LeaseFile) -> bool:
        """Whether it has been watched for a whole lease with no renewal. A wrong clock may have set its expiry."""
        now = self._backend.now()
        if not self._watched or self._watched[0] != record:
            self._watched = record, now
        return now - self._watched[1] > record.seconds

    def _own(self) -> _LeaseFile:
        return _LeaseFile(self._lease.holder, 0, self._lease.seconds)

    def _stand_in(self, error: DamagedError) -> _LeaseFile:
        """The holder mends a damaged lease as it renews it. To anybody else, it expires one lease after it was seen."""
        if self._renewed is not None and not self.is_lost:
            log.warning("%s, and is written anew", error)
            return self._own()
        if self._damaged_since is None:
            log.warning("%s. It counts as stale unless its holder renews it within %g s", error, self._lease.seconds)
            self._damaged_since = self._backend.now()
        return _LeaseFile("unknown", self._damaged_since + self._lease.seconds, self._lease.seconds)
