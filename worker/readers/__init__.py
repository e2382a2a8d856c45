"""Readers turn a file into articles. A format is one module here, and one line in `_READERS`."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath
from typing import TextIO

from plainpress.worker.readers.entries import Entry, Unreadable
from plainpress.worker.readers.jsonl import read_jsonl
from plainpress.worker.readers.text import read_text

Reader = Callable[[TextIO, str], Iterator[Entry]]

_READERS: dict[str, Reader] = {".jsonl": read_jsonl, ".ndjson": read_jsonl, ".json": read_jsonl, ".txt": read_text}
READABLE = f"{', '.join(_READERS)}, each also as .gz"


def reader_for(path: PurePath) -> Reader | None:
    return _READERS.get(PurePath(path.name.lower().removesuffix(".gz")).suffix)


def suffix_for(beginning: bytes) -> str:
    """The format of input that has no name: JSON Lines if any of its first lines opens an object."""
    lines = beginning.decode("utf-8-sig", errors="replace").splitlines()
    return ".jsonl" if not lines or any(line.lstrip().startswith(("{", "[{")) for line in lines) else ".txt"


def read_entries(path: Path, name: str) -> Iterator[Entry]:
    """All that can be read of the file; if it breaks off, the last entry says so."""
    reader = reader_for(path) or read_jsonl  # a folder that cannot be listed fails here too, as it is opened
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    count = 0
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
            for entry in reader(file, name):
                count += 1
                yield entry
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        yield Unreadable(f"cannot be read past its first {count} entries: {cause}", count + 1, ends_source=True)
