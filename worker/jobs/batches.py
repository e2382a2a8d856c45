"""Cutting an archive into batches that stay the same when other parts of it change."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plainpress.tasks.result import Block
from plainpress.worker.input.readers.entries import Entry

# Sizes are in characters of JSON. The usual batch is about 10,000 words: a second or two of work.
USUAL_SIZE = 64_000
_LEAST_SIZE = USUAL_SIZE // 16
_MOST_SIZE = USUAL_SIZE * 4
_REQUESTS_OF_BATCH = 3  # on average, with long articles, and while its last ones finish


@dataclass(frozen=True)
class Batch:
    key: str
    entries: list[tuple[str, Entry]]  # each with the name of its source


def batches_to_fill(requests: int) -> int:
    """How many batches must be under way, so that a language model has this many requests in flight."""
    return math.ceil(requests / _REQUESTS_OF_BATCH)


def plan_batches(entries: Iterable[tuple[str, Entry]], signature: str) -> Iterator[Batch]:
    """Content-defined chunking: article hashes decide where batches end, so an insertion only affects nearby ones."""
    repeats: Counter[bytes] = Counter()
    for contents, group in _cut(entries):
        repeats[contents] += 1  # identical batches each need a part
        key = hashlib.sha256(f"{signature} {contents.hex()} {repeats[contents]}".encode()).hexdigest()[:32]
        yield Batch(key, group)


def _set_fields(block: Block) -> dict[str, object]:
    """So that a field which a later release adds leaves the keys as they are."""
    return {name: value for name, value in vars(block).items() if value is not None}


def _cut(entries: Iterable[tuple[str, Entry]]) -> Iterator[tuple[bytes, list[tuple[str, Entry]]]]:
    group, size, contents = [], 0, hashlib.sha256()
    for source, entry in entries:
        fields = {name: value for name, value in vars(entry).items() if value not in (None, {})}
        written = json.dumps([source, fields], ensure_ascii=False, default=_set_fields)
        digest = hashlib.sha256(written.encode(errors="surrogatepass")).digest()
        group.append((source, entry))
        size += len(written)
        contents.update(digest)
        # The chance of a cut grows with the article's size, so batches of long and of short articles weigh the same.
        if size >= _MOST_SIZE or (size >= _LEAST_SIZE and int.from_bytes(digest[:8]) % USUAL_SIZE < len(written)):
            yield contents.digest(), group
            group, size, contents = [], 0, hashlib.sha256()
    if group:
        yield contents.digest(), group
