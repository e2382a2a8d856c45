"""A file, a folder, a glob or a pipe as INPUT."""

import glob
import shutil
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.readers import READABLE
from plainpress.worker.input.readers.archives import is_hidden
from plainpress.worker.input.readers.entries import STANDARD_INPUT
from plainpress.worker.input.sources.source import IsTarget, Source, Takes
from plainpress.worker.output.base import ANSWER_SUFFIX, BATCH_FILE, BATCH_SCRATCH, CHANGES, STATE, SUMMARY
from plainpress.worker.output.files import SET_ASIDE
from plainpress.worker.output.summary import PART


def is_pipe(given: str) -> bool:
    path = Path(given).expanduser()
    return given == STANDARD_INPUT or (path.exists() and not path.is_file() and not path.is_dir())


class Files:
    def __init__(self, given: str, copy: Path | None, is_target: IsTarget, takes: Takes) -> None:
        self._is_target, self._takes = is_target, takes
        self._matches = self._resolve(given, copy)

    def sources(self) -> Iterator[Source | None]:
        seen: set[str] = set()  # "**" matches a folder and its files
        for path, name in self._matches:
            for source in self._walk(path, name, ()):
                if source and len(self._matches) > 1:
                    if source.identity in seen:
                        continue
                    seen.add(source.identity)
                yield source

    def _resolve(self, given: str, copy: Path | None) -> list[tuple[Path, str]]:
        path = Path(given).expanduser()
        if is_pipe(given):
            if copy is None:
                raise PlainpressError(f"workers cannot read {given}, which is a pipe: save it as a file, or use `run`")
            with sys.stdin.buffer if given == STANDARD_INPUT else path.open("rb") as pipe:
                return [(_copied(pipe, copy), STANDARD_INPUT)]
        if not path.exists():
            return self._glob(path)
        if self._is_output(path):
            raise PlainpressError(f"{given} is plainpress's own output, and cannot be its input too")
        if path.is_dir():
            return [(path, "")]
        if not self._takes(path.name):
            raise PlainpressError(
                f"cannot tell the format of {given} from its name: give --format. It reads {READABLE}"
            )
        return [(path, path.name)]

    def _glob(self, pattern: Path) -> list[tuple[Path, str]]:
        base = Path(*takewhile(lambda part: not glob.has_magic(part), pattern.parts))
        paths = sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207
        if not paths:
            raise PlainpressError(f"{pattern}: no such file or folder")
        return [(path, path.relative_to(base).as_posix()) for path in paths if not self._is_output(path)]

    def _is_output(self, path: Path) -> bool:
        """Whether a job wrote this, or this job is about to."""
        if PART.fullmatch(path.name) or path.name in (SUMMARY, CHANGES):
            return path.with_name(STATE).exists()
        if path.parent.name == CHANGES and path.parent.with_name(STATE).exists():
            return True
        if SET_ASIDE.fullmatch(path.name) or path.suffix == ANSWER_SUFFIX:
            return True
        if BATCH_FILE.fullmatch(path.name) and path.with_name(BATCH_SCRATCH).exists():
            return True
        return Path(f"{path}.parts", STATE).exists() or self._is_target(path)

    def _walk(self, path: Path, name: str, parents: tuple[Path, ...]) -> Iterator[Source | None]:
        if not path.is_dir():
            yield _source(path, name) if self._takes(name) else None
            return
        if (folder := path.resolve()) in parents:  # a link back to a folder above
            return
        try:
            inside = sorted(inner.name for inner in folder.iterdir() if not is_hidden(inner.name))
        except OSError:
            yield _source(path, name)  # reading it gives a failed result with the cause
            return
        for inner in inside:
            if not self._is_output(path / inner):
                yield from self._walk(path / inner, f"{name}/{inner}" if name else inner, (*parents, folder))


def _source(path: Path, name: str) -> Source:
    stat = path.stat() if path.exists() else path.lstat()
    return Source(
        name, str(path.resolve()), f"{stat.st_size} {stat.st_mtime_ns}", stat.st_size, lambda: path.open("rb")
    )


def _copied(pipe: BinaryIO, copy: Path) -> Path:
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return copy
