"""An OUT that keeps each batch's results as a part: a folder of them, or one file joined from them."""

import json
import logging
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.job_state import JobState
from plainpress.worker.places import SCRATCH, BusyError, Place
from plainpress.worker.stores.base import PART, STATE, SUMMARY, Store, as_lines, part_name
from plainpress.worker.stores.files import ENCODERS, suffix_of
from plainpress.worker.stores.lease import LEASE_S, Lease
from plainpress.worker.summary import Summary

log = logging.getLogger(__name__)

MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


class PartStore(Store):
    def __init__(self, place: Place, target: Path | str) -> None:
        self.place, self.target = place, target
        self.lease_as(None, LEASE_S)

    def __str__(self) -> str:
        return str(self.place)

    def is_target(self, location: Path | str) -> bool:
        if isinstance(location, Path) and isinstance(self.target, Path):
            return location.exists() and self.target.exists() and location.samefile(self.target)
        return location == self.target

    def lease_as(self, job: str | None, seconds: float) -> None:
        # Where a lock keeps runs apart they share a name, so one that follows a killed run need not wait.
        self.lease = Lease(self.place, job or ("run" if self.place.has_lock else f"run-{uuid.uuid4().hex}"), seconds)

    def prepare(self) -> None:
        """Makes sure that OUT can be reached, and that no file there would be replaced that is not ours."""
        self.place.create()
        if (summary := self.place.read(SUMMARY)) is not None and self.place.read(STATE) is None:
            try:
                json.loads(summary)["unread_sources"]
            except MALFORMED:
                raise _foreign(f"{self.place}{SUMMARY}") from None

    @contextmanager
    def held(self) -> Iterator[None]:
        self.prepare()
        self.lease.outwait_the_dead()  # before the lock, which would keep a fleet from renewing
        with self.place.locked():
            if not self.lease.take():
                raise BusyError(self.place)
            try:
                with self.lease.renewed():
                    yield
            finally:
                self.lease.release()

    def check_held(self) -> None:
        if self.lease.is_lost:
            self.lease.check()

    def read_state(self, *, overwrite: bool) -> JobState | None:
        try:
            state = JobState.from_json(self.place.read(STATE) or b"")
        except MALFORMED:
            if self._has_results() and not overwrite:
                raise PlainpressError(
                    f"{self} holds results, but the record of their job ({self.place}{STATE}) is missing or "
                    "damaged. Choose another OUT, or pass --overwrite to replace them"
                ) from None
            return None
        return state if self._has_results() and not overwrite else None

    def write_state(self, state: JobState) -> None:
        self.place.write(STATE, [state.to_json().encode()])

    def read_part(self, key: str) -> list[Result] | None:
        return parse_part(self.place.read(part_name(key)))

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        self.place.write(part_name(key), [as_lines(results)])

    def finish(self, summary: Summary, *, overwrite: bool) -> None:
        self.lease.check()
        stored = set(self._parts())
        if missing := set(summary.parts) - stored:
            raise PlainpressError(f"{len(missing):,} parts vanished from {self.place} during the job: run it again")
        stale = stored - set(summary.parts)
        self._publish(summary, replaces_more=bool(stale) and not overwrite)
        self.sweep()
        if summary.unread_sources:
            log.warning("Nothing was deleted from %s, because a source could not be read to its end", self.place)
            return
        for name in stale:
            self.place.delete(name)

    def sweep(self) -> None:
        for name in list(self.place.names(SCRATCH)):
            self.place.delete(name)

    def delete_parts(self) -> None:
        for name in list(self._parts()):
            self.place.delete(name)

    def _publish(self, summary: Summary, *, replaces_more: bool) -> None:
        self.place.write(SUMMARY, [json.dumps(summary.to_dict(), indent=2).encode(), b"\n"])

    def _has_results(self) -> bool:
        return any(self._parts())

    def _parts(self) -> Iterator[str]:
        return filter(PART.fullmatch, self.place.names("part-"))


class FileStore(PartStore):
    """`place` is `name.jsonl.parts/`, beside the file."""

    def __init__(self, place: Place, target: Path | str) -> None:
        super().__init__(place, target)
        self._file = f"../{Path(target).name}"
        self._encoded = ENCODERS[str(suffix_of(str(target)))]

    def __str__(self) -> str:
        return str(self.target)

    def prepare(self) -> None:
        if isinstance(self.target, str):
            self.place.check()
        # Only plain JSON Lines shows by itself whose it is.
        is_plain, beginning = suffix_of(self._file) == ".jsonl", self._beginning()
        if beginning and not (beginning.startswith(b'{"schema": ') if is_plain else self.place.read(STATE)):
            raise _foreign(self)
        super().prepare()

    def _beginning(self) -> bytes | None:
        return self.place.read(self._file, limit=100)

    def _has_results(self) -> bool:
        return bool(self._beginning()) or super()._has_results()

    def _publish(self, summary: Summary, *, replaces_more: bool) -> None:
        if summary.unread_sources and replaces_more and self._beginning():
            log.warning("%s stays as it was: mend the source, or pass --overwrite to write what could be read", self)
        else:
            self.place.write(self._file, self._encoded(map(self._whole_part, summary.parts)))
        super()._publish(summary, replaces_more=replaces_more)

    def _whole_part(self, name: str) -> bytes:
        if (part := self.place.read(name)) is None:
            raise PlainpressError(f"{self.place}{name} vanished during the job: run it again")
        return part


def parse_part(stored: bytes | None) -> list[Result] | None:
    try:
        return [Result.from_json(line) for line in stored.splitlines()] if stored else None
    except MALFORMED:  # a damaged part is simply done again
        return None


def _foreign(file: object) -> PlainpressError:
    return PlainpressError(f"{file} was not written by plainpress: move it, or choose another OUT")
