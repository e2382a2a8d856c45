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
from plainpress.worker.archive_job import ArchiveJob
from plainpress.worker.input_options import InputOptions
from plainpress.worker.pool import Pool
from plainpress.worker.progress import Progress
from plainpress.worker.remainder import Remainder
from plainpress.worker.sources import Archive, check_fits_input, reads_a_stream
from plainpress.worker.stores import open_store
from plainpress.worker.stores.base import Store
from plainpress.worker.stores.lease import LEASE_S

_BATCHES_AHEAD = 6  # for each process: enough to keep it busy behind a large batch, and all that is in memory


@dataclass(frozen=True)
class _LocalCrew:
    pool: Pool
    store: Store
    settings: Settings
    signed: str

    def window(self) -> int:
        return self.pool.size * _BATCHES_AHEAD

    def do(self, key: str, remainder: Remainder) -> list[Result]:
        results = remainder.completed(self.pool.work(remainder.articles, self.settings, self.signed))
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
    """SIGTERM ends a job on a stream, once what it has taken is done. Any other job simply resumes."""
    signed, reading = signature(settings), reading or InputOptions()
    check_fits_input(inputs, reading, follow=follow)
    if reads_a_stream(inputs):
        from plainpress.worker.feed import Feed
        from plainpress.worker.stream_job import work_on_stream

        draining = threading.Event()
        signal.signal(signal.SIGTERM, lambda *_: draining.set())
        feed = Feed(inputs[0], out, follow=follow, lease_s=lease_s, draining=draining, reading=reading)
        return work_on_stream(feed, _LocalCrew(pool, Store(), settings, signed), settings, signed, on_progress)
    store = open_store(out, lease_s)
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        archive = Archive(inputs, Path(scratch), store.is_target, reading)
        job = ArchiveJob(archive, store, settings, signed, overwrite, store.check_held)
        with store.held():
            return job.work(_LocalCrew(pool, store, settings, signed), job.admit(), on_progress)
