"""A hash in Redis, for what a job must keep when its OUT is a stream."""

from collections.abc import Iterable, Iterator
from typing import Any

from plainpress.worker import redis_server
from plainpress.worker.places import Place


class RedisHash(Place):
    def __init__(self, server: str, key: str) -> None:
        self._server, self.key = server, key

    def __str__(self) -> str:
        return f"{self.key}/"

    @property
    def client(self) -> Any:
        return redis_server.connect(self._server)

    def check(self) -> None:
        redis_server.server_info(self._server)

    def read(self, name: str, limit: int | None = None) -> bytes | None:
        stored: bytes | None = self.client.hget(self.key, name)
        return stored and stored[:limit]

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        self.client.hset(self.key, name, b"".join(chunks))

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        return redis_server.swap(self.client, self.key, name, old, new)

    def delete(self, name: str) -> None:
        self.client.hdel(self.key, name)

    def names(self, prefix: str) -> Iterator[str]:
        return (name.decode() for name, _ in self.client.hscan_iter(self.key, match=f"{prefix}*", count=1000))
