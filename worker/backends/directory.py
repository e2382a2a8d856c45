"""A directory, on this machine or shared between machines."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.backends import CHUNK_BYTES, SCRATCH, BusyError, StorageBackend

_LOCK = ".plainpress-lock"


class Directory(StorageBackend):
    has_lock = True

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = FileLock(folder / _LOCK, thread_local=False)
        self._being_written: set[Path] = set()  # not listed, or a sweep could delete a lease as it is renewed

    def __str__(self) -> str:
        return f"{self.folder}{os.sep}"

    def create(self) -> None:
        if self.folder.exists() and not self.folder.is_dir():
            raise PlainpressError(f"{self.folder} is a file, so it cannot be the output folder")
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / _LOCK).touch()

    def check(self) -> None:
        if not (self.folder / _LOCK).exists():
            raise PlainpressError(f"{self} is not the folder that the job was submitted with: it must be shared")
        if not os.access(self.folder, os.W_OK):
            raise PlainpressError(f"cannot write to {self}: permission denied")

    def read(self, name: str, limit: int | None = None) -> bytes | None:
        try:
            with self._path(name).open("rb") as file:
                return file.read(limit)
        except (FileNotFoundError, NotADirectoryError):
            return None

    def read_chunks(self, name: str) -> Iterator[bytes]:
        with suppress(FileNotFoundError), self._path(name).open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        unfinished = self.folder / f"{SCRATCH}{uuid.uuid4().hex}"
        self._being_written.add(unfinished)
        try:
            with unfinished.open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
            if self._path(name).parent.parent == self.folder:
                self._path(name).parent.mkdir(exist_ok=True)
            unfinished.replace(self._path(name))
        except OSError as error:
            raise PlainpressError(f"cannot write {self._path(name)}: {error.strerror}") from error
        finally:
            unfinished.unlink(missing_ok=True)
            self._being_written.remove(unfinished)

    def swap(self, name: str, old: bytes | None, new: bytes) -> bool:
        try:
            with self.locked():
                if is_unchanged := self.read(name) == old:
                    self.write(name, [new])
                return is_unchanged
        except BusyError:
            return False

    def delete(self, name: str) -> None:
        self._path(name).unlink(missing_ok=True)

    def names(self, prefix: str) -> Iterator[str]:
        folder = prefix[: prefix.rfind("/") + 1]
        return (folder + path.name for path in self.folder.glob(f"{prefix}*") if path not in self._being_written)

    def stamps(self, prefix: str) -> Iterator[tuple[str, str]]:
        return ((name, stamp) for name in self.names(prefix) if (stamp := self.stamp(name)))

    def stamp(self, name: str) -> str | None:
        try:
            found = self._path(name).stat()
        except FileNotFoundError:
            return None
        return f"{found.st_size} {found.st_mtime_ns}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            lock = self._lock.acquire(blocking=False)
        except Timeout:
            raise BusyError(self) from None
        with lock:
            yield

    def _path(self, name: str) -> Path:
        return self.folder.parent / name[3:] if name.startswith("../") else self.folder / name
