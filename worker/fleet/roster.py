"""The workers that are alive, and what keeps any of them from a job."""

import contextlib
from dataclasses import dataclass, field

from plainpress.worker.fleet.ledger import PREFIX, Ledger
from plainpress.worker.fleet.records import NewerFormatError, Record, decode, encode
from plainpress.worker.fleet.status import JobStatus

_KEY = f"{PREFIX}workers"


@dataclass(frozen=True, kw_only=True)
class Member:
    name: str
    kinds: list[str]
    device: str
    concurrency: int
    batches: int = 0  # in hand
    is_draining: bool = False
    until: float = 0
    refusals: dict[str, str] = field(default_factory=dict)  # the cause, by a job's ticket
    given_up: list[str] = field(default_factory=list)  # tickets of jobs that it has tried often enough
    mismatched: list[str] = field(default_factory=list)  # tickets of jobs that need other models

    def serves(self, record: Record) -> bool:
        return record.spec.kind in self.kinds and not self.is_draining


def sign_in(ledger: Ledger, member: Member) -> None:
    ledger.client.hset(_KEY, member.name, encode(member))


def sign_out(ledger: Ledger, name: str) -> None:
    ledger.client.hdel(_KEY, name)


def live_workers(ledger: Ledger) -> list[Member]:
    now, live = ledger.now(), []
    for stored in ledger.client.hvals(_KEY):
        with contextlib.suppress(NewerFormatError):
            member = Member(**decode(stored, "a worker"))
            if member.until >= now:
                live.append(member)
            else:
                sign_out(ledger, member.name)
    return sorted(live, key=lambda member: member.name)


def status_of(record: Record, workers: list[Member]) -> JobStatus:
    return JobStatus.of(
        record, {each.name: each.refusals.get(record.ticket) for each in workers if each.serves(record)}
    )
