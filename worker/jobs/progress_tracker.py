"""Adding up a job's batches as they finish."""

import time
from collections.abc import Callable
from typing import get_args

from plainpress.tasks.result import Status
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.output.summary import Summary, Totals


class ProgressTracker:
    def __init__(self, summary: Summary, total: int | None, on_progress: Callable[[Progress], None]) -> None:
        self.summary, self._total, self._on_progress = summary, total, on_progress
        self._started = time.monotonic()
        self._reused = self._reused_parts = 0
        on_progress(self.progress())

    def add(self, totals: Totals, reused: int = 0) -> None:
        self._reused += reused
        self._reused_parts += reused == sum(totals["counts"].values())
        self.summary.add_totals(totals)
        self._on_progress(self.progress())

    def progress(self) -> Progress:
        return Progress(
            total=self._total,
            counts={status: self.summary.counts[status] for status in get_args(Status)},
            reused=self._reused,
            parts=len(self.summary.parts),
            reused_parts=self._reused_parts,
            languages=self.summary.languages(),
            failures=list(self.summary.failures),
            seconds=time.monotonic() - self._started,
            llm=self.summary.llm_totals(),
        )
