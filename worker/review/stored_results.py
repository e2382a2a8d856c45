"""Reading the results in any OUT back, as a stream of lines."""

import gzip
import io
import logging
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import StorageBackend
from plainpress.worker.output import open_part_store
from plainpress.worker.output.base import PART, SUMMARY
from plainpress.worker.output.files import suffix_of
from plainpress.worker.output.summary import listed_parts
from plainpress.worker.urls import is_redis, is_s3, redact
from plainpress.worker.window import in_window

log = logging.getLogger(__name__)

_PARTS_AHEAD = 8
_ENTRIES_AT_ONCE = 200


def stored_results(out: str) -> Iterator[tuple[str, Iterable[bytes]]]:
    """The name of each file, part or stream, with its lines."""
    if out == "-":
        yield "standard input", sys.stdin.buffer
    elif is_redis(out):
        yield redact(out), _entries(out)
    elif suffix_of(out) not in (None, ".jsonl", ".jsonl.gz") and not Path(out).expanduser().is_dir():
        yield from _parts(open_part_store(out).backend)
    elif is_s3(out) and out.lower().endswith((".jsonl", ".gz")):
        yield out, _object(out)
    elif is_s3(out) or Path(out).expanduser().is_dir():
        yield from _parts(open_part_store(out.removesuffix("/") + "/").backend)
    else:
        with (gzip.open if out.lower().endswith(".gz") else open)(Path(out).expanduser(), "rb") as file:
            yield out, file


def _parts(backend: StorageBackend) -> Iterator[tuple[str, Iterable[bytes]]]:
    if (summary := backend.read(SUMMARY)) is None:
        names = sorted(filter(PART.fullmatch, backend.names("part-")))
        if names:
            log.warning("%s has no %s: its job is not finished, so results may be missing or old", backend, SUMMARY)
    else:
        names = list(filter(PART.fullmatch, listed_parts(summary, f"{backend}{SUMMARY}")))
    fetches = (partial(backend.read, name) for name in names)
    for name, part in zip(names, in_window(fetches, lambda: _PARTS_AHEAD, ordered=True), strict=True):
        if part is None:
            raise PlainpressError(f"{backend}{name} is missing: run the job again")
        yield f"{backend}{name}", io.BytesIO(part)


def _object(url: str) -> Iterator[bytes]:
    from plainpress.worker.input.sources.objects import Objects

    for source in filter(None, Objects(url, lambda location: False, lambda name: True).sources()):
        with source.open() as file:
            yield from gzip.open(file) if url.lower().endswith(".gz") else file  # noqa: SIM115


def _entries(url: str) -> Iterator[bytes]:
    from plainpress.worker.backends.redis_server import StreamUrl

    stream = StreamUrl.parse(url)
    client, after = stream.connect(), b"-"
    while entries := client.xrange(stream.stream, after, count=_ENTRIES_AT_ONCE):
        yield from (fields.get(b"result", b"?") for _, fields in entries)
        after = b"(" + entries[-1][0]
