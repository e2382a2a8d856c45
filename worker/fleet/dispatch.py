"""The fleet as a job's crew: each batch is staged, sent, and sent again until its part exists."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from plainpress.tasks.result import Result
from plainpress.worker.fleet.broker import Message
from plainpress.worker.fleet.claims import Claim, Claims
from plainpress.worker.fleet.records import Record
from plainpress.worker.fleet.site import Site
from plainpress.worker.places import SCRATCH
from plainpress.worker.remainder import Remainder
from plainpress.worker.stores.base import part_name
from plainpress.worker.stores.parts import PartStore

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.02, 0.5


@dataclass(frozen=True)
class Dispatch:
    site: Site
    record: Record
    store: PartStore
    window: Callable[[], int]
    check: Callable[[], None]  # raises when the planner must stop

    def do(self, key: str, remainder: Remainder) -> list[Result]:
        claims = Claims(self.site.ledger, self.record)
        message = Message(job=self.record.id, ticket=self.record.ticket, batch=key, staged=f"{SCRATCH}{key}.json")
        pause = _FIRST_PAUSE_S
        while True:
            self.check()
            claim = claims.get(key)
            if claim and claim.is_done and (results := self.store.read_part(key)):
                break
            if claim is None or self._is_adrift(claim):
                self.store.place.write(message.staged, [remainder.to_json()])
                if sent := claims.offer(key, claim):
                    self.site.broker.send(message, self.record.queue, sent)
            time.sleep(pause)
            pause = min(1.3 * pause, _LONGEST_PAUSE_S)
        claims.forget(key)
        self.store.place.delete(message.staged)
        if self.record.spec.reads_a_stream:
            self.store.place.delete(part_name(key))
        return results

    def _is_adrift(self, claim: Claim) -> bool:
        """Whether its worker died or handed it back, or its message or its part is lost."""
        now = self.site.ledger.now()
        if claim.owner:
            return not claim.is_held(now)
        if claim.is_done or claim.sent is None:
            return True
        return now - claim.sent > self.site.lease_s and not self.site.broker.may_hold(self.record.queue, claim.sent)
