"""One file or object of a job's input."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol, TypeAlias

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


class Root(Protocol):
    """What one INPUT argument means."""

    def sources(self) -> Iterator[Source | None]:
        """In a fixed order. None stands for a file of a format that has no reader."""
