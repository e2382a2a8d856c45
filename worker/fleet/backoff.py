"""One worker's failures, by job. It waits longer after each, and in the end gives the job up."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.urls import redact

log = logging.getLogger(__name__)

_TRIES = 3
_LONGEST_PAUSE_S = 30
_OUTAGE_S = 600  # how long an outage may last before a running job is given up


class OtherModelsError(PlainpressError):
    """This worker's models or version differ from the job's. The job waits, as the right workers may yet start."""


@dataclass(frozen=True)
class _Failure:
    cause: str
    tries: int
    since: float
    next_try: float
    is_final: bool
    is_mismatch: bool


class Backoff:
    def __init__(self) -> None:
        self._by_ticket: dict[str, _Failure] = {}

    def is_waiting(self, record: JobRecord) -> bool:
        failure = self._by_ticket.get(record.ticket)
        return failure is not None and time.monotonic() < failure.next_try

    def add(self, record: JobRecord, error: Exception) -> None:
        if self.is_waiting(record):  # batches that fail together are one try
            return
        now, earlier = time.monotonic(), self._by_ticket.get(record.ticket)
        tries, since = (earlier.tries + 1, earlier.since) if earlier else (1, now)
        is_transient = isinstance(error, OutageError) and record.state == "running" and now - since < _OUTAGE_S
        is_mismatch = isinstance(error, OtherModelsError)
        is_final = tries >= _TRIES and not is_transient and not is_mismatch
        pause = min(_LONGEST_PAUSE_S, 0.25 * 2 ** min(tries, 10))
        cause = redact(str(error))
        self._by_ticket[record.ticket] = _Failure(cause, tries, since, now + pause, is_final, is_mismatch)
        if not earlier or earlier.cause != cause:
            log.error("Not taking the job: %s", cause)

    def clear(self, record: JobRecord) -> None:
        self._by_ticket.pop(record.ticket, None)

    def keep_only(self, tickets: Collection[str]) -> None:
        for ticket in self._by_ticket.copy().keys() - tickets:
            self._by_ticket.pop(ticket, None)

    def causes(self) -> dict[str, str]:
        return {ticket: failure.cause for ticket, failure in self._by_ticket.copy().items()}

    def final(self) -> list[str]:
        return [ticket for ticket, failure in self._by_ticket.copy().items() if failure.is_final]

    def mismatched(self) -> list[str]:
        return [ticket for ticket, failure in self._by_ticket.copy().items() if failure.is_mismatch]
