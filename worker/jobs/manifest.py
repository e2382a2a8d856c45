"""What the survey counted, so that the second reading can tell whether the input has lost any of it meanwhile."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.readers.entries import Entry, Skipped, Unreadable
from plainpress.worker.input.sources.source import Recalled, Sourced


class InputChangedError(PlainpressError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"{source} was cut short, changed or removed while the job ran: it no longer holds what the job counted. "
            "Nothing was deleted from OUT. Run the job again when the input is whole"
        )


class _Fingerprint(NamedTuple):
    """It uses Python's own `hash`, which is quick, and the same throughout one process."""

    whole: int
    text: int
    text_length: int

    @classmethod
    def of(cls, source: str, entry: Article | Skipped | Recalled) -> Self:
        if not isinstance(entry, Article):  # it has no text, so only its id counts
            return cls(hash((source, entry.id)), 0, 0)
        return cls(hash((source, repr(entry))), hash((source, entry.text)), len(entry.text))

    def matches(self, source: str, entry: Entry | Recalled) -> bool:
        if self.whole == hash((source, entry.id)) or self.whole == hash((source, repr(entry))):
            return True
        # In a text file or a table that is being appended to, the last article itself may grow.
        text = entry.text if isinstance(entry, Article) else ""
        return len(text) > self.text_length and hash((source, text[: self.text_length])) == self.text


class Manifest:
    """A fingerprint of each entry. They lie in a temporary file, so that memory does not grow with the archive."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile("w+", encoding="ascii")  # noqa: SIM115
        self._first_missing: str | None = None  # its source

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def recording(self, entries: Iterable[Sourced]) -> Iterator[Sourced]:
        """What is unreadable is left out: it may be the last line of a file that is still being written."""
        last_named = None
        for each in entries:
            source, entry, _ = each
            if not isinstance(entry, Unreadable) and (not isinstance(entry, Recalled) or entry.is_readable):
                print(
                    json.dumps([source if source != last_named else None, *_Fingerprint.of(source, entry)]),
                    file=self._file,
                )
                last_named = source
            yield each

    def ticking_off(self, entries: Iterable[Sourced]) -> Iterator[Sourced]:
        """What was recorded must come again, in its order. New entries may come anywhere."""
        recorded = self._recorded()
        awaited = next(recorded, None)
        for each in entries:
            if awaited and awaited[1].matches(each.name, each.entry):
                awaited = next(recorded, None)
            yield each
        self._first_missing = awaited[0] if awaited else None

    def check_all_ticked_off(self) -> None:
        if self._first_missing is not None:
            raise InputChangedError(self._first_missing)

    def _recorded(self) -> Iterator[tuple[str, _Fingerprint]]:
        self._file.seek(0)
        source = ""
        for named, *fields in map(json.loads, self._file):
            source = named or source
            yield source, _Fingerprint(*fields)
