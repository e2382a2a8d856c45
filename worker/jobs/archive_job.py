"""A job on files or objects, from its survey to its summary. `run` and the fleet differ only in their executor."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.worker.input.readers import READABLE
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.sources import Archive
from plainpress.worker.jobs.batches import Batch, plan_batches
from plainpress.worker.jobs.manifest import Manifest
from plainpress.worker.jobs.pending_batch import Executor, PendingBatch
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.progress_tracker import ProgressTracker
from plainpress.worker.jobs.survey import survey
from plainpress.worker.output.base import Store, part_name
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.summary import Summary
from plainpress.worker.window import in_window

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ArchiveJob:
    archive: Archive
    store: Store
    settings: Settings
    signed: str
    overwrite: bool = False
    check: Callable[[], None] = lambda: None  # raises when the job must stop

    def admit(self, manifest: Manifest) -> int:
        """Records the job in OUT, and returns its number of entries. Raises if it would destroy earlier results."""
        options = self.settings.task_options()
        earlier = self.store.read_state(overwrite=self.overwrite)
        if earlier:
            earlier.check_options(options)
        found = survey(manifest.recording(self._entries()), earlier.rolls if earlier else {})
        if passed_over := self.archive.passed_over:
            log.warning("Passing over %d files of other formats; plainpress reads %s", passed_over, READABLE)
        if self.archive.options.limit and any(found.missing.values()):
            raise PlainpressError("--limit would delete results that OUT holds: try it with another OUT")
        fresh = JobState(self.signed, options, found.rolls)
        self.store.write_state(earlier.followed_by(self.signed, found) if earlier else fresh)
        return found.entries

    def work(
        self, manifest: Manifest, executor: Executor, total: int, on_progress: Callable[[Progress], None]
    ) -> Progress:
        summary = Summary(self.signed, self.settings.task_options(), [])
        tracker = ProgressTracker(summary, total, on_progress)
        calls = (partial(self._do, batch, executor) for batch in self._plan(manifest, summary))
        is_awaiting = False
        for done in in_window(calls, executor.window, ordered=self.store.needs_order):
            is_awaiting |= done is None
            if done:
                results, reused = done
                self.store.pass_on([] if is_awaiting else results)
                tracker.add(results, reused)
        self.check()
        if is_awaiting:
            raise AnswersAwaitedError
        manifest.check_all_ticked_off()
        self.store.finish(summary, overwrite=self.overwrite)
        return tracker.progress()

    def _entries(self) -> Iterator[tuple[str, Entry]]:
        for named_entry in self.archive:
            self.check()
            yield named_entry

    def _plan(self, manifest: Manifest, summary: Summary) -> Iterator[Batch]:
        for batch in plan_batches(manifest.ticking_off(self._entries()), self.signed):
            summary.parts.append(part_name(batch.key))
            summary.unread_sources += [
                source for source, entry in batch.entries if isinstance(entry, Unreadable) and entry.ends_source
            ]
            yield batch

    def _do(self, batch: Batch, executor: Executor) -> tuple[list[Result], int] | None:
        """The batch's results, and how many of them were stored already. None if it waits for answer files."""
        stored = self.store.read_part(batch.key) or []
        if stored and len(stored) != len(batch.entries):  # only a part without a checksum gets so far
            log.warning("%s in %s is damaged, so its articles are done again", part_name(batch.key), self.store)
            stored = []
        pending = PendingBatch.of(batch.entries, stored, self.settings, self.signed)
        if left := len(pending.articles):
            try:
                return executor.do(batch.key, pending), len(stored) - left if stored else 0
            except AnswersAwaitedError:
                return None
        results = pending.completed([])
        if not stored:
            self.store.write_part(batch.key, results)
        return results, len(stored)
