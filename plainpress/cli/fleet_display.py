"""Jobs and workers, as the command line shows them."""

import json
from collections.abc import Sequence
from datetime import timedelta

from plainpress.cli.display import JobDisplay, fraction, printable, say
from plainpress.worker.fleet.registry import WorkerRecord
from plainpress.worker.fleet.schedule_store import ScheduleRecord
from plainpress.worker.fleet.status import FORMAT, JobStatus


class WaitingDisplay(JobDisplay):
    _notes: Sequence[str] = ()

    def follow(self, status: JobStatus) -> None:
        self.say_notes(status)
        if status.total is not None or status.done:
            self.update(status)

    def say_notes(self, status: JobStatus) -> None:
        for note in status.notes:
            if note not in self._notes:
                say(f"Job {status.id}: {note}")
        self._notes = status.notes


def print_json(jobs: Sequence[JobStatus], workers: Sequence[WorkerRecord], schedules: Sequence[ScheduleRecord]) -> None:
    shown = ("name", "device", "concurrency", "batches", "is_draining")
    listed = [{name: getattr(worker, name) for name in shown} | {"queues": worker.kinds} for worker in workers]
    found = {"format": FORMAT, "jobs": [job.to_dict() for job in jobs], "workers": listed}
    print(json.dumps(found | {"schedules": [schedule.to_dict() for schedule in schedules]}, indent=2))


def print_tables(
    jobs: Sequence[JobStatus], workers: Sequence[WorkerRecord], schedules: Sequence[ScheduleRecord]
) -> None:
    header = ["JOB", "STATE", "ARTICLES", "FAILED", "PER SECOND", "LEFT", "SUBMITTED (UTC)", "OUT"]
    heading, *lines = _aligned([header, *map(_job_row, jobs)])
    print(heading if jobs else "No jobs.")
    for job, line in zip(jobs, lines, strict=True):
        print(line)
        remarks = [*job.notes, *filter(None, [job.error]), *(f"failed: {failure}" for failure in job.failures)]
        for remark in remarks:
            print(f"  {printable(remark)}")
    rows = [["WORKER", "QUEUES", "DEVICE", "PROCESSES", "BATCHES"], *map(_worker_row, workers)]
    print("", *(_aligned(rows) if workers else ["No worker is listening."]), sep="\n")
    if schedules:
        _print_schedules([schedule.to_dict() for schedule in schedules])


def _print_schedules(schedules: Sequence[dict[str, str]]) -> None:
    rows = [
        [each["name"], each["when"], each["due"][:16].replace("T", " "), each["outcome"] or "-"] for each in schedules
    ]
    heading, *lines = _aligned([["SCHEDULE", "WHEN", "DUE (UTC)", "LAST RUN"], *rows])
    print(f"\n{heading}")
    for schedule, line in zip(schedules, lines, strict=True):
        print(f"{line}\n  {printable(schedule['error'])}" if schedule["error"] else line)


def _job_row(job: JobStatus) -> list[str]:
    left = str(timedelta(seconds=round(job.seconds_left))) if job.is_open and job.seconds_left else "-"
    rate, failed = f"{job.rate:.1f}" if job.rate else "-", f"{job.counts.get('failed', 0):,}"
    return [job.id, job.state, fraction(job), failed, rate, left, job.submitted[:16].replace("T", " "), job.out]


def _worker_row(worker: WorkerRecord) -> list[str]:
    batches = f"{worker.batches}{', draining' if worker.is_draining else ''}"
    return [worker.name, ",".join(worker.kinds), worker.device, str(worker.concurrency), batches]


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [printable("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows]
