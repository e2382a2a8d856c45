"""A worker's background loop: it registers the worker, plans jobs that have no planner, and tracks its health."""

import logging
import threading
import time

from plainpress.worker.fleet.batch_handler import BatchHandler
from plainpress.worker.fleet.broker import queue_depth
from plainpress.worker.fleet.planner import plan
from plainpress.worker.fleet.records import JobRecord, queues_of
from plainpress.worker.fleet.registry import WorkerRecord

log = logging.getLogger(__name__)

TICK_S = 0.25
_MOST_PLANNERS = 32
_LISTED_S = 10  # how long a worker counts as alive after it has last registered


class Supervisor:
    def __init__(self, handler: BatchHandler, kinds: list[str]) -> None:
        self._handler, self._context, self._kinds = handler, handler.context, kinds
        self._planners: dict[str, threading.Thread] = {}
        self._reached_redis = self._last_not_stuck = time.monotonic()

    def tick(self) -> None:
        context, metrics = self._context, self._handler.metrics
        now, jobs = context.job_store.now(), context.job_store.jobs(only_open=True)
        context.backoff.keep_only({record.ticket for record in jobs})
        worker = self._own_record(now)
        context.registry.register(worker)
        self._planners = {job: thread for job, thread in self._planners.items() if thread.is_alive()}
        for record in filter(worker.serves, jobs):
            if record.ticket in worker.given_up:
                self._fail_if_all_gave_up(record)
            if not record.is_held(now) and not context.backoff.is_waiting(record):
                self._start_planner(record)

        depths = {queue: queue_depth(context.job_store, queue) for queue in queues_of(self._kinds)}
        for queue, depth in depths.items():
            metrics.queue_depth.labels(queue).set(depth)
        metrics.refused_jobs.set(len(worker.refusals))
        self._reached_redis = time.monotonic()
        if worker.batches or worker.is_draining or not any(depths.values()):
            self._last_not_stuck = self._reached_redis

    def health_problem(self) -> str | None:
        limit = time.monotonic() - 2 * self._context.lease_s
        if self._reached_redis < limit:
            return "Redis does not answer"
        return "batches wait, and this worker takes none" if self._last_not_stuck < limit else None

    def await_planners(self) -> None:
        deadline = time.monotonic() + 5  # one that hangs on a server is taken over when its lease runs out
        for thread in list(self._planners.values()):
            thread.join(max(0, deadline - time.monotonic()))

    def _own_record(self, now: float) -> WorkerRecord:
        return WorkerRecord(
            name=self._context.name,
            kinds=self._kinds,
            device=self._handler.device,
            concurrency=self._handler.pool.size,
            batches=len(self._handler.attempts),
            batches_for_llm=self._context.batches_for_llm,
            is_draining=self._context.draining.is_set(),
            until=now + min(_LISTED_S, self._context.lease_s),
            refusals=self._context.backoff.causes(),
            given_up=self._context.backoff.final(),
            mismatched=self._context.backoff.mismatched(),
        )

    def _start_planner(self, record: JobRecord) -> None:
        if record.id not in self._planners and len(self._planners) < _MOST_PLANNERS:
            thread = threading.Thread(target=plan, args=(self._context, record), daemon=True)
            thread.start()
            self._planners[record.id] = thread

    def _fail_if_all_gave_up(self, record: JobRecord) -> None:
        serving = self._context.registry.serving(record)
        if serving and all(record.ticket in worker.given_up for worker in serving):
            self._context.job_store.fail(
                record, f"no worker can do it. {serving[0].name}: {serving[0].refusals[record.ticket]}"
            )
