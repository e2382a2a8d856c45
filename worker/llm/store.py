"""Every answer that was paid for, under the hash of its request."""

import logging
from dataclasses import dataclass
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Answer
from plainpress.tasks.models.folders import user_cache
from plainpress.tasks.settings import Settings
from plainpress.worker.backends import StorageBackend
from plainpress.worker.backends.directory import Directory
from plainpress.worker.output import is_file_out
from plainpress.worker.output.base import ANSWER_SUFFIX
from plainpress.worker.records import DamagedError, Record
from plainpress.worker.urls import is_redis, is_s3

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _StoredAnswer(Record):
    key: str
    answer: Answer


class AnswerStore:
    def __init__(self, backend: StorageBackend) -> None:
        self.backend = backend

    def get(self, key: str) -> Answer | None:
        if (stored := self.backend.read(name := key + ANSWER_SUFFIX)) is None:
            return None
        try:
            record = _StoredAnswer.from_json(stored, f"{self.backend}{name}")
        except DamagedError as error:
            log.warning("%s, so it is asked for again", error)
            return None
        return record.answer if record.key == key else None

    def put(self, key: str, answer: Answer) -> Answer:
        """The first answer to a request stays, and is returned: results may have been made from it."""
        if earlier := self.get(key):
            return earlier
        self.backend.write(key + ANSWER_SUFFIX, [_StoredAnswer(key, answer).to_json()])
        return answer


def open_answers(settings: Settings, out: str | None, *, create: bool = True) -> AnswerStore:
    place = str(settings.llm_cache or _default_place(out))
    if is_s3(place):
        from plainpress.worker.backends.bucket import Bucket
        from plainpress.worker.backends.s3 import S3Url

        url = S3Url.parse(place)
        backend: StorageBackend = Bucket(S3Url(url.bucket, f"{url.key.removesuffix('/')}/" if url.key else ""))
    elif "://" in place:
        raise PlainpressError("--llm-cache must be a folder, or start with s3://")
    else:
        backend = Directory(Path(place).expanduser())
    if create:
        backend.create()
    return AnswerStore(backend)


def _default_place(out: str | None) -> str | Path:
    """Beside the parts and not among them, so that deleting those costs no answer."""
    if out is None or out == "-" or is_redis(out):
        return user_cache() / "answers"
    return f"{out}.answers" if is_file_out(out) else f"{out.removesuffix('/')}/answers"
