"""Reading the results in any OUT back, as a stream of lines."""

import gzip
import io
import logging
import sys
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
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


def stored_lines(out: str) -> Iterator[tuple[bytes, str]]:
    """Each result's line, and where it stands."""
    for name, lines in _stored_results(out):
        try:
            yield from ((line, f"{name}, line {number}") for number, line in enumerate(lines, 1) if line.strip())
        except (EOFError, zlib.error) as error:
            raise PlainpressError(f"{name} cannot be read to its end: {error}") from error


def _stored_results(out: str) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The name of each file, part or stream, with its lines."""
    if out == "-":
        yield "standard input", sys.stdin.buffer
    elif is_redis(out):
        yield redact(out), _entries(out)
    elif PART.fullmatch(Path(out).name):
        yield out, _part(out)
    elif suffix_of(out) not in (None, ".jsonl", ".jsonl.gz") and not Path(out).expanduser().is_dir():
        yield from _parts(open_part_store(out))
    elif is_s3(out) and out.lower().endswith((".jsonl", ".gz")):
        yield out, _object(out)
    elif is_s3(out) or Path(out).expanduser().is_dir():
        yield from _parts(open_part_store(out.removesuffix("/") + "/"))
    else:
        with (gzip.open if out.lower().endswith(".gz") else open)(Path(out).expanduser(), "rb") as file:
            yield out, file


def _parts(store: PartStore) -> Iterator[tuple[str, Iterable[bytes]]]:
    backend, expected, found = store.backend, None, 0
    if (summary := backend.read(SUMMARY)) is None:
        names = sorted(filter(PART.fullmatch, backend.names("part-")))
        if names:
            log.warning("%s has no %s: its job is not finished, so results may be missing or old", backend, SUMMARY)
    else:
        names, expected = listed_parts(summary, f"{backend}{SUMMARY}")
    store.load_old_parts()
    fetches = (partial(store.read_lines, name) for name in names)
    for name, lines in zip(names, in_window(fetches, lambda: _PARTS_AHEAD, ordered=True), strict=True):
        found += lines.count(b"\n")
        yield f"{backend}{name}", io.BytesIO(lines)
    if expected not in (None, found):
        raise DamagedError(
            f"{backend}{SUMMARY} counts {expected} results, but its parts hold {found}: run the job again"
        )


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
