"""An index of the results in OUT, with the state of each story. It is a cache, and is rebuilt if it is lost."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.resources import files
from itertools import islice
from typing import Any

from filelock import FileLock

from plainpress.tasks.errors import NewerFormatError, PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.database import Database, storable
from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.edition.stored_results import Chunk, chunks_of
from plainpress.worker.metadata import release_of, updated_at, version_of
from plainpress.worker.records import MALFORMED
from plainpress.worker.revisions import hash_of, revision_of, source_hash
from plainpress.worker.zstd import zstd

_HOLDS = {"killed", "withheld", "embargoed", "unpublished", "protected"}  # these keep a story out at every level
_AT_ONCE = 200  # results in a transaction, so that the desk never waits long for it
_LONGEST_TITLE = 200

_STATE = """CASE WHEN is_held THEN 'held' ELSE coalesce((
    SELECT CASE
        WHEN it.source != stories.source OR (it.action = 'reject' AND it.machine != stories.revision) THEN 'stale'
        WHEN it.action = 'approve' THEN 'approved'
        ELSE 'rejected' END
    FROM in_force it WHERE it.id = stories.id AND it.level = stories.level), 'open') END"""


def _script(name: str) -> str:
    return (files(__package__) / f"{name}.sql").read_text("utf-8")


class Catalog(Database):
    WHAT = "an index, which may be deleted"
    APPLICATION_ID = 0x70704958
    PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"
    SCHEMA = _script("catalog")

    def refresh(self, outs: Sequence[str], advance: Callable[[], None], *, must_be_finished: bool) -> None:
        """Reads only the files and parts that have changed, and parses only their new lines."""
        with FileLock(f"{self.path}.lock"):
            known = {row["stamp"]: row["number"] for row in self.rows("SELECT * FROM chunks WHERE stamp IS NOT NULL")}
            chunks = (each for out in outs for each in chunks_of(out, known, must_be_finished=must_be_finished))
            current = [known.get(chunk.stamp) or self._take(chunk, advance) for chunk in chunks]
            if current != self.fact("chunks"):
                self._choose_stories(current)

    def catch_up(self, decisions: Decisions) -> None:
        """Applies the decisions that are new to it."""
        while True:
            number, at = self.fact("decided") or (0, None)
            is_same_file = decisions.time_of(number) == at  # and not, say, a backup that was put in its place
            new = list(decisions.since(number)) if is_same_file else []
            if is_same_file and not new:
                return
            with self.transaction() as connection:
                if (self.fact("decided") or [0, None]) != [number, at]:  # somebody else was quicker
                    continue
                if not is_same_file:
                    connection.execute("DELETE FROM in_force")
                    connection.execute(f"UPDATE stories SET state = {_STATE}")
                for row in new:
                    self._apply(connection, row)
                self.set_fact("decided", new and [new[-1]["number"], new[-1]["at"]])

    def result(self, number: int) -> Result:
        return Result.from_json(zstd.decompress(self.value("SELECT record FROM records WHERE number = ?", [number])))

    def fact(self, name: str) -> Any:
        return json.loads(self.value("SELECT value FROM facts WHERE name = ?", [name]) or "null")

    def set_fact(self, name: str, value: object) -> None:
        self.row("REPLACE INTO facts VALUES (?, ?)", [name, json.dumps(value)])

    def _take(self, chunk: Chunk, advance: Callable[[], None]) -> int:
        number: int = self.value("INSERT INTO chunks (stamp) VALUES (NULL) RETURNING number")
        for lines in _batches(chunk.numbered_lines()):
            with self.transaction() as connection:
                for position, line in lines:
                    digest = hashlib.sha256(line).digest()[:16]
                    known = connection.execute("SELECT number FROM results WHERE hash = ?", [digest]).fetchone()
                    result = known[0] if known else self._add(line, digest, f"{chunk.name}, line {position}")
                    connection.execute("INSERT INTO lines VALUES (?, ?, ?)", [number, position, result])
                    advance()
        self.row("UPDATE chunks SET stamp = ? WHERE number = ?", [chunk.stamp, number])
        return number

    def _add(self, line: bytes, digest: bytes, where: str) -> int:
        try:
            columns = {"hash": digest, **_columns(Result.from_json(line))}
        except NewerFormatError as error:
            raise NewerFormatError(f"{where}: {error}") from None
        except MALFORMED:
            raise PlainpressError(f"{where} is no result of plainpress") from None
        query = f"INSERT INTO results ({', '.join(columns)}) VALUES (:{', :'.join(columns)}) RETURNING number"
        number: int = self.value(query, columns)
        self.row("INSERT INTO records VALUES (?, ?)", [number, zstd.compress(line, 1)])
        return number

    def _choose_stories(self, chunks: list[int]) -> None:
        with self.transaction() as connection:
            connection.execute("UPDATE chunks SET position = NULL")
            connection.executemany("UPDATE chunks SET position = ? WHERE number = ?", enumerate(chunks))
            for statement in _script("stories").split(";"):
                connection.execute(statement)
            connection.execute(
                f"UPDATE stories SET state = {_STATE} WHERE (id, level) IN (SELECT id, level FROM in_force)"
            )
            self.set_fact("chunks", chunks)

    @staticmethod
    def _apply(connection: sqlite3.Connection, row: sqlite3.Row) -> None:
        key = row["id"], row["level"]
        connection.execute("DELETE FROM in_force WHERE id = ? AND level = ?", key)
        if row["in_force"]:
            connection.execute("INSERT INTO in_force VALUES (?, ?, ?, ?, ?, ?, ?)", tuple(row)[2:])
        connection.execute(f"UPDATE stories SET state = {_STATE} WHERE id = ? AND level = ?", key)


def _columns(result: Result) -> dict[str, Any]:
    kinds = sorted({flag.kind for flag in result.flags})
    frame = hash_of([result.title, result.original, result.lang, result.meta, list(map(vars, result.blocks))])
    revision = revision_of(vars(result))
    return {
        "id": storable(result.id),
        "level": storable(result.level or ""),
        "version": storable(version_of(result.meta)),
        "updated": updated_at(result.meta),
        "is_hold": result.status == "skipped" and not _HOLDS.isdisjoint(kinds),
        "embargo": release_of(result.meta),
        "status": result.status,
        "risk": result.risk,
        "lang": storable(result.lang or ""),
        "reached": result.measured.get("after", {}).get("level", ""),
        "kinds": f" {' '.join(kinds)} ",
        "title": storable((result.title or result.original)[:_LONGEST_TITLE]),
        "source": source_hash(vars(result)),
        "revision": revision,
        "frame": frame,
        "content": hash_of([frame, revision, result.engine, list(map(vars, result.explanations))]),
    }


def _batches(lines: Iterable[tuple[int, bytes]]) -> Iterator[list[tuple[int, bytes]]]:
    remaining = iter(lines)
    return iter(lambda: list(islice(remaining, _AT_ONCE)), [])
