"""What a target holds. Articles are marked before the target is touched, so a killed run loses track of none."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from plainpress.worker.database import Database
from plainpress.worker.edition.edition import Entry
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing.target import Receipt

_AT_ONCE = 500

Mark = Literal["unfinished", "decided"]  # a run was cut off; the edition has had decisions


class Step(NamedTuple):
    key: Key
    kind: str  # new, changed or withdrawn
    entry: Entry | None


class Ledger(Database):
    WHAT = "the record of what is published"
    APPLICATION_ID = 0x70704C47
    PRAGMAS = "PRAGMA secure_delete = ON"  # it may lie on a web server, and must not keep a withdrawn text
    SCHEMA = """
        CREATE TABLE IF NOT EXISTS published (
            number INTEGER PRIMARY KEY, id TEXT, level TEXT,
            fingerprint TEXT,  -- NULL while it is being changed
            position TEXT,  -- NULL until its first receipt
            UNIQUE (id, level)
        );
        CREATE TABLE IF NOT EXISTS notes (number INTEGER PRIMARY KEY, note BLOB);
        CREATE TABLE IF NOT EXISTS marks (name TEXT PRIMARY KEY)
    """

    def plan(self, entries: Iterable[Entry], options: str, *, redoes_all: bool) -> dict[str, int]:
        """Compares the edition with what is published, and counts the steps by kind. The file stays as it is."""
        with self.transaction(writes=False) as connection:
            connection.execute(
                """CREATE TEMP TABLE wanted (
                id TEXT, level TEXT, result, decision, levels, fingerprint, PRIMARY KEY (id, level)) WITHOUT ROWID"""
            )
            connection.executemany(
                "INSERT INTO wanted VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (*each.key, each.result, each.decision, ",".join(each.levels), f"{each.fingerprint} {options}")
                    for each in entries
                ),
            )
            connection.execute(
                """CREATE TEMP TABLE steps AS
                SELECT id, level, NULL AS result, NULL AS decision, NULL AS levels, NULL AS fingerprint,
                    'withdrawn' AS kind
                FROM published
                WHERE NOT EXISTS (SELECT 1 FROM wanted WHERE id = published.id AND level = published.level)
                UNION ALL
                SELECT wanted.*, iif(position IS NULL, 'new', 'changed')
                FROM wanted LEFT JOIN published USING (id, level)
                WHERE published.fingerprint IS NOT wanted.fingerprint OR ?""",
                [redoes_all],
            )
            connection.execute("CREATE INDEX temp.by_key ON steps (id, level)")
        counts = {kind: count for kind, count in self.rows("SELECT kind, count(*) FROM steps GROUP BY kind")}  # noqa: C416
        counts = {kind: counts.get(kind, 0) for kind in ("new", "changed", "withdrawn")}
        return counts | {"unchanged": self.value("SELECT count(*) FROM wanted") - counts["new"] - counts["changed"]}

    def steps(self) -> Iterator[Step]:
        """Withdrawals come first: they are the most urgent."""
        last = 0
        while rows := list(self.rows("SELECT rowid, * FROM steps WHERE rowid > ? LIMIT ?", [last, _AT_ONCE])):
            for last, story_id, level, result, decision, levels, fingerprint, kind in rows:  # noqa: B007
                key = Key(story_id, level)
                yield Step(key, kind, result and Entry(key, result, decision, tuple(levels.split(",")), fingerprint))

    @property
    def size(self) -> int:
        return int(self.value("SELECT count(position) FROM published"))

    @property
    def first_withdrawals(self) -> int:
        """Those that no earlier run has been allowed to begin."""
        query = (
            "SELECT count(published.fingerprint) FROM steps JOIN published USING (id, level) WHERE kind = 'withdrawn'"
        )
        return int(self.value(query))

    def has(self, mark: Mark) -> bool:
        return bool(self.value("SELECT count(*) FROM marks WHERE name = ?", [mark]))

    def set(self, mark: Mark, is_so: bool) -> None:
        if self.has(mark) != is_so:
            self.row("INSERT INTO marks VALUES (?)" if is_so else "DELETE FROM marks WHERE name = ?", [mark])

    def begin(self) -> None:
        with self.transaction() as connection:
            self.set("unfinished", True)
            connection.execute(
                """INSERT INTO published (id, level) SELECT id, level FROM steps WHERE true
                ON CONFLICT DO UPDATE SET fingerprint = NULL"""
            )

    def record(self, receipts: Sequence[Receipt]) -> None:
        with self.transaction() as connection:
            for receipt in receipts:
                number = self.value("SELECT number FROM published WHERE id = ? AND level = ?", receipt.key)
                if fingerprint := self.value("SELECT fingerprint FROM steps WHERE id = ? AND level = ?", receipt.key):
                    values = [fingerprint, receipt.order, number]
                    connection.execute("UPDATE published SET fingerprint = ?, position = ? WHERE number = ?", values)
                    connection.execute("REPLACE INTO notes VALUES (?, ?)", [number, receipt.note])
                else:
                    connection.execute("DELETE FROM published WHERE number = ?", [number])
                    connection.execute("DELETE FROM notes WHERE number = ?", [number])

    def note(self, key: Key) -> bytes | None:
        note: bytes | None = self.value(
            "SELECT note FROM published JOIN notes USING (number) WHERE id = ? AND level = ?", key
        )
        return note

    def notes(self) -> Iterator[bytes]:
        for (number,) in self.rows("SELECT number FROM published WHERE position NOT NULL ORDER BY position, id, level"):
            yield self.value("SELECT note FROM notes WHERE number = ?", [number])
