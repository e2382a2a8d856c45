"""Editors' passwords and logins. The decisions file holds only hashes of both."""

import hashlib
import hmac
import secrets
import threading
import time
import unicodedata
from collections import deque

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.database import storable
from plainpress.worker.edition.decisions import Decisions

LOGIN_S = 14 * 24 * 3600
LONGEST_NAME = 80

_SHORTEST_PASSWORD = 8
_COST = (2**14, 8, 5)  # scrypt's n, r and p, as OWASP recommends them for 16 MB
_MOST_FAILURES, _FAILURES_S = 10, 300  # for each name


class Logins:
    def __init__(self, decisions: Decisions) -> None:
        self._file = decisions
        self._failures: deque[tuple[str, float]] = deque(maxlen=10_000)
        self._one_at_a_time = threading.Lock()  # or a flood of guesses would take all memory

    @property
    def exist(self) -> bool:
        return bool(self._file.value("SELECT count(*) FROM editors"))

    def set_password(self, name: str, password: str) -> None:
        if name != tidy_name(name) or not name:
            raise PlainpressError(f"a name needs 1 to {LONGEST_NAME} printable characters, with no space at its ends")
        if len(password) < _SHORTEST_PASSWORD:
            raise PlainpressError(f"a password needs at least {_SHORTEST_PASSWORD} characters")
        with self._file.transaction() as connection:
            connection.execute(
                "REPLACE INTO editors VALUES (?, ?)", [name, _hashed(password, secrets.token_hex(16), *_COST)]
            )
            connection.execute("DELETE FROM logins WHERE name = ?", [name])

    def remove(self, name: str) -> None:
        with self._file.transaction() as connection:
            connection.execute("DELETE FROM logins WHERE name = ?", [name])
            if not connection.execute("DELETE FROM editors WHERE name = ?", [name]).rowcount:
                raise PlainpressError(f"{self._file.path} has no editor {name!r}")

    def is_locked(self, name: str) -> bool:
        since = time.monotonic() - _FAILURES_S
        return sum(each == name and at > since for each, at in list(self._failures)) >= _MOST_FAILURES

    def log_in(self, name: str, password: str) -> str | None:
        """A token for the editor's cookie. An unknown name takes as long as a wrong password."""
        stored = self._file.value("SELECT password FROM editors WHERE name = ?", [name])
        _, salt, *cost, _ = (stored or "scrypt$salt${}${}${}$".format(*_COST)).split("$")
        with self._one_at_a_time:
            if self.is_locked(name):
                return None
            if not hmac.compare_digest(_hashed(password, salt, *map(int, cost)), stored or ""):
                self._failures.append((name, time.monotonic()))
                return None
        token = secrets.token_urlsafe(32)
        with self._file.transaction() as connection:
            connection.execute("DELETE FROM logins WHERE ends < ?", [time.time()])
            connection.execute("INSERT INTO logins VALUES (?, ?, ?)", [_digest(token), name, time.time() + LOGIN_S])
        return token

    def log_out(self, token: str) -> None:
        self._file.row("DELETE FROM logins WHERE token = ?", [_digest(token)])

    def editor_of(self, token: str) -> str | None:
        name: str | None = self._file.value(
            "SELECT name FROM logins WHERE token = ? AND ends > ?", [_digest(token), time.time()]
        )
        return name


def tidy_name(name: str) -> str:
    return "".join(filter(str.isprintable, name)).strip()[:LONGEST_NAME]


def _hashed(password: str, salt: str, n: int, r: int, p: int) -> str:
    typed = storable(unicodedata.normalize("NFKC", password)).encode()
    return f"scrypt${salt}${n}${r}${p}${hashlib.scrypt(typed, salt=salt.encode(), n=n, r=r, p=p).hex()}"


def _digest(token: str) -> str:
    return hashlib.sha256(storable(token).encode()).hexdigest()
