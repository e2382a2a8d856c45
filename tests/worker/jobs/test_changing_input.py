"""An input that changes between the job's two readings."""

import os
from pathlib import Path

import pytest
from conftest import newsroom, read_jsonl, snapshot, write_jsonl

from plainpress import PlainpressError

ROWS = newsroom(20)


def once_counted(change):
    return lambda progress: progress.done or change()


@pytest.fixture
def finished(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    write_jsonl("in/a.jsonl", ROWS[:10])
    write_jsonl("in/b.jsonl", ROWS[10:])
    run("in", "out.jsonl")
    os.utime("in/a.jsonl", (0, 0))  # so that it is read again


@pytest.mark.parametrize(
    "change",
    [
        lambda: write_jsonl("in/a.jsonl", ROWS[:9]),
        lambda: Path("in/a.jsonl").write_bytes(Path("in/a.jsonl").read_bytes()[:-30]),
        lambda: write_jsonl("in/a.jsonl", [row | {"text": "It rained."} for row in ROWS[:10]]),
        lambda: write_jsonl("in/a.jsonl", newsroom(15, seed=1)),
        lambda: Path("in/a.jsonl").unlink(),
    ],
    ids=["cut at a line end", "cut in a line", "other texts", "other articles", "removed"],
)
def test_an_input_that_loses_something_stops_the_job_and_nothing_is_deleted(run, finished, change):
    before, joined = snapshot("out.jsonl.parts"), Path("out.jsonl").read_bytes()
    with pytest.raises(PlainpressError, match=r"a\.jsonl was cut short, changed or removed"):
        run("in", "out.jsonl", on_progress=once_counted(change))
    assert before.items() <= snapshot("out.jsonl.parts").items()
    assert Path("out.jsonl").read_bytes() == joined


def test_a_source_that_was_not_read_may_not_be_cut_either(run, finished):
    with pytest.raises(PlainpressError, match=r"b\.jsonl was cut short"):
        run("in", "out.jsonl", on_progress=once_counted(lambda: write_jsonl("in/b.jsonl", ROWS[10:19])))


def test_a_text_file_may_grow(run, finished):
    Path("in/c.txt").write_text("It rained.")
    run("in", "out.jsonl", on_progress=once_counted(lambda: Path("in/c.txt").write_text("It rained. It was cold.")))
    assert read_jsonl("out.jsonl")[-1]["original"] == "It rained. It was cold."


def test_a_file_may_grow_even_from_the_middle_of_a_line(run, finished):
    grown = write_jsonl(Path("in/a.jsonl"), ROWS[:10] + newsroom(2, seed=1)).read_bytes()
    Path("in/a.jsonl").write_bytes(grown[:-9000])
    progress = run("in", "out.jsonl", on_progress=once_counted(lambda: Path("in/a.jsonl").write_bytes(grown)))
    assert (progress.total, progress.failures, len(read_jsonl("out.jsonl"))) == (21, [], 22)
