"""A first pass over the input, before any work: how much there is, and how much of the earlier input is gone."""

import bisect
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from plainpress.worker.readers.entries import Entry, Unreadable

# Names are compared by the ones with the smallest hashes: all of them in a small archive, and a fair sample of
# a large one, in constant memory. At a true 10% missing, the estimate's standard error is 0.7 points.
_SAMPLE_SIZE = 2000


@dataclass
class Roll:
    """How many there are of something, and a sample of their names."""

    count: int = 0
    sample: list[str] = field(default_factory=list)  # hashes, sorted

    def add(self, name: str) -> str:
        self.count += 1
        hashed = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:12]
        position = bisect.bisect_left(self.sample, hashed)
        if position < _SAMPLE_SIZE and self.sample[position : position + 1] != [hashed]:
            self.sample.insert(position, hashed)
            del self.sample[_SAMPLE_SIZE:]
        return hashed


@dataclass(frozen=True)
class Survey:
    entries: int
    rolls: dict[str, Roll]  # of "sources" and of "articles"
    missing: dict[str, float]  # the share of each earlier roll that is gone
    unread_sources: list[str]


def survey(entries: Iterable[tuple[str, Entry]], earlier: dict[str, Roll]) -> Survey:
    rolls = {"sources": Roll(), "articles": Roll()}
    unseen = {kind: set(earlier.get(kind, Roll()).sample) for kind in rolls}
    count, current, unread = 0, None, []
    for source, entry in entries:
        count += 1
        if source != current:
            unseen["sources"].discard(rolls["sources"].add(source))
            current = source
        if not isinstance(entry, Unreadable):
            unseen["articles"].discard(rolls["articles"].add(entry.id))
        elif entry.ends_source:
            unread.append(source)
    missing = {
        # The counts matter where names repeat.
        kind: max(len(unseen[kind]) / len(roll.sample), (roll.count - rolls[kind].count) / roll.count)
        for kind, roll in earlier.items()
        if roll.count
    }
    return Survey(count, rolls, missing, unread)
