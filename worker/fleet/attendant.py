"""A worker's rounds: it signs the roster, adopts jobs that have no planner, and watches its own health."""

import logging
import threading
import time

from plainpress.worker.fleet.broker import queue_depth
from plainpress.worker.fleet.hand import Hand
from plainpress.worker.fleet.planner import plan
from plainpress.worker.fleet.records import Record, queues_of
from plainpress.worker.fleet.roster import Member, live_workers, sign_in

log = logging.getLogger(__name__)

ROUND_S = 0.25
_MOST_PLANNERS = 32
_LISTED_S = 10  # after its last sign of life


class Attendant:
    def __init__(self, hand: Hand, kinds: list[str]) -> None:
        self._hand, self._site, self._kinds = hand, hand.site, kinds
        self._planners: dict[str, threading.Thread] = {}
        self._reached_redis = self._kept_up = time.monotonic()

    def make_round(self) -> None:
        site, metrics = self._site, self._hand.metrics
        now, jobs = site.ledger.now(), site.ledger.jobs(only_open=True)
        site.setbacks.keep_only({record.ticket for record in jobs})
        member = self._member(now)
        sign_in(site.ledger, member)
        self._planners = {job: thread for job, thread in self._planners.items() if thread.is_alive()}
        for record in filter(member.serves, jobs):
            if record.ticket in member.given_up:
                self._fail_if_all_gave_up(record)
            if record.needs_planner(now) and not site.setbacks.bar(record):
                self._adopt(record)

        depths = {queue: queue_depth(site.ledger, queue) for queue in queues_of(self._kinds)}
        for queue, depth in depths.items():
            metrics.queue_depth.labels(queue).set(depth)
        metrics.refused_jobs.set(len(member.refusals))
        self._reached_redis = time.monotonic()
        if member.batches or member.is_draining or not any(depths.values()):
            self._kept_up = self._reached_redis

    def ailment(self) -> str | None:
        limit = time.monotonic() - 2 * self._site.lease_s
        if self._reached_redis < limit:
            return "Redis does not answer"
        return "batches wait, and this worker takes none" if self._kept_up < limit else None

    def await_planners(self) -> None:
        deadline = time.monotonic() + 5  # one that hangs on a server is taken over when its lease runs out
        for thread in list(self._planners.values()):
            thread.join(max(0, deadline - time.monotonic()))

    def _member(self, now: float) -> Member:
        return Member(
            name=self._site.name,
            kinds=self._kinds,
            device=self._hand.device,
            concurrency=self._hand.pool.size,
            batches=len(self._hand.in_hand),
            is_draining=self._site.draining.is_set(),
            until=now + min(_LISTED_S, self._site.lease_s),
            refusals=self._site.setbacks.causes(),
            given_up=self._site.setbacks.final(),
            mismatched=self._site.setbacks.mismatched(),
        )

    def _adopt(self, record: Record) -> None:
        if record.id not in self._planners and len(self._planners) < _MOST_PLANNERS:
            thread = threading.Thread(target=plan, args=(self._site, record), daemon=True)
            thread.start()
            self._planners[record.id] = thread

    def _fail_if_all_gave_up(self, record: Record) -> None:
        serving = [worker for worker in live_workers(self._site.ledger) if worker.serves(record)]
        if serving and all(record.ticket in worker.given_up for worker in serving):
            self._site.ledger.fail(
                record, f"no worker can do it. {serving[0].name}: {serving[0].refusals[record.ticket]}"
            )
