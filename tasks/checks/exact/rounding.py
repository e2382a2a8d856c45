"""When one amount may stand for another: the same value, in another unit, or honestly rounded."""

from bisect import bisect_left
from collections.abc import Iterable
from decimal import Decimal

from plainpress.tasks.checks.exact.amounts import Amount

_WIDEST = Decimal("0.15")  # how far a rounded figure may be from the true one, as a share of it
_WIDEST_ABOVE = Decimal("0.3")  # for "more than 100", which stays true of 130
_CLOSE = Decimal("0.005")  # and how far if no word says that it is rounded
_LEAST_SEVERAL, _MOST_SEVERAL = Decimal("1.5"), 20  # "millions"
# Each unit in terms of a smaller one.
_CONVERSIONS = {
    "min": ("s", 60),
    "h": ("min", 60),
    "d": ("h", 24),
    "weeks": ("d", 7),
    "years": ("months", 12),
    "decades": ("years", 10),
    "km": ("m", 1000),
    "m": ("cm", 100),
    "t": ("kg", 1000),
    "kg": ("g", 1000),
}


def stands_for(now: Amount, was: Amount) -> bool:
    """Whether `now` is true if `was` is. An amount without a unit fits any."""
    if now.unit == "m" and was.is_ambiguous:  # "60m" was read as millions
        return Decimal(now.value) * 10**6 == Decimal(was.value)
    (value, unit), (true, true_unit) = (now.number, now.unit), (was.number, was.unit)
    if unit == "pm" and true_unit in (None, "h"):
        return true in (value, value + 12)
    if unit and true_unit and unit != true_unit:
        (value, unit), (true, true_unit) = _in_smallest_unit(now), _in_smallest_unit(was)
        return (value, unit) == (true, true_unit)
    if now.bound and was.bound and now.bound != was.bound:
        return False
    if value == true:
        return not now.bound or bool(was.bound) or was.is_rough
    if now.is_magnitude:
        return _LEAST_SEVERAL * value <= true < _MOST_SEVERAL * value
    if was.is_fraction and abs(value - true) < 1:  # "33%" for "a third"
        return True
    return not (was.is_year and now.is_year) and _is_rounded(now, true)


def _is_rounded(now: Amount, true: Decimal) -> bool:
    value, gap = now.number, abs(now.number - true)
    if now.is_fraction:
        is_near = gap <= (9 if now.bound else 5 if now.is_rough else 1)
    else:
        step = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))  # 1,000 for 12,000
        step *= 5 if value % (5 * step) == 0 and abs(value) > 10 * step else 1  # 215 may be rounded to fives
        share = _WIDEST_ABOVE if now.bound == "more" else _WIDEST if now.is_rough or now.bound else _CLOSE
        is_near = gap <= share * abs(true) and gap <= (step if now.bound else step / 2)
    return is_near and {"more": true > value, "less": true < value, None: True}[now.bound]


def _in_smallest_unit(amount: Amount) -> tuple[Decimal, str | None]:
    value, unit = amount.number, amount.unit
    while unit in _CONVERSIONS:
        unit, factor = _CONVERSIONS[unit]
        value *= factor
    return value, unit


class Figures:
    """An article's amounts, to be searched by value."""

    def __init__(self, amounts: Iterable[Amount]) -> None:
        self._amounts = sorted(dict.fromkeys(amounts), key=lambda amount: amount.number)

    def near(self, amount: Amount) -> list[Amount]:
        """Those that it may be a rounding of."""
        reach = (_MOST_SEVERAL if amount.is_magnitude else 2 * _WIDEST_ABOVE) * abs(amount.number)
        ends = (amount.number - reach, (amount.number + reach).next_plus())
        return self._amounts[slice(*(bisect_left(self._amounts, end, key=lambda each: each.number) for end in ends))]
