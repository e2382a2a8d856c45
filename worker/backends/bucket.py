"""A prefix in an S3 bucket."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from plainpress.worker.backends import CHUNK_BYTES, StorageBackend, s3
from plainpress.worker.backends.s3 import ObjectReader, S3Error, S3Url

_MOST_IN_MEMORY = 8_000_000  # bytes. More is uploaded in pieces, from a temporary file


class Bucket(StorageBackend):
    def __init__(self, prefix: S3Url) -> None:
        self.prefix = prefix  # empty, or with a / at its end

    def __str__(self) -> str:
        return str(self.prefix)

    def check(self) -> None:
        s3.first_key(self.prefix)

    def read(self, name: str, limit: int | None = None) -> bytes | None:
        return self._get(name, limit)[0]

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
        url, (stored, etag) = self._url(name), self._get(name)
        if stored != old:
            return False
        condition = {"IfMatch": etag} if etag else {"IfNoneMatch": "*"}
        try:
            s3.call(url, lambda client: client.put_object(**url.address, Body=new, **condition))
        except S3Error as error:
            if error.code in ("PreconditionFailed", "NoSuchKey"):
                return False
            if error.code != "NotImplemented":
                raise
            self.write(name, [new])  # best effort without conditional writes: only simultaneous writers can race
        return True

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

    def _get(self, name: str, limit: int | None = None) -> tuple[bytes | None, str | None]:
        url = self._url(name)

        def get(client: Any) -> tuple[bytes, str]:
            reply = client.get_object(**url.address)
            try:
                return reply["Body"].read(limit), reply["ETag"]
            finally:
                reply["Body"].close()

        try:
            return s3.call(url, get)
        except S3Error as error:
            if error.code != "NoSuchKey":
                raise
            return None, None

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
