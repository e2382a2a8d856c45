"""The Celery task: doing one batch that a message names."""

import logging
import threading
import time
import uuid
from dataclasses import dataclass, field, replace
from typing import Any

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Device, Settings
from plainpress.worker import logs
from plainpress.worker.fleet.broker import Message
from plainpress.worker.fleet.claims import Claim, Claims
from plainpress.worker.fleet.metrics import Metrics
from plainpress.worker.fleet.records import FORMAT, Record
from plainpress.worker.fleet.site import Site
from plainpress.worker.pool import Pool
from plainpress.worker.remainder import Remainder
from plainpress.worker.repeating import repeating

log = logging.getLogger(__name__)

# The pool halves a batch that kills a process. These are for one that kills whole workers, as a lack of memory may.
_CAREFUL_AFTER = 2  # deaths: it is then done article by article
_GUILTY_AFTER = 2  # deaths with the same article in hand
_MOST_DEATHS = 20

_DECLINING_S = 1  # leaves other workers the time to take what this one hands back


@dataclass(frozen=True)
class _Turn:
    """One worker's go at a batch."""

    record: Record
    message: Message
    claims: Claims
    owner: str

    def amend(self, **changes: object) -> bool:
        return self.claims.amend(self.message.batch, self.owner, **changes)


@dataclass(frozen=True)
class Hand:
    site: Site
    pool: Pool
    device: Device
    metrics: Metrics
    in_hand: set[str] = field(default_factory=set)
    _careful: threading.Lock = field(default_factory=threading.Lock)  # two suspects at once would share the blame

    def receive(self, fields: dict[str, Any]) -> None:
        """A message that is dropped here is not needed, or its planner sends it again."""
        if fields["format"] > FORMAT:
            log.error("Leaving a batch of format %s to workers of a later release", fields["format"])
            time.sleep(_DECLINING_S)
            return
        message, owner = Message(**fields), f"{self.site.name}/{uuid.uuid4().hex[:8]}"
        self.in_hand.add(owner)
        with logs.about(job=message.job, batch=message.batch):
            try:
                record = self.site.ledger.find(message.job)
                if record and record.is_open and record.ticket == message.ticket:
                    self._take(_Turn(record, message, Claims(self.site.ledger, record), owner))
            except PlainpressError as error:
                log.warning("Leaving the batch to be sent again: %s", error)
            finally:
                self.in_hand.discard(owner)

    def _take(self, turn: _Turn) -> None:
        site = self.site
        if not (claim := turn.claims.take(turn.message.batch, turn.owner, site.lease_s)):
            return
        if not site.setbacks.bar(turn.record):
            try:
                with repeating(site.lease_s / 4, lambda: turn.amend(until=site.ledger.now() + site.lease_s)):
                    self._do(turn, claim)
                site.setbacks.clear(turn.record)
                return
            except Exception as error:
                if not isinstance(error, PlainpressError | OSError):
                    log.exception("The batch failed")
                site.setbacks.add(turn.record, error)
        turn.amend(owner=None, sent=None, at=None)
        time.sleep(_DECLINING_S)

    def _do(self, turn: _Turn, claim: Claim) -> None:
        settings = replace(self.site.settings_for(turn.record), device=self.device)
        store = self.site.store_for(turn.record)
        if (staged := store.place.read(turn.message.staged)) is None:
            store.place.check()
            raise PlainpressError(f"a batch that was staged in {store.place} is not there: is that shared by all?")
        remainder, started = Remainder.from_json(staged), time.monotonic()
        log.info("Starting a batch of %d articles", len(remainder.articles))
        if claim.deaths < _CAREFUL_AFTER:
            results = self.pool.work(remainder.articles, settings, turn.record.spec.signature)
        else:
            results = self._one_by_one(turn, claim, remainder.articles, settings)
        # A worker that was frozen for long must not write into an OUT that has moved on.
        if not turn.amend() or not store.lease.is_ours():
            turn.amend(owner=None, sent=None)
            log.warning("Dropping the batch's results: it is no longer this worker's")
            return
        store.write_part(turn.message.batch, remainder.completed(results))
        turn.amend(owner=None, is_done=True)
        self.metrics.add_batch(results, time.monotonic() - started)
        log.info("Finished a batch of %d articles in %.1f s", len(results), time.monotonic() - started)

    def _one_by_one(self, turn: _Turn, claim: Claim, articles: list[Article], settings: Settings) -> list[Result]:
        log.warning("%d workers died with this batch: doing its articles one by one", claim.deaths)
        self.metrics.fallbacks.labels("one-by-one").inc()
        signed, results = turn.record.spec.signature, []
        with self._careful:
            for position, article in enumerate(articles):
                if claim.suspects.count(position) >= _GUILTY_AFTER or claim.deaths >= _MOST_DEATHS:
                    cause = Flag("crash", "workers died again and again while they had this article")
                    results.append(failure(article, settings, signed, cause))
                else:
                    turn.amend(at=position)
                    results += self.pool.work([article], settings, signed)
            turn.amend(at=None)
        return results
