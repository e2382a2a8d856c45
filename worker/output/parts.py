"""An OUT that keeps each batch's results as a part: a folder of them, or one file joined from them."""

import json
import logging
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.backends import SCRATCH, BusyError, StorageBackend
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.output.base import PART, STATE, SUMMARY, Store, as_lines, part_name
from plainpress.worker.output.files import ENCODERS, suffix_of
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.lease import OutputLease
from plainpress.worker.output.summary import Summary, listed_parts
from plainpress.worker.records import MALFORMED, DamagedError

log = logging.getLogger(__name__)


class PartStore(Store):
    def __init__(self, backend: StorageBackend, target: Path | str) -> None:
        self.backend, self.target = backend, target
        self.lease_as(None, LEASE_S)

    def __str__(self) -> str:
        return str(self.backend)

    def is_target(self, location: Path | str) -> bool:
        if isinstance(location, Path) and isinstance(self.target, Path):
            return location.exists() and self.target.exists() and location.samefile(self.target)
        return location == self.target

    def lease_as(self, job: str | None, seconds: float) -> None:
        # If the backend has a lock, that keeps runs apart. They then share a name, and need not wait after a kill.
        holder = job or ("run" if self.backend.has_lock else f"run-{uuid.uuid4().hex}")
        self.lease = OutputLease(self.backend, holder, seconds)

    def prepare(self) -> None:
        """Makes sure that OUT can be reached, and that no file there would be replaced that is not ours."""
        self.backend.create()
        if (summary := self.backend.read(SUMMARY)) is not None:
            try:
                listed_parts(summary, f"{self.backend}{SUMMARY}")
            except DamagedError:
                if self.backend.read(STATE) is None:
                    raise _foreign(f"{self.backend}{SUMMARY}") from None

    @contextmanager
    def held(self) -> Iterator[None]:
        self.prepare()
        self.lease.wait_for_expiry()  # before the lock, which would keep a fleet from renewing
        with self.backend.locked():
            if not self.lease.take():
                raise BusyError(self.backend)
            try:
                with self.lease.kept_alive():
                    yield
            finally:
                self.lease.release()

    def check_held(self) -> None:
        if self.lease.is_lost:
            self.lease.check()

    def read_state(self, *, overwrite: bool) -> JobState | None:
        try:
            state = JobState.from_json(self.backend.read(STATE) or b"", f"{self.backend}{STATE}")
        except DamagedError:
            if self._has_results() and not overwrite:
                raise PlainpressError(
                    f"{self} holds results, but the record of their job ({self.backend}{STATE}) is missing or "
                    "damaged. Choose another OUT, or pass --overwrite to replace them"
                ) from None
            return None
        return state if self._has_results() and not overwrite else None

    def write_state(self, state: JobState) -> None:
        self.backend.write(STATE, [state.to_json()])

    def read_part(self, key: str) -> list[Result] | None:
        return parse_part(self.backend.read(part_name(key)))

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        self.backend.write(part_name(key), [as_lines(results)])

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        self.lease.check()
        stored = set(self._parts())
        if missing := set(summary.parts) - stored:
            raise PlainpressError(f"{len(missing):,} parts vanished from {self.backend} during the job: run it again")
        stale = stored - set(summary.parts)
        self._publish(summary, replaces_more=bool(stale) and not overwrite)
        self.sweep()
        if summary.unread_sources:
            log.warning("Nothing was deleted from %s, because a source could not be read to its end", self.backend)
            return
        for name in stale:
            self.backend.delete(name)

    def sweep(self) -> None:
        for name in list(self.backend.names(SCRATCH)):
            self.backend.delete(name)

    def delete_parts(self) -> None:
        for name in list(self._parts()):
            self.backend.delete(name)

    def _publish(self, summary: Summary, *, replaces_more: bool) -> None:
        self.backend.write(SUMMARY, [json.dumps(summary.to_dict(), indent=2).encode(), b"\n"])

    def _has_results(self) -> bool:
        return any(self._parts())

    def _parts(self) -> Iterator[str]:
        return filter(PART.fullmatch, self.backend.names("part-"))


class FileStore(PartStore):
    """`backend` is `name.jsonl.parts/`, beside the file."""

    def __init__(self, backend: StorageBackend, target: Path | str) -> None:
        super().__init__(backend, target)
        self._file = f"../{Path(target).name}"
        self._encoded = ENCODERS[str(suffix_of(str(target)))]

    def __str__(self) -> str:
        return str(self.target)

    def prepare(self) -> None:
        if isinstance(self.target, str):
            self.backend.check()
        # Plain JSON Lines shows by its first bytes that it is ours. Another format needs the job state beside it.
        is_plain, beginning = suffix_of(self._file) == ".jsonl", self._beginning()
        if beginning and not (beginning.startswith(b'{"schema": ') if is_plain else self.backend.read(STATE)):
            raise _foreign(self)
        super().prepare()

    def _beginning(self) -> bytes | None:
        return self.backend.read(self._file, limit=100)

    def _has_results(self) -> bool:
        return bool(self._beginning()) or super()._has_results()

    def _publish(self, summary: Summary, *, replaces_more: bool) -> None:
        if summary.unread_sources and replaces_more and self._beginning():
            log.warning("%s stays as it was: mend the source, or pass --overwrite to write what could be read", self)
        else:
            self.backend.write(self._file, self._encoded(map(self._whole_part, summary.parts)))
        super()._publish(summary, replaces_more=replaces_more)

    def _whole_part(self, name: str) -> bytes:
        if (part := self.backend.read(name)) is None:
            raise PlainpressError(f"{self.backend}{name} vanished during the job: run it again")
        return part


def parse_part(stored: bytes | None) -> list[Result] | None:
    try:
        return [Result.from_json(line) for line in stored.splitlines()] if stored else None
    except MALFORMED:  # a damaged part is simply done again
        return None


def _foreign(file: object) -> PlainpressError:
    return PlainpressError(f"{file} was not written by plainpress: move it, or choose another OUT")
