"""Reading an article's `meta`: its version, its embargo and its times."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_to_datetime
from math import inf
from typing import Any

DATE_FIELDS = (
    "published",
    "publishdate",
    "date",
    "pubdate",
    "postdate",
    "publishedat",
    "publishat",
    "datepublished",
    "datum",
)
NESTS = ("metadata", "meta", "fields", "attributes", "source", "article")  # where some exports keep the usual names

_UPDATE_FIELDS = ("updated", "updatedat", "modified", "postmodified", "datemodified", "lastmod", "versioncreated")
_NO_VALUE = re.compile(
    r"|none|null|\\n|na[nt]|<na>|n/a|-|\[]|{}|false|f|no|0[-0: ]*|nein|falsch|não|falso", re.IGNORECASE
)
_YES = re.compile("true|t|yes|1|ja|wahr|sim|verdadeiro", re.IGNORECASE)
_UNIX_TIME = re.compile(r"(\d{9,11})(?:\.\d+)?|(\d{10})\d{3}")  # in seconds, or milliseconds
_LONGEST_TIME = 100  # characters
_FIRST_ZONE, _LAST_ZONE = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))


def names_embargo(name: str) -> bool:
    return "embargo" in (plain := plain_name(name)) or "sperrfrist" in plain


def plain_name(name: str) -> str:
    return "".join(filter(str.isalpha, str(name).lower()))


def values_in(meta: Mapping[str, Any], names: Sequence[str]) -> list[Any]:
    """Of the fields that have these names in any spelling, in the order of the names."""
    fields = [(plain_name(name), value) for name, value in _fields(meta)]
    return [value for wanted in names for name, value in fields if name == wanted]


def version_of(meta: Mapping[str, Any]) -> str:
    """In a form that sorts as text, with 10 after 9. Empty if there is none."""
    given = next(iter(_filled(values_in(meta, ["version"]))), "")
    return re.sub(r"\d+", lambda number: number[0].zfill(20), re.sub(r"^[vV]|(\.0)+$", "", given))


def updated_at(meta: Mapping[str, Any]) -> float:
    """A timestamp, or 0."""
    return next((_timestamp(time, UTC) for time in map(parse_time, values_in(meta, _UPDATE_FIELDS)) if time), 0)


def embargo_of(meta: Mapping[str, Any]) -> tuple[str, float]:
    """Its end as it is given, and the timestamp at which that has surely passed: 0 if there is none, or infinite."""
    given = _filled([value for name, value in _fields(meta) if names_embargo(name)])
    times = [each for each in given if not _YES.fullmatch(each)] or given
    ends = [(each, max((_timestamp(time, _LAST_ZONE) for time in _readings(each)), default=inf)) for each in times]
    return max(ends, key=lambda each: each[1], default=("", 0))


def release_of(meta: Mapping[str, Any]) -> float:
    """The timestamp from which it may be published: the end of its embargo, or its date, if it is scheduled."""
    dates = map(_readings, _filled(values_in(meta, DATE_FIELDS)))
    return max([embargo_of(meta)[1], *(_timestamp(min(each), _FIRST_ZONE) for each in dates if each)])


def parse_time(given: object) -> datetime | None:
    """None also for 01/02/2024, which may be two days."""
    return readings.pop() if len(readings := _readings(str(given).strip())) == 1 else None


def _fields(meta: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Hugo keeps a page's own fields in `params`."""
    nests = [
        value for name, value in meta.items() if isinstance(value, dict) and plain_name(name) in (*NESTS, "params")
    ]
    return (field for each in (meta, *nests) for field in each.items())


def _filled(values: list[Any]) -> list[str]:
    return [text for value in values if not _NO_VALUE.fullmatch(text := str(value).strip())]


def _timestamp(time: datetime, zone: timezone) -> float:
    return time.replace(tzinfo=time.tzinfo or zone).timestamp()


def _readings(text: str) -> set[datetime]:
    if unix := _UNIX_TIME.fullmatch(text):
        return {datetime.fromtimestamp(int(unix[1] or unix[2]), UTC)}
    if len(text) > _LONGEST_TIME or not re.search(r"(?:19|2\d)\d\d", text):
        return set()
    for read in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            return {read(text)}
    return _free_readings(text)


def _free_readings(text: str) -> set[datetime]:
    """Only a whole date counts, which comes out the same whatever stands in for the parts that it lacks."""
    from dateutil.parser import parse

    orders = [False] if text[:4].isdigit() else [True] if re.match(r"\d+\.\d", text) else [False, True]
    with (
        suppress(ValueError, OverflowError),
        warnings.catch_warnings(action="ignore"),
    ):  # of a zone that it does not know
        one, other = ({parse(text, dayfirst=each, default=datetime(n, n, n)) for each in orders} for n in (1, 3))
        return one if one == other and all(_timestamp(each, UTC) for each in one) else set()
    return set()
