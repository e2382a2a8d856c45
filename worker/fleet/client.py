"""Submitting and steering jobs. Nothing here needs to stay running."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from plainpress.tasks.engines import resources
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.fleet.records import JobRecord, JobSpec
from plainpress.worker.fleet.registry import WorkerRegistry
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.sources import Archive, check_fits_input
from plainpress.worker.input.sources.files import is_pipe
from plainpress.worker.input.stream_consumer import stream_pair
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.jobs.runner import check_suits_stream
from plainpress.worker.output import is_file_out, open_part_store
from plainpress.worker.urls import is_redis, redact

log = logging.getLogger(__name__)

_START_S = 15


class JobFailedError(PlainpressError):
    """The job was submitted, and has failed at once."""

    job: str


def specify(
    inputs: Sequence[str], out: str, settings: Settings, reading: InputOptions, rerun: Rerun, *, follow: bool
) -> JobSpec:
    """Builds a job spec with absolute paths, for use on other machines. Contacts no server."""
    if not inputs:
        raise PlainpressError("a job needs an INPUT")
    if out == "-":
        raise PlainpressError(
            "workers cannot write to your standard output: name a place that they share, or use `run`"
        )
    check_fits_input(inputs, reading, follow=follow)
    check_suits_stream(inputs, settings, rerun)
    if is_redis(out):
        rerun.check_needs_no_index()
    if "://" not in out:
        out = _absolute(out) + ("" if is_file_out(out) else os.sep)
    inputs = [given if is_pipe(given) else _absolute(given) for given in inputs]
    places = settings.model_folders() | {name: getattr(settings, name) for name in ("llm_batch", "llm_cache")}
    options = vars(settings) | {name: _absolute(str(place)) for name, place in places.items() if place}
    return JobSpec(inputs, out, options, signature(settings), follow, reading=reading.given(), **vars(rerun))


def submit(job_store: JobStore, spec: JobSpec) -> JobRecord:
    """Starts the job, or joins it if it is open. Raises if this machine or the workers find that it cannot be done."""
    _check(spec)
    if spec.settings.device == "auto" and resources(spec.settings).device == "cuda":
        has_gpu = any("gpu" in worker.kinds for worker in WorkerRegistry(job_store).live())
        log.info("Running on the %s", "GPU workers" if has_gpu else "CPU workers: no GPU worker is listening")
        spec = replace(spec, options=spec.options | {"device": "cuda"}) if has_gpu else spec

    def submitted(earlier: JobRecord | None) -> JobRecord:
        if earlier and earlier.is_open:
            overwrite = earlier.spec.overwrite or spec.overwrite
            return replace(earlier, spec=replace(earlier.spec, overwrite=overwrite), joins=earlier.joins + 1)
        after = earlier.submitted + 0.001 if earlier else 0  # whatever the clock says: this orders the submissions
        fresh = JobRecord(id=spec.id, spec=spec, submitted=max(after, job_store.now()))
        # The planner of a cancelled job may still be clearing up, and the next must wait for it.
        return replace(fresh, planner=earlier.planner, planner_until=earlier.planner_until) if earlier else fresh

    job_store.record(spec.id).update(submitted)
    return _await_start(job_store, spec.id)


def retry(job_store: JobStore, job: str) -> JobRecord:
    record = job_store.get(job)
    if record.is_open:
        raise PlainpressError(f"job {job} is still {record.state}: retry it when it has ended")
    return submit(job_store, record.spec_to_resume)


def cancel(job_store: JobStore, job: str) -> None:
    def cancelled(record: JobRecord | None) -> JobRecord | None:
        return replace(record, state="cancelled", note=None) if record and record.is_open else None

    if job_store.delete_if_damaged(job):
        return
    if not job_store.record(job).update(cancelled) and (state := job_store.get(job).state) != "cancelled":
        raise PlainpressError(f"job {job} has ended already ({state})")


def record_refusal(job_store: JobStore, spec: JobSpec, error: str) -> None:
    """Stores a scheduled job that was refused as a failed one, so that `status` shows it."""
    refused = JobRecord(id=spec.id, spec=spec, submitted=job_store.now(), state="failed", error=redact(error))
    job_store.record(spec.id).update(lambda earlier: None if earlier and earlier.is_open else refused)


def _check(spec: JobSpec) -> None:
    if spec.reads_a_stream:
        for stream in stream_pair(spec.inputs[0], spec.out):
            stream.connect()
        return
    store = open_part_store(spec.out)
    archive = Archive(spec.inputs, None, store.is_target, spec.input_options, verify=False)
    next(iter(archive), None)  # raises if no record has a text
    store.prepare()
    if (earlier := store.read_state(overwrite=spec.overwrite)) and not spec.keep_existing:
        earlier.check_options(spec.settings.task_options())


def _await_start(job_store: JobStore, job: str) -> JobRecord:
    """Waits a moment for a worker to take the job, or for all of them to refuse it."""
    deadline = time.monotonic() + _START_S
    while (record := job_store.get(job)).state == "waiting" and time.monotonic() < deadline:
        serving = WorkerRegistry(job_store).serving(record)
        if all(record.ticket in worker.mismatched for worker in serving):
            break
        time.sleep(0.1)
    if record.state == "failed" and not record.awaits_answers:
        error = JobFailedError(f"job {job} failed: {record.error}")
        error.job = job
        raise error
    return record


def _absolute(given: str) -> str:
    return given if "://" in given else os.path.normpath(Path(given).expanduser().absolute())
