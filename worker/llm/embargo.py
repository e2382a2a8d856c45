"""An article under an embargo must not leave the machine. This is the one place where a result depends on the clock."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_to_datetime

from plainpress.tasks.article import Article
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature

_FIELDS = ("embargo", "embargoed", "embargoeduntil", "embargountil", "embargodate", "sperrfrist")
_NO_EMBARGO = ("", "none", "null", "false", "no", "0", "nein", "não")
_LAST_ZONE = timezone(timedelta(hours=-12))  # a time without a zone has surely passed when it has passed here
_MILLISECONDS_FROM = 1e11


def embargo_of(article: Article) -> str | None:
    """The end of an embargo that has not surely ended, as the article gives it."""
    given = (str(value).strip() for name, value in article.meta.items() if _plain(name) in _FIELDS)
    return next((end for end in given if end.lower() not in _NO_EMBARGO and not _has_passed(end)), None)


def held_back(article: Article, end: str, settings: Settings) -> Result:
    """Like other skipped results, it holds nothing of the text. Unlike them, the next run looks at it again."""
    carried = {name: value for name, value in article.meta.items() if name == "version" or _plain(name) in _FIELDS}
    cause = Flag("embargoed", f"it is not sent to the language model before its embargo ({end[:100]}) has ended")
    return replace(
        failure(Article("", id=article.id, meta=carried), settings, signature(settings), cause), status="skipped"
    )


def _plain(name: str) -> str:
    return "".join(filter(str.isalpha, str(name).lower()))


def _has_passed(end: str) -> bool:
    for read in (datetime.fromisoformat, parsedate_to_datetime, _from_timestamp):
        with suppress(ValueError, OverflowError, OSError):
            time = read(end)
            return (time if time.tzinfo else time.replace(tzinfo=_LAST_ZONE)) <= datetime.now(UTC)
    return False


def _from_timestamp(text: str) -> datetime:
    if (number := float(text)) <= 1:  # a database's "true"
        raise ValueError
    return datetime.fromtimestamp(number / 1000 if number >= _MILLISECONDS_FROM else number, UTC)
