"""One risk from all findings. docs/checks.md says how the constants were fitted."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace

from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag, risk_of

_SLOPE, _INTERCEPT = 1.0, 0.0  # from the checker's log odds to those of a wrong sentence
_WORD_DOUBT = 1.0  # added where a check of the words doubts the sentence too
_LEAST_SHOWN = 0.15
_LEAST_RISK = 0.0001

# Whatever the checker thinks of the sentence, these stand.
_UNWEIGHED = frozenset({"omission", "repetition", "unchecked", "wrong-language"})


def chance(odds: float) -> float:
    """That a sentence is wrong, given the checker's log odds."""
    return max(round(0.5 + math.tanh((_SLOPE * odds + _INTERCEPT) / 2) / 2, 4), _LEAST_RISK)


def weighed(flags: Sequence[Flag], pair: AlignedPair) -> list[Flag]:
    """The checker has the say on a doubt that rests on words alone, since other words may mean the same."""
    if not pair.entailment:
        return list(flags)
    starts, verdicts = [sentence.span[0] for sentence in pair.output], pair.entailment.verdicts

    def weigh(flag: Flag) -> Flag:
        if flag.severity != "doubt" or flag.risk or flag.kind in _UNWEIGHED or not flag.output:
            return flag
        first, last = (bisect(starts, offset) - 1 for offset in (flag.output[0][0], flag.output[-1][1] - 1))
        odds = [verdicts[at].odds for at in range(first, last + 1) if at in verdicts]
        return replace(flag, risk=chance(max(odds) + _WORD_DOUBT)) if odds else flag

    return list(map(weigh, flags))


def assess(flags: Sequence[Flag]) -> tuple[tuple[Flag, ...], float]:
    """The flags that are worth an editor's time, and the risk.

    Faint doubts do not add up: a long article would go to review with nothing to show. The gravest still sets the risk.
    """
    shown = tuple(flag for flag in flags if (flag.risk or 1) >= _LEAST_SHOWN)
    return shown, max([risk_of(shown), *(flag.risk or 0 for flag in flags)])
