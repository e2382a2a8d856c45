"""A hash in Redis. It holds a job's claims, and what a job must keep when its OUT is a stream."""

from collections.abc import Iterable, Iterator
from typing import Any

from plainpress.worker.backends import StorageBackend, redis_server

# The client repeats a command whose reply was lost, so finding the new value counts as success.
_SWAP = """
local held = redis.call('HGET', KEYS[1], ARGV[1]) or ''
if held ~= ARGV[2] and held ~= ARGV[3] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
return 1
"""


class RedisHash(StorageBackend):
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
        return bool(self.client.eval(_SWAP, 1, self.key, name, old or b"", new))

    def now(self) -> float:
        return redis_server.now(self.client)

    def delete(self, name: str) -> None:
        self.client.hdel(self.key, name)

    def names(self, prefix: str) -> Iterator[str]:
        return (
            name.decode(errors="replace")
            for name, _ in self.client.hscan_iter(self.key, match=f"{prefix}*", count=1000)
        )
