"""Reading the results in any OUT back, as a stream of lines."""

import gzip
import io
import logging
import sys
import zlib
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends.directory import Directory
from plainpress.worker.output import open_part_store
from plainpress.worker.output.base import SUMMARY
from plainpress.worker.output.files import suffix_of
from plainpress.worker.output.parts import PartStore
from plainpress.worker.output.summary import PART, listed_parts
from plainpress.worker.records import DamagedError
from plainpress.worker.urls import is_redis, is_s3, redact
from plainpress.worker.window import in_window

log = logging.getLogger(__name__)

_PARTS_AHEAD = 8


@dataclass(frozen=True)
class Chunk:
    """A file, a part or a stream."""

    name: str
    lines: Iterable[bytes]
    stamp: str | None = None  # changes with its contents, where that can be told without reading them

    def numbered_lines(self) -> Iterator[tuple[int, bytes]]:
        try:
            yield from ((number, line) for number, line in enumerate(self.lines, 1) if line.strip())
        except (EOFError, zlib.error) as error:
            raise PlainpressError(f"{self.name} cannot be read to its end: {error}") from error


def stored_lines(out: str) -> Iterator[tuple[bytes, str]]:
    """Each result's line, and where it stands."""
    for chunk in chunks_of(out):
        yield from ((line, f"{chunk.name}, line {number}") for number, line in chunk.numbered_lines())


def chunks_of(out: str, known: Container[str | None] = (), *, must_be_finished: bool = False) -> Iterator[Chunk]:
    """A part whose stamp is `known` is not fetched, and has no lines."""
    path = Path(out).expanduser()
    if out == "-":
        yield Chunk("standard input", sys.stdin.buffer)
    elif is_redis(out):
        yield Chunk(redact(out), _entries(out))
    elif PART.fullmatch(path.name):
        yield Chunk(out, _part(out))
    elif suffix_of(out) not in (None, ".jsonl", ".jsonl.gz") and not path.is_dir():
        yield from _parts(open_part_store(out), known, must_be_finished)
    elif is_s3(out) and out.lower().endswith((".jsonl", ".gz")):
        yield Chunk(out, _object(out))
    elif is_s3(out) or path.is_dir():
        yield from _parts(open_part_store(out.removesuffix("/") + "/"), known, must_be_finished)
    else:
        stamp = _stamp(path)
        with (gzip.open if out.lower().endswith(".gz") else open)(path, "rb") as file:
            yield Chunk(out, file, stamp)


def _parts(store: PartStore, known: Container[str | None], must_be_finished: bool) -> Iterator[Chunk]:
    backend, expected, found = store.backend, None, 0
    if (summary := backend.read(SUMMARY)) is None:
        names = sorted(filter(PART.fullmatch, backend.names("part-")))
        unfinished = f"{backend} has no {SUMMARY}: its job is not finished, so results may be missing or old"
        if must_be_finished:
            raise PlainpressError(unfinished)
        if names:
            log.warning(unfinished)
    else:
        names, expected, unread = listed_parts(summary, f"{backend}{SUMMARY}")
        if unread:
            log.warning("The last job in %s could not read %s to its end, so results are missing", backend, unread[0])
    store.load_old_parts()
    etags = {} if isinstance(backend, Directory) else store.part_stamps()

    def fetch(name: str) -> tuple[str, bytes, str | None]:
        stamp = f"{backend}{name} {etags[name]}" if name in etags else _stamp(Path(f"{backend}{name}"))
        return f"{backend}{name}", b"" if stamp in known else store.read_lines(name), stamp

    fetches = (partial(fetch, name) for name in names)
    for name, lines, stamp in in_window(fetches, lambda: _PARTS_AHEAD, ordered=True):
        found, expected = found + lines.count(b"\n"), None if stamp in known else expected
        yield Chunk(name, io.BytesIO(lines), stamp)
    if expected not in (None, found):
        raise DamagedError(
            f"{backend}{SUMMARY} counts {expected} results, but its parts hold {found}: run the job again"
        )


def _stamp(path: Path) -> str | None:
    if not path.is_file():
        return None
    found = path.stat()
    return f"{path!r} {found.st_ino} {found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def _part(out: str) -> Iterable[bytes]:
    name = Path(out).name
    store = open_part_store(out.removesuffix(name) or "./")
    store.load_old_parts()
    return io.BytesIO(store.read_lines(name))


def _object(url: str) -> Iterator[bytes]:
    from plainpress.worker.input.sources.objects import Objects

    for source in filter(None, Objects(url, lambda location: False, lambda name: True).sources()):
        with source.open() as file:
            yield from gzip.open(file) if url.lower().endswith(".gz") else file  # noqa: SIM115


def _entries(url: str) -> Iterator[bytes]:
    from plainpress.worker.backends.redis_server import StreamUrl
    from plainpress.worker.output.stream import results_in_stream

    return results_in_stream(StreamUrl.parse(url))
