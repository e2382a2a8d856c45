"""Replacing a file so that a reader never sees half of it."""

from collections.abc import Iterable
from pathlib import Path


def save(path: Path, chunks: Iterable[bytes]) -> None:
    """The unfinished file has a fixed name, so the next run replaces what a killed one has left."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = unfinished_file(path)
    try:
        with unfinished.open("wb") as file:
            file.writelines(chunks)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def save_if_changed(path: Path, contents: bytes) -> None:
    """An unchanged file keeps its time, so that nothing uploads or fetches it again."""
    if not path.is_file() or path.read_bytes() != contents:
        save(path, [contents])


def unfinished_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.unfinished")
