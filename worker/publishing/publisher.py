"""Bringing a target up to date with the edition."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice

from filelock import FileLock, Timeout

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.edition.edition import Edition
from plainpress.worker.publishing.ledger import Ledger, Step
from plainpress.worker.publishing.target import Change, Published, Receipt, Target, Withdrawn
from plainpress.worker.revisions import hash_of

_FEW, _SMALL_SHARE = 10, 0.1  # more withdrawals than both look like a mistake
_AT_ONCE = 500


class Publisher:
    def __init__(self, edition: Edition, target: Target, ledger: Ledger, *, includes_ok: bool) -> None:
        self._edition, self._target, self._ledger = edition, target, ledger
        self._has_decisions = bool(edition.decisions.time_of(1))
        options = hash_of([target.options, version("plainpress")])  # a release may change the look
        self._is_lost = not (ledger.has("unfinished") or target.is_there(ledger.size))
        self.counts = ledger.plan(edition.entries(includes_ok=includes_ok), options, redoes_all=self._is_lost)

    def steps(self) -> Iterator[Step]:
        return self._ledger.steps()

    def objection(self) -> str | None:
        if self._ledger.has("decided") and not self._has_decisions:  # what editors rejected would get out
            return "earlier editions had editors' decisions, and this one has none. See --decisions, or add --yes"
        count, size = self._ledger.first_withdrawals, self._ledger.size
        if count <= max(_FEW, _SMALL_SHARE * size):
            return None
        return f"this would withdraw {count:,} of {size:,} articles. If OUT and the options are right, add --yes"

    def publish(self) -> Iterator[Receipt]:
        ledger, target = self._ledger, self._target
        ledger.set("decided", self._has_decisions)
        if not (next(ledger.steps(), None) or ledger.has("unfinished") or self._is_lost):
            return
        ledger.begin()
        receipts = target.publish(map(self._change, ledger.steps()))
        while some := list(islice(receipts, 1 if target.is_remote else _AT_ONCE)):
            ledger.record([each for each in some if not each.failure])
            yield from some
        target.finish(ledger.notes())
        ledger.set("unfinished", False)

    def _change(self, step: Step) -> Change:
        note = self._ledger.note(step.key)
        if not step.entry:
            return Withdrawn(step.key, note)
        return Published(
            step.key, self._edition.result_of(step.entry), bool(step.entry.decision), step.entry.levels, note
        )


@contextmanager
def publisher_for(edition: Edition, target: Target, *, includes_ok: bool, is_dry: bool) -> Iterator[Publisher]:
    """The edition stays as it was at the start, whatever is decided meanwhile."""
    target.check()
    if is_dry:
        yield Publisher(
            edition, target, Ledger(target.ledger if target.ledger.exists() else None), includes_ok=includes_ok
        )
        return
    try:
        lock = FileLock(f"{target.ledger}.lock").acquire(blocking=False)
    except Timeout:
        raise PlainpressError("another `plainpress publish` is writing to this target") from None
    with lock:
        edition.catalog.catch_up(edition.decisions)
        with edition.catalog.transaction(writes=False):
            yield Publisher(edition, target, Ledger(target.ledger), includes_ok=includes_ok)
