"""What a Redis URL says: the address of a server, or those of the Sentinels that know it."""

from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

import redis
from redis.connection import parse_url

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.urls import is_redis

Address = tuple[str, int]

_FORM = "a Redis URL must look like redis://:PASSWORD@host:6379/0"
_SENTINEL_FORM = "a Sentinel URL must look like redis+sentinel://:PASSWORD@host1:26379,host2:26379/NAME/0"


@dataclass(frozen=True)
class RedisUrl:
    """Two are equal if they name the same database."""

    addresses: frozenset[Address]
    service: str | None  # the name under which the Sentinels know the primary
    db: int
    is_tls: bool = field(compare=False)
    options: dict[str, Any] = field(compare=False, repr=False)  # for a redis-py connection to the primary
    sentinel_options: dict[str, Any] = field(compare=False, repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            return cls._parsed(url)
        except ValueError:  # its message may quote a piece of the password
            form = _SENTINEL_FORM if "sentinel" in url.partition(":")[0] else _FORM
            raise PlainpressError(f"{form}, with any / ? # or @ in the password %-encoded") from None
        except (TypeError, redis.RedisError):
            raise PlainpressError(
                "the Redis URL has an option that redis-py does not take. Those that start with ssl_ need rediss://, "
                "and any & in a password must be %-encoded"
            ) from None

    @classmethod
    def _parsed(cls, url: str) -> Self:
        parts = urlsplit(url)
        if not is_redis(url) or "@" in "".join(parts[2:]):
            raise ValueError
        scheme, has_sentinels, _ = parts.scheme.partition("+")
        login, _, hosts = parts.netloc.rpartition("@")
        service, _, db = parts.path[1:].partition("/") if has_sentinels else (None, "", parts.path[1:])
        if service == "" or parts.fragment or ("," in hosts and not has_sentinels):
            raise ValueError
        addresses = frozenset(_address(host, 26379 if has_sentinels else 6379) for host in hosts.split(","))
        options: dict[str, Any] = parse_url(f"{scheme}://{login}@/{db}?{parts.query}")  # type: ignore[no-untyped-call]
        for_sentinels = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        for_sentinels |= {name: value for name, value in options.items() if name.startswith("ssl_")}
        options.pop("max_connections", None)
        options.pop("connection_class", redis.Connection)(**options)  # it refuses unknown options, and sends nothing
        return cls(addresses, service, options.get("db", 0), scheme == "rediss", options, for_sentinels)


def _address(host: str, usual_port: int) -> Address:
    parts = urlsplit(f"//{host}")
    if not parts.hostname:
        raise ValueError
    return parts.hostname, parts.port or usual_port
