"""An object, a prefix or a pattern in S3 as INPUT."""

import io
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import s3
from plainpress.worker.backends.s3 import ObjectReader, S3Url
from plainpress.worker.input.readers import READABLE
from plainpress.worker.input.readers.archives import is_hidden
from plainpress.worker.input.sources.source import IsTarget, Source, Takes
from plainpress.worker.output.base import ANSWER_SUFFIX, CHANGES, STATE, SUMMARY
from plainpress.worker.output.files import SET_ASIDE
from plainpress.worker.output.summary import PART

_SMALL = 1_000_000  # bytes. For smaller objects latency dominates, so several are fetched at once


class Objects:
    def __init__(self, given: str, is_target: IsTarget, takes: Takes) -> None:
        url = S3Url.parse(given)
        self._bucket, self._is_target, self._takes = url.bucket, is_target, takes
        self._prefix = self._pattern = url.key
        as_folder = f"{url.key.removesuffix('/')}/" if url.key else ""
        self._is_one = url.key != as_folder and s3.first_key(url) == url.key
        if self._is_one:
            if not takes(url.key):
                raise PlainpressError(
                    f"cannot tell the format of {given} from its name: give --format. It reads {READABLE}"
                )
        elif s3.first_key(S3Url(url.bucket, as_folder)) is not None:
            self._prefix, self._pattern = as_folder, "*"
        elif "*" in url.key or "?" in url.key:
            self._prefix = re.split(r"[*?\[]", url.key)[0]
        else:
            raise PlainpressError(f"{given}: no such object or folder")
        if is_target(str(S3Url(url.bucket, self._prefix))) and self._prefix in (url.key, as_folder):
            raise PlainpressError(f"{given} is plainpress's own output, and cannot be its input too")

    def sources(self) -> Iterator[Source | None]:
        base = self._prefix[: self._prefix.rfind("/") + 1]
        outs: set[str] = set()  # output folders; their state file is listed before their parts
        for found in s3.listing(S3Url(self._bucket, self._prefix)):
            key = found["Key"]
            name, file_name = key.removeprefix(base), key.rpartition("/")[2]
            folder = key.removesuffix(file_name)
            if self._is_one:
                yield self._source(found, name)
                return
            if file_name == STATE:
                outs.add(folder)
            is_result = PART.fullmatch(file_name) or file_name == SUMMARY
            is_ours = SET_ASIDE.fullmatch(file_name) or file_name.endswith(ANSWER_SUFFIX)
            is_change = folder.endswith(f"{CHANGES}/") and folder.removesuffix(f"{CHANGES}/") in outs
            is_output = (is_result and folder in outs) or is_change or is_ours or self._is_inside_target(key, base)
            if fnmatchcase(key, self._pattern) and file_name and not is_hidden(name) and not is_output:
                yield self._source(found, name) if self._takes(file_name) else None

    def _is_inside_target(self, key: str, base: str) -> bool:
        ends = [slash.end() for slash in re.finditer("/", key) if slash.end() > len(base)]
        return any(self._is_target(str(S3Url(self._bucket, key[:end]))) for end in (*ends, len(key)))

    def _source(self, found: dict[str, Any], name: str) -> Source:
        url, etag, size = S3Url(self._bucket, found["Key"]), found["ETag"], found["Size"]
        return Source(
            name,
            str(url),
            etag,
            size,
            lambda: io.BufferedReader(ObjectReader(url, etag, size), max(1, min(size, _SMALL))),
            fetch_ahead=size <= _SMALL,
        )
