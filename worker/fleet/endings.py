"""The fleet's ended jobs, on their way to the webhook.

`JobStore` adds a job's record to a Redis stream in the same write that ends the job, so no crash can separate the two.
The stream exists only where a worker or `beat` has a webhook. An entry is deleted once it has been sent.
"""

import contextlib
import logging
from collections.abc import Iterator

from plainpress.tasks.errors import NewerFormatError
from plainpress.worker import logs
from plainpress.worker.fleet.job_store import ENDINGS, KEPT_S, MOST_ENDINGS, JobStore
from plainpress.worker.fleet.records import JobRecord
from plainpress.worker.jobs.ending import Ending, Outcome
from plainpress.worker.records import DamagedError
from plainpress.worker.repeating import repeating
from plainpress.worker.webhook import Webhook

log = logging.getLogger(__name__)

_GROUP = "webhook"  # also the name of its one consumer: it does not matter who holds an entry, only since when
_POLL_S = 1
_RETRIED_S = 3600

_KEEP = """
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('XGROUP', 'CREATE', KEYS[1], ARGV[1], 0, 'MKSTREAM') end
redis.call('EXPIRE', KEYS[1], ARGV[2])
"""


def outcome_of(record: JobRecord) -> Outcome:
    if record.state == "failed":
        return "awaiting" if record.awaits_answers else "failed"
    return "cancelled" if record.state == "cancelled" else "done"


def ending_of(record: JobRecord, *, was_refused: bool = False) -> Ending:
    return Ending(
        id=f"{record.submitted:.0f}-{record.ticket}",
        job=record.id or None,
        state="refused" if was_refused else outcome_of(record),
        inputs=record.spec.inputs,
        out=record.spec.out,
        error=record.error,
        progress=record.progress,
    )


def add_refusal(job_store: JobStore, record: JobRecord) -> bool:
    """For a job that never began. False if nobody is there to send it."""
    fields = {"job": record.to_json(), "refused": 1}
    return bool(job_store.client.xadd(ENDINGS, fields, maxlen=MOST_ENDINGS, approximate=False, nomkstream=True))


@contextlib.contextmanager
def sending_endings(job_store: JobStore, webhook: Webhook | None, lease_s: float) -> Iterator[None]:
    """In the background, while the block runs."""
    if not webhook:
        yield
        return
    sender = _Sender(job_store, webhook, lease_s)
    sender.keep_stream()
    with repeating(_POLL_S, sender.send_all, "look for ended jobs"):
        yield


class _Sender:
    def __init__(self, job_store: JobStore, webhook: Webhook, lease_s: float) -> None:
        self._job_store, self._client, self._webhook, self._lease_s = job_store, job_store.client, webhook, lease_s

    def keep_stream(self) -> None:
        self._client.eval(_KEEP, 1, ENDINGS, _GROUP, KEPT_S)

    def send_all(self) -> None:
        self.keep_stream()
        while taken := self._take():
            entry, fields = taken
            if not self._send(fields):
                if self._job_store.now() - int(entry.partition(b"-")[0]) / 1000 < _RETRIED_S:
                    return
                log.error("Giving up on a summary that the webhook has not taken for an hour")
            self._client.xack(ENDINGS, _GROUP, entry)
            self._client.xdel(ENDINGS, entry)

    def _take(self) -> tuple[bytes, dict[bytes, bytes]] | None:
        """A new entry, or else one that was taken a lease ago: its sender has died, or could not send it."""
        if new := self._client.xreadgroup(_GROUP, _GROUP, {ENDINGS: ">"}, count=1):
            entries = new[0][1]
        else:
            entries = self._client.xautoclaim(ENDINGS, _GROUP, _GROUP, int(self._lease_s * 1000), count=1)[1]
        return next((each for each in entries if each[0]), None)

    def _send(self, fields: dict[bytes, bytes]) -> bool:
        try:
            record = JobRecord.from_json(fields.get(b"job", b""), "the record of an ended job")
        except NewerFormatError:  # it is left to the workers of that release
            return False
        except DamagedError as error:
            log.warning("In Redis, %s, and the webhook is not told of it", error)
            return True
        with logs.about(job=record.id):
            return self._webhook.send(ending_of(record, was_refused=b"refused" in fields).message())
