"""What a job takes from its OUT, and how it finishes it. This plain way serves standard output and Redis streams."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from plainpress.tasks.article import Article
from plainpress.tasks.result import Result
from plainpress.tasks.signature import Signer
from plainpress.worker.input.sources import Archive
from plainpress.worker.input.sources.source import Recalled, Sourced
from plainpress.worker.jobs.batches import Batch, plan_batches
from plainpress.worker.jobs.index import PartRows
from plainpress.worker.jobs.pending_batch import Executor, PendingBatch, items_of
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.output.base import Store, is_final, part_name
from plainpress.worker.output.summary import Summary, Totals, totals_of

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Done:
    """A batch whose part is stored."""

    key: str
    totals: Totals
    reused: int  # results
    results: Sequence[Result] = ()  # for an OUT that passes them on
    rows: PartRows | None = None  # for the index, if the part was written


class BatchReuse:
    """A batch's results are taken from its own part, or else they are all made."""

    def __init__(self, archive: Archive, store: Store, signer: Signer, signed: str, rerun: Rerun) -> None:
        self._archive, self._store, self._signer, self._signed, self._rerun = archive, store, signer, signed, rerun

    def entries(self) -> Iterator[Sourced]:
        return self._archive.read()

    def plan(self, entries: Iterable[Sourced]) -> Iterator[Batch]:
        return plan_batches(entries, self._signed, by_source=True)

    def finished_before(self) -> Progress | None:
        """The totals of the last job, if nothing has changed since."""
        return None

    def begin(self) -> None:
        """The job has been admitted, and may write to OUT."""

    def former_ids(self, article: Article) -> Iterable[str]:
        return ()

    def is_stored(self, id: str) -> bool:
        return False

    def stored_ids(self) -> Iterator[str]:
        return iter(())

    def to_do(self, batch: Batch) -> tuple[int, list[tuple[Article, str]]]:
        """How many of the batch's articles have a result, and the others, each with the reason."""
        pending, _ = self._pending(batch)
        articles = sum(isinstance(item, Article) for item in self._items(batch))
        return articles - len(pending.articles), [(article, "new") for article in pending.articles]

    def task(self, batch: Batch, executor: Executor) -> Callable[[], Done]:
        """What a thread calls, to have the batch done."""
        return partial(self._do, batch, executor)

    def add(self, done: Done) -> None:
        pass

    def finish(self, summary: Summary, progress: Progress) -> Progress:
        self._store.finish(summary, overwrite=self._rerun.overwrite)
        return progress

    def _do(self, batch: Batch, executor: Executor) -> Done:
        pending, stored = self._pending(batch)
        if left := len(pending.articles):
            results = executor.do(batch.key, pending)
        else:
            results = pending.completed([])
            if not stored:
                self._store.write_part(batch.key, results)
        return Done(batch.key, totals_of(results), stored and stored - left, results)

    def _pending(self, batch: Batch) -> tuple[PendingBatch, int]:
        """With the number of results in the batch's part."""
        items, stored = self._items(batch), self._store.read_part(batch.key) or []
        if stored and len(stored) != len(items):
            log.warning("%s in %s is damaged, so its articles are done again", part_name(batch.key), self._store)
            stored = []
        for at, result in enumerate(stored):
            if isinstance(items[at], Article) and is_final(result):
                items[at] = result
        return PendingBatch(items), len(stored)

    def _items(self, batch: Batch) -> list[Result | Article]:
        read = ((name, entry) for name, entry, _ in batch.entries if not isinstance(entry, Recalled))
        return [item for name, entry in read for item in items_of(name, entry, self._signer)]
