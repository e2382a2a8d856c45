"""What decisions and targets know an article by."""

from typing import NamedTuple


class Key(NamedTuple):
    """An article at one level. The level is empty for `--task split`."""

    id: str
    level: str

    def __str__(self) -> str:
        return f"{self.id[:200]!r} at {self.level}" if self.level else repr(self.id[:200])
