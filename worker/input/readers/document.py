"""One unpacked file, as a reader gets it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TextIO

from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.entries import STANDARD_INPUT, BrokenError
from plainpress.worker.input.readers.streams import Stream

_USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # with more to choose from, Western text is taken for Eastern
_FIRST_ACCENT = re.compile(rb"[\x80-\xff][^\n]{0,4000}")
_DECLARED = re.compile(rb"""<(?:\?xml|meta)\s[^>]*?(?:encoding|charset)=["']?(?!utf|iso-8859-1\b)([\w-]+)""", re.I)
_UNDECODED = re.compile("[\0\udc80-\udcff]")
_UTF8_AS_CP1252 = re.compile("(?<=[a-z])Ã[\xa0-\xbcŸ]|â€")


@dataclass(frozen=True)
class Document:
    name: str  # its path from INPUT, through any archive
    stream: Stream
    options: InputOptions

    @cached_property
    def encoding(self) -> str:
        """By the first line that is not ASCII, so a damaged line further on costs only itself."""
        head = self.stream.head
        if not self.options.encoding and (accent := _FIRST_ACCENT.search(head)):
            from charset_normalizer import from_bytes

            sample = head[max(0, accent.start() - 200) : accent.end()]
            sample = (
                sample[:2] + b"a\0" if sample[:2] in (b"\xff\xfe", b"\xfe\xff") else _whole_characters(sample, head)
            )
            best = from_bytes(sample, cp_isolation=_USUAL_ENCODINGS, threshold=100, preemptive_behaviour=False).best()
            if best is None or best.encoding == "cp1252":
                declared = _DECLARED.search(head, 0, 2000)
                return declared[1].decode() if declared else "cp1252"
            return best.encoding
        return self.options.encoding or "utf_8"

    @cached_property
    def head(self) -> str:
        """The text's beginning, with any line end as \\n."""
        return self._decoded(io.BytesIO(self.stream.head), "replace").read().lstrip("\ufeff")

    def text(self) -> TextIO:
        """Bytes that do not decode stay in it, so that `flaw` finds the one record that has them."""
        return self._decoded(io.BufferedReader(self.stream), "surrogateescape")

    def chunks(self) -> Iterator[str]:
        """Small ones: what a failing read had got is lost."""
        return iter(partial(self.text().read, 8192), "")

    def whole_text(self, most: int) -> str:
        text = self.text().read(most + 1).lstrip("\ufeff")
        if len(text) > most:
            raise BrokenError(f"the file is longer than {most:,} characters")
        if flaw := self.flaw(text):
            raise BrokenError(flaw, next(at for at, line in enumerate(text.split("\n"), 1) if self.flaw(line)))
        return text

    def flaw(self, text: str) -> str | None:
        """Why this text cannot be what was written."""
        if self.encoding == "cp1252" and not self.options.encoding and _UTF8_AS_CP1252.search(text):
            return "the file mixes UTF-8 with Windows-1252: choose one with --encoding"
        return undecoded(text, self.encoding)

    @property
    def own_id(self) -> str:
        """For a file that is one article."""
        return "" if self.name == STANDARD_INPUT else self.name

    def id_of(self, position: int) -> str:
        """For an item that has none, and whose text cannot give one."""
        return f"{self.name}#{position}"

    def _decoded(self, binary: io.BufferedReader | io.BytesIO, errors: str) -> TextIO:
        try:
            return io.TextIOWrapper(binary, self.encoding, errors)
        except LookupError:
            raise BrokenError(f"it declares the unknown encoding {self.encoding}: give --encoding") from None


def undecoded(text: str, encoding: str) -> str | None:
    """UTF-16 without its mark shows by its zeros."""
    if not _UNDECODED.search(text):
        return None
    name = encoding.replace("_", "-").upper()
    return f"not {name} text, or it holds a NUL character: save it as UTF-8, or give --encoding"


def _whole_characters(sample: bytes, head: bytes) -> bytes:
    """A sample that was cut inside a character of UTF-8 would pass for Windows-1252."""
    is_cut = len(sample) > 4000 or head.endswith(sample)
    whole = sample.rstrip(bytes(range(0x80, 0x100)))
    return whole if is_cut and not whole.isascii() else sample
