"""The sources that a job need not read, because they are unchanged and all their results are stored."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.article import Article
from plainpress.worker.input.readers.entries import Unreadable
from plainpress.worker.input.sources.source import Recalled, Source
from plainpress.worker.jobs.batches import Batch
from plainpress.worker.jobs.index import Index, as_blob, from_blob, short_hash
from plainpress.worker.output.base import part_name

_RECALL = """
SELECT member, id, is_readable, entries.digest, size, name, line, lines
FROM entries JOIN results USING (part, line) JOIN parts ON number = part WHERE source = ? ORDER BY position"""

# A failed article is tried again, and one under an embargo is looked at again, so its source must be read.
_UNFINISHED = """
SELECT source FROM seen JOIN parts ON name = seen.part AND is_stored
JOIN results ON results.part = number AND results.line >= seen.line AND results.line < seen.line + lines
WHERE is_article AND NOT is_final"""

_KEEP = f"""
INSERT INTO entries SELECT source, seen.rowid, member, is_readable, digest, size, number, line, lines
FROM seen JOIN parts ON name = seen.part AND is_stored WHERE source NOT IN ({_UNFINISHED})"""


class KnownSources:
    def __init__(self, index: Index, setup: object) -> None:
        """`setup` is all else that a source's results depend on."""
        self._index, self._setup = index, short_hash(setup)
        self._broken: set[int] = set()
        self._last: tuple[Source | None, int] = (None, 0)
        index.execute(
            "CREATE TEMP TABLE seen (source INTEGER, member, is_article, is_readable, digest, size, part TEXT, "
            "line INTEGER, lines INTEGER)"
        )

    def forget_those_in_lost_parts(self) -> None:
        lost = "SELECT source FROM entries WHERE part NOT IN (SELECT number FROM parts WHERE is_stored)"
        self._index.execute(f"DELETE FROM entries WHERE source IN ({lost})")

    def knows(self, source: Source) -> bool:
        return bool(self._index.row("SELECT 1 FROM entries WHERE source = ? LIMIT 1", [self._key(source)]))

    def recall(self, source: Source) -> Iterator[tuple[str, Recalled]]:
        for member, id, *fields in self._index.rows(_RECALL, [self._key(source)]):
            yield from_blob(member) if member else source.name, Recalled(from_blob(id), *fields)

    def add(self, batch: Batch, lines: Sequence[int]) -> None:
        """`lines` has the number of results of each of the batch's entries."""
        rows, line = [], 0
        for (name, entry, source), (digest, size), count in zip(batch.entries, batch.measures, lines, strict=True):
            key = self._key(source)
            if isinstance(entry, Unreadable) and entry.ends_source:
                self._broken.add(key)
            is_readable = entry.is_readable if isinstance(entry, Recalled) else not isinstance(entry, Unreadable)
            kind = (isinstance(entry, Article), is_readable)
            member = None if name == source.name else as_blob(name)
            rows.append((key, member, *kind, digest, size, part_name(batch.key), line, count))
            line += count
        with self._index.transaction() as db:
            db.executemany("INSERT INTO seen VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def replace_with_added(self) -> bool:
        """Returns whether all the added sources are known from now on."""
        with self._index.transaction() as db:
            db.execute("DELETE FROM entries")
            kept = db.execute(_KEEP).rowcount
            db.executemany("DELETE FROM entries WHERE source = ?", zip(self._broken))
        return not self._broken and kept == self._index.value("SELECT count(*) FROM seen")

    def _key(self, source: Source) -> int:
        if source is not self._last[0]:
            self._last = (source, short_hash([self._setup, source.identity, source.name, source.version]))
        return self._last[1]
