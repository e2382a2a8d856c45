"""The two rules for reading anything that another release may have stored.

A later release may add fields, which are passed over. It raises the format version only when that is not enough, and
such data is refused.
"""

from collections.abc import Mapping
from typing import Any

from plainpress.tasks.errors import NewerFormatError


def check_version(found: int, supported: int, what: object, field: str = "format") -> None:
    if found > supported:
        raise NewerFormatError(f"{what} has {field} {found}: upgrade plainpress to use it")


def known_fields(kind: Any, stored: Mapping[str, Any]) -> dict[str, Any]:
    """The stored fields that this dataclass has."""
    return {name: value for name, value in stored.items() if name in kind.__dataclass_fields__}
