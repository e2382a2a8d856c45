"""The loop of draft, check and repair for one article."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.checks.risk import is_shown
from plainpress.tasks.engines.faults import HEADLINE, Fault
from plainpress.tasks.engines.llm import explanations
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.checking import check_draft
from plainpress.tasks.engines.llm.dialogue import Dialogue
from plainpress.tasks.engines.llm.draft import Draft, EasySentence
from plainpress.tasks.engines.llm.judge import Judgement, judge
from plainpress.tasks.engines.llm.repair import repair
from plainpress.tasks.engines.llm.rules import broken_rules, too_hard
from plainpress.tasks.result import Explanation, Flag, risk_of

MOST_REPAIRS = 2

# A judge overlooks some faults, so its word does not erase a doubt: it multiplies the odds by this.
_AFTER_JUDGE = 0.03
_NOT_FOR_JUDGE = ("repetition", "unchecked")


@dataclass(frozen=True)
class Revision:
    """The last draft, and all that is known about it."""

    draft: Draft
    faults: Sequence[Fault]
    faint_risk: float  # of the gravest doubt that is too slight to show
    explanations: dict[Explanation, str | None]  # with why one must not be shown
    repairs: int


def revise(draft: Draft, brief: Brief, dialogue: Dialogue) -> Revision:
    repairs = 0
    # What is surely wrong is mended first, which saves a call to the judge.
    certain = [fault for fault in check_draft(draft, brief, dialogue, with_checker=False) if _is_certain(fault.flag)]
    if faults := _repairable([*certain, *broken_rules(draft, brief), *too_hard(draft, brief)]):
        draft, repairs = repair(draft, faults, brief, dialogue), 1
    condemned: dict[EasySentence, Flag] = {}
    while True:
        explained = {each: explanations.objection(each, brief) for each in explanations.in_use(draft, brief)}
        judgement = judge(draft, [each for each in explained if not explained[each]], brief, dialogue)
        weighed = [_weighed(fault, judgement) for fault in check_draft(draft, brief, dialogue, with_checker=True)]
        found = [*_upheld(judgement, condemned, draft), *weighed, *broken_rules(draft, brief)]
        faults = [fault for fault in found if is_shown(fault.flag)]
        if repairs == MOST_REPAIRS or not _repairable(faults):
            break
        draft, repairs = repair(draft, _repairable(faults), brief, dialogue), repairs + 1
    faint = max((fault.flag.risk or 0 for fault in found if not is_shown(fault.flag)), default=0)
    for each, objection in explained.items():
        explained[each] = objection or judgement.explanations.get(each, "the judge has not passed it")
    return Revision(draft, faults, faint, explained, repairs)


def _repairable(faults: Sequence[Fault]) -> list[Fault]:
    """Text that no judge could read cannot become `ok`, so nothing more is spent on it."""
    hopeless = {(fault.at, fault.lost) for fault in faults if not fault.is_repairable}
    return [fault for fault in faults if (fault.at, fault.lost) not in hopeless]


def _is_certain(flag: Flag) -> bool:
    return flag.severity == "error" or flag.kind in _NOT_FOR_JUDGE


def _weighed(fault: Fault, judgement: Judgement) -> Fault:
    if _is_certain(fault.flag) or not (fault.at in judgement.passed or fault.lost in judgement.searched):
        return fault
    risk = risk_of([fault.flag])
    after = risk * _AFTER_JUDGE / (risk * _AFTER_JUDGE + 1 - risk)
    return replace(fault, flag=replace(fault.flag, risk=max(round(after, 4), 0.0001)))


def _upheld(judgement: Judgement, condemned: dict[EasySentence, Flag], draft: Draft) -> Iterator[Fault]:
    """The judge's faults. One stands for as long as its sentence is unchanged, even if a later verdict is milder."""
    yield from judgement.faults
    faulted = {fault.at: fault.flag for fault in judgement.faults if fault.is_repairable}
    for at, sentence in [*enumerate(draft.sentences), (HEADLINE, draft.headline)]:
        if sentence and at in faulted:
            condemned[sentence] = faulted[at]
        elif sentence in condemned and at in judgement.passed:
            yield Fault(condemned[sentence], at)
