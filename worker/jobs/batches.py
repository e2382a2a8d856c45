"""Cutting an archive into batches that stay the same when other parts of it change."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plainpress.tasks.result import Block
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.sources.source import Recalled, Sourced

# Sizes are in characters of JSON. The usual batch is about 10,000 words: a second or two of work.
USUAL_SIZE = 64_000
_LEAST_SIZE = USUAL_SIZE // 16
_MOST_SIZE = USUAL_SIZE * 4
_REQUESTS_OF_BATCH = 3  # on average, with long articles, and while its last ones finish

Measure = tuple[bytes, int]  # an entry's hash and size


@dataclass(frozen=True)
class Batch:
    key: str
    entries: list[Sourced]
    measures: list[Measure]


def batches_to_fill(requests: int) -> int:
    """How many batches must be under way, so that a language model has this many requests in flight."""
    return math.ceil(requests / _REQUESTS_OF_BATCH)


def plan_batches(entries: Iterable[Sourced], salt: str, *, by_source: bool = False) -> Iterator[Batch]:
    """Content-defined chunking: article hashes decide where batches end, so an insertion only affects nearby ones.

    With `by_source`, the names of their sources count too.
    """
    repeats: Counter[bytes] = Counter()
    for group, measures in _cut(entries, by_source):
        contents = hashlib.sha256(b"".join(digest for digest, _ in measures)).digest()
        repeats[contents] += 1  # identical batches each need a part
        key = hashlib.sha256(f"{salt} {contents.hex()} {repeats[contents]}".encode()).hexdigest()[:32]
        yield Batch(key, group, measures)


def _cut(entries: Iterable[Sourced], by_source: bool) -> Iterator[tuple[list[Sourced], list[Measure]]]:
    group, measures, size = [], [], 0
    for each in entries:
        digest, own = _measure(each.name, each.entry, by_source)
        group.append(each)
        measures.append((digest, own))
        size += own
        # The chance of a cut grows with the article's size, so batches of long and of short articles weigh the same.
        if size >= _MOST_SIZE or (size >= _LEAST_SIZE and int.from_bytes(digest[:8]) % USUAL_SIZE < own):
            yield group, measures
            group, measures, size = [], [], 0
    if group:
        yield group, measures


def _measure(name: str, entry: Entry | Recalled, by_source: bool) -> Measure:
    if isinstance(entry, Recalled):
        return entry.digest, entry.size
    fields = {field: value for field, value in vars(entry).items() if value not in (None, {})}
    is_named = by_source or isinstance(entry, Unreadable)  # whose result names its file
    written = json.dumps([name if is_named else None, fields], ensure_ascii=False, default=_set_fields)
    return hashlib.sha256(written.encode(errors="surrogatepass")).digest(), len(written)


def _set_fields(block: Block) -> dict[str, object]:
    """So that a field which a later release adds leaves the keys as they are."""
    return {name: value for name, value in vars(block).items() if value is not None}
