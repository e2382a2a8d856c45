"""What a reader yields."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from plainpress.tasks.article import Article

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Unreadable:
    """Input that is no article. It gets a `failed` result, so that nothing goes missing in silence."""

    reason: str
    line: int | None  # None for input that has no lines
    text: str = ""  # what stood there
    id: str = ""
    ends_source: bool = False  # the source may hold articles that were not read
    lacks_body: bool = False  # an option might have named it


@dataclass(frozen=True)
class Skipped:
    """An item that has no text, or whose text must not be published. It has no place for any."""

    id: str
    kind: Literal["no-text", "not-text", "killed", "withheld", "embargoed", "unpublished", "protected"]
    reason: str
    meta: Mapping[str, Any] = field(default_factory=dict)  # only its version and its embargo


Entry: TypeAlias = Article | Skipped | Unreadable


class BrokenError(ValueError):
    """A reader cannot go on in its file."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.line = line
