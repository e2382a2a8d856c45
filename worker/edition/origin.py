"""What an article's `meta` says about its original. Exports name these fields in many ways."""

import re
from datetime import UTC, datetime
from urllib.parse import urljoin, urlsplit

from plainpress.tasks.result import Result
from plainpress.worker.metadata import DATE_FIELDS, parse_time, values_in

_LINKS = ("link", "url", "permalink", "canonicalurl", "weburl")
_DATES = (*DATE_FIELDS, "firstcreated", "data")
_FIRST_DAY = datetime.min.replace(tzinfo=UTC)
_BYLINES = ("byline", "author", "by", "autor")


def original_link(result: Result) -> str | None:
    return next(filter(None, (safe_url(each) for each in _texts(result, _LINKS))), None)


def published_at(result: Result) -> datetime | None:
    """Without a zone if the source gave none."""
    return next(filter(None, map(parse_time, values_in(result.meta, _DATES))), None)


def oldest_first(result: Result) -> str:
    """A sort key. An article without a date counts as the oldest."""
    return f"{_seconds(result):012}"


def newest_first(result: Result) -> str:
    return f"{10**12 - 1 - _seconds(result):012}"


def byline(result: Result) -> str | None:
    return next(iter(_texts(result, _BYLINES)), None)


def safe_url(url: str, base: str | None = None) -> str | None:
    """An absolute address that can run no script, or None."""
    try:
        whole = urljoin(base or "", re.sub(r"[\x00-\x1f\x7f]", "", url).strip().replace(" ", "%20"))
        parts = urlsplit(whole)
    except ValueError:
        return None
    return whole if (parts.scheme in ("http", "https") and parts.netloc) or parts.scheme == "mailto" else None


def _seconds(result: Result) -> int:
    time = published_at(result)
    return int((time.replace(tzinfo=time.tzinfo or UTC) - _FIRST_DAY).total_seconds()) if time else 0


def _texts(result: Result, names: tuple[str, ...]) -> list[str]:
    return [each.strip() for each in values_in(result.meta, names) if isinstance(each, str) and each.strip()]
