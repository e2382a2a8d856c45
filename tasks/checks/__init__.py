"""The fact checks. They see only a source and an output, so they judge any engine's work."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from plainpress.tasks.interfaces.check import AlignedPair, Check
from plainpress.tasks.interfaces.engine import Candidate, Outcome
from plainpress.tasks.registry import load_modules
from plainpress.tasks.result import Flag

CHECKS: list[Check] = load_modules(
    __name__,
    ".exact.repeated_sentences",
    ".exact.lost_speaker",
    ".exact.support",
    ".exact.roles",
    ".exact.names",
    ".exact.figures",
    ".exact.negations",
    ".exact.quotations",
    ".exact.claims",
    ".exact.loops",
    ".exact.qualifiers",
    ".omission",
)


def run_checks(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    """Each pair's flags, in the order of its output. Flags on the same words keep the order of `CHECKS`."""
    by_pair = zip(*(each.check(pairs) for each in CHECKS), strict=True)
    return [sorted(dict.fromkeys(chain(*flags)), key=lambda flag: flag.output or ()) for flags in by_pair]


def checked(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes, with the checks' flags added to each candidate that has not been checked yet."""
    waiting = {at: each for at, each in enumerate(outcomes) if isinstance(each, Candidate) and not each.is_checked}
    found = run_checks([candidate.aligned_pair() for candidate in waiting.values()])
    done = list(outcomes)
    for (at, candidate), flags in zip(waiting.items(), found, strict=True):
        done[at] = replace(candidate, doubts=(*candidate.doubts, *flags), is_checked=True)
    return done
