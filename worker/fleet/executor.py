"""The fleet as a job's executor: each batch is staged, sent, and sent again until its part exists."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from plainpress.tasks.errors import AnswersAwaitedError
from plainpress.tasks.result import Result
from plainpress.worker.backends import SCRATCH
from plainpress.worker.fleet.broker import Message
from plainpress.worker.fleet.claims import Claim, Claims
from plainpress.worker.fleet.context import WorkerContext
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.jobs.pending_batch import PendingBatch
from plainpress.worker.output.base import part_name
from plainpress.worker.output.parts import PartStore

_FIRST_PAUSE_S, _LONGEST_PAUSE_S = 0.02, 0.5


@dataclass(frozen=True)
class FleetExecutor:
    context: WorkerContext
    record: JobRecord
    store: PartStore
    window: Callable[[], int]
    check: Callable[[], None]  # raises when the planner must stop

    def do(self, key: str, pending: PendingBatch) -> list[Result]:
        claims = Claims(self.context.job_store, self.record)
        message = Message(job=self.record.id, ticket=self.record.ticket, batch=key, staged=f"{SCRATCH}{key}.json")
        pause = _FIRST_PAUSE_S
        while True:
            self.check()
            claim = claims.record(key).read()
            results = self.store.read_part(key) if claim and claim.is_done else None
            if results or (claim and claim.awaits_answers):
                break
            if claim is None or self._needs_sending(claim):
                self.store.backend.write(message.staged, [pending.to_json(key)])
                if sent := claims.offer(key, claim):
                    self.context.broker.send(message, self.record.queue, sent)
            time.sleep(pause)
            pause = min(1.3 * pause, _LONGEST_PAUSE_S)
        claims.forget(key)
        self.store.backend.delete(message.staged)
        if not results or (claim and claim.awaits_answers):
            raise AnswersAwaitedError
        if self.record.spec.reads_a_stream:
            self.store.backend.delete(part_name(key))
        return results

    def _needs_sending(self, claim: Claim) -> bool:
        """Whether its worker died or handed it back, or its message or its part is lost."""
        now = self.context.job_store.now()
        if claim.owner:
            return not claim.is_held(now)
        if claim.is_done or claim.sent is None:
            return True
        return now - claim.sent > self.context.lease_s and not self.context.broker.may_hold(
            self.record.queue, claim.sent
        )
