"""Celery on Redis, and the one message that the fleet sends through it."""

import contextlib
import json
import logging
from dataclasses import dataclass
from typing import Any

import redis
from celery import Celery
from kombu.exceptions import KombuError
from kombu.utils.url import as_url

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends.redis_connection import endpoint
from plainpress.worker.fleet.job_store import PREFIX, JobStore
from plainpress.worker.fleet.transport import TASK
from plainpress.worker.records import MALFORMED, Record

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Message(Record):
    job: str
    ticket: str
    batch: str
    staged: str  # the name, under OUT, of the object that holds its articles


def celery_app(url: str, lease_s: float) -> Any:
    app = Celery("plainpress", set_as_current=False, fixups=[])
    options = endpoint(url).options
    shown = as_url("redis", options["host"], options["port"])  # only for Celery's log: the transport reads `redis_url`
    app.conf.update(
        broker_read_url=shown,  # not broker_url, which a CELERY_BROKER_URL meant for another program would override
        broker_write_url=shown,
        broker_transport="plainpress.worker.fleet.transport:Transport",
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        broker_channel_error_retry=True,
        broker_transport_options={
            "redis_url": url,
            "global_keyprefix": PREFIX,
            "queue_order_strategy": "sorted",
            "priority_steps": [0],  # one list for each queue, so that its length is the queue's depth
            "visibility_timeout": lease_s,
            "unacked_restore_interval": min(5, lease_s / 2),
            "unacked_restore_throttle": 1,
            "unacked_mutex_expire": 10,
            "health_check_interval": 5,  # how soon it leaves a server that has fallen silent
        },
        task_acks_late=True,
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
    )
    return app


class Broker:
    def __init__(self, job_store: JobStore, lease_s: float) -> None:
        self.app, self._client = celery_app(job_store.url, lease_s), job_store.client
        self._lease_s = lease_s

    def send(self, message: Message, queue: str, sent: float) -> None:
        try:
            self.app.send_task(
                TASK, [json.loads(message.to_json())], queue=queue, headers={"sent": sent}, ignore_result=True
            )
        except (KombuError, redis.RedisError) as error:  # it is sent again, like any message that is lost
            log.warning("Could not send a batch: %s", error)

    def settle(self, delivery_tag: str) -> None:
        """Keeps Celery from queueing a message again once a worker has begun with it. From then on its claim counts."""
        with contextlib.suppress(PlainpressError):  # a message that comes twice does no harm
            self._client.hdel(f"{PREFIX}unacked", delivery_tag)

    def may_hold(self, queue: str, sent: float) -> bool:
        """Whether a message sent at `sent` may still be queued. The queue is FIFO, so the oldest message tells.

        Messages that are sent at about the same time may arrive in any order, so this allows a margin.
        """
        oldest = self._client.lindex(PREFIX + queue, -1)
        try:
            return bool(oldest) and json.loads(oldest)["headers"].get("sent", 0) <= sent + self._lease_s
        except MALFORMED:  # the next worker drops it
            return True


def queue_depth(job_store: JobStore, queue: str) -> int:
    return int(job_store.client.llen(PREFIX + queue))
