"""An OUT that keeps each batch's results as a part."""

import json
import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.backends import SCRATCH, BusyError, StorageBackend
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.checksums import Checksum
from plainpress.worker.output.base import STATE, SUMMARY, Store, part_key, part_name
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.lease import OutputLease
from plainpress.worker.output.part_format import OldParts, encode_part, is_old_part, parse_results, verified_lines
from plainpress.worker.output.summary import PART, Listing, Summary, listed_parts
from plainpress.worker.records import DamagedError
from plainpress.worker.window import in_window

log = logging.getLogger(__name__)

_PARTS_AT_ONCE = 8


class ForeignFileError(PlainpressError):
    def __init__(self, file: object) -> None:
        super().__init__(f"{file} was not written by plainpress: move it, or choose another OUT")


class PartStore(Store):
    keeps_texts = True

    def __init__(self, backend: StorageBackend, target: Path | str) -> None:
        self.backend, self.target = backend, target
        self.notify: Callable[[str], None] = log.warning  # for what the job's owner must not miss
        self._old_parts: OldParts = None
        self.lease_as(None, LEASE_S)

    def __str__(self) -> str:
        return str(self.backend)

    def is_target(self, location: Path | str) -> bool:
        if isinstance(location, Path) and isinstance(self.target, Path):
            return location.exists() and self.target.exists() and location.samefile(self.target)
        return location == self.target

    def lease_as(self, job: str | None, seconds: float) -> None:
        # Where a lock already excludes other runs, all runs use the same holder name. A run can then reuse a killed
        # run's lease without waiting for it to expire.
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
                    raise ForeignFileError(f"{self.backend}{SUMMARY}") from None
                log.warning("%s%s is damaged, and will be written anew", self.backend, SUMMARY)

    @contextmanager
    def held(self) -> Iterator[None]:
        self.prepare()
        self.lease.wait_for_expiry()  # before locking, which would block a live holder's renewals
        with self.backend.locked():
            if not self.lease.take():
                raise BusyError(self.backend)
            try:
                with self.lease.kept_alive():
                    yield
            finally:
                self.lease.release()

    def check_held(self) -> None:
        self.lease.check_renewed()

    def read_state(self, *, overwrite: bool) -> JobState | None:
        state = self._stored_state()
        if overwrite or not self._has_results():
            return None
        if not state:
            raise PlainpressError(
                f"{self} holds results, but the record of their job ({self.backend}{STATE}) is missing or "
                "damaged. Choose another OUT, or pass --overwrite to replace them"
            )
        return state

    def write_state(self, state: JobState) -> None:
        self.backend.write(STATE, [replace(state, old_parts=self.allow_old_parts()).to_json()])

    def read_part(self, key: str) -> list[Result] | None:
        name = part_name(key)
        if (stored := self.backend.read(name)) is None:
            return None
        try:
            return parse_results(self._unpacked(name, stored), f"{self.backend}{name}")
        except DamagedError as error:
            log.warning("%s, so its articles are done again", error)
            return None

    def some_results(self, parts: int) -> Iterator[Result]:
        """Those of so many parts, whichever come first."""
        for name in islice(self._parts(), parts):
            yield from self.read_part(part_key(name)) or ()

    def write_part(self, key: str, results: Sequence[Result]) -> None:
        self.backend.write(part_name(key), [encode_part(part_name(key), results)])

    def read_lines(self, name: str) -> bytes:
        """The results in a part that must be there and whole."""
        if (stored := self.backend.read(name)) is None:
            raise DamagedError(f"{self.backend}{name} is missing: run the job again")
        try:
            return self._unpacked(name, stored)
        except DamagedError as error:
            raise DamagedError(f"{error}: run the job again, with --reread") from error

    def load_old_parts(self) -> OldParts:
        """Tells this store which parts may lack a checksum, for reading them without running a job."""
        state = self._stored_state()
        self._old_parts = state.old_parts if state else None
        return self._old_parts

    def allow_old_parts(self) -> dict[str, str]:
        """Likewise for a job, which settles the list of them."""
        self._old_parts = listed = self._list_old_parts()
        return listed

    def was_made_with(self, options: dict[str, Any]) -> bool:
        state = self._stored_state()
        return state is not None and state.options == options

    def read_summary(self) -> Listing | None:
        try:
            return listed_parts(self.backend.read(SUMMARY) or b"", f"{self.backend}{SUMMARY}")
        except DamagedError:
            return None

    def part_stamps(self) -> dict[str, str]:
        return {name: stamp for name, stamp in self.backend.stamps("part-") if PART.fullmatch(name)}

    def stamps(self) -> list[str | None]:
        """Of what a finished job leaves beside its parts."""
        return list(map(self.backend.stamp, (SUMMARY, STATE)))

    def finish(self, summary: Summary, *, overwrite: bool) -> bool:
        self.lease.check()
        stored = set(self._parts())
        if missing := set(summary.parts) - stored:
            raise PlainpressError(f"{len(missing):,} parts vanished from {self.backend} during the job: run it again")
        stale = stored - set(summary.parts)
        is_published = self._publish(summary, replaces_more=bool(stale) and not overwrite)
        self.sweep()
        if summary.unread_sources:
            log.warning("Nothing was deleted from %s, because a source could not be read to its end", self.backend)
            return is_published
        for name in stale:
            self.backend.delete(name)
        return is_published

    def sweep(self) -> None:
        for name in list(self.backend.names(SCRATCH)):
            self.backend.delete(name)

    def delete_parts(self) -> None:
        for name in list(self._parts()):
            self.backend.delete(name)

    def _publish(self, summary: Summary, *, replaces_more: bool) -> bool:
        self.backend.write(SUMMARY, [json.dumps(summary.to_dict(), indent=2).encode(), b"\n"])
        return True

    def _unpacked(self, name: str, stored: bytes) -> bytes:
        return verified_lines(name, stored, self._old_parts, self.backend)

    def _stored_state(self) -> JobState | None:
        try:
            return JobState.from_json(self.backend.read(STATE) or b"", f"{self.backend}{STATE}")
        except DamagedError:
            return None

    def _list_old_parts(self) -> dict[str, str]:
        """Only a whole state of release 0.1.0 adds to the list, so all parts are read for it once at the most."""
        state = self._stored_state()
        if not state or state.old_parts == {}:
            return {}
        if state.old_parts:
            return {name: state.old_parts[name] for name in sorted(self._parts()) if name in state.old_parts}
        names = sorted(self._parts())
        parts = in_window((partial(self.backend.read, name) for name in names), lambda: _PARTS_AT_ONCE, ordered=True)
        return {
            name: str(Checksum([stored]))
            for name, stored in zip(names, parts, strict=True)
            if stored and is_old_part(name, stored, self.backend)
        }

    def _has_results(self) -> bool:
        return any(self._parts())

    def _parts(self) -> Iterator[str]:
        return filter(PART.fullmatch, self.backend.names("part-"))
