"""From INPUT arguments to the entries that they hold, in a fixed order."""

import contextlib
import hashlib
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers import READABLE, Reader
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.sources.files import Files
from plainpress.worker.input.sources.source import IsTarget, Memory, Recalled, Root, Source, Sourced, Takes
from plainpress.worker.urls import is_redis, is_s3
from plainpress.worker.window import in_window

_FETCHED_AHEAD = 32
_MOST_BODILESS = 100
_LARGE = 1_000_000  # bytes. Remembering only such sources takes less memory than the names of their parts


class Archive:
    """The job's input. It is read twice, to survey it and to work, so pipes are first copied into `scratch`."""

    def __init__(
        self,
        inputs: Sequence[str],
        scratch: Path | None,
        is_target: IsTarget,
        options: InputOptions | None = None,
        *,
        verify: bool = True,
    ) -> None:
        self.options, self._verify = options or InputOptions(), verify
        self._verified: set[tuple[str, str]] = set()  # large sources that were read whole, with their versions
        self._reader = Reader(self.options)
        self._roots = [
            _root(given, scratch / str(number) if scratch else None, is_target, self._reader.takes)
            for number, given in enumerate(dict.fromkeys(inputs))
        ]
        if next(self._sources(), None) is None:
            raise PlainpressError(f"{', '.join(inputs)} holds no file that plainpress reads ({READABLE})")

    @property
    def passed_over(self) -> int:
        """Files of a format that has no reader, in the last reading."""
        return self._reader.passed_over

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        """Yields (source name, entry)."""
        return ((name, entry) for name, entry, _ in self.read() if not isinstance(entry, Recalled))

    def read(self, memory: Memory | None = None) -> Iterator[Sourced]:
        """It opens no source that `memory` knows. Fails early if none of the first entries has any article text."""
        entries, cause = islice(self._entries(memory), self.options.limit), ""
        bodiless: list[Sourced] = []
        for each in islice(entries, _MOST_BODILESS):
            if not isinstance(each.entry, Unreadable) or not each.entry.lacks_body:
                yield from chain(bodiless, [each], entries)
                return
            bodiless.append(each)
            cause = cause or f"{each.name} has {each.entry.reason}"
        if cause:
            raise PlainpressError(cause)

    def _entries(self, memory: Memory | None) -> Iterator[Sourced]:
        def fetch(source: Source) -> Callable[[], Source]:
            return (lambda: source) if memory and memory.knows(source) else partial(_fetched, source)

        for fetch_ahead, sources in groupby(self._sources(), lambda source: source.fetch_ahead):
            for source in (
                in_window(map(fetch, sources), lambda: _FETCHED_AHEAD, ordered=True) if fetch_ahead else sources
            ):
                entries = memory.recall(source) if memory and memory.knows(source) else self._entries_of(source)
                yield from (Sourced(name, entry, source) for name, entry in entries)

    def _entries_of(self, source: Source) -> Iterator[tuple[str, Entry]]:
        verify, is_whole = self._verify and (source.identity, source.version) not in self._verified, True
        for name, entry in self._reader.entries(source.open, source.name, source.size, verify=verify):
            is_whole &= not (isinstance(entry, Unreadable) and entry.ends_source)
            yield name, entry
        if is_whole and source.size > _LARGE:
            self._verified.add((source.identity, source.version))

    def version(self) -> str:
        """Changes when a source does. Only names, sizes and times or ETags are looked at."""
        versions = hashlib.sha256()
        for source in self._sources():
            versions.update(ascii((source.identity, source.name, source.version)).encode())
        return versions.hexdigest()

    def _sources(self) -> Iterator[Source]:
        self._reader.passed_over = 0
        seen: set[str] = set()  # filled only if there are several inputs, which may overlap
        for source in (source for root in self._roots for source in root.sources()):
            if source is None:
                self._reader.passed_over += 1
            elif source.identity not in seen:
                if len(self._roots) > 1:
                    seen.add(source.identity)
                yield source


def reads_a_stream(inputs: Sequence[str]) -> bool:
    return len(inputs) == 1 and is_redis(inputs[0])


def check_fits_input(inputs: Sequence[str], options: InputOptions, *, follow: bool) -> None:
    if follow and not reads_a_stream(inputs):
        raise PlainpressError("--follow needs a Redis stream as its INPUT")
    if options.limit and reads_a_stream(inputs):
        raise PlainpressError("--limit is for files and S3: a stream's entries are consumed as they are read")


def _root(given: str, copy: Path | None, is_target: IsTarget, takes: Takes) -> Root:
    if is_s3(given):
        from plainpress.worker.input.sources.objects import Objects

        return Objects(given, is_target, takes)
    if is_redis(given):
        raise PlainpressError("a stream must be a job's only INPUT")
    if "://" in given:
        raise PlainpressError(f"cannot read from {given.partition('://')[0]}://: a URL starts with s3:// or redis://")
    return Files(given, copy, is_target, takes)


def _fetched(source: Source) -> Source:
    with contextlib.suppress(OSError), source.open() as file:  # the reader meets the same fault, and reports it
        return replace(source, open=partial(io.BytesIO, file.read()))
    return source
