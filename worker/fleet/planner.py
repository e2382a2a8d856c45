"""Seeing a job through. It runs in a thread of some worker, and if that dies, in another's."""

import contextlib
import logging
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.worker import logs
from plainpress.worker.archive_job import ArchiveJob
from plainpress.worker.feed import Feed, stream_pair
from plainpress.worker.fleet.claims import Claims
from plainpress.worker.fleet.dispatch import Dispatch
from plainpress.worker.fleet.records import Record
from plainpress.worker.fleet.site import Site
from plainpress.worker.fleet.tenure import DismissedError, Tenure
from plainpress.worker.input_options import InputOptions
from plainpress.worker.progress import Progress
from plainpress.worker.sources import Archive
from plainpress.worker.stores.lease import LeaseLostError
from plainpress.worker.stream_job import work_on_stream

log = logging.getLogger(__name__)


def plan(site: Site, record: Record) -> None:
    with logs.about(job=record.id):
        tenure = Tenure(site, record)
        try:
            _Planner(site, tenure).run()
        except (PlainpressError, OSError) as error:
            site.setbacks.add(tenure.record, error)  # which knows whether the job has begun


class _Planner:
    def __init__(self, site: Site, tenure: Tenure) -> None:
        """Raises unless this worker has the job's models, and reaches its input and its OUT."""
        record = tenure.record
        self._site, self._spec, self._tenure = site, record.spec, tenure
        self._claims = Claims(site.ledger, record)
        site.settings_for(record)
        self._store = site.store_for(record)
        self._store.place.check()
        if self._spec.reads_a_stream:
            stream_pair(self._spec.inputs[0], self._spec.out)[0].connect()
        else:
            self._archive()

    def run(self) -> None:
        if not self._tenure.begin():
            return
        log.info("Planning the job")
        try:
            with self._tenure.kept():
                self._follow_stream() if self._spec.reads_a_stream else self._do_archive()
            log.info("The job is done: %s", self._tenure.record.progress.counts)
        except (DismissedError, LeaseLostError):
            log.info("No longer planning the job")
            self._clear_up_if_over()
        except OutageError:
            raise  # another try, or another worker, may have better luck
        except Exception as error:
            is_foreseen = isinstance(error, PlainpressError | OSError)
            log.error("The job failed: %s", error, exc_info=not is_foreseen)
            self._site.ledger.fail(self._tenure.record, str(error) if is_foreseen else repr(error))
            self._clear_up_if_over()
        finally:
            self._tenure.end()

    def _do_archive(self) -> None:
        """Whoever joins a job may have changed its input first. The job then makes another pass."""
        finished = None
        while True:
            joins, archive = self._tenure.record.joins, self._archive()
            if (version := archive.version()) != finished:
                self._make_pass(archive, version)
                finished = version
            if self._tenure.finish(joins):
                return

    def _make_pass(self, archive: Archive, version: str) -> None:
        spec, tenure = self._tenure.record.spec, self._tenure
        job = ArchiveJob(archive, self._store, spec.settings, spec.signature, spec.overwrite, self._check)
        is_admitted = tenure.record.surveyed == version and self._store.lease.is_ours()
        with self._holding_out():
            if not is_admitted:
                total = replace(job, overwrite=tenure.record.spec_to_resume.overwrite).admit()
                tenure.report(Progress(total))
                tenure.update(surveyed=version)
            tenure.report(job.work(self._crew(), tenure.record.progress.total or 0, tenure.report))

    def _follow_stream(self) -> None:
        spec = self._spec
        while True:
            joins, earlier = self._tenure.record.joins, self._tenure.record.progress
            with self._holding_out():
                self._claims.clear()  # the entries of an earlier planner are still pending, and are gathered anew
                self._store.sweep()
                self._store.delete_parts()
                reading = InputOptions(**spec.reading)
                feed = Feed(spec.inputs[0], spec.out, follow=spec.follow, lease_s=self._site.lease_s, reading=reading)

                def report(progress: Progress, earlier: Progress = earlier) -> None:
                    self._tenure.report(_continued(earlier, progress))

                work_on_stream(feed, self._crew(), spec.settings, spec.signature, report, self._check)
            if self._tenure.finish(joins):
                return

    @contextlib.contextmanager
    def _holding_out(self) -> Iterator[None]:
        """If the block raises, the lease stays the job's: its next planner goes on with it."""
        while not self._store.lease.take():
            self._tenure.update(note=f"another job holds {self._spec.out}")
            time.sleep(0.5)
        with self._store.lease.renewed():
            self._tenure.update(note=None)
            self._site.setbacks.clear(self._tenure.record)
            yield
        self._claims.clear()
        self._store.lease.release()

    def _clear_up_if_over(self) -> None:
        if self._tenure.was_cancelled_or_failed():
            self._claims.clear()
            if self._store.lease.is_ours():
                self._store.sweep()
                self._store.lease.release()

    def _archive(self) -> Archive:
        return Archive(self._spec.inputs, None, self._store.is_target, InputOptions(**self._spec.reading))

    def _crew(self) -> Dispatch:
        return Dispatch(self._site, self._tenure.record, self._store, self._tenure.window, self._check)

    def _check(self) -> None:
        self._tenure.check()
        self._store.check_held()


def _continued(earlier: Progress, now: Progress) -> Progress:
    """A stream is not read again, so what earlier planners answered is added."""
    counts = Counter(earlier.counts)
    counts.update(now.counts)
    total = None if now.total is None else earlier.done + now.total
    return replace(
        now, total=total, counts=dict(counts), reused=earlier.done, failures=now.failures or earlier.failures
    )
