"""The unfinished part of a batch, and the interface of the executors that process it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from plainpress.tasks.article import Article
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Block, Flag, Result
from plainpress.tasks.signature import Signer
from plainpress.tasks.stored import check_version, known_fields
from plainpress.worker.checksums import with_checksum, without_checksum
from plainpress.worker.input.readers.entries import Entry, Skipped, Unreadable
from plainpress.worker.records import MALFORMED, DamagedError

FORMAT = 1


@dataclass(frozen=True)
class PendingBatch:
    """A batch in order: each item is a result that is known already, or an article that waits for one."""

    items: list[Result | Article]

    @property
    def articles(self) -> list[Article]:
        return [item for item in self.items if isinstance(item, Article)]

    def completed(self, results: Sequence[Result]) -> list[Result]:
        """All of the batch's results, given those of its `articles`."""
        fresh = iter(results)
        return [item if isinstance(item, Result) else next(fresh) for item in self.items]

    def to_json(self, key: str) -> bytes:
        items = [item.to_json() if isinstance(item, Result) else _as_record(item) for item in self.items]
        return with_checksum(json.dumps({"format": FORMAT, "items": items}).encode(), key)

    @classmethod
    def from_json(cls, text: bytes, key: str, name: str) -> Self:
        """`name` is what an error calls the staged batch."""
        try:
            stored = json.loads(text)
            check_version(stored["format"], FORMAT, name)
            without_checksum(text, key)
            return cls(
                [Result.from_json(item) if isinstance(item, str) else _article(item) for item in stored["items"]]
            )
        except MALFORMED as error:
            raise DamagedError(f"{name} is damaged") from error


class Executor(Protocol):
    """What does the batches: this machine's processes, or the fleet."""

    def window(self) -> int:
        """How many batches to have under way."""

    def do(self, key: str, pending: PendingBatch) -> list[Result]:
        """Returns once the batch's results are stored as its part. It is called from many threads."""


def items_of(source: str, entry: Entry, signer: Signer) -> list[Result | Article]:
    """One for each level: the article to do, or the result of an entry that is none."""
    at_each_level = signer.settings.at_each_level
    if isinstance(entry, Article):
        return [*at_each_level(entry)]
    if isinstance(entry, Skipped):
        bare, cause = Article("", id=entry.id, meta=entry.meta), Flag(entry.kind, entry.reason)
        return [replace(failure(each, signer, cause), status="skipped") for each in at_each_level(bare)]
    stood_there, cause = _unreadable(entry, source)
    return [failure(each, signer, cause) for each in at_each_level(stood_there)]


def _as_record(article: Article) -> dict[str, Any]:
    fields = dict(vars(article))
    blocks = fields.pop("blocks")
    return fields if blocks is None else fields | {"blocks": list(map(vars, blocks))}


def _article(stored: dict[str, Any]) -> Article:
    fields = known_fields(Article, stored)
    if fields.get("blocks") is not None:
        fields["blocks"] = tuple(map(Block.from_record, fields["blocks"]))
    return Article(**fields)


def _unreadable(entry: Unreadable, source: str) -> tuple[Article, Flag]:
    where = f"{source}, line {entry.line}" if entry.line else source
    made_id = f"{source}:{entry.line}" if entry.line else source
    stood_there = Article(entry.text.encode(errors="replace").decode(), id=entry.id or made_id)
    return stood_there, Flag("unreadable", f"{where}: {entry.reason}", source, entry.line)
