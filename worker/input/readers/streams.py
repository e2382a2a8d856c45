"""Bytes on their way to a reader: looked at first, and unpacked within bounds."""

import io
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.compressions import compression_of
from plainpress.worker.input.readers.entries import BrokenError

_HEAD_BYTES = 1_000_000


class ExpansionError(Exception):
    """It ends the whole file, with all that is packed in it."""


class Allowance:
    """The bytes that one file may still unpack to."""

    def __init__(self, size: int) -> None:
        self._left = self._most = max(limits.EXPANSION_FLOOR, limits.MOST_EXPANSION * size)

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise ExpansionError(f"it unpacks to more than {self._most:,} bytes, the limit for a file of its size")

    def verify(self, chunks: Iterable[bytes]) -> None:
        """Unpacks to the end, for the checksum there. That is free if it succeeds, as the bytes are read again."""
        left = self._left
        try:
            for chunk in chunks:
                self.spend(len(chunk))
        except (PlainpressError, ExpansionError):
            raise
        except Exception as error:
            raise BrokenError(f"it seems damaged, so none of its text is used ({error!s})") from error
        self._left = left


class Stream(io.RawIOBase):
    """Shows its `head` before it is read. If the file breaks off inside that, the reader gets what there was first."""

    def __init__(self, file: Any, allowance: Allowance, *, is_unpacked: bool) -> None:
        self._file, self.allowance, self._is_unpacked = file, allowance, is_unpacked
        self._fault: Exception | None = None
        head = bytearray()
        try:
            while len(head) < _HEAD_BYTES and (chunk := self._read(_HEAD_BYTES - len(head))):
                head += chunk
        except PlainpressError:  # a server is away, and the file is not to blame
            raise
        except Exception as error:
            self._fault = error
        self.head = bytes(head)
        self.is_short = len(head) < _HEAD_BYTES and not self._fault  # the head is all of it
        self.compression = compression_of(self.head)
        self._unread = memoryview(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._fault and not self._unread:
            raise self._fault
        chunk = self._unread[: len(buffer)] or self._read(len(buffer))
        self._unread = self._unread[len(chunk) :]
        buffer[: len(chunk)] = chunk
        return len(chunk)

    @contextmanager
    def decompressed(self, *, verify: bool) -> Iterator["Stream"]:
        assert self.compression
        if not verify:
            yield Stream(self.compression.open(io.BufferedReader(self)), self.allowance, is_unpacked=True)
            return
        with self.with_random_access() as file:
            file.seek(0)
            self.allowance.verify(self.compression.checked_chunks(file))
            file.seek(0)
            yield Stream(self.compression.open(file), self.allowance, is_unpacked=True)

    @contextmanager
    def with_random_access(self) -> Iterator[IO[bytes]]:
        """For formats whose index is at their end. What was packed goes to a temporary file that has no name."""
        if self.is_short:
            yield io.BytesIO(self.head)
            return
        if not self._is_unpacked and not self._fault:
            yield self._file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(self, copy)
            yield copy

    def _read(self, most: int) -> bytes:
        chunk: bytes = self._file.read1(most)  # `read` would lose what came before a break
        self.allowance.spend(len(chunk) * self._is_unpacked)
        return chunk
