"""Where an edition goes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from plainpress.tasks.result import Result
from plainpress.worker.edition.key import Key


@dataclass(frozen=True)
class Published:
    """It is new or has changed, or an earlier attempt was cut off before its receipt was stored."""

    key: Key
    result: Result  # with the decided text
    is_approved: bool
    levels: tuple[str, ...]  # all at which the edition has this article
    note: bytes | None  # of the last receipt


@dataclass(frozen=True)
class Withdrawn:
    """Without a note, an attempt to publish it was cut off, and may or may not have succeeded."""

    key: Key
    note: bytes | None


Change = Published | Withdrawn


@dataclass(frozen=True)
class Receipt:
    key: Key
    note: bytes | None = None  # what the target needs to remember of a published article, such as a remote id
    failure: str | None = None  # for the user. The earlier note is kept, and the next run tries again
    order: str = ""  # notes come back sorted by it


class Target(ABC):
    """Each change must be safe to repeat. A fault that is not one article's raises PlainpressError."""

    ledger: Path  # the file that records what this target holds
    options: str = ""  # everything is published again when these change
    is_remote: bool = False  # each receipt is then stored at once

    def check(self) -> None:  # noqa: B027
        """Raises if the target cannot be written, or is somebody else's. It changes nothing."""

    def is_there(self, count: int) -> bool:
        """False if somebody has deleted some of what was written for so many articles."""
        return True

    @abstractmethod
    def publish(self, changes: Iterable[Change]) -> Iterator[Receipt]:
        """One receipt for each change."""

    def finish(self, notes: Iterable[bytes]) -> None:  # noqa: B027
        """Writes what covers the whole edition, from the notes of all its articles."""
