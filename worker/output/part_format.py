"""The bytes of a part: one result on each line, and on the first line a checksum of them all."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from plainpress.tasks.errors import NewerFormatError
from plainpress.tasks.result import Result
from plainpress.worker.checksums import Checksum, with_checksum, without_checksum
from plainpress.worker.output.base import as_lines
from plainpress.worker.records import MALFORMED, DamagedError

# Release 0.1.0 put no checksum into a part. The job state lists such parts with the checksums that they had when a
# later release first saw them, so no other part can pass as one of them. None stands for an OUT that has no list yet.
OldParts: TypeAlias = Mapping[str, str] | None


def encode_part(name: str, results: Sequence[Result]) -> bytes:
    return with_checksum(as_lines(results), name)


def verified_lines(name: str, stored: bytes, old_parts: OldParts, folder: object) -> bytes:
    """The part's results, without the checksum. `folder` is for the error's message."""
    try:
        if lines := without_checksum(stored, name):
            return lines
        if stored.endswith(b"\n") and (old_parts is None or old_parts.get(name) == str(Checksum([stored]))):
            return stored
    except ValueError:
        pass
    parse_results(stored, f"{folder}{name}")  # a later schema may have another kind of checksum, and is no damage
    raise DamagedError(f"{folder}{name} is damaged")


def is_old_part(name: str, stored: bytes, folder: object) -> bool:
    """Whether it has results and no checksum. Raises for results of a later schema."""
    try:
        return without_checksum(stored, name) is None and bool(parse_results(stored, f"{folder}{name}"))
    except (ValueError, DamagedError):
        return False


def parse_results(lines: bytes, where: str) -> list[Result]:
    try:
        return [Result.from_json(line) for line in lines.splitlines()]
    except NewerFormatError as error:
        raise NewerFormatError(f"{where}: {error}") from error
    except MALFORMED as error:
        raise DamagedError(f"{where} is damaged") from error
