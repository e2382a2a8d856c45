import pytest

from plainpress import Flag
from plainpress.tasks.checks.risk import assess, chance
from plainpress.tasks.result import REVIEW_FROM


def flag(start, severity="doubt", risk=None):
    return Flag("name", "", source=((0, 1),), output=((start, start + 5),), severity=severity, risk=risk)


@pytest.mark.parametrize(
    ("flags", "needs_review"),
    [
        ([], False),
        ([flag(0, "note")] * 9, False),
        ([flag(0, "error")], True),
        ([flag(0)], True),
        ([flag(0, risk=0.45)], False),
        ([flag(0, risk=0.45), flag(10, risk=0.45)], True),
        ([flag(0, risk=0.45), flag(2, risk=0.45)], False),
        ([flag(10 * at, risk=0.02) for at in range(500)], False),
    ],
    ids=["none", "notes", "error", "unweighed", "slight", "two slight", "two on the same words", "many faint"],
)
def test_what_takes_the_risk_past_the_threshold(flags, needs_review):
    assert (assess(flags)[1] >= REVIEW_FROM) == needs_review


def test_a_faint_doubt_is_not_shown_but_still_orders_the_queue():
    assert assess([flag(0, risk=0.01), flag(10, risk=0.03)]) == ((), 0.03)


def test_any_odds_give_a_chance():
    chances = [chance(odds) for odds in (-1e6, -3, 0, 3, 1e6)]
    assert chances == sorted(set(chances))
    assert 0 < chances[0] < chances[-1] <= 1
