"""The Python API for jobs on the workers. Redis is imported on first use."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.worker.fleet.status import JobStatus
from plainpress.worker.input.options import InputOptions
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.urls import DEFAULT_REDIS_URL

if TYPE_CHECKING:
    from plainpress.worker.fleet.job_store import JobStore
    from plainpress.worker.fleet.records import JobRecord

Location = str | os.PathLike[str]

_FIRST_POLL_S, _LONGEST_POLL_S = 0.2, 1.0


def submit(
    inputs: Location | Sequence[Location],
    out: Location,
    settings: Settings | None = None,
    *,
    reading: InputOptions | None = None,
    redis_url: str | None = None,
    overwrite: bool = False,
    follow: bool = False,
    update: bool = False,
    keep_existing: bool = False,
    reread: bool = False,
) -> Job:
    """Starts a job on the workers, or joins or resumes an identical one. It keeps running if this process exits."""
    from plainpress.worker.fleet import client
    from plainpress.worker.output import dated

    given = [os.fspath(each) for each in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    settings, reading = settings or Settings(), reading or InputOptions()
    rerun = Rerun(overwrite=overwrite, update=update, keep_existing=keep_existing, reread=reread)
    spec = client.specify(given, dated(os.fspath(out)), settings, reading, rerun, follow=follow)
    job = Job(spec.id, redis_url=redis_url)
    job._seen = client.submit(job._job_store, spec)
    return job


class Job:
    """A job on the workers, by its id. `redis_url` defaults to PLAINPRESS_REDIS_URL, and then to localhost."""

    def __init__(self, id: str, *, redis_url: str | None = None) -> None:
        from plainpress.worker.fleet.job_store import JobStore

        self.id = id
        self._job_store: JobStore = JobStore(redis_url or os.environ.get("PLAINPRESS_REDIS_URL") or DEFAULT_REDIS_URL)
        self._seen: JobRecord | None = None

    def __repr__(self) -> str:
        return f"Job({self.id!r})"

    def status(self) -> JobStatus:
        from plainpress.worker.fleet import registry

        self._seen = self._job_store.get(self.id)
        return registry.status_of(self._seen, registry.WorkerRegistry(self._job_store).live())

    def wait(self, timeout: float | None = None, on_status: Callable[[JobStatus], None] | None = None) -> JobStatus:
        """Until the job is done, with or without failed articles. If Redis loses it meanwhile, it is submitted again.

        Raises PlainpressError if the job fails as a whole or is cancelled, and TimeoutError after `timeout` seconds.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        pause = _FIRST_POLL_S
        while True:
            status = self._status_or_resume()
            if on_status:
                on_status(status)
            if status.state == "done":
                return status
            if status.awaits_answers:
                raise AnswersAwaitedError(status.error)
            if not status.is_open:
                ending = f"failed: {status.error}" if status.error else "was cancelled"
                raise PlainpressError(f"job {self.id} {ending}")
            if deadline is not None and time.monotonic() >= deadline:
                raise TimeoutError(f"job {self.id} is still {status.state}")
            time.sleep(pause if deadline is None else min(pause, max(0, deadline - time.monotonic())))
            pause = min(1.02 * pause, _LONGEST_POLL_S)  # the client may share its cores with workers

    def retry(self) -> None:
        """Restarts a finished job. Only failed, new or missing articles are processed."""
        from plainpress.worker.fleet import client

        self._seen = client.retry(self._job_store, self.id)

    def cancel(self) -> None:
        """Stops the job. Stored results are kept, and `retry` resumes from them."""
        from plainpress.worker.fleet import client

        client.cancel(self._job_store, self.id)

    def _status_or_resume(self) -> JobStatus:
        from plainpress.worker.fleet import client

        if self._seen and not self._job_store.find(self.id):
            client.submit(self._job_store, self._seen.spec_to_resume)
        return self.status()
