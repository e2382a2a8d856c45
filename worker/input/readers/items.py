"""What agencies' formats and feeds have in common: an item, and the reasons not to publish one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from plainpress.tasks.article import Article
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.entries import Skipped
from plainpress.worker.input.readers.markup import one_line
from plainpress.worker.input.readers.site_language import language_of_item

_KILLED = ("canceled", "cancelled", "killed", "kill", "deleted", "retracted", "withdrawn")
_UNPUBLISHED = (
    "draft",
    "auto-draft",
    "pending",
    "future",
    "scheduled",
    "private",
    "trash",
    "unpublished",
    "entwurf",
    "rascunho",
)
HELD_BACK = (*_KILLED, *_UNPUBLISHED, "withheld", "embargoed")


@dataclass(frozen=True, kw_only=True)
class Item:
    id: str | None
    body: Body
    title: str | None = None
    lang: str | None = None
    site_lang: str | None = None  # counts if the item has no language of its own
    medium: str | None = None  # what it is, if that is not an article
    status: str | None = None  # any but "usable" holds it back
    is_protected: bool = False
    version: Any = None
    embargo: Any = None  # when it ends. The article is done all the same, unless it would have to leave the machine
    meta: Mapping[str, Any] = field(default_factory=dict)

    def entry(self, spare_id: str) -> Article | Skipped:
        carried = {name: value for name in ("version", "embargo") if (value := getattr(self, name)) not in (None, "")}
        own_id = one_line(self.id) or spare_id
        status = (self.status or "usable").strip().lower()
        if status == "embargoed" and not self.embargo:
            return Skipped(own_id, "embargoed", "the item is under an embargo that has no end", carried)
        if self.medium:
            return Skipped(own_id, "not-text", f"the item is no article; its type is {self.medium[:100]!r}", carried)
        if status not in ("usable", "embargoed"):
            reason = f"the item must not be published; its status is {status[:100]!r}"
            kind: Any = "killed" if status in _KILLED else "unpublished" if status in _UNPUBLISHED else "withheld"
            return Skipped(own_id, kind, reason, carried)
        if self.is_protected:
            return Skipped(own_id, "protected", "the item is protected by a password", carried)
        if not any(map(str.isalpha, self.body.text)):
            return Skipped(own_id, "no-text", "the item has no body", carried)
        meta = {**self.meta, **carried}
        lang = one_line(self.lang) or language_of_item(self.body.text, one_line(self.site_lang))
        return Article(
            self.body.text, id=own_id, title=one_line(self.title), lang=lang, meta=meta, blocks=self.body.article_blocks
        )


def present(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value}
