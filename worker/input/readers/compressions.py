"""gzip, bzip2 and zstd: how each is known, opened and checked."""

import bz2
import gzip
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from plainpress.worker.zstd import zstd

_CHUNK_BYTES = 100_000
_NEAR_BYTES = 2**19  # a file that was cut off ends with so near a number once in 4,000 times


@dataclass(frozen=True)
class Compression:
    magic: bytes  # a pattern
    open: Callable[[Any], Any]
    # It raises for damage, but simply ends where a file was cut off: what came before a cut is unchanged.
    checked_chunks: Callable[[IO[bytes]], Iterator[bytes]]


def _gzip_chunks(file: IO[bytes]) -> Iterator[bytes]:
    size = 0
    try:
        with gzip.open(file) as unpacked:
            while chunk := unpacked.read1(_CHUNK_BYTES):
                size += len(chunk)
                yield chunk
    except gzip.BadGzipFile as error:
        if not str(error).startswith("Not a gzipped file"):  # that is junk after text which has passed its check
            raise
    except EOFError:
        # Damage can hide the end of the data, and then looks like a cut. But a whole file ends with its text's size.
        file.seek(-min(4, file.seek(0, os.SEEK_END)), os.SEEK_END)
        if abs(int.from_bytes(file.read(4), "little") - size % 2**32) < _NEAR_BYTES:
            raise ValueError("its data does not end where it should") from None


def _frame_chunks(new_decompressor: Callable[[], Any], file: IO[bytes]) -> Iterator[bytes]:
    """`bz2.open` would take a damaged later frame for junk after the end, and say nothing."""
    decompressor = new_decompressor()
    while True:
        data = b""
        if decompressor.eof:
            data = decompressor.unused_data.lstrip(b"\0")  # a tape or a disk image pads with zeros
            while not data:
                if not (data := file.read(_CHUNK_BYTES)):
                    return
                data = data.lstrip(b"\0")
            decompressor = new_decompressor()
        elif decompressor.needs_input and not (data := file.read(_CHUNK_BYTES)):
            return
        yield decompressor.decompress(data, _CHUNK_BYTES)


_COMPRESSIONS = (
    Compression(b"\x1f\x8b", gzip.open, _gzip_chunks),
    Compression(rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open, partial(_frame_chunks, bz2.BZ2Decompressor)),
    Compression(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", zstd.open, partial(_frame_chunks, zstd.ZstdDecompressor)),
)


def compression_of(head: bytes) -> Compression | None:
    """By a file's first bytes, whatever its name."""
    return next((each for each in _COMPRESSIONS if re.match(each.magic, head)), None)
