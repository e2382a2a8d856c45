"""Reading an article's `meta`: its version, its embargo and its times."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_to_datetime
from math import inf
from typing import Any

EMBARGO_FIELDS = ("embargo", "embargoed", "embargoeduntil", "embargountil", "embargodate", "sperrfrist")

DATE_FIELDS = ("published", "publishdate", "date", "pubdate", "postdate", "publishedat", "datepublished", "datum")
NESTS = ("metadata", "meta", "fields", "attributes", "source", "article")  # where some exports keep the usual names

_NO_VALUE = re.compile(r"|none|null|\\n|na[nt]|<na>|n/a|-|\[]|{}|false|f|no|0|nein|falsch|não|falso", re.IGNORECASE)
_FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))  # a time without a zone has surely passed when it has passed here
_MILLISECONDS_FROM = 1e11


def plain_name(name: str) -> str:
    return "".join(filter(str.isalpha, str(name).lower()))


def values_in(meta: Mapping[str, Any], names: Sequence[str]) -> list[Any]:
    """Of the fields that have these names in any spelling, in the order of the names."""
    nests = [value for name, value in meta.items() if isinstance(value, dict) and plain_name(name) in NESTS]
    fields = [(plain_name(name), value) for each in (meta, *nests) for name, value in each.items()]
    return [value for wanted in names for name, value in fields if name == wanted]


def version_of(meta: Mapping[str, Any]) -> str:
    """In a form that sorts as text, with 10 after 9. Empty if there is none."""
    given = next(iter(_filled(meta, ["version"])), "")
    return re.sub(r"\d+", lambda number: number[0].zfill(20), re.sub(r"^[vV]|(\.0)+$", "", given))


def embargo_of(meta: Mapping[str, Any]) -> tuple[str, float]:
    """Its end as it is given, and as a timestamp. That is 0 if there is none, and infinite if it cannot be read."""
    ends = [(end, _timestamp(end)) for end in _filled(meta, EMBARGO_FIELDS)]
    return max(ends, key=lambda each: each[1], default=("", 0))


def release_of(meta: Mapping[str, Any]) -> float:
    """The timestamp from which it may be published: the end of its embargo, or its date, if it is scheduled."""
    dates = filter(None, map(parse_time, _filled(meta, DATE_FIELDS)))
    return max([embargo_of(meta)[1], *(each.replace(tzinfo=each.tzinfo or _FIRST_ZONE).timestamp() for each in dates)])


def parse_time(given: object) -> datetime | None:
    for read in (datetime.fromisoformat, parsedate_to_datetime, _from_timestamp):
        with suppress(ValueError, OverflowError, OSError):
            return read(str(given).strip())
    return None


def _filled(meta: Mapping[str, Any], names: Sequence[str]) -> list[str]:
    return [text for value in values_in(meta, names) if not _NO_VALUE.fullmatch(text := str(value).strip())]


def _timestamp(text: str) -> float:
    time = parse_time(text)
    return (time if time.tzinfo else time.replace(tzinfo=_LAST_ZONE)).timestamp() if time else inf


def _from_timestamp(text: str) -> datetime:
    if (number := float(text)) <= 1:  # a database's "true"
        raise ValueError
    return datetime.fromtimestamp(number / 1000 if number >= _MILLISECONDS_FROM else number, UTC)
