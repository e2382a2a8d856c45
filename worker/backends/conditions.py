"""Conditional writes, and finding out which of them an S3 server keeps to. Only trying tells: many ignore them."""

import logging
import uuid
from dataclasses import dataclass, replace
from typing import Literal

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import SCRATCH, s3
from plainpress.worker.backends.s3 import PATIENCE_S, S3Error, S3Url

log = logging.getLogger(__name__)

RISK = "two jobs that start in the same moment may both write there, until one of them notices and stops"

_NO_SUCH_VERSION = f'"{"0" * 32}"'


@dataclass(frozen=True)
class Conditions:
    if_none_match: bool
    if_match: Literal["quoted", "bare"] | None  # Ceph compares the header, quotes and all, with an ETag that has none

    def __str__(self) -> str:
        if self.are_complete:
            return f"conditional writes work{', with ETags unquoted' if self.if_match == 'bare' else ''}"
        lacking = [
            name for name, works in (("If-None-Match", self.if_none_match), ("If-Match", self.if_match)) if not works
        ]
        return f"the server does not honour {' or '.join(lacking)} on writes, so {RISK}"

    @property
    def are_complete(self) -> bool:
        return bool(self.if_none_match and self.if_match)

    def unchanged(self, etag: str | None) -> dict[str, str]:
        """The condition that an object still has this ETag, or is still missing. Empty if the server has none."""
        if etag is None:
            return {"IfNoneMatch": "*"} if self.if_none_match else {}
        if self.if_match is None:
            return {}
        return {"IfMatch": etag.strip('"') if self.if_match == "bare" else etag}


def put_if(url: S3Url, body: bytes, condition: dict[str, str], patience: float = PATIENCE_S) -> bool:
    """Servers refuse a condition with all kinds of errors. If the cause is another, a plain write will name it."""
    try:
        s3.call(url, lambda client: client.put_object(**url.address, Body=body, **condition), patience)
    except S3Error:
        return False
    return True


def find_conditions(prefix: S3Url, patience: float = PATIENCE_S) -> Conditions:
    """A lack counts only if it shows twice: a reply may be lost, or a job may sweep the trial's object away."""
    found = _trial(prefix, patience)
    return found if found.are_complete else _trial(prefix, patience)


def _trial(prefix: S3Url, patience: float) -> Conditions:
    url = replace(prefix, key=f"{prefix.key}{SCRATCH}trial-{uuid.uuid4().hex}")

    def accepts(conditions: Conditions, etag: str | None) -> bool:
        return put_if(url, b"trial", conditions.unchanged(etag), patience)

    quoted, bare = Conditions(True, "quoted"), Conditions(True, "bare")
    if not (is_created := accepts(quoted, None)):
        s3.call(url, lambda client: client.put_object(**url.address, Body=b"trial"), patience)
    try:
        if_none_match = is_created and not accepts(quoted, None)
        etag = s3.fetch(url, patience=patience)[1] or _NO_SUCH_VERSION
        working = (
            each.if_match for each in (quoted, bare) if accepts(each, etag) and not accepts(each, _NO_SUCH_VERSION)
        )
        return Conditions(if_none_match, next(working, None))
    finally:
        try:
            s3.call(url, lambda client: client.delete_object(**url.address), patience)
        except PlainpressError as error:
            log.warning("Could not delete %s", error)
