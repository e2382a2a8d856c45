"""A job's planner reads its input, sends its batches and finishes its OUT.

It is a thread in one of the workers. If that worker dies, another starts a planner, which resumes the job.
"""

import contextlib
import logging
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from plainpress.tasks.errors import AnswersAwaitedError, OutageError, PlainpressError
from plainpress.worker import logs
from plainpress.worker.fleet.claims import Claims
from plainpress.worker.fleet.context import WorkerContext
from plainpress.worker.fleet.executor import FleetExecutor
from plainpress.worker.fleet.planner_lease import NoLongerPlannerError, PlannerLease
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.input.sources import Archive
from plainpress.worker.input.stream_consumer import StreamConsumer, stream_pair
from plainpress.worker.jobs.archive_job import ArchiveJob
from plainpress.worker.jobs.manifest import InputChangedError
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.stream_job import work_on_stream
from plainpress.worker.llm import exchanging_files, verify_llm
from plainpress.worker.output.lease import LeaseLostError

log = logging.getLogger(__name__)


def plan(context: WorkerContext, record: JobRecord) -> None:
    with logs.about(job=record.id):
        lease = PlannerLease(context, record)
        try:
            _Planner(context, lease).run()
        except (PlainpressError, OSError) as error:
            context.backoff.add(lease.record, error)  # the lease's record is the newer one


class _Planner:
    def __init__(self, context: WorkerContext, lease: PlannerLease) -> None:
        """Raises unless this worker has the job's models, and reaches its input, its OUT and any language model."""
        record = lease.record
        self._context, self._spec, self._lease = context, record.spec, lease
        self._claims = Claims(context.job_store, record)
        settings = context.settings_for(record)
        self._store = context.store_for(record)
        self._store.notify = self._notify
        self._store.backend.check()
        if self._spec.reads_a_stream:
            stream_pair(self._spec.inputs[0], self._spec.out)[0].connect()
        else:
            self._archive()
        verify_llm(settings, record.spec.out)

    def run(self) -> None:
        if not self._lease.take():
            return
        log.info("Planning the job")
        try:
            with self._lease.kept_alive():
                self._follow_stream() if self._spec.reads_a_stream else self._do_archive()
            log.info("The job is done: %s", self._lease.record.progress.counts)
        except (NoLongerPlannerError, LeaseLostError):
            log.info("No longer planning the job")
            self._clear_up_if_over()
        except AnswersAwaitedError as awaited:
            log.info("%s", awaited)
            self._context.job_store.fail(self._lease.record, str(awaited), awaits_answers=True)
            self._clear_up_if_over()
        except OutageError:
            raise  # another try, or another worker, may have better luck
        except Exception as error:
            is_foreseen = isinstance(error, PlainpressError | OSError)
            log.error("The job failed: %s", error, exc_info=not is_foreseen)
            self._context.job_store.fail(self._lease.record, str(error) if is_foreseen else repr(error))
            self._clear_up_if_over()
        finally:
            self._lease.release()

    def _do_archive(self) -> None:
        """If the job is submitted again while it runs, and its input has changed, it makes another pass."""
        finished = None
        while True:
            joins, archive = self._lease.record.joins, self._archive()
            if (version := archive.version()) != finished:
                try:
                    self._make_pass(archive, version)
                except InputChangedError:
                    self._lease.update()
                    if self._lease.record.joins == joins:
                        raise
                    continue
                finished = version
            if self._lease.finish(joins):
                return

    def _make_pass(self, archive: Archive, version: str) -> None:
        spec, lease = self._lease.record.spec, self._lease
        job = ArchiveJob(archive, self._store, spec.settings, spec.signature, spec.rerun, self._check)
        with self._holding_out(), job.admitted(overwrite=lease.record.spec_to_resume.overwrite) as admitted:
            lease.report(Progress(admitted.total))
            lease.update(surveyed=version)
            with exchanging_files(spec.settings, spec.out):
                lease.report(admitted.work(self._executor(), lease.report))

    def _follow_stream(self) -> None:
        spec = self._spec
        while True:
            joins, earlier = self._lease.record.joins, self._lease.record.progress
            with self._holding_out():
                self._claims.clear()  # a previous planner's entries are still pending, and will be batched again
                self._store.sweep()
                self._store.delete_parts()
                reading = spec.input_options
                consumer = StreamConsumer(
                    spec.inputs[0], spec.out, follow=spec.follow, lease_s=self._context.lease_s, reading=reading
                )

                def report(progress: Progress, earlier: Progress = earlier) -> None:
                    self._lease.report(_continued(earlier, progress))

                work_on_stream(consumer, self._executor(), spec.settings, spec.signature, report, self._check)
            if self._lease.finish(joins):
                return

    @contextlib.contextmanager
    def _holding_out(self) -> Iterator[None]:
        """Holds the lease on OUT. It is not released on an exception, so that the job's next planner inherits it."""
        while not self._store.lease.take():
            self._lease.update(note=f"another job holds {self._spec.out}")
            time.sleep(0.5)
        with self._store.lease.kept_alive():
            self._lease.update(note=None)
            self._context.backoff.clear(self._lease.record)
            yield
        self._claims.clear()
        self._store.lease.release()

    def _clear_up_if_over(self) -> None:
        if self._lease.was_cancelled_or_failed():
            self._claims.clear()
            if self._store.lease.is_ours():
                self._store.sweep()
                self._store.lease.release()

    def _archive(self) -> Archive:
        return Archive(self._spec.inputs, None, self._store.is_target, self._spec.input_options)

    def _executor(self) -> FleetExecutor:
        return FleetExecutor(self._context, self._lease.record, self._store, self._lease.window, self._check)

    def _notify(self, notice: str) -> None:
        log.warning(notice)
        self._lease.update(notice=notice)

    def _check(self) -> None:
        self._lease.check()
        self._store.check_held()


def _continued(earlier: Progress, now: Progress) -> Progress:
    """Adds the progress of previous planners, whose stream entries this one never sees."""
    counts = Counter(earlier.counts)
    counts.update(now.counts)
    llm = Counter(earlier.llm)
    llm.update(now.llm)
    total = None if now.total is None else earlier.done + now.total
    failures = now.failures or earlier.failures
    return replace(now, total=total, counts=dict(counts), reused=earlier.done, failures=failures, llm=dict(llm))
