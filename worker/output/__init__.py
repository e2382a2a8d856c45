"""Where results go: a store for each kind of OUT. boto3 and redis are imported only for an OUT that needs them."""

import os
from datetime import date
from pathlib import Path, PurePosixPath

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends.directory import Directory
from plainpress.worker.output.base import StandardOutput, Store
from plainpress.worker.output.files import ENCODERS, suffix_of
from plainpress.worker.output.joined_file import FileStore
from plainpress.worker.output.parts import PartStore
from plainpress.worker.urls import is_redis, is_s3


def dated(out: str, day: date | None = None) -> str:
    return out.replace("{date}", (day or date.today()).isoformat())


def open_store(out: str, lease_s: float) -> Store:
    if out == "-":
        return StandardOutput()
    store = open_part_store(out)
    store.lease_as(None, lease_s)
    return store


def open_part_store(out: str) -> PartStore:
    if is_redis(out):
        from plainpress.worker.backends.redis_server import StreamUrl
        from plainpress.worker.output.stream import StreamStore

        return StreamStore(StreamUrl.parse(out))
    if is_s3(out):
        from plainpress.worker.backends.bucket import Bucket
        from plainpress.worker.backends.s3 import S3Url

        url = S3Url.parse(out)
        if _is_file(out, PurePosixPath(url.key).suffix):
            return FileStore(Bucket(S3Url(url.bucket, f"{url.key}.parts/")), out)
        prefix = S3Url(url.bucket, f"{url.key.removesuffix('/')}/" if url.key else "")
        return PartStore(Bucket(prefix), str(prefix))
    if "://" in out:
        raise PlainpressError(f"cannot write to {out.partition('://')[0]}://: a URL starts with s3:// or redis://")
    path = Path(out).expanduser()
    if not path.is_dir() and _is_file(out, path.suffix):
        return FileStore(Directory(path.with_name(f"{path.name}.parts")), path)
    return PartStore(Directory(path), path)


def is_file_out(out: str) -> bool:
    return isinstance(open_part_store(out), FileStore)


def _is_file(out: str, suffix: str) -> bool:
    if out.endswith(("/", os.sep)) or not suffix:
        return False
    if not suffix_of(out):
        raise PlainpressError(f"cannot write {out}: end OUT with / for a folder, or with one of {', '.join(ENCODERS)}")
    return True
