"""One record in a backend, which any number of processes may change at once."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from plainpress.worker.backends import BusyError
from plainpress.worker.records import DamagedError, Record

log = logging.getLogger(__name__)

R = TypeVar("R", bound=Record)


class CompareAndSwap(Protocol):
    """The part of a `StorageBackend` that this needs."""

    def read(self, name: str) -> bytes | None: ...

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool: ...

    def now(self) -> float: ...


def as_missing(error: DamagedError) -> None:
    log.warning("%s, and counts as lost", error)


@dataclass(frozen=True)
class StoredRecord(Generic[R]):
    backend: CompareAndSwap
    name: str
    kind: type[R]
    if_damaged: Callable[[DamagedError], R | None]  # gives what stands in for the record, which a change then replaces

    def read(self) -> R | None:
        return self.decoded(self.backend.read(self.name))

    def update(self, change: Callable[[R | None], R | None]) -> R | None:
        """Stores and returns what `change` makes of the record, or nothing if it gives None.

        If another process writes first, `change` is called again with the newer record.
        """
        stored = self.backend.read(self.name)
        while (new := change(self.decoded(stored))) and not self.backend.swap(self.name, stored, new.to_json()):
            refused, stored = stored, self.backend.read(self.name)
            if stored == refused:  # nobody has written, so the backend is locked
                raise BusyError(self.backend)
        return new

    def decoded(self, stored: bytes | None) -> R | None:
        try:
            return None if stored is None else self.kind.from_json(stored, f"{self.backend}{self.name}")
        except DamagedError as error:
            return self.if_damaged(error)
