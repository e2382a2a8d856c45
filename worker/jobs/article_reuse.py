"""Reuse by article, for an OUT that keeps whole results: a folder, a file or S3."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from plainpress.tasks.article import Article
from plainpress.tasks.result import Result
from plainpress.tasks.signature import Signer
from plainpress.tasks.stored import known_fields
from plainpress.worker.input.sources import Archive
from plainpress.worker.input.sources.source import Recalled, Sourced
from plainpress.worker.jobs.batches import Batch, plan_batches
from plainpress.worker.jobs.changes import Changes
from plainpress.worker.jobs.index import Index, PartRows, as_blob, digest_of, from_blob, short_hash
from plainpress.worker.jobs.known_sources import KnownSources
from plainpress.worker.jobs.lookup import Lookup, Place, fetcher
from plainpress.worker.jobs.pending_batch import Executor, PendingBatch, items_of
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.jobs.reuse import BatchReuse, Done
from plainpress.worker.jobs.update import begin_update, parts_to_update, without_replaced
from plainpress.worker.output.base import Store, part_name
from plainpress.worker.output.parts import PartStore
from plainpress.worker.output.summary import Summary

log = logging.getLogger(__name__)

Item = Place | Result | Article


def open_reuse(archive: Archive, store: Store, signer: Signer, signed: str, rerun: Rerun, folder: Path) -> BatchReuse:
    """It writes nothing to OUT. `folder` is for temporary files."""
    if isinstance(store, PartStore) and store.keeps_texts:
        return ArticleReuse(archive, Index(store, folder), signer, signed, rerun)
    rerun.check_needs_no_index()
    return BatchReuse(archive, store, signer, signed, rerun)


class ArticleReuse(BatchReuse):
    def __init__(self, archive: Archive, index: Index, signer: Signer, signed: str, rerun: Rerun) -> None:
        super().__init__(archive, index.store, signer, signed, rerun)
        self._index, self._changes = index, Changes(index)
        self._setup = [version("plainpress"), signed, archive.options.given(), rerun.keep_existing]
        self._input_version = archive.version()
        index.store.allow_old_parts()
        index.catch_up(reread=rerun.reread)
        earlier = index.store.read_summary() if index.is_new or rerun.update else None
        if index.is_new and earlier:
            self._changes.take_as_announced(earlier.parts)
        self._staying = parts_to_update(index, earlier, overwrite=rerun.overwrite) if rerun.update else []
        self._lookup = Lookup(index, signer, keep_existing=rerun.keep_existing)
        self._sources = KnownSources(index, self._setup)
        self._sources.forget_those_in_lost_parts()
        self._is_whole_input = not (rerun.update or archive.options.limit)

    def entries(self) -> Iterator[Sourced]:
        return self._archive.read(self._sources if self._is_whole_input and not self._rerun.reread else None)

    def plan(self, entries: Iterable[Sourced]) -> Iterator[Batch]:
        return plan_batches(entries, json.dumps(self._signer.settings.task_options(), sort_keys=True))

    def finished_before(self) -> Progress | None:
        if self._rerun.reread or self._rerun.update or self._index.note("finished") != self._state_of_things():
            return None
        progress = Progress(**known_fields(Progress, json.loads(self._index.note("progress"))))
        return replace(progress, reused=progress.done, reused_parts=progress.parts, seconds=0, changes={})

    def begin(self) -> None:
        if self._rerun.update:
            begin_update(self._index)

    def former_ids(self, article: Article) -> Iterable[str]:
        return self._lookup.former_ids(article)

    def is_stored(self, id: str) -> bool:
        return bool(self._index.row("SELECT 1 FROM announced WHERE id = ? LIMIT 1", [as_blob(id)]))

    def stored_ids(self) -> Iterator[str]:
        return (from_blob(id) for [id] in self._index.rows("SELECT DISTINCT id FROM announced"))

    def to_do(self, batch: Batch) -> tuple[int, list[tuple[Article, str]]]:
        items = [item for own in self._items_by_entry(batch, []) for item in own]
        to_do = [(item, self._lookup.why_to_do(item)) for item in items if isinstance(item, Article)]
        return sum(isinstance(item, Place) for item in items), to_do

    def task(self, batch: Batch, executor: Executor) -> Callable[[], Done]:
        name = part_name(batch.key)
        rows = self._index.results_in(name)
        by_entry = self._items_by_entry(batch, rows)
        self._sources.add(batch, list(map(len, by_entry)))
        items = [item for own in by_entry for item in own]
        if len(items) == len(rows) and all(map(_is_row, items, rows)):
            return partial(Done, batch.key, self._index.totals(name), len(items))
        new = sum(isinstance(item, Result) and not self._lookup.has(item) for item in items)
        return partial(self._make_part, batch.key, items, new, executor)

    def add(self, done: Done) -> None:
        if done.rows:
            self._index.add(part_name(done.key), done.rows)

    def finish(self, summary: Summary, progress: Progress) -> Progress:
        index, store = self._index, self._index.store
        if self._rerun.update:
            summary = self._with_other_results(summary)
        index.stamp_new_parts()
        is_settled = self._is_whole_input and self._sources.replace_with_added()
        index.set_note("finished", None)
        with_removals = not summary.unread_sources
        if self._changes.note(summary.parts, with_removals=with_removals):
            index.save()
        if store.finish(summary, overwrite=self._rerun.overwrite):
            progress = replace(progress, changes=self._changes.announce(with_removals=with_removals))
        index.forget(set(index.stored_parts()) - store.part_stamps().keys())
        index.drop_forgotten()
        index.set_note("finished", self._state_of_things() if is_settled else None)
        index.set_note("progress", json.dumps(asdict(progress)))
        index.save()
        return progress

    def _items_by_entry(self, batch: Batch, rows: Sequence[sqlite3.Row]) -> list[Sequence[Item]]:
        """`rows` are those of the batch's own part."""
        found: list[Sequence[Item]] = []
        line, levels = 0, len(self._signer.settings.levels)
        for name, entry, _ in batch.entries:
            if isinstance(entry, Recalled):
                found.append([Place(entry.part, entry.line + at) for at in range(entry.lines)])
            elif isinstance(entry, Article):
                found.append(self._lookup.find(entry, rows[line : line + levels]))
            else:
                found.append(items_of(name, entry, self._signer))
            line += len(found[-1])
        return found

    def _make_part(self, key: str, items: Sequence[Item], new: int, executor: Executor) -> Done:
        """`new` counts the results of skipped and unreadable entries that OUT lacks."""
        fetch = fetcher(self._index.store)
        pending = PendingBatch([fetch(item) if isinstance(item, Place) else item for item in items])
        if pending.articles:
            results = executor.do(key, pending)
        else:
            results = pending.completed([])
            self._store.write_part(key, results)
        rows = PartRows.of(results)
        return Done(key, rows.totals, len(items) - len(pending.articles) - new, rows=rows)

    def _with_other_results(self, own: Summary) -> Summary:
        """A broken source of an update costs no result, so none is listed."""
        parts = [*without_replaced(self._index, self._staying, own.parts), *own.parts]
        whole = Summary(own.signature, own.options, [], parts)
        for name in parts:
            whole.add_totals(self._index.totals(name))
        if waiting := self._to_try_again(whole) - self._to_try_again(own):
            log.warning("%d earlier results are failed or held back: an update tries only those that it holds", waiting)
        return whole

    def _to_try_again(self, summary: Summary) -> int:
        held_back = summary.flags["embargoed"] if self._signer.settings.uses_llm else 0
        return summary.counts["failed"] - summary.flags["unreadable"] + held_back

    def _state_of_things(self) -> int:
        store = self._index.store
        return short_hash([self._setup, self._input_version, sorted(store.part_stamps().items()), store.stamps()])


def _is_row(item: Item, row: sqlite3.Row) -> bool:
    if isinstance(item, Result):
        return (digest_of(item), item.signature) == (row["digest"], row["signature"])
    return isinstance(item, Place) and (item.part, item.line) == (row["name"], row["line"])
