"""`plainpress run`: a whole job on this machine."""

import signal
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.sources import Archive, check_fits_input, reads_a_stream
from plainpress.worker.jobs.archive_job import ArchiveJob
from plainpress.worker.jobs.manifest import Manifest
from plainpress.worker.jobs.pending_batch import PendingBatch
from plainpress.worker.jobs.pool import Pool
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.output import open_store
from plainpress.worker.output.base import Store

_BATCHES_AHEAD = 6  # per process: keeps it busy while a slow batch finishes, and bounds memory


@dataclass(frozen=True)
class _LocalExecutor:
    pool: Pool
    store: Store
    settings: Settings
    signed: str

    def window(self) -> int:
        return self.pool.size * _BATCHES_AHEAD

    def do(self, key: str, pending: PendingBatch) -> list[Result]:
        results = pending.completed(self.pool.work(pending.articles, self.settings, self.signed))
        self.store.write_part(key, results)
        return results


def run_job(
    inputs: Sequence[str],
    out: str,
    settings: Settings,
    pool: Pool,
    *,
    reading: InputOptions | None = None,
    overwrite: bool = False,
    follow: bool = False,
    lease_s: float = LEASE_S,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> Progress:
    """Runs a job locally. On SIGTERM a stream job finishes the entries it has read; others stop, and can be rerun."""
    signed, reading = signature(settings), reading or InputOptions()
    check_fits_input(inputs, reading, follow=follow)
    if reads_a_stream(inputs):
        from plainpress.worker.input.stream_consumer import StreamConsumer
        from plainpress.worker.jobs.stream_job import work_on_stream

        draining = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: draining.set())
        consumer = StreamConsumer(inputs[0], out, follow=follow, lease_s=lease_s, draining=draining, reading=reading)
        return work_on_stream(consumer, _LocalExecutor(pool, Store(), settings, signed), settings, signed, on_progress)
    store = open_store(out, lease_s)
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        archive = Archive(inputs, Path(scratch), store.is_target, reading)
        job = ArchiveJob(archive, store, settings, signed, overwrite, store.check_held)
        with store.held(), Manifest() as manifest:
            return job.work(manifest, _LocalExecutor(pool, store, settings, signed), job.admit(manifest), on_progress)
