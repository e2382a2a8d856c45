"""Submitting and steering jobs. Nothing here needs to stay running."""

import logging
import os
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.model_folder import suits_gpu
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.feed import stream_pair
from plainpress.worker.fleet.ledger import Ledger
from plainpress.worker.fleet.records import Record, Spec
from plainpress.worker.fleet.roster import live_workers
from plainpress.worker.input_options import InputOptions
from plainpress.worker.sources import Archive, check_fits_input
from plainpress.worker.sources.files import is_pipe
from plainpress.worker.stores import open_part_store
from plainpress.worker.stores.parts import FileStore
from plainpress.worker.urls import redact

log = logging.getLogger(__name__)

_VERDICT_S = 15


def specify(
    inputs: Sequence[str], out: str, settings: Settings, reading: InputOptions, *, overwrite: bool, follow: bool
) -> Spec:
    """The job as any machine can understand it. No server is asked."""
    if not inputs:
        raise PlainpressError("a job needs an INPUT")
    if out == "-":
        raise PlainpressError(
            "workers cannot write to your standard output: name a place that they share, or use `run`"
        )
    check_fits_input(inputs, reading, follow=follow)
    if "://" not in out:
        out = _absolute(out) + ("" if isinstance(open_part_store(out), FileStore) else os.sep)
    inputs = [given if "://" in given or is_pipe(given) else _absolute(given) for given in inputs]
    folders = {"splitter": settings.splitter, "model": settings.model}
    options = vars(settings) | {name: folder and _absolute(str(folder)) for name, folder in folders.items()}
    return Spec(inputs, out, options, signature(settings), follow, overwrite, reading.given())


def submit(ledger: Ledger, spec: Spec) -> Record:
    """Starts the job, or joins it if it is open. Raises if this machine or the workers find that it cannot be done."""
    _check(spec)
    if spec.settings.device == "auto" and suits_gpu(spec.settings.model):
        has_gpu = any("gpu" in worker.kinds for worker in live_workers(ledger))
        log.info("Generating on the %s", "GPU workers" if has_gpu else "CPU workers: no GPU worker is listening")
        spec = replace(spec, options=spec.options | {"device": "cuda"}) if has_gpu else spec

    def submitted(earlier: Record | None) -> Record:
        if earlier and earlier.is_open:
            overwrite = earlier.spec.overwrite or spec.overwrite
            return replace(earlier, spec=replace(earlier.spec, overwrite=overwrite), joins=earlier.joins + 1)
        fresh = Record(id=spec.id, spec=spec, submitted=ledger.now())
        # The planner of a cancelled job may still be clearing up, and the next must wait for it.
        return replace(fresh, planner=earlier.planner, planner_until=earlier.planner_until) if earlier else fresh

    ledger.change(spec.id, submitted)
    return _verdict(ledger, spec.id)


def retry(ledger: Ledger, job: str) -> Record:
    record = ledger.get(job)
    if record.is_open:
        raise PlainpressError(f"job {job} is still {record.state}: retry it when it has ended")
    return submit(ledger, record.spec_to_resume)


def cancel(ledger: Ledger, job: str) -> None:
    def cancelled(record: Record | None) -> Record | None:
        return replace(record, state="cancelled", note=None) if record and record.is_open else None

    if not ledger.change(job, cancelled) and (state := ledger.get(job).state) != "cancelled":
        raise PlainpressError(f"job {job} has ended already ({state})")


def record_refusal(ledger: Ledger, spec: Spec, error: str) -> None:
    """Lets `status` show a job that nobody was there to see refused."""
    refused = Record(id=spec.id, spec=spec, submitted=ledger.now(), state="failed", error=redact(error))
    ledger.change(spec.id, lambda earlier: None if earlier and earlier.is_open else refused)


def _check(spec: Spec) -> None:
    if spec.reads_a_stream:
        for stream in stream_pair(spec.inputs[0], spec.out):
            stream.connect()
        return
    store = open_part_store(spec.out)
    next(iter(Archive(spec.inputs, None, store.is_target, InputOptions(**spec.reading))), None)  # is there a body?
    store.prepare()
    if earlier := store.read_state(overwrite=spec.overwrite):
        earlier.check_options(spec.settings.task_options())


def _verdict(ledger: Ledger, job: str) -> Record:
    """Waits a moment for a worker to take the job, or for all of them to refuse it."""
    deadline = time.monotonic() + _VERDICT_S
    while (record := ledger.get(job)).state == "waiting" and time.monotonic() < deadline:
        serving = [worker for worker in live_workers(ledger) if worker.serves(record)]
        if all(record.ticket in worker.mismatched for worker in serving):
            break
        time.sleep(0.1)
    if record.state == "failed":
        raise PlainpressError(f"job {job} failed: {record.error}")
    return record


def _absolute(given: str) -> str:
    return os.path.normpath(Path(given).expanduser().absolute())
