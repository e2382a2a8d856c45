"""The Celery task: doing one batch that a message names."""

import json
import logging
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from plainpress.tasks.article import Article
from plainpress.tasks.engines import resources
from plainpress.tasks.errors import AnswersAwaitedError, NewerFormatError, PlainpressError
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Device, Settings
from plainpress.tasks.signature import Signer
from plainpress.worker import logs
from plainpress.worker.backends.lease import Lease
from plainpress.worker.fleet.broker import Message
from plainpress.worker.fleet.claims import Claim, Claims
from plainpress.worker.fleet.context import WorkerContext
from plainpress.worker.fleet.job_budget import JobBudget
from plainpress.worker.fleet.metrics import Metrics
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.fleet.transport import log_damaged_message
from plainpress.worker.jobs.pending_batch import PendingBatch
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.llm import driver_for_batches
from plainpress.worker.records import DamagedError

log = logging.getLogger(__name__)

# The pool isolates an article that crashes a child process. These limits isolate one that kills the whole worker, for
# example by exhausting its memory.
_ONE_BY_ONE_AFTER = 2  # worker deaths before a batch is retried one article at a time
_FAILS_AFTER = 2  # worker deaths on the same article before it is marked as failed
_MOST_DEATHS = 20

_DECLINING_S = 1  # a pause after returning a batch, so that another worker can take it


class _UnwantedError(Exception):
    pass


def on_device(settings: Settings, workers_device: Device) -> Settings:
    """A job's settings on a worker. One that has a GPU uses it only for a job that asks for it, or gains from it."""
    wanted = resources(settings).device if settings.device == "auto" else settings.device
    return replace(settings, device=workers_device if wanted == "cuda" else "cpu")


@dataclass(frozen=True)
class _Attempt:
    """One worker's attempt at one batch."""

    record: JobRecord
    message: Message
    lease: Lease[Claim]

    def note_position(self, at: int | None) -> None:
        self.lease.renew(lambda claim: replace(claim, at=at))

    def hand_back(self) -> None:
        self.lease.release(lambda claim: replace(claim, sent=None, at=None))


@dataclass(frozen=True)
class BatchHandler:
    context: WorkerContext
    pool: Pool
    device: Device
    metrics: Metrics
    attempts: set[str] = field(default_factory=set)
    _one_by_one_lock: threading.Lock = field(default_factory=threading.Lock)

    def receive(self, fields: dict[str, Any]) -> None:
        """It is safe to drop a message here: if its batch is still needed, the planner sends it again."""
        try:
            message = Message.from_json(json.dumps(fields).encode(), "a message")
        except NewerFormatError:
            log.error("Leaving a batch of format %s to workers of a later release", fields["format"])
            time.sleep(_DECLINING_S)
            return
        except DamagedError:
            log_damaged_message()
            return
        owner = f"{self.context.name}/{uuid.uuid4().hex[:8]}"
        self.attempts.add(owner)
        with logs.about(job=message.job, batch=message.batch):
            try:
                record = self.context.job_store.find(message.job)
                if record and record.is_open and record.ticket == message.ticket:
                    claim = Claims(self.context.job_store, record).record(message.batch)
                    self._take(_Attempt(record, message, Lease(claim, owner, self.context.lease_s)))
            except PlainpressError as error:
                log.warning("Leaving the batch to be sent again: %s", error)
            finally:
                self.attempts.discard(owner)

    def _take(self, attempt: _Attempt) -> None:
        context = self.context
        if not (claim := attempt.lease.take(lambda claim: claim.freed() if claim and not claim.is_done else None)):
            return
        if not context.backoff.is_waiting(attempt.record):
            try:
                with attempt.lease.kept_alive():
                    self._do(attempt, claim)
                context.backoff.clear(attempt.record)
                return
            except _UnwantedError:
                log.info("Leaving the batch: its job has ended, or this worker is stopping")
            except Exception as error:
                if not isinstance(error, PlainpressError | OSError):
                    log.exception("The batch failed")
                context.backoff.add(attempt.record, error)
        attempt.hand_back()
        time.sleep(_DECLINING_S)

    def _do(self, attempt: _Attempt, claim: Claim) -> None:
        settings = on_device(self.context.settings_for(attempt.record), self.device)
        store = self.context.store_for(attempt.record)
        if (staged := store.backend.read(attempt.message.staged)) is None:
            store.backend.check()
            if store.lease.is_ours():  # OUT is shared: a failover has lost the batch, or brought back a finished one
                attempt.hand_back()
                return
            raise PlainpressError(f"a batch that was staged in {store.backend} is not there: is that shared by all?")
        pending = PendingBatch.from_json(staged, attempt.message.batch, f"{store.backend}{attempt.message.staged}")
        started = time.monotonic()
        log.info("Starting a batch of %d articles", len(pending.articles))
        try:
            results = self._results(attempt, claim, pending.articles, settings)
        except AnswersAwaitedError:
            attempt.lease.release(lambda claim: replace(claim, is_done=True, awaits_answers=True))
            return
        # After a long stall, another worker may own the batch, or another job the output. Do not write then.
        if not attempt.lease.renew() or not store.lease.is_ours():
            attempt.hand_back()
            log.warning("Dropping the batch's results: it is no longer this worker's")
            return
        store.write_part(attempt.message.batch, pending.completed(results))
        attempt.lease.release(lambda claim: replace(claim, is_done=True))
        self.metrics.add_batch(results, time.monotonic() - started)
        log.info("Finished a batch of %d articles in %.1f s", len(results), time.monotonic() - started)

    def _results(self, attempt: _Attempt, claim: Claim, articles: list[Article], settings: Settings) -> list[Result]:
        record = attempt.record
        work = partial(self.pool.work, settings=settings)
        budget = JobBudget(self.context.job_store, record)
        try:
            with driver_for_batches(settings, record.spec.out, budget) as driver:
                do = partial(driver.results, work=work, check=partial(self._check_wanted, record))
                if claim.deaths < _ONE_BY_ONE_AFTER:
                    return do(articles)
                return self._one_by_one(attempt, claim, articles, settings, do)
        finally:
            self.metrics.add_paid(budget.paid)

    def _check_wanted(self, record: JobRecord) -> None:
        """A language model's answers are stored one by one, so a batch that waits for them may be left at any time."""
        now = self.context.job_store.find(record.id)
        if self.context.draining.is_set() or not (now and now.is_open and now.ticket == record.ticket):
            raise _UnwantedError

    def _one_by_one(
        self,
        attempt: _Attempt,
        claim: Claim,
        articles: list[Article],
        settings: Settings,
        do: Callable[[list[Article]], list[Result]],
    ) -> list[Result]:
        log.warning("%d workers died with this batch: doing its articles one by one", claim.deaths)
        self.metrics.fallbacks.labels("one-by-one").inc()
        results = []
        with self._one_by_one_lock:  # with two such batches at once, a death would count against both
            for position, article in enumerate(articles):
                if claim.suspects.count(position) >= _FAILS_AFTER or claim.deaths >= _MOST_DEATHS:
                    cause = Flag("crash", "workers died again and again while they had this article")
                    results.append(failure(article, Signer(settings), cause))
                else:
                    attempt.note_position(position)
                    results += do([article])
            attempt.note_position(None)
        return results
