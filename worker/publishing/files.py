"""A target that is one file. Each article's part of it is kept in the ledger, so that only changes are rendered."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.publishing.saving import save
from plainpress.worker.publishing.target import Change, Published, Receipt, Target
from plainpress.worker.zstd import zstd


class FileTarget(Target):
    head = b""
    tail = b""

    def __init__(self, path: Path) -> None:
        self.path, self.ledger = path, path.with_name(f".{path.name}.plainpress")

    @abstractmethod
    def entry(self, article: Published) -> bytes: ...

    def order(self, article: Published) -> str:
        return ""

    def check(self) -> None:
        if self.path.exists() and self.path.stat().st_size and not self.ledger.exists():
            raise PlainpressError(f"{self.path} was not written by `plainpress publish`: move it, or choose another")

    def is_there(self, count: int) -> bool:
        return self.path.exists()

    def publish(self, changes: Iterable[Change]) -> Iterator[Receipt]:
        for change in changes:
            if isinstance(change, Published):
                yield Receipt(change.key, zstd.compress(self.entry(change)), order=self.order(change))
            else:
                yield Receipt(change.key)

    def finish(self, notes: Iterable[bytes]) -> None:
        save(self.path, chain([self.head], map(zstd.decompress, notes), [self.tail]))
