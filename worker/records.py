"""The JSON form of what jobs store about themselves: job state, leases, claims and the fleet's records."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, ClassVar, Self, cast

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.stored import check_version
from plainpress.worker.checksums import with_checksum, without_checksum

MALFORMED = (ValueError, KeyError, TypeError, AttributeError)  # what decoding raises for data of the wrong shape


class DamagedError(PlainpressError):
    """Stored data is not what plainpress wrote."""


@dataclass(frozen=True)
class Record:
    """A dataclass that is stored with its format version and a checksum. Those of release 0.1.0 have no checksum."""

    FORMAT: ClassVar[int] = 1

    def to_json(self) -> bytes:
        return with_checksum(json.dumps({"format": self.FORMAT, **asdict(self)}).encode())

    @classmethod
    def from_json(cls, stored: bytes, name: object) -> Self:
        """Unknown fields are passed over, at any depth. `name` is what an error calls the record."""
        try:
            fields = json.loads(stored)
            check_version(fields["format"], cls.FORMAT, name)
            without_checksum(stored)
            record: Self = _adapter(cast(Any, cls)).validate_python(fields)
        except MALFORMED as error:
            raise DamagedError(f"{name} is damaged") from error
        return record


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter  # late, to keep `import plainpress` quick

    return TypeAdapter(kind)
