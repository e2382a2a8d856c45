"""Asking Redis's Sentinels for the primary.

redis-py's own client believes the first that answers, so one that has missed a failover would hold it up for good.
"""

from collections.abc import Callable
from typing import Any

import redis

from plainpress.worker.backends.redis_url import Address, RedisUrl

_TIMEOUT_S = 3


class Sentinels:
    def __init__(self, url: RedisUrl) -> None:
        self._service, self._order = url.service, sorted(url.addresses)
        self._options: dict[str, Any] = url.sentinel_options | {"ssl": url.is_tls, "retry": None, "protocol": 2}
        self._options |= {"socket_timeout": _TIMEOUT_S, "socket_connect_timeout": _TIMEOUT_S}

    def reach_primary(self, connect: Callable[[Address], None]) -> None:
        """Calls `connect` with each Sentinel's answer until one works. That Sentinel is asked first next time."""
        order, faults = self._order, []
        for place, (host, port) in enumerate(order):
            try:
                primary = self._ask(host, port)
            except redis.AuthenticationError:
                faults.append(f"Sentinel {host}:{port} refuses sentinel_username or sentinel_password")
                continue
            except redis.RedisError as error:
                faults.append(f"Sentinel {host}:{port}: {error}")
                continue
            try:
                connect(primary)
            except redis.AuthenticationError:
                raise
            except (redis.ConnectionError, redis.TimeoutError) as error:
                faults.append(f"the primary that the Sentinels name: {error}")
            else:
                self._order = order[place:] + order[:place]
                return
        raise redis.ConnectionError("; ".join(dict.fromkeys(fault.rstrip(".") for fault in faults)))

    def _ask(self, host: str, port: int) -> Address:
        with redis.Redis(host, port, **self._options) as sentinel:
            named = sentinel.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service)
        if not named:
            raise redis.ResponseError(f"it knows no primary named {self._service}")
        return named[0].decode(), int(named[1])
