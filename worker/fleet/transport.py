"""Celery's transport for Redis, on plainpress's own connections, and made to drop a damaged message.

Celery's own would end the worker, or meet the message for ever. Dropping is safe: the batch is sent again.
"""

# mypy: allow-untyped-calls

import base64
import contextlib
import json
import logging
from queue import Empty
from typing import Any

from kombu.transport import redis, virtual
from redis import RedisError

from plainpress.worker.backends.redis_connection import endpoint
from plainpress.worker.records import MALFORMED

log = logging.getLogger(__name__)

TASK = "plainpress.batch"


def log_damaged_message() -> None:
    log.warning("A message in Redis is damaged. It is dropped, and its batch will be sent again")


class _QoS(redis.QoS):
    def ack(self, delivery_tag: str) -> None:
        """Frees the message's place even if Redis is away. A worker with no free place would never read again."""
        with contextlib.suppress(RedisError):
            self._remove_from_indices(delivery_tag).execute()
        virtual.QoS.ack(self, delivery_tag)

    def restore_by_tag(self, tag: str, client: Any = None, leftmost: bool = False) -> None:
        try:
            super().restore_by_tag(tag, client, leftmost)
        except MALFORMED:
            log_damaged_message()
            self._remove_from_indices(tag).execute()


class _Channel(redis.Channel):
    QoS = _QoS
    from_transport_options: Any = (*redis.Channel.from_transport_options, "redis_url")
    redis_url: str

    def _connparams(self, asynchronous: bool = False) -> Any:
        server = endpoint(self.redis_url)
        self.connection_class = server.connection_class
        return super()._connparams(asynchronous) | server.options

    def _brpop_read(self, **options: Any) -> Any:
        try:
            return super()._brpop_read(**options)
        except MALFORMED:
            log_damaged_message()
            raise Empty from None


class Transport(redis.Transport):
    Channel = _Channel

    def _deliver(self, message: Any, queue: str) -> None:
        [_fields], keywords, _ = json.loads(base64.b64decode(message["body"]))
        if keywords or (message["headers"]["task"], message["content-type"]) != (TASK, "application/json"):
            raise ValueError("not a batch")
        super()._deliver(message, queue)
