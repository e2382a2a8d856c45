"""Parses numbers into values, so that "3,5 Millionen" equals "3.500.000"."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from plainpress.tasks.languages import get_language

_YEAR = re.compile(r"(?:19|20)\d\d")
_LENGTH_KEEPING = str.maketrans({"İ": "i"})  # its lower() is two characters, which would shift offsets


class Amount(NamedTuple):
    value: str
    unit: str | None = None
    bound: str | None = None  # "more" or "less"
    is_rough: bool = False  # "about 40"
    is_fraction: bool = False  # "half", which is read as 50%
    is_magnitude: bool = False  # "hundreds"
    is_year: bool = False
    is_ambiguous: bool = False  # "60m" may be millions or metres

    @property
    def number(self) -> Decimal:
        return Decimal(self.value)


def read_amounts(text: str, code: str) -> Iterator[tuple[int, int, Amount]]:
    """Each amount with its start and end in the text. These take in its sign and its unit, but not its bound."""
    facts, lower = get_language(code).facts, text.translate(_LENGTH_KEEPING).lower()
    for match in _pattern(code).finditer(lower):
        if match["fraction_word"]:
            value = Decimal(facts.fractions[match["fraction_word"]])
        elif figure := match["figure"]:
            grouped = re.sub(r"\D", "", match["grouped"]) + (match["fraction"] or "") if match["grouped"] else figure
            value = Decimal(grouped.replace(",", "."))
        else:
            spelled = (facts.numbers.get(word) or facts.weak_numbers[word] for word in _spelled(match))
            value = sum(map(Decimal, spelled), Decimal()) or Decimal(1)
        if match["half"]:
            value += Decimal("0.5")
        unit = match["currency"] or match["unit"]
        for word in (match["multipliers"] or "").replace(".", " ").split():
            if word in facts.units and not unit:  # "100m" is a length, and "£100m" a sum
                unit = word
            else:
                value *= Decimal(facts.multipliers[word])
        if match["minus"] or match["inner_minus"] or match["below_zero"]:
            value = -value
        amount = Amount(
            f"{value.normalize():f}",
            "%" if match["fraction_word"] else facts.units.get(unit),
            facts.bounds.get(match["bound"]),
            is_rough=bool(match["roughly"]),
            is_fraction=bool(match["fraction_word"]),
            is_magnitude=match["amount"].split()[0] in facts.magnitudes,
            is_year=bool(_YEAR.fullmatch(match["amount"])),
            is_ambiguous=not unit and (match["multipliers"] or "").strip() == "m",
        )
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
    alone = _any(facts.multipliers.keys() - facts.short_multipliers)
    currency = _any(form for form in facts.units if (not form[-1].isalpha() and form != "%") or form in ("chf", "eur"))
    phrases = (facts.minus, facts.below_zero, facts.roughly, facts.and_a_half)
    minus, below_zero, roughly, half = (each.replace(" ", r"\ ") for each in phrases)
    return re.compile(
        rf"""(?:\b(?:(?P<bound>{_any(facts.bounds)})|(?P<roughly>{roughly}))\.?\ )?
        (?P<amount>
          # A dash is a sign only at the start of a word, and not between two figures: "3-5", "3 -5".
          (?P<minus>(?<![^\s(\[:=/])(?<!\d\ )[-–−](?=[\d£$€.]|(?:{currency}))|−\ |\b(?:{minus})\ )?
          (?:(?<!\w)(?P<currency>{currency})\ ?(?P<inner_minus>[-–−](?=\d))?)?
          (?: (?<![\w-])(?P<fraction_word>{_any(facts.fractions)})(?![\w-])
              (?!(?:\ an?|\ of\ an?)?\ (?:{alone}|{_any(facts.units)})\b)
            | (?P<figure>
                (?P<grouped>\d{{1,3}}(?:[{facts.thousands_mark}'’\ ]\d{{3}}){{1,9}})(?!\d)(?P<fraction>[.,]\d{{1,9}})?
                | (?<![\d.])\d{{1,20}}[.,]\d{{1,9}}(?![.,]?\d)
                | (?<![^\s(£$€+–−-])\.\d{{1,9}}(?![.,]?\d)
                | \d{{1,30}} )
              (?:[.,][-–—]{{1,2}}(?!\d))?  # a whole sum: "20,-"
            | \b(?:(?P<tens>{tens}){re.escape(joint)}(?P<ones>{ones})|(?P<word>{_any(facts.numbers)}))\b
            | \b(?P<weak>{_any(facts.weak_numbers)})(?:\ an?)?(?=\ (?:{alone})\b)
            | \b(?=(?:{alone})\b) )
          (?P<half>{half}\b)?
          (?P<multipliers>(?:\ ?{multiplier}(?:\.(?=\ (?:{_any(facts.units)})(?![^\W\d])))?){{1,2}})?
          (?:[\ -]?(?P<unit>{_any(facts.units)})(?![^\W\d]))?
          (?:\ (?P<below_zero>{below_zero})(?!\w))?
        )""",
        re.VERBOSE,
    )
