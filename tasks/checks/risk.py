"""One risk from all findings. docs/checks.md says how the constants were fitted."""

import math
from collections.abc import Sequence

from plainpress.tasks.result import Flag, risk_of

_SLOPE, _INTERCEPT = 0.87, -2.2  # from the checker's log odds to those of a wrong sentence
_LEAST_SHOWN = 0.4
_LEAST_RISK = 0.0001


def chance(odds: float) -> float:
    """That a sentence is wrong, given the checker's log odds."""
    return max(round(0.5 + math.tanh((_SLOPE * odds + _INTERCEPT) / 2) / 2, 4), _LEAST_RISK)


def is_shown(flag: Flag) -> bool:
    return (flag.risk or 1) >= _LEAST_SHOWN


def assess(flags: Sequence[Flag]) -> tuple[tuple[Flag, ...], float]:
    """The flags that are worth an editor's time, and the risk.

    Faint doubts do not add up: a long article would go to review with nothing to show. The gravest still sets the risk.
    """
    shown = tuple(filter(is_shown, flags))
    return shown, max([risk_of(shown), *(flag.risk or 0 for flag in flags)])
