"""`plainpress worker`. Celery's threads take the messages, and the same pool as in `run` does the work."""

import contextlib
import logging
import math
import os
import signal
from pathlib import Path
from typing import Any

from celery import bootsteps
from celery.worker import state

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Device
from plainpress.worker import redis_server
from plainpress.worker.fleet import metrics
from plainpress.worker.fleet.attendant import ROUND_S, Attendant
from plainpress.worker.fleet.broker import TASK, Broker
from plainpress.worker.fleet.hand import Hand
from plainpress.worker.fleet.ledger import Ledger
from plainpress.worker.fleet.records import KINDS, queues_of
from plainpress.worker.fleet.roster import sign_out
from plainpress.worker.fleet.site import Site
from plainpress.worker.pool import Pool
from plainpress.worker.repeating import repeating

log = logging.getLogger(__name__)


class _Wakefulness(bootsteps.StartStopStep):  # type: ignore[misc]
    """A thread that finishes does not wake Celery's loop, which would sleep up to a second before its next message."""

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
    model: Path | None,
    queues: str | None,
    lease_s: float,
    metrics_at: str | None,
) -> None:
    """Until SIGTERM or Ctrl-C, and then until the batches in hand are stored."""
    kinds = _kinds(queues, device)
    for risk in redis_server.risks(redis_server.server_info(url)):
        log.warning(risk)
    ledger = Ledger(url)
    site = Site(ledger, Broker(ledger, lease_s), lease_s, model)
    hand = Hand(site, pool, device, metrics.Metrics(device, pool.size))
    attendant = Attendant(hand, kinds)
    if metrics_at:
        metrics.serve(metrics_at, hand.metrics, attendant.ailment)
    consumer = _consumer(hand, kinds)

    def drain(*_: object) -> None:
        if site.draining.is_set():
            os._exit(1)  # as good as a kill: the batches are done elsewhere
        site.draining.set()
        state.should_stop = os.EX_OK

    signal.signal(signal.SIGTERM, drain)
    signal.signal(signal.SIGINT, drain)
    log.info("Worker %s takes %s jobs, with %d processes on the %s", site.name, "+".join(kinds), pool.size, device)
    with repeating(ROUND_S, attendant.make_round, "make this worker's round"):
        consumer.start()
        was_told = site.draining.is_set()
        site.draining.set()
        attendant.await_planners()
    with contextlib.suppress(PlainpressError):
        sign_out(ledger, site.name)
    if not was_told:
        raise PlainpressError("Celery stopped by itself: its log has the cause")
    log.info("Worker %s has drained", site.name)


def _kinds(queues: str | None, device: Device) -> list[str]:
    kinds = sorted({kind.strip().lower() for kind in (queues or ("gpu" if device == "cuda" else "cpu")).split(",")})
    if not set(kinds) <= set(KINDS):
        raise PlainpressError(f"queues must be cpu, gpu or cpu,gpu, not {queues!r}")
    if "gpu" in kinds and device != "cuda":
        raise PlainpressError("the gpu queue needs --device cuda: its jobs must not end up on the CPU")
    return kinds


def _consumer(hand: Hand, kinds: list[str]) -> Any:
    app = hand.site.broker.app
    app.set_default()  # the pool's threads look the task up there

    def do_batch(fields: dict[str, Any]) -> None:
        hand.receive(fields)

    app.task(name=TASK, shared=False)(do_batch)
    app.steps["consumer"].add(_Wakefulness)
    return app.WorkController(
        hostname=hand.site.name,
        pool_cls="threads",
        concurrency=hand.pool.size + math.ceil(hand.pool.size / 4),  # the spare ones read and write meanwhile
        queues=queues_of(kinds),
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
