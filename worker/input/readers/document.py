"""One unpacked file, as a reader gets it."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TextIO

from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.entries import STANDARD_INPUT, BrokenError
from plainpress.worker.input.readers.streams import Stream

_USUAL_ENCODINGS = ["utf_8", "cp1252"]  # with more to choose from, Western text is taken for Eastern
# The rest of the first line that is not ASCII. It never ends inside a UTF-8 character.
_SAMPLE = re.compile(rb"[\x80-\xff](?:[^\n]{0,4000}[\x00-\x7f]|[\x80-\xff]{0,4000}[\x80-\xbf]{0,3})")
_DECLARED = re.compile(rb"""<(?:\?xml|meta)\s[^>]*?(?:encoding|charset)=["']?(?!utf|iso-8859-1\b)([\w-]+)""", re.I)
_UNDECODED = re.compile("[\udc80-\udcff]")
# Bytes that spell a character in UTF-8 and nothing sensible in Windows-1252, where "IRMÃ”" and "groß“" are sensible.
_UTF8_BYTES = re.compile(
    rb"(?!(?<=[A-Z\xc7])\xc3[\x85\x92\x94\xa0\xbb](?![A-Za-z]))[\xc2\xc3][\x80-\xbf]"  # Latin-1: £, Ö, ã
    rb"|[\xc4\xc5](?![\x85\x91-\x94\x96\xa0\xab\xbb](?![a-z]))[\x80-\xbf]|[\xcc\xce][\x80-\xbf]"  # č, ł, μ
    rb"|[\xe2\xef][\x80-\xbf]{2}|\xf0[\x80-\xbf]{3}"  # dashes, quotation marks, €, emoji
    rb"|(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}"  # a word in another script
)


@dataclass(frozen=True)
class Document:
    name: str  # its path from INPUT, through any archive
    stream: Stream
    options: InputOptions

    @cached_property
    def encoding(self) -> str:
        """By the first line that is not ASCII, so a damaged line further on costs only itself."""
        head = self.stream.head
        if self.options.encoding or not (sample := _SAMPLE.search(head)):
            return self.options.encoding or "utf_8"
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return "utf_16"
        from charset_normalizer import from_bytes

        line = head[max(0, sample.start() - 200) : sample.end()]
        best = from_bytes(line, cp_isolation=_USUAL_ENCODINGS, threshold=100, preemptive_behaviour=False).best()
        if best and best.encoding == "utf_8":
            return "utf_8"
        declared = _DECLARED.search(head, 0, 2000)
        return declared[1].decode() if declared else "cp1252"

    @cached_property
    def head(self) -> str:
        """The text's beginning, with any line end as \\n."""
        return self._decoded(io.BytesIO(self.stream.head), "replace").read().lstrip("\ufeff")

    def text(self) -> TextIO:
        """Bytes that do not decode stay in it, so that `flaw` finds the one record that has them."""
        return self._decoded(io.BufferedReader(self.stream), "surrogateescape")

    def chunks(self) -> Iterator[str]:
        """They are small, because a read that fails loses all that it had read so far."""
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
        is_detected = self.encoding == "cp1252" and not self.options.encoding
        if is_detected and _UTF8_BYTES.search(text.replace("\ufffd", "?").encode("cp1252", "surrogateescape")):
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
    """Why the text did not decode. UTF-16 without a byte order mark decodes, but is full of NUL characters."""
    if "\0" not in text and not _has_undecoded_bytes(text):
        return None
    name = encoding.replace("_", "-").upper()
    return f"not {name} text, or it holds a NUL character: save it as UTF-8, or give --encoding"


def _has_undecoded_bytes(text: str) -> bool:
    try:
        text.encode()  # several times as fast as the search, and it fails for any surrogate
    except UnicodeEncodeError:
        return bool(_UNDECODED.search(text))
    return False
