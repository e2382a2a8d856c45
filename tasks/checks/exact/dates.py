"""Reading dates that are written in figures, so that the 4 in "3.4.2025" or "2025-04-03" is the same as "April"."""

import re
from collections.abc import Iterator

from plainpress.tasks.interfaces.lexicon import FactWords

_DATE = re.compile(
    r"(?<![\d./-])(?:(?P<first>\d\d?)(?P<mark>[./-]) ?(?P<second>\d\d?)(?P=mark) ?(?:\d{4}|\d\d)"
    r"|\d{4}-(?P<month>\d\d)-\d\d)(?![./-]?\d)"
)
_MONTHS = range(1, 13)


def numeric_months(text: str, facts: FactWords) -> Iterator[tuple[int, int, int]]:
    """The start, the end and the number of each date's month. The day and the year are then read as plain numbers."""
    for date in _DATE.finditer(text):
        groups = [group for group in ("month", "second", "first") if int(date[group] or 0) in _MONTHS]
        # English writes the day or the month first. `figures` then compares the order of the two numbers.
        if groups and (facts.has_day_first or len(groups) == 1):
            yield *date.span(groups[0]), int(date[groups[0]])
