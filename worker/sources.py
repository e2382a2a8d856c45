"""From INPUT arguments to the files that they mean, in a fixed order."""

import glob
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.readers import READABLE, read_entries, reader_for, suffix_for
from plainpress.worker.readers.entries import STANDARD_INPUT, Entry

_SNIFFED_BYTES = 64_000


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # relative to its INPUT, so that moving an archive redoes nothing


class Archive:
    """The job's input. It is read twice, to survey it and to work, so pipes are first copied into `scratch`."""

    def __init__(self, inputs: Sequence[str], scratch: Path, is_output: Callable[[Path], bool]) -> None:
        self._is_output = is_output
        self._roots = [self._resolve(given, scratch / str(n)) for n, given in enumerate(dict.fromkeys(inputs))]
        self.passed_over = 0  # files of a format that has no reader
        if next(self._sources(), None) is None:
            raise PlainpressError(f"{', '.join(inputs)} holds no file that plainpress reads ({READABLE})")

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        """Each entry, with the name of its source."""
        for source in self._sources():
            for entry in read_entries(source.path, source.name):
                yield source.name, entry

    def _resolve(self, given: str, copy: Path) -> list[Source]:
        path = Path(given).expanduser()
        if given == STANDARD_INPUT:
            return [_copied(sys.stdin.buffer, copy)]
        if "://" in given:
            raise PlainpressError(f"cannot read from {given.partition('://')[0]}://: INPUT is a file, a folder or -")
        if not path.exists():
            return self._matches(path)
        if self._is_output(path):
            raise PlainpressError(f"{given} is plainpress's own output, and cannot be its input too")
        if path.is_dir():
            return [Source(path, "")]
        if not path.is_file():
            with path.open("rb") as pipe:
                return [_copied(pipe, copy)]
        if reader_for(path) is None:
            raise PlainpressError(f"cannot tell the format of {given} from its name; plainpress reads {READABLE}")
        return [Source(path, path.name)]

    def _matches(self, pattern: Path) -> list[Source]:
        base = Path(*takewhile(lambda part: not glob.has_magic(part), pattern.parts))
        paths = sorted(map(Path, glob.glob(str(pattern), recursive=True)))  # noqa: PTH207
        if not paths:
            raise PlainpressError(f"{pattern}: no such file or folder")
        return [Source(path, path.relative_to(base).as_posix()) for path in paths if not self._is_output(path)]

    def _sources(self) -> Iterator[Source]:
        self.passed_over = 0
        roots = [root for matches in self._roots for root in matches]
        seen: set[Path] = set()  # only where inputs can overlap
        for root in roots:
            for source in self._walk(root, ()):
                if len(roots) > 1:
                    if source.path.resolve() in seen:
                        continue
                    seen.add(source.path.resolve())
                yield source

    def _walk(self, source: Source, parents: tuple[Path, ...]) -> Iterator[Source]:
        if not source.path.is_dir():
            if reader_for(source.path):
                yield source
            else:
                self.passed_over += 1
            return
        if (folder := source.path.resolve()) in parents:  # a link back to a folder above
            return
        try:
            names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
        except OSError:
            yield source  # reading it gives a failed result with the cause
            return
        for name in names:
            if not self._is_output(source.path / name):
                inner = Source(source.path / name, f"{source.name}/{name}" if source.name else name)
                yield from self._walk(inner, (*parents, folder))


def _copied(pipe: BinaryIO, copy: Path) -> Source:
    beginning = pipe.read(_SNIFFED_BYTES)
    copy = copy.with_suffix(suffix_for(beginning))
    with copy.open("wb") as file:
        file.write(beginning)
        shutil.copyfileobj(pipe, file)
    return Source(copy, STANDARD_INPUT)
