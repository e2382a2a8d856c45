"""Talking to Redis: a client that outlasts a restart or a failover, its errors, and the names of streams."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Self
from urllib.parse import parse_qsl, urlencode

import redis
from redis.backoff import ExponentialBackoff
from redis.exceptions import NoPermissionError
from redis.retry import Retry

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker.backends.redis_connection import endpoint
from plainpress.worker.backends.redis_url import RedisUrl
from plainpress.worker.urls import redact

_RETRIES = 35  # about a minute. Retrying is safe, because every write of ours does no harm if it is applied twice

_FORBIDDEN_IN_SCRIPT = re.compile("ACL failure in script|user executing the script can't")
_HUNG_UP = re.compile("CERTIFICATE_REQUIRED|reset by peer|Broken pipe|EOF|closed by server")

# Redis 6 cannot tell, and so finds none.
_FORBIDDEN = """
local forbidden = {}
for _, call in ipairs(cjson.decode(ARGV[1])) do
  local is_known, is_allowed = pcall(function() return redis.acl_check_cmd(unpack(call)) end)
  if is_known and not is_allowed then table.insert(forbidden, call[1]) end
end
return forbidden
"""


class RedisUnreachableError(OutageError):
    """Redis did not answer, or refused a command. This may be temporary."""


@contextmanager
def _naming_faults(url: str) -> Iterator[None]:
    try:
        yield
    except redis.AuthenticationError as error:
        raise RedisUnreachableError(f"{_named(url)} refuses the user name or password") from error
    except redis.RedisError as error:
        if isinstance(error, NoPermissionError) or _FORBIDDEN_IN_SCRIPT.search(str(error)):
            raise PlainpressError(f"{_named(url)} denies a permission: {error}") from error
        if "not allowed in cluster mode" in str(error):
            raise _cluster_error(url) from error
        raise RedisUnreachableError(f"{_named(url)}: {error}") from error


def _with_advice(url: str, fault: str) -> str:
    """For a first connection, whose fault is likely to lie in the URL."""
    if "CERTIFICATE_VERIFY_FAILED" in fault:
        advice = "The URL must name a host that is in its certificate, and its CA in ssl_ca_certs=FILE"
    elif "No such file or directory" in fault:
        advice = "A file that the URL names is missing on this machine"
    elif not _HUNG_UP.search(fault):
        return fault
    elif url.startswith("rediss"):
        advice = "If it asks for a client's certificate, add ssl_certfile=FILE&ssl_keyfile=FILE to the URL"
    else:
        advice = "If it speaks only TLS, the URL must start with rediss"
    return f"{fault.rstrip('.')}. {advice}"


def _named(url: str) -> str:
    return f"Redis at {redact(url).partition('?')[0]}"


def _cluster_error(url: str) -> PlainpressError:
    return PlainpressError(f"{_named(url)} is a cluster, which plainpress cannot use: run a single primary")


class _Client(redis.Redis):
    def __init__(self, url: str, retries: int) -> None:
        self._url, self._endpoint = url, endpoint(url)
        self._retry = Retry(ExponentialBackoff(cap=2, base=0.05), retries)
        pool = redis.ConnectionPool(self._endpoint.connection_class, max_connections=4096, **self._endpoint.options)
        super().__init__(connection_pool=pool)
        self.auto_close_connection_pool = True

    def execute_command(self, *args: Any, **options: Any) -> Any:
        # The retries are here and not in the connections, where those of connecting and of sending would multiply.
        self._endpoint.look_again_if_due()
        with _naming_faults(self._url):
            return self._retry.call_with_retry(partial(super().execute_command, *args, **options), lambda _: None)


@cache
def connect(url: str) -> Any:
    """A client that retries through a restart or a failover. The first connection fails fast, to report a wrong URL."""
    server_info(url)
    return _Client(url, _RETRIES)


def server_info(url: str) -> dict[str, Any]:
    client: Any = _Client(url, retries=1)
    try:
        with client:
            info: dict[str, Any] = client.info()
    except RedisUnreachableError as error:
        raise RedisUnreachableError(_with_advice(url, str(error))) from error
    if info.get("cluster_enabled"):
        raise _cluster_error(url)
    if info.get("redis_mode") == "sentinel":
        raise PlainpressError(f"{_named(url)} is a Sentinel: write redis+sentinel://host:26379/NAME/0")
    return info


def check_permissions(url: str, key: str, calls: Iterable[str]) -> None:
    """Raises unless the user may make all these calls, in which KEY stands for `key`. None of them is made."""
    listed = [[key if word == "KEY" else word for word in call.split()] for call in calls]
    if forbidden := dict.fromkeys(name.decode() for name in connect(url).eval(_FORBIDDEN, 0, json.dumps(listed))):
        raise PlainpressError(f"{_named(url)} denies a permission: its user needs {', '.join(forbidden)} for {key}")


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
        RedisUrl.parse(server)  # refuses a malformed URL
        return cls(f"{server}?{urlencode(options)}" if options else server, stream, group)

    def __str__(self) -> str:
        return f"{redact(self.server.partition('?')[0])}?stream={self.stream}"

    def shares_database_with(self, other: Self) -> bool:
        return RedisUrl.parse(self.server) == RedisUrl.parse(other.server)

    def connect(self) -> Any:
        """Returns the client. Raises if the stream's key exists with another type."""
        client = connect(self.server)
        if (kind := client.type(self.stream).decode()) not in ("stream", "none"):
            raise PlainpressError(f"{self} is a Redis {kind}, not a stream")
        return client
