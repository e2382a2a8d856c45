"""Putting an added model in its place, so that nobody finds half of one there."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives a path to make the new folder at. Unless the block raises, that folder then replaces this one."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".adding-") as scratch:
        yield Path(scratch, "new")
        if folder.exists():
            shutil.move(folder, Path(scratch, "old"))
        Path(scratch, "new").rename(folder)
