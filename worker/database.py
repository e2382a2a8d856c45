"""An SQLite file that several threads and processes use at once."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.stored import check_version

_WAIT_S = 60  # for another writer


class StorageError(PlainpressError):
    """A database cannot be read or written, for instance because its disk is full."""


class Database:
    WHAT: ClassVar[str]  # for messages
    APPLICATION_ID: ClassVar[int]
    FORMAT: ClassVar[int] = 1
    SCHEMA: ClassVar[str]
    PRAGMAS: ClassVar[str] = ""

    def __init__(self, path: Path | None) -> None:
        """It is created if it is missing. Without a path it is empty, and lasts as long as this thread uses it."""
        self.path, self._local = path, threading.local()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        if not self.value("SELECT count(*) FROM sqlite_schema"):
            with self._explained():
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {self.SCHEMA}; PRAGMA application_id = {self.APPLICATION_ID};"
                    f"PRAGMA user_version = {self.FORMAT}; COMMIT"
                )
        if self.value("PRAGMA application_id") != self.APPLICATION_ID:
            raise StorageError(f"{path} is not {self.WHAT}")
        check_version(self.value("PRAGMA user_version"), self.FORMAT, path)

    def rows(self, query: str, values: Sequence[Any] | dict[str, Any] = ()) -> Iterator[sqlite3.Row]:
        with self._explained():
            yield from self._connection.execute(query, values)

    def row(self, query: str, values: Sequence[Any] | dict[str, Any] = ()) -> sqlite3.Row | None:
        return next(iter(list(self.rows(query, values))), None)

    def value(self, query: str, values: Sequence[Any] | dict[str, Any] = ()) -> Any:
        return found[0] if (found := self.row(query, values)) else None

    def execute(self, statement: str, values: Sequence[Any] = ()) -> None:
        with self._explained():
            self._connection.execute(statement, values)

    @contextmanager
    def transaction(self, *, writes: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. One that only reads sees a single state of the file."""
        with self._explained(), self._connection as connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection

    @property
    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            # Each thread has its own. Another may still close it, as it collects an unfinished `rows`.
            opened = sqlite3.connect(self.path or "", timeout=_WAIT_S, isolation_level=None, check_same_thread=False)
            opened.row_factory = sqlite3.Row
            opened.executescript(self.PRAGMAS)
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise StorageError(f"cannot use {self.path} as {self.WHAT}: {error}") from error


def storable(text: str) -> str:
    """JSON may hold half of a surrogate pair, which SQLite refuses."""
    return text.encode(errors="backslashreplace").decode()
