"""The files in a zip or a tar. None is ever written to disk by its name."""

import io
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.readers.entries import BrokenError
from plainpress.worker.input.readers.streams import Allowance, ExpansionError, Stream

Member = tuple[str, Callable[[], IO[bytes]]]  # its path, and what opens it


class TarBrokeError(Exception):
    """Met while a member is read, but no fault of that member: all that follow are lost too."""


def is_hidden(path: str) -> bool:
    """Also the leftovers of macOS, and the lock files of Microsoft Office."""
    steps = (step for step in path.split("/") if step not in (".", ".."))
    return any(step.startswith((".", "~$")) or step == "__MACOSX" for step in steps)


def zip_members(stream: Stream, *, verify: bool) -> Iterator[Member]:
    with stream.with_random_access() as file:
        try:
            archive = zipfile.ZipFile(file)
        except zipfile.BadZipFile as error:
            raise BrokenError(f"its index is missing or damaged, as in a zip that was cut off ({error})") from error
        with archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if not member.is_dir() and not stat.S_ISLNK(member.external_attr >> 16):
                    yield _zip_name(member), partial(_unzipped, archive, member, stream.allowance, verify)


def tar_members(stream: Stream) -> Iterator[Member]:
    """From front to back, once."""
    with tarfile.open(fileobj=stream, mode="r|", tarinfo=_StrictHeader) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep every header
            if member.isfile():
                yield member.name.removeprefix("./"), partial(_TarMember, archive.extractfile(member))
    while stream.read(1_000_000):  # a compression's checksum comes last
        pass


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without saying so."""
    name = member.filename.replace("\\", "/")
    is_marked, is_from_unix = member.flag_bits & 0x800, member.create_system == 3
    return name.encode("cp437", "replace").decode(errors="replace") if is_from_unix and not is_marked else name


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo, allowance: Allowance, verify: bool) -> IO[bytes]:
    if member.flag_bits & 1:
        raise BrokenError("it is encrypted: unpack it with its password first")
    if verify:
        with archive.open(member) as file:
            allowance.verify(iter(partial(file.read, 1_000_000), b""))
    return archive.open(member)


class _StrictHeader(tarfile.TarInfo):
    """tarfile takes a missing or damaged header for the archive's end."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise BrokenError(f"the tar breaks off at byte {archive.offset:,} ({error})") from error


class _TarMember(io.BytesIO):
    def __init__(self, file: Any) -> None:
        self._file = file

    def read1(self, size: int | None = -1) -> bytes:
        try:
            return bytes(self._file.read1(min(size or 0, 8192)))  # what a failing read had got is lost
        except (PlainpressError, ExpansionError):
            raise
        except Exception as error:
            raise TarBrokeError(error) from error
