"""One article at one level: the job's result, and the decision about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from plainpress.tasks.result import Result
from plainpress.worker.edition.blocks import moved_blocks, without_deleted_blocks
from plainpress.worker.edition.decisions import Action, Decision
from plainpress.worker.edition.key import Key
from plainpress.worker.revisions import revision_of, source_hash

State = Literal["open", "stale", "approved", "rejected", "held"]


@dataclass(frozen=True)
class Story:
    key: Key
    machine: Result  # as the job wrote it
    decision: Decision | None  # the one in force, which may be stale
    latest: int  # the number of its last row among the decisions
    is_held: bool  # it is skipped, withdrawn, or overtaken by a higher version
    place: int  # in the queue

    @property
    def state(self) -> State:
        """The catalog works out the same in SQL, for all stories at once."""
        if self.is_held or not self.decision:
            return "held" if self.is_held else "open"
        if self.has_new_source:
            return "stale"
        if self.decision.action == "approve":
            return "approved"
        return "rejected" if self.decision.machine == revision_of(vars(self.machine)) else "stale"

    @property
    def has_new_source(self) -> bool:
        return self.decision is not None and source_hash(vars(self.decision.result)) != source_hash(vars(self.machine))

    @property
    def current(self) -> Result:
        """The decided text while its decision holds, and otherwise the job's."""
        is_decided = self.decision and self.state in ("approved", "rejected")
        return as_decided(self.machine, self.decision) if self.decision and is_decided else self.machine

    @property
    def revision(self) -> str:
        return revision_of(vars(self.current))

    def decided(self, action: Action, by: str, result: Result, overruled: Sequence[int] = ()) -> Decision:
        return Decision(
            key=self.key,
            action=action,
            by=by,
            result=result,
            seen=self.revision,
            machine=revision_of(vars(self.machine)),
            overruled=tuple(overruled),
            follows=self.latest,
        )


def as_decided(machine: Result, decision: Decision) -> Result:
    """A new address, date or picture needs no new decision."""
    result = replace(decision.result, meta=machine.meta, blocks=moved_blocks(machine, decision.result.original))
    return without_deleted_blocks(result, machine) if decision.is_corrected else result
