"""Readers turn a file into entries. A format is one module with a `read(document)`, and its place in the tables."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import IO

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.options import FORMATS, InputOptions
from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.archives import TarBrokeError, is_hidden, tar_members, zip_members
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import STANDARD_INPUT, BrokenError, Entry, Unreadable
from plainpress.worker.input.readers.streams import Allowance, ExpansionError, Stream

READABLE = "JSON, JSON Lines, CSV, TSV, Parquet, text, Markdown, HTML and XML, also in gzip, bzip2, zstd, zip and tar"

_MODULES = {  # each is imported when a file needs it
    "json": "json_records",
    "jsonl": "json_records",
    "csv": "tables",
    "tsv": "tables",
    "parquet": "parquet",
    "text": "text",
    "markdown": "markdown",
    "html": "pages",
    "xml": "xml_items",
}
_ARCHIVES = ("zip", "tar")
_SUFFIXES = FORMATS | {
    "tab": "tsv",
    "pq": "parquet",
    "htm": "html",
    "xhtml": "html",
    "rdf": "xml",
    "nml": "xml",
    **dict.fromkeys(("tgz", "tbz", "tbz2", "tzst"), "tar"),
}
_SUFFIX = re.compile(r"\.([\w-]+?)(?:\.(?:gz|gzip|bz2|zst|zstd))*$")
_MAGIC = {"zip": rb"PK\x03\x04", "parquet": rb"PAR1[\x00-\x1f]", "tar": rb"(?s).{257}ustar[\0 ]"}
_BEGINNINGS = {
    "html": r"(?is)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|body|article|section|div|p|h\d)\b",
    "xml": r"\s*<[?!\w]",
    "jsonl": r"(?s)\s*($|\[\s*[{\]])|(.{0,64000}?\n)?[ \t]*\{",
}


def format_of(file_name: str) -> str | None:
    suffix = _SUFFIX.search(file_name.lower())
    return _SUFFIXES.get(suffix[1]) if suffix else None


@dataclass
class Reader:
    """Reads any file, with whatever is packed in it."""

    options: InputOptions
    passed_over: int = 0  # files of a format that has no reader

    def takes(self, file_name: str) -> bool:
        return bool(self.options.format or format_of(file_name) or file_name == STANDARD_INPUT)

    def entries(
        self, open_bytes: Callable[[], IO[bytes]], name: str, size: int, *, verify: bool = True
    ) -> Iterator[tuple[str, Entry]]:
        """All that can be read, each with its file's name. If the file breaks off, the last entry says where.

        A checksum comes after the text that it covers. So with `verify`, what is packed is unpacked twice.
        """
        try:
            yield from self._of_file(open_bytes, name, Allowance(size), 0, verify)
        except ExpansionError as error:
            yield name, Unreadable(str(error), None, ends_source=True)

    def _of_file(
        self, open_bytes: Callable[[], IO[bytes]], name: str, allowance: Allowance, depth: int, verify: bool
    ) -> Iterator[tuple[str, Entry]]:
        count = 0
        try:
            with open_bytes() as file:
                for named in self._of_stream(Stream(file, allowance, is_unpacked=depth > 0), name, depth, verify):
                    count += 1
                    yield named
        except (PlainpressError, ExpansionError, TarBrokeError):
            raise
        except Exception as error:  # each library has errors of its own for a damaged file, and none may end the job
            cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
            where = f"cannot be read past its first {count:,} entries" if count else "cannot be read"
            line = error.line if isinstance(error, BrokenError) else None
            yield name, Unreadable(f"{where}: {cause}", line, ends_source=True)

    def _of_stream(self, stream: Stream, name: str, depth: int, verify: bool) -> Iterator[tuple[str, Entry]]:
        if depth > limits.MOST_PACKINGS:
            raise BrokenError(f"it is packed more than {limits.MOST_PACKINGS} times over")
        if stream.compression:
            with stream.decompressed(verify=verify) as inner:
                yield from self._of_stream(inner, name, depth + 1, verify)
            return
        document = Document(name, stream, self.options)
        if (kind := self._format(document)) not in _ARCHIVES:
            yield from ((name, entry) for entry in import_module(f"{__name__}.{_MODULES[kind]}").read(document))
            return
        for path, open_member in zip_members(stream, verify=verify) if kind == "zip" else tar_members(stream):
            if is_hidden(path):
                continue
            if not self.takes(path):
                self.passed_over += 1
                continue
            try:
                yield from self._of_file(open_member, f"{name}/{path}", stream.allowance, depth + 1, verify)
            except TarBrokeError as error:
                raise BrokenError(f"the tar breaks off in {path} ({error})") from error

    def _format(self, document: Document) -> str:
        """--format is for the files in an archive, and not for the archive."""
        named, chosen = format_of(document.name), FORMATS.get(self.options.format or "")
        if found := next((kind for kind, magic in _MAGIC.items() if re.match(magic, document.stream.head)), None):
            return found
        if chosen and named not in _ARCHIVES and not (chosen in _ARCHIVES and named):
            return chosen
        return named or next((kind for kind, start in _BEGINNINGS.items() if re.match(start, document.head)), "text")
