"""Checksums that lie inside the data that they cover, so that no crash can separate the two."""

import hashlib
import re
from collections.abc import Iterable
from typing import Any

_FIELD = b', "checksum": "%s"}'
_FIELD_PATTERN = re.compile(_FIELD % b"([0-9a-f]{16})")
_FIELD_LENGTH = len(_FIELD % (b"0" * 16))


class Checksum:
    """Of data that comes in chunks. It is the first 16 hex digits of its SHA-256."""

    def __init__(self, chunks: Iterable[bytes] = ()) -> None:
        self._hash: Any = hashlib.sha256()
        for chunk in chunks:
            self.add(chunk)

    def add(self, chunk: bytes) -> None:
        self._hash.update(chunk)

    def __str__(self) -> str:
        return str(self._hash.hexdigest()[:16])


def with_checksum(lines: bytes, name: str = "") -> bytes:
    """Adds a checksum of all the JSON lines as the last field of the first, where a cut at a line end leaves it.

    The checksum also covers `name`, so that the lines cannot pass under another.
    """
    first, line_end, rest = lines.partition(b"\n")
    return first[:-1] + _FIELD % str(Checksum([name.encode(), lines])).encode() + line_end + rest


def without_checksum(stored: bytes, name: str = "") -> bytes | None:
    """The lines as `with_checksum` got them, or None if there is no checksum. Raises ValueError if it is wrong."""
    first, line_end, rest = stored.partition(b"\n")
    if not (field := _FIELD_PATTERN.fullmatch(first[-_FIELD_LENGTH:])):
        return None
    lines = first[:-_FIELD_LENGTH] + b"}" + line_end + rest
    if field[1].decode() != str(Checksum([name.encode(), lines])):
        raise ValueError("wrong checksum")
    return lines
