"""Celery's transport for Redis, made to drop a damaged message. Its own would end the worker, or meet it for ever.

Dropping is safe: a batch whose message is lost is sent again.
"""

# mypy: allow-untyped-calls

import base64
import json
import logging
from queue import Empty
from typing import Any

from kombu.transport import redis

from plainpress.worker.records import MALFORMED

log = logging.getLogger(__name__)

TASK = "plainpress.batch"


def log_damaged_message() -> None:
    log.warning("A message in Redis is damaged. It is dropped, and its batch will be sent again")


class _QoS(redis.QoS):
    def restore_by_tag(self, tag: str, client: Any = None, leftmost: bool = False) -> None:
        try:
            super().restore_by_tag(tag, client, leftmost)
        except MALFORMED:
            log_damaged_message()
            self._remove_from_indices(tag).execute()


class _Channel(redis.Channel):
    QoS = _QoS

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
