"""Storage for named pieces of data, behind one interface: a directory, a prefix in an S3 bucket, or a hash in Redis."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from plainpress.tasks.errors import PlainpressError

CHUNK_BYTES = 1_000_000
SCRATCH = ".plainpress-scratch-"  # the prefix of temporary data, which a killed job leaves and the next one deletes


class BusyError(PlainpressError):
    def __init__(self, backend: object) -> None:
        super().__init__(f"another plainpress job is writing to {backend}")


class StorageBackend(ABC):
    has_lock: ClassVar[bool] = False

    def create(self) -> None:
        """Creates the storage if it does not exist, and checks it."""
        self.check()

    @abstractmethod
    def check(self) -> None:
        """Raises at once, with the cause, unless this machine reaches the storage that `create` made."""

    @abstractmethod
    def read(self, name: str, limit: int | None = None) -> bytes | None: ...

    def read_chunks(self, name: str) -> Iterator[bytes]:
        """For data that may not fit in memory. A missing name gives no chunk."""
        if stored := self.read(name):
            yield stored

    @abstractmethod
    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        """The data appears whole or not at all, and only after the last chunk has been taken."""

    @abstractmethod
    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        """Compare-and-swap: writes only if the name still holds `old`, where None stands for nothing."""

    @abstractmethod
    def delete(self, name: str) -> None: ...

    @abstractmethod
    def names(self, prefix: str) -> Iterator[str]: ...

    def stamps(self, prefix: str) -> Iterator[tuple[str, str]]:
        """The names, each with something that changes when its data does, and that is had without reading it."""
        raise NotImplementedError

    def stamp(self, name: str) -> str | None:
        raise NotImplementedError

    def now(self) -> float:
        """The time by which its leases expire."""
        return time.time()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks out other processes until the block ends or this one dies. A no-op for backends without locks."""
        yield
