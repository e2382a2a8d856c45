"""Talking to S3: requests that outlast an outage, and errors that name their cause."""

import io
import logging
import os
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeVar

import boto3
from botocore import exceptions
from botocore.config import Config
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_delay,
    wait_exponential,
    wait_random_exponential,
)

from plainpress.tasks.errors import OutageError, PlainpressError

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE_S = 600
_LONGEST_PAUSE_S = 10
_WARN_AT_ATTEMPT = 4  # after about a second, so that a single lost packet is not reported
_BROKEN = (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError)
_TRANSIENT_CODES = {"RequestTimeout", "SlowDown", "Throttling", "ConditionalRequestConflict", "IncompleteBody"}
_TRANSIENT_STATUSES = {408, 429, 500, 502, 503, 504}
_WRONG_KEYS = "S3 refuses the credentials: check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
_CAUSES = {
    "NoSuchBucket": "the bucket does not exist",
    "NoSuchKey": "there is no such object",
    "InvalidAccessKeyId": _WRONG_KEYS,
    "SignatureDoesNotMatch": _WRONG_KEYS,
    "AccessDenied": "access is denied to these credentials",
    "InvalidObjectState": "the object is archived: restore it first",
    "PreconditionFailed": "the object changed while the job was reading it",
    "NoCredentialsError": "no credentials were found: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY",
}
_FAULTS_OF_ONE_OBJECT = {"NoSuchKey", "AccessDenied", "InvalidObjectState", "PreconditionFailed"}

_creating = threading.Lock()  # boto3 shares a client between threads, but cannot create one in several


class S3Error(PlainpressError):
    def __init__(self, url: object, code: str, cause: str) -> None:
        super().__init__(f"{url}: {cause}")
        self.code, self.cause = code, cause


@dataclass(frozen=True)
class S3Url:
    bucket: str
    key: str

    @classmethod
    def parse(cls, url: str) -> Self:
        bucket, _, key = url.removeprefix("s3://").partition("/")
        if not bucket or "@" in bucket or ":" in bucket:
            raise PlainpressError(f"{url} is not s3://bucket/prefix. Keys and the endpoint go in AWS_* variables")
        return cls(bucket, key)

    def __str__(self) -> str:
        return f"s3://{self.bucket}/{self.key}"

    @property
    def address(self) -> dict[str, str]:
        return {"Bucket": self.bucket, "Key": self.key}


@cache
def _client(process: int) -> Any:
    """One for each process: after a fork, replies on a shared connection would get mixed up."""
    options: dict[str, Any] = {"connect_timeout": 5, "read_timeout": 30, "max_pool_connections": 64}
    if os.environ.get("AWS_ENDPOINT_URL") or os.environ.get("AWS_ENDPOINT_URL_S3"):  # many reject AWS's checksums
        options |= dict.fromkeys(("request_checksum_calculation", "response_checksum_validation"), "when_required")
    config = Config(retries={"mode": "standard", "total_max_attempts": 2}, **options)
    try:
        return boto3.Session().client("s3", config=config)
    except ValueError as error:
        raise PlainpressError(f"the S3 settings are wrong: {error}") from error


def call(url: S3Url, request: Callable[[Any], T], patience: float = PATIENCE_S) -> T:
    """Repeats the request through throttling and broken connections, for up to `patience` seconds."""

    def attempt() -> T:
        with _creating:
            client = _client(os.getpid())
        return request(client)

    def warn(state: RetryCallState) -> None:
        if state.attempt_number == _WARN_AT_ATTEMPT and state.outcome:
            log.warning("%s: %s. Trying again for up to %d s", url, state.outcome.exception(), patience)

    pause = wait_exponential(0.05, _LONGEST_PAUSE_S / 2) + wait_random_exponential(0.05, _LONGEST_PAUSE_S / 2)
    retrying = Retrying(
        retry=retry_if_exception(_is_transient),
        stop=stop_after_delay(patience),
        wait=pause,
        before_sleep=warn,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except (exceptions.BotoCoreError, exceptions.ClientError) as error:
        if _is_transient(error):
            raise OutageError(f"{url}: {error}") from error
        raise S3Error(url, _code(error), _CAUSES.get(_code(error), str(error))) from error


def _code(error: BaseException) -> str:
    return str(_reply(error).get("Error", {}).get("Code") or type(error).__name__)


def _is_transient(error: BaseException) -> bool:
    status = _reply(error).get("ResponseMetadata", {}).get("HTTPStatusCode")
    return isinstance(error, _BROKEN) or _code(error) in _TRANSIENT_CODES or status in _TRANSIENT_STATUSES


def _reply(error: BaseException) -> dict[str, Any]:
    return error.response if isinstance(error, exceptions.ClientError) else {}


def first_key(prefix: S3Url) -> str | None:
    """The first key under the prefix. Retries only briefly, so that wrong settings are reported at once."""
    page = call(prefix, lambda s3: s3.list_objects_v2(Bucket=prefix.bucket, Prefix=prefix.key, MaxKeys=1), patience=2)
    return next((found["Key"] for found in page.get("Contents", ())), None)


def fetch(url: S3Url, limit: int | None = None, patience: float = PATIENCE_S) -> tuple[bytes | None, str | None]:
    """A small object and its ETag, or None for both if there is no such object."""

    def get(s3: Any) -> tuple[bytes, str]:
        reply = s3.get_object(**url.address)
        try:
            return reply["Body"].read(limit), reply["ETag"]
        finally:
            reply["Body"].close()

    try:
        return call(url, get, patience)
    except S3Error as error:
        if error.code != "NoSuchKey":
            raise
        return None, None


def listing(prefix: S3Url, **options: str) -> Iterator[dict[str, Any]]:
    """The objects in sorted order. A paginator ends with its first error, so a new one goes on from the last page."""
    options |= {"Bucket": prefix.bucket, "Prefix": prefix.key}
    pages: Iterator[dict[str, Any]] | None = None

    def next_page(s3: Any) -> dict[str, Any] | None:
        nonlocal pages
        current, pages = pages or iter(s3.get_paginator("list_objects_v2").paginate(**options)), None
        page, pages = next(current, None), current
        return page

    while page := call(prefix, next_page):
        yield from page.get("Contents", ())
        options["ContinuationToken"] = page.get("NextContinuationToken", "")


class ObjectReader(io.RawIOBase):
    """One version of an object. After a broken connection it goes on from the byte that it had reached."""

    def __init__(self, url: S3Url, etag: str, size: int) -> None:
        self._url, self._etag, self._size = url, etag, size
        self._position = 0
        self._body: Any = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        position = max(0, offset + {os.SEEK_SET: 0, os.SEEK_CUR: self._position, os.SEEK_END: self._size}[whence])
        if position != self._position:
            self._hang_up()
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self._size:
            return 0
        try:
            data = call(self._url, lambda s3: self._read(s3, len(buffer)))
        except S3Error as error:
            if error.code in _FAULTS_OF_ONE_OBJECT:  # as with a file that cannot be read, the job goes on
                raise OSError(error.cause) from error
            raise
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def _read(self, s3: Any, count: int) -> bytes:
        if self._body is None:
            self._body = s3.get_object(**self._url.address, IfMatch=self._etag, Range=f"bytes={self._position}-")[
                "Body"
            ]
        try:
            if data := self._body.read(count):
                return bytes(data)
            raise exceptions.IncompleteReadError(actual_bytes=self._position, expected_bytes=self._size)
        except exceptions.BotoCoreError:
            self._hang_up()
            raise

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None

    def close(self) -> None:
        self._hang_up()
        super().close()
