"""Where results go: a folder of parts, one file joined from parts, or standard output."""

import json
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.job_state import JobState
from plainpress.worker.summary import Summary

log = logging.getLogger(__name__)

SUMMARY = "summary.json"
_STATE = ".plainpress-job.json"
_LOCK = ".plainpress-lock"
_UNFINISHED = ".plainpress-unfinished"
_PART = re.compile(r"part-[0-9a-f]{32}\.jsonl")
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


def part_name(key: str) -> str:
    return f"part-{key}.jsonl"


def open_store(out: str) -> "Store":
    if out == "-":
        return Store()
    if "://" in out:
        raise PlainpressError(f"cannot write to {out.partition('://')[0]}://: OUT is a .jsonl file, a folder or -")
    path = Path(out.replace("{date}", date.today().isoformat())).expanduser()
    if out.endswith(("/", os.sep)) or path.is_dir() or not path.suffix:
        return FolderStore(path)
    if path.suffix.lower() != ".jsonl":
        raise PlainpressError(f"cannot write {out}: end OUT with .jsonl for one file, or with / for a folder")
    return FileStore(path)


class Store:
    """Standard output, which remembers nothing. Parts arrive in the input's order."""

    def __str__(self) -> str:
        return "standard output"

    def is_output(self, path: Path) -> bool:
        """Whether a job wrote this, or this job is about to. It is then no input."""
        if _PART.fullmatch(path.name) or path.name == SUMMARY:
            return path.with_name(_STATE).exists()
        return Path(f"{path}.parts", _STATE).exists() or self._is_target(path)

    def _is_target(self, path: Path) -> bool:
        try:
            return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
        except (OSError, ValueError):
            return False

    @contextmanager
    def held(self) -> Iterator[None]:
        yield

    def read_state(self, *, overwrite: bool) -> JobState | None:
        """The earlier job that this one must agree with."""
        return None

    def write_state(self, state: JobState) -> None:
        pass

    def read_part(self, key: str) -> list[Result] | None:
        return None

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        sys.stdout.buffer.write(_lines(results))
        sys.stdout.buffer.flush()

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        pass


class FolderStore(Store):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __str__(self) -> str:
        return f"{self.folder}{os.sep}"

    def _is_target(self, path: Path) -> bool:
        return path.is_dir() and path.resolve() == self.folder.resolve()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._refuse_foreign_files()
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.folder / _LOCK).acquire(blocking=False)  # the system frees it if we are killed
        except Timeout:
            raise PlainpressError(f"another plainpress job is writing to {self}") from None
        with lock:
            (self.folder / _UNFINISHED).unlink(missing_ok=True)
            yield

    def _refuse_foreign_files(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise PlainpressError(f"{self.folder} is a file, so it cannot be the output folder")
        if (path := self.folder / SUMMARY).exists() and not (self.folder / _STATE).exists():
            try:
                json.loads(path.read_bytes())["unread_sources"]
            except _MALFORMED:
                raise PlainpressError(f"{path} was not written by plainpress: move it, or choose another OUT") from None

    def _has_results(self) -> bool:
        return any(self._parts())

    def read_state(self, *, overwrite: bool) -> JobState | None:
        try:
            state = JobState.from_json((self.folder / _STATE).read_bytes())
        except (FileNotFoundError, *_MALFORMED):
            if self._has_results() and not overwrite:
                raise PlainpressError(
                    f"{self} holds results, but the record of their job ({self.folder / _STATE}) is missing or "
                    "damaged. Choose another OUT, or pass --overwrite to replace them"
                ) from None
            return None
        return state if self._has_results() and not overwrite else None

    def write_state(self, state: JobState) -> None:
        with self._replacing(self.folder / _STATE) as file:
            file.write(state.to_json().encode())

    def read_part(self, key: str) -> list[Result] | None:
        try:
            with (self.folder / part_name(key)).open("rb") as lines:
                return [Result.from_json(line) for line in lines]
        except (FileNotFoundError, *_MALFORMED):  # a damaged part is simply done again
            return None

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        with self._replacing(self.folder / part_name(key)) as file:
            file.write(_lines(results))

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        with self._replacing(self.folder / SUMMARY) as file:
            file.write(json.dumps(summary.to_dict(), indent=2).encode() + b"\n")
        if summary.unread_sources:
            log.warning("Nothing was deleted from %s, because a source could not be read to its end", self.folder)
            return
        for name in self._stale_parts(summary):
            (self.folder / name).unlink()

    def _parts(self) -> Iterator[str]:
        return (path.name for path in self.folder.iterdir() if _PART.fullmatch(path.name))

    def _stale_parts(self, summary: Summary) -> set[str]:
        return set(self._parts()) - set(summary.parts)

    @contextmanager
    def _replacing(self, path: Path) -> Iterator[BinaryIO]:
        """The file appears whole or not at all."""
        unfinished = self.folder / _UNFINISHED
        try:
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        except OSError as error:
            raise PlainpressError(f"cannot write {path}: {error.strerror}") from error
        finally:
            unfinished.unlink(missing_ok=True)


class FileStore(FolderStore):
    def __init__(self, file: Path) -> None:
        super().__init__(file.with_name(f"{file.name}.parts"))
        self.file = file

    def __str__(self) -> str:
        return str(self.file)

    def _is_target(self, path: Path) -> bool:
        return self.file.exists() and path.exists() and path.samefile(self.file)

    def _refuse_foreign_files(self) -> None:
        super()._refuse_foreign_files()
        if self._is_written():
            try:
                with self.file.open("rb") as lines:
                    Result.from_json(next(lines))
            except _MALFORMED:
                raise PlainpressError(f"{self} was not written by plainpress: move it, or choose another OUT") from None

    def _is_written(self) -> bool:
        return self.file.exists() and self.file.stat().st_size > 0

    def _has_results(self) -> bool:
        return self._is_written() or super()._has_results()

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        if summary.unread_sources and self._stale_parts(summary) and self._is_written() and not overwrite:
            log.warning("%s stays as it was: mend the source, or pass --overwrite to write what could be read", self)
        else:
            with self._replacing(self.file) as joined:
                for name in summary.parts:
                    with (self.folder / name).open("rb") as part:
                        shutil.copyfileobj(part, joined)
        super().finish(summary, overwrite=overwrite)


def _lines(results: Sequence[Result]) -> bytes:
    return "".join(f"{result.to_json()}\n" for result in results).encode()
