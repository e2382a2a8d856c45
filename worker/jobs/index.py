"""What each part of an OUT holds, so that a job finds an article's stored result without reading the parts.

It is an SQLite file that lies compressed in OUT. A job works on a copy in a temporary folder.
"""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from plainpress.tasks.result import Result
from plainpress.tasks.stored import check_version
from plainpress.worker.backends import CHUNK_BYTES
from plainpress.worker.database import Database, storable
from plainpress.worker.output.base import INDEX, is_final, part_key
from plainpress.worker.output.parts import PartStore
from plainpress.worker.output.summary import Totals, totals_of
from plainpress.worker.window import in_window
from plainpress.worker.zstd import zstd

log = logging.getLogger(__name__)

_PARTS_AT_ONCE = 8
_DIGEST_BYTES = 5  # so that SQLite can add up those of millions of results with one id


def short_hash(values: object, size: int = 8) -> int:
    return int.from_bytes(hashlib.sha256(json.dumps(values, default=vars).encode()).digest()[:size], signed=True)


def as_blob(name: str) -> bytes:
    """An id or a file's name may hold half of a surrogate pair, which SQLite refuses as text."""
    return name.encode(errors="surrogatepass")


def from_blob(stored: bytes) -> str:
    return stored.decode(errors="surrogatepass")


def content_of(title: str | None, text: str) -> int:
    return short_hash([title, text])


def digest_of(result: Result) -> int:
    made = [result.status, result.easy_title, result.text, result.explanations]
    return short_hash([*made, result.title, result.original, dict(result.meta), result.blocks], _DIGEST_BYTES)


@dataclass(frozen=True)
class PartRows:
    """What the index keeps of a part's results."""

    rows: list[tuple[Any, ...]]
    totals: Totals

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        rows = [
            (
                as_blob(each.id),
                each.level or "",
                storable(each.lang or ""),
                content_of(each.title, each.original),
                digest_of(each),
                each.signature,
                is_final(each),
            )
            for each in results
        ]
        return cls(rows, totals_of(results))


class Index(Database):
    WHAT = "the index of an OUT"
    APPLICATION_ID = 0x70704F49
    PRAGMAS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"  # a crash leaves only the copy in OUT
    SCHEMA = (files(__package__) / "index.sql").read_text("utf-8")

    def __init__(self, store: PartStore, folder: Path) -> None:
        self.store, self._file = store, folder / "index"
        self.is_new = not self._fetch()
        super().__init__(self._file)

    def save(self) -> None:
        self.store.lease.check()
        self.store.backend.write(INDEX, self._compressed())

    def catch_up(self, *, reread: bool = False) -> None:
        """Reads the parts that it does not know, such as those of a killed job, and forgets those that are gone."""
        stamps = self.store.part_stamps()
        known = {name: stamp for name, stamp in self.rows("SELECT name, stamp FROM parts WHERE is_stored")}  # noqa: C416
        self.forget(name for name, stamp in known.items() if stamps.get(name) != stamp)
        unread = [name for name, stamp in stamps.items() if reread or known.get(name) != stamp]
        reads = in_window((partial(self._read, name) for name in unread), lambda: _PARTS_AT_ONCE, ordered=True)
        for name, found in zip(unread, reads, strict=True):
            if found:
                self.add(name, found, stamps[name])
            else:
                self.forget([name])

    def add(self, name: str, part: PartRows, stamp: str | None = None) -> None:
        with self.transaction() as db:
            db.execute("UPDATE parts SET is_stored = 0 WHERE name = ? AND is_stored", [name])
            added = db.execute(
                "INSERT INTO parts (name, stamp, totals) VALUES (?, ?, ?)", [name, stamp, json.dumps(part.totals)]
            )
            db.executemany(
                "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                [(added.lastrowid, line, *row) for line, row in enumerate(part.rows)],
            )

    def stamp_new_parts(self) -> None:
        with self.transaction() as db:
            stamps = ((stamp, name) for name, stamp in self.store.part_stamps().items())
            db.executemany("UPDATE parts SET stamp = ? WHERE name = ? AND is_stored AND stamp IS NULL", stamps)

    def forget(self, names: Iterable[str]) -> None:
        with self.transaction() as db:
            db.executemany("UPDATE parts SET is_stored = 0 WHERE name = ? AND is_stored", zip(names))

    def drop_forgotten(self) -> None:
        gone = "FROM parts WHERE NOT is_stored AND announced_at IS NULL"
        self.execute(f"DELETE FROM results WHERE part IN (SELECT number {gone})")
        self.execute(f"DELETE {gone}")

    def stored_parts(self) -> list[str]:
        return [name for [name] in self.rows("SELECT name FROM parts WHERE is_stored ORDER BY name")]

    def announced_parts(self) -> list[str]:
        query = "SELECT name FROM parts WHERE announced_at IS NOT NULL ORDER BY announced_at"
        return list(dict.fromkeys(name for [name] in self.rows(query)))

    def results_in(self, name: str) -> list[sqlite3.Row]:
        return self.results_where("name = ? ORDER BY line", name)

    def results_where(self, condition: str, *values: object) -> list[sqlite3.Row]:
        """Of the stored parts, each with its part's columns."""
        stored = "SELECT results.*, name, announced_at FROM results JOIN parts ON number = part WHERE is_stored"
        return list(self.rows(f"{stored} AND {condition}", values))

    def totals(self, name: str) -> Totals:
        totals: Totals = json.loads(self.value("SELECT totals FROM parts WHERE name = ? AND is_stored", [name]))
        return totals

    def note(self, name: str) -> Any:
        return self.value("SELECT value FROM notes WHERE name = ?", [name])

    def set_note(self, name: str, value: object) -> None:
        self.execute("REPLACE INTO notes VALUES (?, ?)", [name, value])

    def _read(self, name: str) -> PartRows | None:
        results = self.store.read_part(part_key(name))
        return PartRows.of(results) if results else None

    def _fetch(self) -> bool:
        """Whether OUT has a whole index."""
        unpacking, where = zstd.ZstdDecompressor(), f"{self.store.backend}{INDEX}"
        try:
            with self._file.open("wb") as file:
                file.writelines(map(unpacking.decompress, self.store.backend.read_chunks(INDEX)))
                if not unpacking.eof and file.tell():
                    raise EOFError
        except (zstd.ZstdError, EOFError):
            log.warning("%s is damaged, and is rebuilt from the parts", where)
            self._file.unlink()
            return False
        with self._file.open("rb") as file:  # SQLite's header has the `user_version`, and this way the error names OUT
            check_version(int.from_bytes(file.read(64)[60:]), self.FORMAT, where)
        return unpacking.eof

    def _compressed(self) -> Iterator[bytes]:
        option = zstd.CompressionParameter
        packing = zstd.ZstdCompressor(options={option.compression_level: 1, option.checksum_flag: 1})
        with self._file.open("rb") as file:
            yield from map(packing.compress, iter(partial(file.read, CHUNK_BYTES), b""))
        yield packing.flush()
