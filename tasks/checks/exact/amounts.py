"""Parses numbers into values, so that "3,5 Millionen" equals "3.500.000"."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from plainpress.tasks.languages import get_language

_LENGTH_KEEPING = str.maketrans({"İ": "i"})  # its lower() is two characters, which would shift offsets


class Amount(NamedTuple):
    value: str
    unit: str | None = None
    bound: str | None = None  # "more" or "less"


def read_amounts(text: str, code: str) -> Iterator[tuple[int, int, Amount]]:
    """Yields (start, end, amount). The span includes the unit, but not a qualifier such as "more than"."""
    facts, lower = get_language(code).facts, text.translate(_LENGTH_KEEPING).lower()
    for match in _pattern(code).finditer(lower):
        if figure := match["figure"]:
            grouped = re.sub(r"\D", "", match["grouped"]) + (match["fraction"] or "") if match["grouped"] else figure
            value = Decimal(grouped.replace(",", "."))
        else:
            spelled = (facts.numbers.get(word) or facts.weak_numbers[word] for word in _spelled(match))
            value = sum(map(Decimal, spelled), Decimal()) or Decimal(1)
        unit = match["currency"] or match["unit"]
        for word in (match["multipliers"] or "").replace(".", " ").split():
            if word in facts.units and not unit:  # "100m" is a length, and "£100m" a sum
                unit = word
            else:
                value *= Decimal(facts.multipliers[word])
        amount = Amount(f"{value.normalize():f}", facts.units.get(unit), facts.bounds.get(match["bound"]))
        yield match.start("amount"), match.end("amount"), amount


def _spelled(match: re.Match[str]) -> list[str]:
    return [word.replace("ß", "ss") for word in match.group("tens", "ones", "word", "weak") if word]


def _any(forms: Iterable[str]) -> str:
    return "|".join(re.escape(form).replace("ssig", "(?:ss|ß)ig") for form in sorted(forms, key=len, reverse=True))


@cache
def _pattern(code: str) -> re.Pattern[str]:
    facts = get_language(code).facts
    ones = _any(word for word, value in (*facts.numbers.items(), *facts.weak_numbers.items()) if len(value) == 1)
    tens = _any(word for word, value in facts.numbers.items() if len(value) == 2 and value >= "20")
    joint = f" {facts.number_joint} " if facts.number_joint else "-"
    multiplier = rf"(?:{_any(facts.multipliers)})(?![^\W\d])"
    alone = _any(word for word in facts.multipliers if len(word) > 2 and word not in ("mio", "mrd", "tsd"))
    currency = _any(form for form in facts.units if (not form[-1].isalpha() and form != "%") or form in ("chf", "eur"))
    return re.compile(
        rf"""(?:\b(?P<bound>{_any(facts.bounds)})\ )?
        (?P<amount>
          (?:(?<!\w)(?P<currency>{currency})\ ?)?
          (?: (?P<figure>
                (?P<grouped>\d{{1,3}}(?:[{facts.thousands_mark}'’\ ]\d{{3}}){{1,9}})(?!\d)(?P<fraction>[.,]\d{{1,9}})?
                | (?<![\d.])\d{{1,20}}[.,]\d{{1,9}}(?![.,]?\d)
                | \d{{1,30}} )
            | \b(?:(?P<tens>{tens}){re.escape(joint)}(?P<ones>{ones})|(?P<word>{_any(facts.numbers)}))\b
            | \b(?P<weak>{_any(facts.weak_numbers)})(?:\ an?)?(?=\ (?:{alone})\b)
            | \b(?=(?:{alone})\b) )
          (?P<multipliers>(?:\ ?{multiplier}(?:\.(?=\ (?:{_any(facts.units)})\b))?){{1,2}})?
          (?:[\ -]?(?P<unit>{_any(facts.units)})(?![^\W\d]))?
        )""",
        re.VERBOSE,
    )
