"""The unfinished part of a batch, and the interface of the executors that process it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

from plainpress.tasks.article import Article
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Block, Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.stored import check_version, known_fields
from plainpress.worker.checksums import with_checksum, without_checksum
from plainpress.worker.input.readers.entries import Entry, Skipped, Unreadable
from plainpress.worker.output.base import is_final
from plainpress.worker.records import MALFORMED, DamagedError

FORMAT = 1


@dataclass(frozen=True)
class PendingBatch:
    """A batch in order: each item is a result that is known already, or an article that waits for one."""

    items: list[Result | Article]

    @classmethod
    def of(
        cls, entries: Sequence[tuple[str, Entry]], stored: Sequence[Result], settings: Settings, signed: str
    ) -> Self:
        items: list[Result | Article] = []
        for position, (source, entry) in enumerate(entries):
            if isinstance(entry, Unreadable):
                items.append(_unreadable(entry, source, settings, signed))
            elif isinstance(entry, Skipped):
                ended = failure(
                    Article("", id=entry.id, meta=entry.meta), settings, signed, Flag(entry.kind, entry.reason)
                )
                items.append(replace(ended, status="skipped"))
            else:
                items.append(stored[position] if stored and is_final(stored[position]) else entry)
        return cls(items)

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


def _as_record(article: Article) -> dict[str, Any]:
    fields = dict(vars(article))
    blocks = fields.pop("blocks")
    return fields if blocks is None else fields | {"blocks": list(map(vars, blocks))}


def _article(stored: dict[str, Any]) -> Article:
    fields = known_fields(Article, stored)
    if fields.get("blocks") is not None:
        fields["blocks"] = tuple(map(Block.from_record, fields["blocks"]))
    return Article(**fields)


def _unreadable(entry: Unreadable, source: str, settings: Settings, signed: str) -> Result:
    where = f"{source}, line {entry.line}" if entry.line else source
    cause = Flag("unreadable", f"{where}: {entry.reason}", source, entry.line)
    made_id = f"{source}:{entry.line}" if entry.line else source
    return failure(
        Article(entry.text.encode(errors="replace").decode(), id=entry.id or made_id), settings, signed, cause
    )
