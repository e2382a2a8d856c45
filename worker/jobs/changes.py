"""`changes/` in OUT, which tells a consumer what each job has added, changed or removed.

A job notes the changes in the index before it publishes them, and announces them afterwards. So wherever it is killed,
the next job announces them, and a consumer is never told of a result that it cannot yet read.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from plainpress.tasks.result import as_line
from plainpress.worker.jobs.index import Index, from_blob
from plainpress.worker.output.base import CHANGES

_FILE = re.compile(rf"{CHANGES}/(\d+)\.jsonl")

_NOTE_DIFFERENCES = """
WITH touched AS (
    SELECT id, level FROM results WHERE part IN (
        SELECT number FROM parts WHERE (number IN (SELECT number FROM listed)) = (announced_at IS NULL))
    UNION SELECT id, level FROM unannounced
), present AS (
    SELECT id, level, (
        SELECT sum(digest) FROM results INDEXED BY results_by_id
        WHERE id = touched.id AND level = touched.level AND +part IN (SELECT number FROM listed)) AS digest
    FROM touched
)
REPLACE INTO unannounced
SELECT id, level, present.digest FROM present LEFT JOIN announced USING (id, level)
WHERE present.digest IS NOT announced.digest AND (present.digest IS NOT NULL OR ?)
    OR EXISTS (SELECT 1 FROM unannounced noted WHERE noted.id = present.id AND noted.level = present.level)"""

_ROWS = """
SELECT id, level, CASE WHEN new.digest IS NULL THEN 'removed' WHEN old.digest IS NULL THEN 'new' ELSE 'changed' END
FROM unannounced new LEFT JOIN announced old USING (id, level) WHERE new.digest IS NOT NULL OR ?"""


class Changes:
    def __init__(self, index: Index) -> None:
        self._index = index
        index.execute("CREATE TEMP TABLE listed (number INTEGER PRIMARY KEY, place INTEGER)")

    def take_as_announced(self, parts: Sequence[str]) -> None:
        """For an OUT that had no index."""
        self.note(parts, with_removals=True)
        self._settle(with_removals=True)

    def note(self, parts: Sequence[str], *, with_removals: bool) -> bool:
        """Compares the results in these parts with those announced. Returns whether any differ."""
        with self._index.transaction() as db:
            db.execute("DELETE FROM listed")
            db.executemany(
                "REPLACE INTO listed SELECT number, ? FROM parts WHERE name = ? AND is_stored", enumerate(parts)
            )
            db.execute(_NOTE_DIFFERENCES, [with_removals])
        return bool(self._index.row("SELECT 1 FROM unannounced LIMIT 1"))

    def announce(self, *, with_removals: bool) -> dict[str, int]:
        """Writes what was noted as the next file, and counts it by kind. Removals can wait for a later job."""
        index, counts = self._index, Counter[str]()

        def lines() -> Iterator[bytes]:
            for id, level, change in index.rows(_ROWS, [with_removals]):
                counts[change] += 1
                yield f"{as_line({'id': from_blob(id), 'level': level or None, 'change': change})}\n".encode()

        if index.row(f"{_ROWS} LIMIT 1", [with_removals]):
            stored = (
                int(found[1]) for name in index.store.backend.names(f"{CHANGES}/") if (found := _FILE.fullmatch(name))
            )
            number = max([index.note("changes") or 0, *stored]) + 1
            index.store.lease.check()
            index.store.backend.write(f"{CHANGES}/{number:06}.jsonl", lines())
            index.set_note("changes", number)
        self._settle(with_removals=with_removals)
        return dict(sorted(counts.items()))

    def _settle(self, *, with_removals: bool) -> None:
        with self._index.transaction() as db:
            db.execute("REPLACE INTO announced SELECT * FROM unannounced WHERE digest IS NOT NULL")
            place = "UPDATE parts SET announced_at = (SELECT place FROM listed WHERE listed.number = parts.number)"
            if with_removals:
                gone = "SELECT id, level FROM unannounced WHERE digest IS NULL"
                db.execute(f"DELETE FROM announced WHERE (id, level) IN ({gone})")
            db.execute(place if with_removals else f"{place} WHERE number IN (SELECT number FROM listed)")
            db.execute("DELETE FROM unannounced WHERE digest IS NOT NULL OR ?", [with_removals])
