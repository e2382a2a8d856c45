"""A job on files or objects, from its survey to its summary. `run` and the fleet differ only in their executor."""

import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer
from plainpress.worker.input.readers import READABLE
from plainpress.worker.input.readers.entries import Unreadable
from plainpress.worker.input.sources import Archive
from plainpress.worker.input.sources.source import Sourced
from plainpress.worker.jobs.article_reuse import open_reuse
from plainpress.worker.jobs.batches import Batch
from plainpress.worker.jobs.manifest import Manifest
from plainpress.worker.jobs.pending_batch import Executor
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.progress_tracker import ProgressTracker
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.jobs.reuse import BatchReuse, Done
from plainpress.worker.jobs.survey import rolls_of, survey, survey_of_update
from plainpress.worker.output.base import Store, part_name
from plainpress.worker.output.job_state import JobState, NameSample, Survey
from plainpress.worker.output.summary import Summary
from plainpress.worker.window import in_window

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ArchiveJob:
    archive: Archive
    store: Store
    settings: Settings
    signed: str
    rerun: Rerun
    check: Callable[[], None] = lambda: None  # raises when the job must stop

    @contextmanager
    def admitted(self, *, overwrite: bool) -> Iterator["AdmittedJob"]:
        """Counts the input and records the job in OUT. Raises if that would destroy earlier results."""
        options = self.settings.task_options()
        earlier = self.store.read_state(overwrite=overwrite)
        if earlier and not self.rerun.keep_existing:
            earlier.check_options(options)
        with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch, Manifest() as manifest:
            reuse = open_reuse(self.archive, self.store, Signer(self.settings), self.signed, self.rerun, Path(scratch))
            if earlier and (finished := reuse.finished_before()):
                yield AdmittedJob(self, reuse, manifest, finished.done, finished=finished)
                return
            rolls = earlier.rolls if earlier else rolls_of(reuse.stored_ids()) if self.rerun.update else {}
            if earlier and self.rerun.keep_existing:
                options = earlier.options_beside(options)
            before = JobState(self.signed, options, rolls)
            found = self._survey(reuse, manifest, rolls)
            after = replace(before, rolls=earlier.rolls_after(found) if earlier else found.rolls)
            if earlier and earlier.signature != self.signed and not (self.rerun.keep_existing or self.rerun.update):
                log.warning("The settings, a model or plainpress has changed: what that bears on is done again")
            self.store.write_state(before if self.rerun.update else after)
            reuse.begin()
            yield AdmittedJob(self, reuse, manifest, found.results, final_state=after if self.rerun.update else None)

    def entries(self, reuse: BatchReuse) -> Iterator[Sourced]:
        for entry in reuse.entries():
            self.check()
            yield entry

    def _survey(self, reuse: BatchReuse, manifest: Manifest, rolls: dict[str, NameSample]) -> Survey:
        entries = manifest.recording(self.entries(reuse))
        if self.rerun.update:
            found = survey_of_update(entries, self.settings, rolls, reuse.is_stored)
        else:
            found = survey(entries, self.settings, rolls, reuse.former_ids)
        if passed_over := self.archive.passed_over:
            log.warning("Passing over %d files of other formats; plainpress reads %s", passed_over, READABLE)
        if self.archive.options.limit and any(found.missing.values()):
            raise PlainpressError("--limit would delete results that OUT holds: try it with another OUT")
        return found


@dataclass(frozen=True)
class AdmittedJob:
    job: ArchiveJob
    reuse: BatchReuse
    manifest: Manifest
    total: int  # results
    finished: Progress | None = None  # if nothing has changed since the last job
    final_state: JobState | None = None  # of an update, whose articles OUT holds only once it has finished

    def work(self, executor: Executor, on_progress: Callable[[Progress], None]) -> Progress:
        job, store = self.job, self.job.store
        if self.finished:
            on_progress(self.finished)
            return self.finished
        summary = Summary(job.signed, job.settings.task_options(), [])
        tracker = ProgressTracker(summary, self.total, on_progress)
        calls = (partial(_unless_awaited, self.reuse.task(batch, executor)) for batch in self._plan(summary))
        is_awaiting = False
        for done in in_window(calls, executor.window, ordered=store.needs_order):
            is_awaiting |= done is None
            if done:
                self.reuse.add(done)
                store.pass_on([] if is_awaiting else done.results)
                tracker.add(done.totals, done.reused)
        job.check()
        if is_awaiting:
            raise AnswersAwaitedError
        self.manifest.check_all_ticked_off()
        progress = self.reuse.finish(summary, tracker.progress())
        if self.final_state:
            store.write_state(self.final_state)
        return progress

    def _plan(self, summary: Summary) -> Iterator[Batch]:
        for batch in self.reuse.plan(self.manifest.ticking_off(self.job.entries(self.reuse))):
            summary.parts.append(part_name(batch.key))
            summary.unread_sources += [
                name for name, entry, _ in batch.entries if isinstance(entry, Unreadable) and entry.ends_source
            ]
            yield batch


def _unless_awaited(task: Callable[[], Done]) -> Done | None:
    """None if the batch waits for answer files."""
    try:
        return task()
    except AnswersAwaitedError:
        return None
