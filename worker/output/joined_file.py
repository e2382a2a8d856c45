"""An OUT that is one file, joined from its parts. A file that somebody has edited is set aside, and never lost."""

import contextlib
import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from plainpress.worker.backends import StorageBackend
from plainpress.worker.backends.stored_record import StoredRecord, as_missing
from plainpress.worker.checksums import Checksum
from plainpress.worker.output.base import STATE, SUMMARY
from plainpress.worker.output.files import ENCODERS, set_aside_name, suffix_of
from plainpress.worker.output.job_state import JobState
from plainpress.worker.output.parts import ForeignFileError, PartStore
from plainpress.worker.output.summary import Summary, listed_parts
from plainpress.worker.records import MALFORMED, DamagedError, Record

log = logging.getLogger(__name__)

_RECORD = ".plainpress-file.json"
_EMPTY = str(Checksum())


@dataclass(frozen=True)
class _OwnFile(Record):
    checksums: list[str]  # two while the file is being replaced, because a crash may leave either


class FileStore(PartStore):
    """`backend` is `name.jsonl.parts/`, beside the file."""

    def __init__(self, backend: StorageBackend, target: Path | str) -> None:
        super().__init__(backend, target)
        self._name = Path(target).name
        self._file = f"../{self._name}"
        self._encoded = ENCODERS[str(suffix_of(str(target)))]
        self._record = StoredRecord(backend, _RECORD, _OwnFile, as_missing)

    def __str__(self) -> str:
        return str(self.target)

    def prepare(self) -> None:
        if isinstance(self.target, str):
            self.backend.check()
        if (beginning := self._beginning()) and not self._began_as_ours(beginning):
            raise ForeignFileError(self)
        super().prepare()

    def write_state(self, state: JobState) -> None:
        is_from_old_release = self.load_old_parts() is None
        if self._beginning() and (is_from_old_release or not self._record.read()):
            self._recover_record()  # now, before the job changes a part
        super().write_state(state)

    def stamps(self) -> list[str | None]:
        return [*super().stamps(), *map(self.backend.stamp, (_RECORD, self._file))]

    def _began_as_ours(self, beginning: bytes) -> bool:
        """Plain JSON Lines shows that by its first bytes. Another format needs a job's files beside it."""
        if suffix_of(self._file) == ".jsonl":
            return beginning.startswith(b'{"schema": ')
        return self.backend.read(STATE) is not None or any(self._parts())

    def _recover_record(self) -> None:
        """Joins the parts that the summary lists, to learn what the file held when it was written.

        If that fails, the file is set aside unless it equals the new one.
        """
        record = self._record.read()
        checksums = record.checksums if record else []
        with contextlib.suppress(DamagedError, *MALFORMED):
            parts = listed_parts(self.backend.read(SUMMARY) or b"", f"{self.backend}{SUMMARY}").parts
            checksums = sorted({*checksums, str(Checksum(self._joined(parts)))})
        self._write_record(checksums)

    def _beginning(self) -> bytes | None:
        return self.backend.read(self._file, limit=100)

    def _has_results(self) -> bool:
        return bool(self._beginning()) or super()._has_results()

    def _publish(self, summary: Summary, *, replaces_more: bool) -> bool:
        stays = bool(summary.unread_sources and replaces_more and self._beginning())
        if stays:
            log.warning("%s stays as it was: mend the source, or pass --overwrite to write what could be read", self)
        else:
            self._replace(self._joined(summary.parts))
        return super()._publish(summary, replaces_more=replaces_more) and not stays

    def _joined(self, parts: list[str]) -> Iterable[bytes]:
        return self._encoded(map(self.read_lines, parts))

    def _replace(self, chunks: Iterable[bytes]) -> None:
        new = Checksum()

        def then_make_way() -> Iterator[bytes]:
            for chunk in chunks:
                new.add(chunk)
                yield chunk
            self._make_way_for(str(new))  # a backend takes all chunks before it replaces a file

        self.backend.write(self._file, then_make_way())
        self._write_record([str(new)])

    def _make_way_for(self, new: str) -> None:
        record = self._record.read()
        present = str(Checksum(self.backend.read_chunks(self._file)))
        if record and present in record.checksums:
            self._write_record([present, new])
            return
        if present not in (new, _EMPTY):
            self._set_aside(present)
        self._write_record([new])

    def _set_aside(self, checksum: str) -> None:
        """The copy is named by its contents, so a job that is killed here and run again makes no second one."""
        name = set_aside_name(self._name, checksum)
        self.backend.write(f"../{name}", self.backend.read_chunks(self._file))
        kept_as = str(self).removesuffix(self._name) + name
        self.notify(f"{self} seems to have been changed since plainpress wrote it. That version is kept as {kept_as}")

    def _write_record(self, checksums: list[str]) -> None:
        self.backend.write(_RECORD, [_OwnFile(checksums).to_json()])
