"""A prefix in an S3 bucket."""

import logging
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from plainpress.worker.backends import CHUNK_BYTES, StorageBackend, s3
from plainpress.worker.backends.conditions import RISK, Conditions, find_conditions, put_if
from plainpress.worker.backends.s3 import ObjectReader, S3Url

log = logging.getLogger(__name__)

_MOST_IN_MEMORY = 8_000_000  # bytes. More is uploaded in pieces, from a temporary file
_MOST_REFUSALS = 3
_SETTLING_S = 0.5


class Bucket(StorageBackend):
    def __init__(self, prefix: S3Url) -> None:
        self.prefix = prefix  # empty, or with a / at its end
        self._conditions: Conditions | None = None  # tried at the first swap, which is when a job takes its lease
        self._has_warned = False

    def __str__(self) -> str:
        return str(self.prefix)

    def check(self) -> None:
        s3.first_key(self.prefix)

    def read(self, name: str, limit: int | None = None) -> bytes | None:
        return s3.fetch(self._url(name), limit)[0]

    def read_chunks(self, name: str) -> Iterator[bytes]:
        url = self._url(name)
        found = next(s3.listing(url, Delimiter="/"), None)
        if found and found["Key"] == url.key:
            with ObjectReader(url, found["ETag"], found["Size"]) as reader:
                while chunk := reader.read(CHUNK_BYTES):
                    yield chunk

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        url, remaining, beginning = self._url(name), iter(chunks), bytearray()
        for chunk in remaining:
            beginning += chunk
            if len(beginning) > _MOST_IN_MEMORY:
                return _upload_large(url, beginning, remaining)
        s3.call(url, lambda client: client.put_object(**url.address, Body=bytes(beginning)))
        return None

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        url = self._url(name)
        conditions = self._conditions = self._conditions or find_conditions(self.prefix)
        if not conditions.are_complete:
            self._warn_once(str(conditions))
        for refusals in count():
            stored, etag = s3.fetch(url)
            if stored != old:
                return False
            if refusals == _MOST_REFUSALS:  # as Ceph does for ever over a delete marker, once versioning is suspended
                self._warn_once(f"the server refuses a conditional write whose condition holds, so {RISK}")
                break
            if not (condition := conditions.unchanged(etag)):
                break
            if put_if(url, new, condition):
                return True
        self.write(name, [new])
        time.sleep(_SETTLING_S)  # a rival that read before this write has then written too, and the last one wins
        return self.read(name) == new

    def delete(self, name: str) -> None:
        url = self._url(name)
        s3.call(url, lambda client: client.delete_object(**url.address))

    def names(self, prefix: str) -> Iterator[str]:
        return (found["Key"].removeprefix(self.prefix.key) for found in s3.listing(self._url(prefix), Delimiter="/"))

    def stamps(self, prefix: str) -> Iterator[tuple[str, str]]:
        listed = s3.listing(self._url(prefix), Delimiter="/")
        return ((found["Key"].removeprefix(self.prefix.key), found["ETag"]) for found in listed)

    def stamp(self, name: str) -> str | None:
        found = next(s3.listing(url := self._url(name), Delimiter="/"), None)
        return found["ETag"] if found and found["Key"] == url.key else None

    def _warn_once(self, problem: str) -> None:
        if not self._has_warned:
            log.warning("%s: %s", self, problem)
        self._has_warned = True

    def _url(self, name: str) -> S3Url:
        if name.startswith("../"):
            parent, slash, _ = self.prefix.key[:-1].rpartition("/")
            return replace(self.prefix, key=parent + slash + name[3:])
        return replace(self.prefix, key=self.prefix.key + name)


def _upload_large(url: S3Url, beginning: bytearray, rest: Iterable[bytes]) -> None:
    def upload(client: Any) -> None:
        with whole.open("rb") as file:
            client.upload_fileobj(file, url.bucket, url.key)

    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        whole = Path(scratch, "upload")
        with whole.open("wb") as file:
            file.write(beginning)
            file.writelines(rest)
        s3.call(url, upload)
