"""What keeps one worker from a job: it tries again with back-off, and in the end gives up."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker.fleet.records import Record
from plainpress.worker.urls import redact

log = logging.getLogger(__name__)

_TRIES = 3
_LONGEST_PAUSE_S = 30
_OUTAGE_S = 600  # is waited out, once a job has begun


class OtherModelsError(PlainpressError):
    """No reason to give up: during an upgrade, the right workers may be about to start."""


@dataclass(frozen=True)
class _Setback:
    cause: str
    tries: int
    since: float
    next_try: float
    is_final: bool
    is_mismatch: bool


class Setbacks:
    def __init__(self) -> None:
        self._by_ticket: dict[str, _Setback] = {}

    def bar(self, record: Record) -> bool:
        setback = self._by_ticket.get(record.ticket)
        return setback is not None and time.monotonic() < setback.next_try

    def add(self, record: Record, error: Exception) -> None:
        if self.bar(record):  # batches that fail together are one try
            return
        now, earlier = time.monotonic(), self._by_ticket.get(record.ticket)
        tries, since = (earlier.tries + 1, earlier.since) if earlier else (1, now)
        may_pass = isinstance(error, OutageError) and record.state == "running" and now - since < _OUTAGE_S
        is_mismatch = isinstance(error, OtherModelsError)
        is_final = tries >= _TRIES and not may_pass and not is_mismatch
        pause = min(_LONGEST_PAUSE_S, 0.25 * 2 ** min(tries, 10))
        cause = redact(str(error))
        self._by_ticket[record.ticket] = _Setback(cause, tries, since, now + pause, is_final, is_mismatch)
        if not earlier or earlier.cause != cause:
            log.error("Not taking the job: %s", cause)

    def clear(self, record: Record) -> None:
        self._by_ticket.pop(record.ticket, None)

    def keep_only(self, tickets: Collection[str]) -> None:
        for ticket in self._by_ticket.copy().keys() - tickets:
            self._by_ticket.pop(ticket, None)

    def causes(self) -> dict[str, str]:
        return {ticket: setback.cause for ticket, setback in self._by_ticket.copy().items()}

    def final(self) -> list[str]:
        return [ticket for ticket, setback in self._by_ticket.copy().items() if setback.is_final]

    def mismatched(self) -> list[str]:
        return [ticket for ticket, setback in self._by_ticket.copy().items() if setback.is_mismatch]
