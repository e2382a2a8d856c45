"""`plainpress beat`: Celery beat, submitting jobs at their times. A second beat only joins the first one's jobs."""

import contextlib
import logging
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from celery import beat
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_fixed

from plainpress.tasks.errors import OutageError, PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.worker import logs
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.fleet import client
from plainpress.worker.fleet.broker import celery_app
from plainpress.worker.fleet.endings import sending_endings
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.records import JobSpec
from plainpress.worker.fleet.schedule_store import ScheduleStore, name_of
from plainpress.worker.fleet.scheduled_run import ScheduledRun
from plainpress.worker.fleet.timing import Timing
from plainpress.worker.input.options import InputOptions
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.output import dated
from plainpress.worker.repeating import repeating
from plainpress.worker.webhook import Webhook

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

    def timing(self, timezone: str) -> Timing:
        if (self.cron is None) == (self.every is None):
            raise PlainpressError(f"the schedule for {self.out} needs one of `cron` and `every`")
        return Timing(self.cron, self.every, timezone)


def run_beat(
    url: str, jobs: Sequence[ScheduledJob], timezone: str, lease_s: float = LEASE_S, webhook: Webhook | None = None
) -> None:
    if not jobs:
        raise PlainpressError("the settings file has no [[schedule]] table")
    zone, named, job_store = Timing(timezone=timezone).zone, _named(jobs), JobStore(url)
    timings = {name: job.timing(timezone) for name, job in named.items()}

    class Submitter(beat.Scheduler):  # type: ignore[misc]
        producer = None  # no message is sent: a job waits in Redis, however long the workers are away

        def apply_entry(self, entry: Any, producer: None = None) -> None:
            job = named[entry.name]
            out = dated(job.out, datetime.now(zone).date())
            run = ScheduledRun(url, entry.name, timings[entry.name], job.inputs, out, webhook, by_beat=True)
            threading.Thread(target=_submit, args=(run, replace(job, out=out)), daemon=True).start()

    app = celery_app(url, LEASE_S)
    app.conf.update(timezone=timezone, result_expires=None)
    app.conf.beat_schedule = {name: {"task": "submit", "schedule": each.for_celery()} for name, each in timings.items()}
    for name, job in named.items():  # report a bad setting now, not when the job is due
        job.spec(zone)
        timings[name].next_after(job_store.now())
    keep_listed = partial(_keep_listed, job_store, timings, job_store.now(), lease_s)
    with sending_endings(job_store, webhook, lease_s), repeating(lease_s / 3, keep_listed, "list the schedules"):
        ScheduleStore(job_store).note_listed(timings)
        for name, timing in timings.items():
            log.info("Scheduled: %s, %s", name, timing)
        beat.Service(app, max_interval=60, scheduler_cls=Submitter).start()


def _named(jobs: Sequence[ScheduledJob]) -> dict[str, ScheduledJob]:
    """Several schedules may have one OUT, and the success of one must not hide the failure of another."""
    named, seen = {}, Counter[str]()
    for job in jobs:
        seen[name := name_of(job.out)] += 1
        named[name if seen[name] == 1 else f"{name} #{seen[name]}"] = job
    return named


def _keep_listed(job_store: JobStore, timings: Mapping[str, Timing], started: float, lease_s: float) -> None:
    """Also forgets the schedules that left the file when this beat took over from the last.

    Those that another beat went on listing after that stay, so that its death is noticed.
    """
    schedules = ScheduleStore(job_store)
    schedules.note_listed(timings)
    dropped = min(job_store.now() - lease_s, started + 2 * lease_s)
    for record in schedules.current():
        if record.name not in timings and record.listed is not None and record.listed < dropped:
            schedules.remove(record.name)
            log.info("No longer scheduled: %s", record.name)


def _submit(run: ScheduledRun, job: ScheduledJob) -> None:
    retrying = Retrying(
        retry=retry_if_exception_type(OutageError),
        stop=stop_after_attempt(1 if job.every else _TRIES),  # an interval job runs again soon anyway
        wait=wait_fixed(_PAUSE_S),
        reraise=True,
    )
    with contextlib.suppress(PlainpressError, OSError):
        retrying(_submit_once, run, job)


def _submit_once(run: ScheduledRun, job: ScheduledJob) -> None:
    with contextlib.ExitStack() as about, run:
        spec = None
        try:
            spec = job.spec(run.timing.zone)
            run.job = spec.id
            about.enter_context(logs.about(job=spec.id))
            client.submit(JobStore(run.url), spec)
        except (PlainpressError, OSError) as error:
            log.error("Could not submit the job for %s: %s", job.out, error)
            if spec and not isinstance(error, client.JobFailedError):
                with contextlib.suppress(OutageError):
                    client.record_refusal(JobStore(run.url), spec, str(error))
            raise
        run.submitted(spec.id)
        log.info("Submitted the job for %s", spec.out)
