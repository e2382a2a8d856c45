"""Talking to Redis: connections that outlast a restart, and the names of streams."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

import redis
from redis.backoff import ExponentialBackoff
from redis.retry import Retry

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker.urls import is_redis, redact

_RETRIES = 35  # about a minute. Retrying is safe, because every write of ours does no harm if it is applied twice


class RedisUnreachableError(OutageError):
    """Redis did not answer, or refused a command. This may be temporary."""


@contextmanager
def naming_faults(url: str) -> Iterator[None]:
    try:
        yield
    except redis.AuthenticationError as error:
        raise RedisUnreachableError(f"Redis at {redact(url)} refuses the user name or password") from error
    except redis.RedisError as error:
        raise RedisUnreachableError(f"Redis at {redact(url)}: {error}") from error


class _Client(redis.Redis):
    url: str

    def execute_command(self, *args: Any, **options: Any) -> Any:
        with naming_faults(self.url):
            return super().execute_command(*args, **options)  # type: ignore[no-untyped-call]


def _open(url: str, retries: int) -> Any:
    try:
        if not is_redis(url) or not urlsplit(url).hostname or "@" in "".join(urlsplit(url)[2:]):
            raise ValueError
        retry = Retry(ExponentialBackoff(cap=2, base=0.05), retries)
        options = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True, "max_connections": 4096}
        client: Any = _Client.from_url(url, retry=retry, protocol=2, **options)
    except ValueError:  # its message may quote a piece of the password
        raise PlainpressError(
            "a Redis URL must look like redis://:PASSWORD@host:6379/0, with any / ? # or @ in the password %-encoded"
        ) from None
    client.url = url
    return client


@cache
def connect(url: str) -> Any:
    """A client that retries through a Redis restart. The first connection fails fast, to report a wrong URL."""
    server_info(url)
    return _open(url, _RETRIES)


def server_info(url: str) -> dict[str, Any]:
    with _open(url, retries=1) as client:
        info: dict[str, Any] = client.info()
    if info.get("cluster_enabled"):
        raise PlainpressError(f"Redis at {redact(url)} is a cluster, which Celery cannot use: run a single server")
    return info


def risks(info: dict[str, Any]) -> Iterator[str]:
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        yield "Redis may evict queues and results: set maxmemory-policy to noeviction"
    if not info.get("aof_enabled"):
        yield "Redis forgets its latest writes when it crashes: set appendonly to yes"


def now(client: Any) -> float:
    """The time by Redis's clock, so that the workers' own clocks need not agree."""
    seconds, microseconds = client.time()
    return float(seconds + microseconds / 1e6)


@dataclass(frozen=True)
class StreamUrl:
    server: str
    stream: str
    group: str | None

    @classmethod
    def parse(cls, url: str) -> Self:
        server, _, query = url.partition("?")
        options = dict(parse_qsl(query))
        stream, group = options.pop("stream", None), options.pop("group", None)
        if not stream:
            raise PlainpressError(f"{redact(url)} names no stream: write redis://host/db?stream=NAME")
        _open(server, retries=0)  # refuses a malformed URL, and sends nothing
        return cls(f"{server}?{urlencode(options)}" if options else server, stream, group)

    def __str__(self) -> str:
        return f"{redact(self.server.partition('?')[0])}?stream={self.stream}"

    def shares_database_with(self, other: Self) -> bool:
        mine, theirs = (
            (url.hostname, url.port or 6379, url.path.strip("/") or "0")
            for url in (urlsplit(self.server), urlsplit(other.server))
        )
        return mine == theirs

    def connect(self) -> Any:
        """Returns the client. Raises if the stream's key exists with another type."""
        client = connect(self.server)
        if (kind := client.type(self.stream).decode()) not in ("stream", "none"):
            raise PlainpressError(f"{self} is a Redis {kind}, not a stream")
        return client
