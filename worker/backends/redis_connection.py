"""Connections that follow Redis's primary through a failover. plainpress's own client and Celery both use them.

Each way in which a failover shows becomes a `ConnectionError`, after which both connect anew.
"""

# mypy: allow-untyped-calls

import contextlib
import re
import threading
import time
from functools import cache
from typing import Any

import redis
from redis.exceptions import MasterDownError, ReadOnlyError

from plainpress.worker.backends.redis_sentinels import Sentinels
from plainpress.worker.backends.redis_url import Address, RedisUrl

_LOOK_EVERY_S = 5
_NOT_PRIMARY = re.compile("READONLY|NOREPLICAS|UNBLOCKED force unblock")  # Redis 6 wraps a script's error in its own


class Endpoint:
    """Where a URL leads. All of a process's connections use the server that the newest one found.

    Otherwise it could read a record from the old primary, and compare it with that on the new one.
    """

    def __init__(self, url: RedisUrl) -> None:
        self.sentinels = Sentinels(url) if url.service else None
        self.run_id: str | None = None  # it changes with each failover and each restart
        self.connection_class: Any = _TlsConnection if url.is_tls else _Connection
        host, port = min(url.addresses)
        usual: dict[str, Any] = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True}
        self.options: dict[str, Any] = (
            usual | url.options | {"host": host, "port": port, "protocol": 2, "endpoint": self}
        )
        self._looked = time.monotonic()

    def look_again_if_due(self) -> None:
        """A process that only reads gets no error from a former primary. Only a new connection shows the move."""
        if time.monotonic() - self._looked > _LOOK_EVERY_S:
            self._looked = time.monotonic()
            threading.Thread(target=self._look, daemon=True).start()

    def _look(self) -> None:
        connection = self.connection_class(**self.options)
        with contextlib.suppress(redis.RedisError):  # the open connections may still work
            connection.connect()
        connection.disconnect()


@cache
def endpoint(url: str) -> Endpoint:
    return Endpoint(RedisUrl.parse(url))


class _Connection(redis.Connection):
    def __init__(self, *, endpoint: Endpoint, **options: Any) -> None:
        super().__init__(**options)
        self._endpoint = endpoint
        self._run_id: str | None = None

    def connect_check_health(self, *args: Any, **options: Any) -> None:
        """redis-py makes every connection through this."""
        if self._sock:
            return
        log_in = super().connect_check_health

        def connect(address: Address) -> None:
            (self.host, self.port), self._run_id = address, None
            log_in(*args, **options)
            self._identify()

        if self._endpoint.sentinels:
            self._endpoint.sentinels.reach_primary(connect)
        else:
            connect((self.host, self.port))

    def send_packed_command(self, *args: Any, **options: Any) -> None:
        if self._sock and self._run_id not in (None, self._endpoint.run_id):
            self.disconnect()
            raise redis.ConnectionError("another server has become the primary")
        super().send_packed_command(*args, **options)

    def read_response(self, *args: Any, **options: Any) -> Any:
        try:
            return super().read_response(*args, **options)
        except redis.ResponseError as error:
            if not (isinstance(error, ReadOnlyError | MasterDownError) or _NOT_PRIMARY.search(str(error))):
                raise
            self.disconnect()
            raise redis.ConnectionError(str(error)) from error

    def _identify(self) -> None:
        try:
            self.send_command("INFO", check_health=False)
            info = dict(re.findall(r"(\w+):(\S+)", self.read_response().decode(errors="replace")))
            if self._endpoint.sentinels and info.get("role") != "master":
                raise redis.ConnectionError(f"{self.host}:{self.port} is a replica")
        except BaseException:
            self.disconnect()
            raise
        self._run_id = self._endpoint.run_id = info.get("run_id")


class _TlsConnection(_Connection, redis.SSLConnection):
    pass
