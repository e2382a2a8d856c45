"""What a reader yields."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from plainpress.tasks.article import Article

STANDARD_INPUT = "-"

NOT_UTF8 = "not UTF-8 text, or it holds a NUL character: save it as UTF-8"

_FOREIGN = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class Unreadable:
    """Input that is no article. It gets a `failed` result, so that nothing goes missing in silence."""

    reason: str
    line: int | None  # None for input that has no lines
    text: str = ""  # what stood there
    id: str = ""
    ends_source: bool = False  # the source may hold articles that were not read


Entry: TypeAlias = Article | Unreadable


def first_foreign_character(text: str) -> int | None:
    """Where the text shows that it was not UTF-8: by a byte that did not decode, or by UTF-16's zeros."""
    match = _FOREIGN.search(text)
    return match.start() if match else None
