"""`plainpress beat`: Celery beat, submitting jobs at their times. A second beat only joins the first one's jobs."""

import contextlib
import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from celery import beat
from celery.schedules import ParseException, crontab, schedule
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_fixed

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.worker import logs
from plainpress.worker.backends import redis_server
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.fleet import client
from plainpress.worker.fleet.broker import celery_app
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.records import JobSpec
from plainpress.worker.input.options import InputOptions
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.output import dated

log = logging.getLogger(__name__)

_TRIES, _PAUSE_S = 60, 60  # retries during an outage


@dataclass(frozen=True)
class ScheduledJob:
    inputs: Sequence[str]
    out: str
    settings: Settings
    reading: InputOptions
    cron: str | None
    every: float | None  # seconds
    rerun: Rerun = field(default_factory=Rerun)

    def spec(self, zone: ZoneInfo) -> JobSpec:
        out = dated(self.out, datetime.now(zone).date())
        return client.specify(self.inputs, out, self.settings, self.reading, self.rerun, follow=False)

    def timing(self) -> Any:
        if (self.cron is None) == (self.every is None):
            raise PlainpressError(f"the schedule for {self.out} needs one of `cron` and `every`")
        try:
            return schedule(self.every) if self.every else crontab.from_string(" ".join(str(self.cron).split()))
        except (ValueError, ParseException) as error:
            raise PlainpressError(f'cron = "{self.cron}" is not five fields such as "0 2 * * *": {error}') from error


def run_beat(url: str, jobs: Sequence[ScheduledJob], timezone: str) -> None:
    if not jobs:
        raise PlainpressError("the settings file has no [[schedule]] table")
    try:
        zone = ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError) as error:
        raise PlainpressError(f"timezone must be a name such as Europe/Berlin, not {timezone!r}") from error
    redis_server.server_info(url)

    class Submitter(beat.Scheduler):  # type: ignore[misc]
        producer = None  # no message is sent: a job waits in Redis, however long the workers are away

        def apply_entry(self, entry: Any, producer: None = None) -> None:
            threading.Thread(target=_submit, args=(url, jobs[int(entry.name)], zone), daemon=True).start()

    app = celery_app(url, LEASE_S)
    app.conf.update(timezone=timezone, result_expires=None)
    app.conf.beat_schedule = {
        str(number): {"task": "submit", "schedule": job.timing()} for number, job in enumerate(jobs)
    }
    for job in jobs:
        job.spec(zone)  # report a bad setting now, not when the job is due
        log.info("Scheduled: %s, %s", job.out, job.cron or f"every {job.every:g} s")
    beat.Service(app, max_interval=60, scheduler_cls=Submitter).start()


def _submit(url: str, job: ScheduledJob, zone: ZoneInfo) -> None:
    spec = job.spec(zone)
    retrying = Retrying(
        retry=retry_if_exception_type(OutageError),
        stop=stop_after_attempt(1 if job.every else _TRIES),  # an interval job runs again soon anyway
        wait=wait_fixed(_PAUSE_S),
        reraise=True,
    )
    with logs.about(job=spec.id), contextlib.suppress(PlainpressError, OSError):
        retrying(_submit_once, url, spec)


def _submit_once(url: str, spec: JobSpec) -> None:
    try:
        client.submit(JobStore(url), spec)
    except (PlainpressError, OSError) as error:
        log.error("Could not submit the job for %s: %s", spec.out, error)
        with contextlib.suppress(OutageError):
            client.record_refusal(JobStore(url), spec, str(error))
        raise
    log.info("Submitted the job for %s", spec.out)
