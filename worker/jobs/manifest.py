"""What the survey counted, so that the second reading can tell whether the input has lost any of it meanwhile."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import Self

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.readers.entries import Entry, Skipped

NamedEntry = tuple[str, Entry]


class InputChangedError(PlainpressError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"{source} was cut short, changed or removed while the job ran: it no longer holds what the job counted. "
            "Nothing was deleted from OUT. Run the job again when the input is whole"
        )


class Manifest:
    """One hash for each entry, in a temporary file, so that memory does not grow with the archive."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self._awaited: tuple[str, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def recording(self, entries: Iterable[NamedEntry]) -> Iterator[NamedEntry]:
        """What is unreadable is left out: it may be the last line of a file that is still being written."""
        last_named = None
        for source, entry in entries:
            if isinstance(entry, Article | Skipped):
                # Of a skipped item only the id counts, because its embargo may end while the job runs.
                hashed = hash((source, repr(entry) if isinstance(entry, Article) else entry.id))
                self._file.write(f"{hashed} {json.dumps(source) if source != last_named else ''}\n")
                last_named = source
            yield source, entry

    def ticking_off(self, entries: Iterable[NamedEntry]) -> Iterator[NamedEntry]:
        """What was recorded must come again, in its order. New entries may come anywhere."""
        recorded = self._recorded()
        self._awaited = next(recorded, None)
        for source, entry in entries:
            if self._awaited and self._awaited[1] in (hash((source, entry.id)), hash((source, repr(entry)))):
                self._awaited = next(recorded, None)
            yield source, entry

    def check_all_ticked_off(self) -> None:
        if self._awaited:
            raise InputChangedError(self._awaited[0])

    def _recorded(self) -> Iterator[tuple[str, int]]:
        self._file.seek(0)
        source = ""
        for line in self._file:
            hashed, _, name = line.rstrip("\n").partition(" ")
            source = json.loads(name) if name else source
            yield source, int(hashed)
