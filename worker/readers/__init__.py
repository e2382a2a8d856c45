"""Readers turn a file into articles. A format is one module here, and one line in `_READERS`."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import BinaryIO, TextIO

from plainpress.worker.readers.entries import Entry, Unreadable
from plainpress.worker.readers.jsonl import read_jsonl
from plainpress.worker.readers.text import read_text

Reader = Callable[[TextIO, str], Iterator[Entry]]

_READERS: dict[str, Reader] = {".jsonl": read_jsonl, ".ndjson": read_jsonl, ".json": read_jsonl, ".txt": read_text}
READABLE = f"{', '.join(_READERS)}, each also as .gz"


def reader_for(file_name: str) -> Reader | None:
    return _READERS.get(PurePath(file_name.lower().removesuffix(".gz")).suffix)


def suffix_for(beginning: bytes) -> str:
    """The format of input that has no name: JSON Lines if any of its first lines opens an object."""
    lines = beginning.decode("utf-8-sig", errors="replace").splitlines()
    return ".jsonl" if not lines or any(line.lstrip().startswith(("{", "[{")) for line in lines) else ".txt"


def read_entries(open_bytes: Callable[[], BinaryIO], file_name: str, name: str) -> Iterator[Entry]:
    """All that can be read of the file; if it breaks off, the last entry says so."""
    reader = reader_for(file_name) or read_jsonl  # a folder that cannot be listed fails here too, as it is opened
    count = 0
    try:
        with open_bytes() as stored:
            plain = gzip.open(stored) if file_name.lower().endswith(".gz") else stored  # noqa: SIM115
            for entry in reader(io.TextIOWrapper(plain, encoding="utf-8-sig", errors="surrogateescape"), name):
                count += 1
                yield entry
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        yield Unreadable(f"cannot be read past its first {count} entries: {cause}", count + 1, ends_source=True)
