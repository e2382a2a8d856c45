"""`plainpress worker`. Celery's threads take the messages, and the same pool as in `run` does the work."""

import contextlib
import logging
import math
import os
import signal
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from celery import bootsteps
from celery.worker import state

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Device, Settings
from plainpress.worker.backends import redis_server
from plainpress.worker.fleet import metrics
from plainpress.worker.fleet.access import check_access
from plainpress.worker.fleet.batch_handler import BatchHandler
from plainpress.worker.fleet.broker import Broker
from plainpress.worker.fleet.context import WorkerContext
from plainpress.worker.fleet.endings import sending_endings
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.records import KINDS, queues_of
from plainpress.worker.fleet.schedule_metrics import ScheduleMetrics
from plainpress.worker.fleet.schedule_store import ScheduleStore
from plainpress.worker.fleet.supervisor import TICK_S, Supervisor
from plainpress.worker.fleet.transport import TASK
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.repeating import repeating
from plainpress.worker.webhook import Webhook

log = logging.getLogger(__name__)


class _PollTimer(bootsteps.StartStopStep):  # type: ignore[misc]
    """Wakes Celery's event loop often. Otherwise it sleeps for up to a second after a task finishes."""

    timer: Any = None

    def start(self, consumer: Any) -> None:
        self.timer = consumer.timer.call_repeatedly(0.05, lambda: None)

    def stop(self, consumer: Any) -> None:
        if self.timer:
            self.timer.cancel()


def run_worker(
    url: str,
    pool: Pool,
    *,
    device: Device,
    model_folders: Mapping[str, str | Path],
    llm: Settings,
    queues: str | None,
    lease_s: float,
    metrics_at: str | None,
    webhook: Webhook | None = None,
) -> None:
    """Until SIGTERM or Ctrl-C, and then until the batches under way are stored."""
    kinds = _kinds(queues, device)
    for risk in redis_server.risks(redis_server.server_info(url)):
        log.warning(risk)
    check_access(url)
    job_store = JobStore(url)
    context = WorkerContext(job_store, Broker(job_store, lease_s), lease_s, model_folders, llm)
    handler = BatchHandler(context, pool, device, metrics.Metrics(device, pool.size))
    supervisor = Supervisor(handler, kinds)
    schedules = ScheduleMetrics(ScheduleStore(job_store), fresh_s=2 * lease_s)
    handler.metrics.registry.register(schedules)
    if metrics_at:
        metrics.serve(metrics_at, handler.metrics, supervisor.health_problem)
    consumer = _consumer(handler, kinds)

    def drain(*_: object) -> None:
        if context.draining.is_set():
            os._exit(1)  # a second signal: exit now, and other workers redo the batches
        context.draining.set()
        state.should_stop = os.EX_OK

    signal.signal(signal.SIGTERM, drain)
    signal.signal(signal.SIGINT, drain)
    with (
        sending_endings(job_store, webhook, lease_s),
        repeating(lease_s / 6, schedules.refresh, "read the schedules"),
        repeating(TICK_S, supervisor.tick, "look after this worker's jobs"),
    ):
        taken = "+".join(kinds)
        log.info("Worker %s takes %s jobs, with %d processes on the %s", context.name, taken, pool.size, device)
        consumer.start()
        was_signalled = context.draining.is_set()
        context.draining.set()
        supervisor.await_planners()
    with contextlib.suppress(PlainpressError):
        context.registry.remove(context.name)
    if not was_signalled:
        raise PlainpressError("Celery stopped by itself: its log has the cause")
    log.info("Worker %s has drained", context.name)


def _kinds(queues: str | None, device: Device) -> list[str]:
    kinds = sorted({kind.strip().lower() for kind in (queues or ("gpu" if device == "cuda" else "cpu")).split(",")})
    if not set(kinds) <= set(KINDS):
        raise PlainpressError(f"queues must be cpu, gpu or cpu,gpu, not {queues!r}")
    if "gpu" in kinds and device != "cuda":
        raise PlainpressError("the gpu queue needs --device cuda: its jobs must not end up on the CPU")
    return kinds


def _consumer(handler: BatchHandler, kinds: list[str]) -> Any:
    app = handler.context.broker.app
    app.set_default()  # the pool's threads look the task up there

    def do_batch(task: Any, fields: dict[str, Any]) -> None:
        handler.context.broker.settle(task.request.properties["delivery_tag"])
        handler.receive(fields)

    app.task(name=TASK, shared=False, bind=True)(do_batch)
    app.steps["consumer"].add(_PollTimer)
    return app.WorkController(
        hostname=handler.context.name,
        pool_cls="threads",
        # Extra threads do I/O while the processes are busy, or wait for a language model.
        concurrency=handler.pool.size + math.ceil(handler.pool.size / 4) + handler.context.batches_for_llm,
        queues=queues_of(kinds),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
