"""Jobs that follow one another in one OUT, in the test's own process, and what each of them has done."""

import json
import os
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from conftest import write_jsonl

from plainpress import InputOptions, Result, Settings
from plainpress.tasks.pipeline import process_batch
from plainpress.worker.edition.stored_results import stored_lines
from plainpress.worker.input.readers import Reader
from plainpress.worker.jobs.estimate import estimate_job
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.jobs.runner import run_job
from plainpress.worker.output import open_part_store

_seconds = count(1_700_000_000)


def save(path, rows):
    """With a time of its own, as a night later, however coarse the file system's clock is."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    os.utime(write_jsonl(path, rows), (now := next(_seconds), now))
    return str(path)


@dataclass
class Nights:
    """It stands in for the pool, and so sees each article that is done."""

    out: str = "out/"
    size: int = 1
    done: list = field(default_factory=list)  # the last job's articles, by id
    read: set = field(default_factory=set)  # and the sources that it opened

    def work(self, articles, known, *, settings):
        self.done += [article.id for article in articles]
        return process_batch(articles, settings, known)

    def run(self, given="in", out=None, limit=None, **options):
        self.done, self.read = [], set()
        settings, rerun = _parted(options)
        reading = InputOptions(limit=limit)
        return run_job([given], out or self.out, settings, self, reading=reading, rerun=rerun, lease_s=3)

    def estimate(self, given="in", **options):
        settings, rerun = _parted(options)
        return estimate_job([given], self.out, settings, InputOptions(), rerun)

    def results(self, out=None):
        return [Result.from_json(line) for line, _ in stored_lines(out or self.out)]

    def changes(self):
        """The rows of each file in changes/, oldest first."""
        backend = open_part_store(self.out).backend
        return [list(map(json.loads, backend.read(name).splitlines())) for name in sorted(backend.names("changes/"))]

    def last_changes(self):
        return {row["id"]: row["change"] for row in self.changes()[-1]}


def _parted(options):
    rerun = Rerun(**{name: options.pop(name) for name in list(options) if name in vars(Rerun())})
    return Settings(device="cpu", **options), rerun


@pytest.fixture
def nights(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made, entries = Nights(), Reader.entries

    def noting(self, open_bytes, name, *arguments, **options):
        made.read.add(name)
        return entries(self, open_bytes, name, *arguments, **options)

    monkeypatch.setattr(Reader, "entries", noting)
    return made
