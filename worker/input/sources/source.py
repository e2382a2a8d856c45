"""One file or object of a job's input."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol, TypeAlias

from plainpress.worker.input.readers.entries import Entry

IsTarget: TypeAlias = Callable[[Path | str], bool]
Takes: TypeAlias = Callable[[str], bool]  # whether a file of this name has a reader


@dataclass(frozen=True)
class Source:
    name: str  # relative to its INPUT, so that moving an archive redoes nothing
    identity: str  # the resolved path or URL, to detect a file that two inputs share
    version: str  # changes with the contents
    size: int
    open: Callable[[], BinaryIO]
    fetch_ahead: bool = False


class Recalled(NamedTuple):
    """An entry of a source that is not read again: what planning needs of it, and where its results are."""

    id: str
    is_readable: bool
    digest: bytes
    size: int
    part: str
    line: int
    lines: int


class Sourced(NamedTuple):
    name: str  # of its source, and of its member if that is a zip or a tar
    entry: Entry | Recalled
    source: Source


class Memory(Protocol):
    """What an earlier job has read."""

    def knows(self, source: Source) -> bool: ...

    def recall(self, source: Source) -> Iterator[tuple[str, Recalled]]: ...


class Root(Protocol):
    """What one INPUT argument means."""

    def sources(self) -> Iterator[Source | None]:
        """In a fixed order. None stands for a file of a format that has no reader."""
