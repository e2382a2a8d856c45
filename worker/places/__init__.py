"""Somewhere to keep named pieces of data: a directory, a prefix in a bucket, or a hash in Redis."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from plainpress.tasks.errors import PlainpressError

SCRATCH = ".plainpress-scratch-"  # opens the name of all that a job may leave behind when it is killed


class BusyError(PlainpressError):
    def __init__(self, place: object) -> None:
        super().__init__(f"another plainpress job is writing to {place}")


class Place(ABC):
    has_lock: ClassVar[bool] = False

    def create(self) -> None:
        """Makes the place if it must be made, and checks it."""
        self.check()

    @abstractmethod
    def check(self) -> None:
        """Raises at once, with the cause, unless this machine reaches the place that `create` made."""

    @abstractmethod
    def read(self, name: str, limit: int | None = None) -> bytes | None: ...

    @abstractmethod
    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        """The data appears whole or not at all."""

    @abstractmethod
    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        """Writes only if the name still holds `old`."""

    @abstractmethod
    def delete(self, name: str) -> None: ...

    @abstractmethod
    def names(self, prefix: str) -> Iterator[str]: ...

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other processes out until this one leaves or dies, where the system can do that."""
        yield
