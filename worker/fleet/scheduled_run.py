"""One run of a schedule, by `beat` or `submit --scheduled`. It leaves a trace, whether or not it is refused."""

import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.fleet.client import JobFailedError
from plainpress.worker.fleet.endings import add_refusal, ending_of
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.records import JobRecord, JobSpec
from plainpress.worker.fleet.schedule_store import ScheduleStore
from plainpress.worker.fleet.timing import Timing
from plainpress.worker.jobs.ending import cause_of
from plainpress.worker.urls import redact
from plainpress.worker.webhook import Webhook

log = logging.getLogger(__name__)


@dataclass
class ScheduledRun:
    """A block that submits the job. An error before `submitted` is a refusal. It may be entered again, to retry."""

    url: str
    name: str
    timing: Timing
    inputs: Sequence[str]
    out: str
    webhook: Webhook | None
    by_beat: bool = False
    job: str | None = None
    _is_submitted: bool = False
    _is_told: bool = False

    def __enter__(self) -> Self:
        self.timing.next_after(time.time())  # raises for a wrong cron line
        return self

    def submitted(self, job: str) -> None:
        self.job, self._is_submitted = job, True
        self._note(None)

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if self._is_submitted or not isinstance(error, Exception):
            return
        if isinstance(error, JobFailedError):  # the workers took it, so its own record tells
            self.submitted(error.job)
            return
        self._note(refusal := redact(cause_of(error)))
        if not self._is_told:
            self._is_told = True
            self._tell(refusal)

    def _note(self, refusal: str | None) -> None:
        try:
            schedules = ScheduleStore(JobStore(self.url))
            schedules.note_run(self.name, self.timing, by_beat=self.by_beat, job=self.job, refusal=refusal)
        except PlainpressError as error:  # the run then counts as missed
            log.warning("Could not record the run of the schedule: %s", error)

    def _tell(self, refusal: str) -> None:
        """Through Redis if it can, where the message outlives this process."""
        spec = JobSpec(list(map(redact, self.inputs)), redact(self.out), options={}, signature="")
        record = JobRecord(id=self.job or "", spec=spec, submitted=time.time(), state="failed", error=refusal)
        try:
            is_stored = add_refusal(JobStore(self.url), record)
        except PlainpressError:
            is_stored = False
        if not is_stored and self.webhook:
            self.webhook.send(ending_of(record, was_refused=True).message())
