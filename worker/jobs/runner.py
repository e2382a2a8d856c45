"""`plainpress run`: a whole job on this machine."""

import signal
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.sources import Archive, check_fits_input, reads_a_stream
from plainpress.worker.jobs.archive_job import ArchiveJob
from plainpress.worker.jobs.batches import batches_to_fill
from plainpress.worker.jobs.pending_batch import PendingBatch
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.llm import driver_for
from plainpress.worker.llm.budget import Budget
from plainpress.worker.llm.driver import Driver
from plainpress.worker.output import open_store
from plainpress.worker.output.base import Store

_BATCHES_AHEAD = 6  # per process: keeps it busy while a slow batch finishes, and bounds memory


@dataclass(frozen=True)
class _LocalExecutor:
    pool: Pool
    store: Store
    settings: Settings
    driver: Driver

    def window(self) -> int:
        for_llm = batches_to_fill(self.settings.llm_concurrency) if self.settings.llm else 0
        return self.pool.size * _BATCHES_AHEAD + for_llm

    def do(self, key: str, pending: PendingBatch) -> list[Result]:
        work = partial(self.pool.work, settings=self.settings)
        results = pending.completed(self.driver.results(pending.articles, work, self.store.check_held))
        self.store.write_part(key, results)
        return results


def run_job(
    inputs: Sequence[str],
    out: str,
    settings: Settings,
    pool: Pool,
    *,
    reading: InputOptions | None = None,
    rerun: Rerun | None = None,
    follow: bool = False,
    lease_s: float = LEASE_S,
    budget: Budget | None = None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> Progress:
    """Runs a job locally. On SIGTERM a stream job finishes the entries it has read; others stop, and can be rerun."""
    signed, reading, rerun = signature(settings), reading or InputOptions(), rerun or Rerun()
    check_fits_input(inputs, reading, follow=follow)
    check_suits_stream(inputs, settings, rerun)
    if reads_a_stream(inputs):
        from plainpress.worker.input.stream_consumer import StreamConsumer
        from plainpress.worker.jobs.stream_job import work_on_stream

        draining = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: draining.set())
        consumer = StreamConsumer(inputs[0], out, follow=follow, lease_s=lease_s, draining=draining, reading=reading)
        with driver_for(settings, None, budget) as driver:
            executor = _LocalExecutor(pool, Store(), settings, driver)
            return work_on_stream(consumer, executor, settings, signed, on_progress)
    store = open_store(out, lease_s)
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        archive = Archive(inputs, Path(scratch), store.is_target, reading)
        job = ArchiveJob(archive, store, settings, signed, rerun, store.check_held)
        with (
            store.held(),
            job.admitted(overwrite=rerun.overwrite) as admitted,
            driver_for(settings, out, budget) as driver,
        ):
            return admitted.work(_LocalExecutor(pool, store, settings, driver), on_progress)


def check_suits_stream(inputs: Sequence[str], settings: Settings, rerun: Rerun) -> None:
    if not reads_a_stream(inputs):
        return
    rerun.check_needs_no_index()
    settings.check_one_level("a job on a Redis stream, which gives each entry one answer,")
    if settings.llm_batch:
        raise PlainpressError("a Redis stream cannot wait for answer files: use --llm in place of --llm-batch")
