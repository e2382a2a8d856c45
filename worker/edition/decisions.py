"""The decisions file. Rows are only added, and each holds the whole result as it was decided."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from plainpress.tasks.result import Result
from plainpress.worker.database import Database, storable
from plainpress.worker.edition.key import Key
from plainpress.worker.revisions import revision_of, source_hash

Action = Literal["approve", "reject", "undo"]


@dataclass(frozen=True, kw_only=True)
class Decision:
    key: Key
    action: Action
    by: str
    result: Result  # with the editor's corrections
    seen: str  # the revision that the editor saw
    machine: str  # the revision of the job's own result at that time
    overruled: tuple[int, ...] = ()  # positions in `result.flags`
    follows: int = 0  # the number of the article's row before it
    number: int = 0
    at: str = ""

    @property
    def is_corrected(self) -> bool:
        return revision_of(vars(self.result)) != self.machine


class Decisions(Database):
    WHAT = "a decisions file"
    APPLICATION_ID = 0x70704443
    PRAGMAS = "PRAGMA synchronous = EXTRA"  # with a rollback journal, so that the one file is all there is to back up
    SCHEMA = """
        CREATE TABLE IF NOT EXISTS decisions (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL,
            level TEXT NOT NULL,
            action TEXT NOT NULL,
            editor TEXT NOT NULL,
            at TEXT NOT NULL,
            follows INTEGER NOT NULL,
            in_force INTEGER,  -- the row that counts from now on: this one, or after an undo an earlier one or none
            seen TEXT NOT NULL,
            machine TEXT NOT NULL,
            source TEXT NOT NULL,
            revision TEXT NOT NULL,
            overruled TEXT NOT NULL,
            result TEXT NOT NULL
        );
        CREATE INDEX IF NOT EXISTS history ON decisions (id, level, number);
        CREATE TABLE IF NOT EXISTS editors (name TEXT PRIMARY KEY, password TEXT NOT NULL);
        CREATE TABLE IF NOT EXISTS logins (token TEXT PRIMARY KEY, name TEXT NOT NULL, ends REAL NOT NULL)
    """

    def history(self, key: Key) -> list[Decision]:
        """The latest first."""
        query = "SELECT * FROM decisions WHERE id = ? AND level = ? ORDER BY number DESC"
        return list(map(_decision, self.rows(query, key)))

    def latest(self, key: Key) -> int:
        return int(self.value("SELECT max(number) FROM decisions WHERE id = ? AND level = ?", key) or 0)

    def numbered(self, number: int) -> Decision | None:
        found = self.row("SELECT * FROM decisions WHERE number = ?", [number])
        return _decision(found) if found else None

    def in_force_after(self, number: int) -> Decision | None:
        return self.numbered(self._in_force(number) or 0)

    def since(self, number: int) -> Iterator[sqlite3.Row]:
        """Some of the later rows, each with what it puts in force."""
        return self.rows(
            """SELECT new.number, new.at, new.id, new.level, new.in_force, it.action, it.source, it.machine, it.revision
            FROM decisions new LEFT JOIN decisions it ON it.number = new.in_force
            WHERE new.number > ? ORDER BY new.number LIMIT 5000""",
            [number],
        )

    def time_of(self, number: int) -> str | None:
        at: str | None = self.value("SELECT at FROM decisions WHERE number = ?", [number])
        return at

    def record(self, decisions: Sequence[Decision]) -> list[int | None]:
        """Their numbers, once they are on the disk. None for one whose article has had another decision meanwhile."""
        with self.transaction() as connection:
            return [
                self._add(connection, each) if each.follows == self.latest(each.key) else None for each in decisions
            ]

    def _add(self, connection: sqlite3.Connection, new: Decision) -> int:
        number: int = self.value("SELECT coalesce(max(number), 0) + 1 FROM decisions")
        in_force: int | None = number
        if new.action == "undo":
            before = self.value("SELECT follows FROM decisions WHERE number = ?", [self._in_force(new.follows)])
            in_force = self._in_force(before)
        record, at = vars(new.result), datetime.now(UTC).isoformat()
        who = [number, *new.key, new.action, storable(new.by), at, new.follows, in_force]
        what = [new.seen, new.machine, source_hash(record), revision_of(record), json.dumps(new.overruled)]
        connection.execute(f"INSERT INTO decisions VALUES (?{', ?' * 13})", [*who, *what, new.result.to_json()])
        return number

    def _in_force(self, number: int | None) -> int | None:
        found: int | None = self.value("SELECT in_force FROM decisions WHERE number = ?", [number])
        return found


def _decision(row: sqlite3.Row) -> Decision:
    return Decision(
        key=Key(row["id"], row["level"]),
        by=row["editor"],
        result=Result.from_json(row["result"]),
        overruled=tuple(json.loads(row["overruled"])),
        **{name: row[name] for name in ("action", "seen", "machine", "follows", "number", "at")},
    )
