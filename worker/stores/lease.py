"""One job at a time holds an OUT. The lease lies in OUT itself, so `run` and any number of fleets all see it."""

import json
import logging
import time
from contextlib import AbstractContextManager

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.places import BusyError, Place
from plainpress.worker.repeating import repeating

log = logging.getLogger(__name__)

FORMAT = 1
LEASE_S = 30.0
_NAME = ".plainpress-lease.json"


class LeaseLostError(PlainpressError):
    """The job was silent for so long that another took its OUT."""


class Lease:
    def __init__(self, place: Place, holder: str, seconds: float = LEASE_S) -> None:
        self._place, self._holder, self._seconds = place, holder, seconds
        self.is_lost = False

    def is_ours(self) -> bool:
        """Also when it has run out, as long as no other job has taken it."""
        return _parse(self._place.read(_NAME))[0] == self._holder

    def check(self) -> None:
        if not self.is_ours():
            raise LeaseLostError(f"another plainpress job has taken over {self._place}")

    def take(self) -> bool:
        stored = self._place.read(_NAME)
        return self._is_free(stored) and self._extend(stored)

    def outwait_the_dead(self) -> None:
        """Waits for the lease of a killed job to run out. One that is renewed meanwhile has a living holder."""
        first_seen = self._place.read(_NAME)
        if self._is_free(first_seen):
            return
        log.info("Another job holds %s, or was killed a moment ago: waiting to see", self._place)
        while not self._is_free(stored := self._place.read(_NAME)):
            if stored != first_seen:
                raise BusyError(self._place)
            time.sleep(0.2)

    def release(self) -> None:
        if self.is_ours():
            self._place.delete(_NAME)

    def renewed(self) -> AbstractContextManager[None]:
        return repeating(self._seconds / 4, self._renew)

    def _renew(self) -> None:
        stored = self._place.read(_NAME)
        self.is_lost = _parse(stored)[0] != self._holder
        if not self.is_lost:
            self._extend(stored)

    def _is_free(self, stored: bytes | None) -> bool:
        holder, until = _parse(stored)
        return holder == self._holder or until < time.time()

    def _extend(self, stored: bytes | None) -> bool:
        lease = {"format": FORMAT, "holder": self._holder, "until": time.time() + self._seconds}
        return self._place.swap(_NAME, stored, json.dumps(lease).encode())


def _parse(stored: bytes | None) -> tuple[str | None, float]:
    lease = json.loads(stored or b"{}")
    return lease.get("holder"), lease.get("until", 0)
