"""The fact checks. They see only a source and an output, so they judge any engine's work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from plainpress.tasks.checks.meaning.entailment import with_entailment
from plainpress.tasks.checks.meaning.faults import weighed
from plainpress.tasks.checks.risk import assess
from plainpress.tasks.interfaces.check import AlignedPair, Check
from plainpress.tasks.interfaces.engine import Candidate, Outcome
from plainpress.tasks.models.checker import load_checker
from plainpress.tasks.registry import load_modules
from plainpress.tasks.result import Flag, Sentence
from plainpress.tasks.settings import Device
from plainpress.tasks.text.rendering import Line

CHECKS: list[Check] = load_modules(
    __name__,
    ".exact.repeated_sentences",
    ".exact.lost_speaker",
    ".exact.support",
    ".exact.roles",
    ".exact.names",
    ".exact.figures",
    ".exact.periods",
    ".exact.negations",
    ".exact.quotations",
    ".exact.claims",
    ".exact.loops",
    ".exact.qualifiers",
    ".meaning.faults",
    ".omission",
)


@dataclass(frozen=True)
class Findings:
    flags: list[Flag]  # in the order of the output. Flags on the same words keep the order of `CHECKS`
    alignment: Sequence[Sequence[int]]  # the checker's, where it has read the pair


def run_checks(pairs: Sequence[AlignedPair], *, with_checker: bool = True, device: Device = "cpu") -> list[Findings]:
    if with_checker and any(pair.is_free_rewrite for pair in pairs) and (checker := load_checker(device)):
        pairs = [with_entailment(pair, checker) if pair.is_free_rewrite else pair for pair in pairs]
    by_pair = zip(*(each.check(pairs) for each in CHECKS), strict=True)
    return [
        Findings(
            weighed(sorted(dict.fromkeys(chain(*flags)), key=lambda flag: flag.output or ()), pair), pair.alignment
        )
        for pair, flags in zip(pairs, by_pair, strict=True)
    ]


def checked(outcomes: Sequence[Outcome], device: Device = "cpu") -> list[Outcome]:
    """The outcomes, with the checks' flags and the risk added to each candidate that has not been checked yet."""
    waiting = {at: each for at, each in enumerate(outcomes) if isinstance(each, Candidate) and not each.is_checked}
    found = run_checks([candidate.aligned_pair() for candidate in waiting.values()], device=device)
    done = list(outcomes)
    for (at, candidate), findings in zip(waiting.items(), found, strict=True):
        flags, risk = assess([*candidate.flags, *findings.flags])
        lines = realigned(candidate, findings.alignment)
        done[at] = replace(candidate, lines=lines, flags=flags, risk=risk, is_checked=True)
    return done


def realigned(candidate: Candidate, alignment: Sequence[Sequence[int]]) -> list[Line]:
    lines, remaining = list(candidate.lines), iter(alignment)
    for at, line in enumerate(lines):
        if line.piece and (numbers := tuple(next(remaining))) != line.made_from:
            spans = tuple(candidate.source.sentences[number].passage.span for number in numbers)
            lines[at] = replace(line, sentence=Sentence(line.sentence.text, spans), made_from=numbers)
    return lines
