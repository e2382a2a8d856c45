"""Nothing is lost: kills, reruns, and the jobs that are refused because they would destroy results."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from conftest import COMMAND, ROOT, newsroom, read_jsonl, snapshot, write_jsonl

NO_MODELS = {"PLAINPRESS_CACHE_DIR": "/dev/null/nothing"}  # with this, loading a pipeline fails the job


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    write_jsonl(folder / "in.jsonl", newsroom(300))
    subprocess.run([*COMMAND, "run", "in.jsonl", "-o", "out/", "--jobs", "2"], cwd=folder, check=True)
    return folder


@pytest.fixture
def job(cli, finished):
    """A copy of a finished job, in the working folder. Gives its files."""
    shutil.copytree(finished, ".", dirs_exist_ok=True)
    return snapshot("out")


def parts(folder):
    return {path.name: path.stat().st_ino for path in Path(folder).glob("part-*.jsonl")}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return found


@contextmanager
def running(*arguments):
    def heed_ctrl_c():  # a test run in the background inherits "ignore"
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*COMMAND, "run", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process:
        try:
            yield process
        finally:
            process.kill()


def children(process):
    """Those that run their own program by now. To stop one between fork and exec would freeze its parent too."""
    found = []
    for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
        with suppress(OSError):  # threads and processes come and go
            pids = listing.read_text().split()
            found += [int(pid) for pid in pids if b"worker.jobs.child" in Path(f"/proc/{pid}/cmdline").read_bytes()]
    return found


def test_a_job_killed_again_and_again_ends_with_the_same_bytes(cli, job):
    for jobs, done in (("1", 0), ("2", 3), ("1", 12)):
        with running("in.jsonl", "-o", "again.jsonl", "--jobs", jobs):
            wait_for(lambda done=done: Path("again.jsonl.parts").exists() and len(parts("again.jsonl.parts")) >= done)
        assert not Path("again.jsonl").exists()
    assert "reused" in cli("run", "in.jsonl", "-o", "again.jsonl", "--jobs", "3").stderr
    assert snapshot("again.jsonl.parts") | {".plainpress-file.json": b""} == job | {".plainpress-file.json": b""}
    assert [result["id"] for result in read_jsonl("again.jsonl")] == [row["id"] for row in newsroom(300)]


def test_ctrl_c_stops_cleanly_and_a_second_job_is_kept_out_meanwhile(cli, job):
    with running("in.jsonl", "-o", "again/", "--jobs", "1") as process:
        [child] = wait_for(lambda: children(process))
        os.kill(child, signal.SIGSTOP)
        assert "another plainpress job is writing" in cli("run", "in.jsonl", "-o", "again/", status=2).stderr
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().splitlines()[1:] == [
            "Stopped. The same command goes on from what has been stored."
        ]
    assert not Path(f"/proc/{child}").exists()


def test_a_worker_process_that_dies_loses_nothing_and_never_had_torch(cli, job):
    with running("in.jsonl", "-o", "again/", "--jobs", "1") as process:
        wait_for(lambda: parts("again"))
        [child] = children(process)
        assert "libtorch" not in Path(f"/proc/{child}/maps").read_text()
        os.kill(child, signal.SIGKILL)
        assert process.wait(300) == 0
    assert snapshot("again") == job


def test_a_finished_job_is_rerun_without_a_model(cli, job):
    before = parts("out")
    assert "300 results reused" in cli("run", "in.jsonl", "-o", "out/", env=NO_MODELS).stderr
    assert (snapshot("out"), parts("out")) == (job, before)


def test_after_three_edits_only_their_parts_are_written(cli, job):
    rows, before = newsroom(300), parts("out")
    rows[40]["text"] += " It is a correction."
    del rows[150]
    rows.insert(250, newsroom(1, seed=1)[0])
    write_jsonl("in.jsonl", rows)
    assert "298 results reused" in cli("run", "in.jsonl", "-o", "out/").stderr
    assert len(parts("out").items() - before.items()) == 3
    cli("run", "in.jsonl", "-o", "fresh/")
    assert snapshot("out") == snapshot("fresh")


def test_failed_results_and_damaged_parts_are_redone(cli, job):
    first, second, *_ = sorted((Path("out", name) for name in parts("out")), key=lambda path: -path.stat().st_size)
    first.write_bytes(first.read_bytes().replace(b'"status": "ok"', b'"status": "failed"', 1))
    second.write_bytes(second.read_bytes()[:-50])
    cli("run", "in.jsonl", "-o", "out/")
    assert snapshot("out") == job


def test_other_options_are_refused_unless_overwritten(cli, job):
    assert "--level was B1 and is now A2" in cli("run", "in.jsonl", "-o", "out/", "--level", "A2", status=2).stderr
    assert snapshot("out") == job
    cli("run", "in.jsonl", "-o", "out/", "--level", "A2", "--overwrite")
    assert [result["level"] for name in parts("out") for result in read_jsonl(f"out/{name}")] == ["A2"] * 300


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (newsroom(269), "lacks 10% of the articles"),
        ([row | {"text": f"It rained. {row['text']}"} for row in newsroom(300, seed=1)], "lacks 100% of the articles"),
    ],
)
def test_an_input_that_lacks_too_much_is_refused(cli, job, rows, cause):
    assert cause in cli("run", write_jsonl("in.jsonl", rows), "-o", "out/", status=2).stderr
    assert snapshot("out") == job


def test_an_input_that_lacks_a_tenth_retracts_those_results(cli, job):
    cli("run", write_jsonl("in.jsonl", newsroom(270)), "-o", "out/")
    assert sum(len(read_jsonl(f"out/{name}")) for name in parts("out")) == 270


def test_a_source_that_breaks_off_deletes_nothing(cli):
    whole = gzip.compress(write_jsonl(Path("plain.jsonl"), newsroom(100)).read_bytes())
    Path("in.jsonl.gz").write_bytes(whole)
    cli("run", "in.jsonl.gz", "-o", "out.jsonl")
    before, joined = snapshot("out.jsonl.parts"), Path("out.jsonl").read_bytes()
    Path("in.jsonl.gz").write_bytes(whole[: len(whole) // 2])
    assert "Nothing was deleted" in cli("run", "in.jsonl.gz", "-o", "out.jsonl", status=1).stderr
    assert before.keys() < snapshot("out.jsonl.parts").keys()
    assert Path("out.jsonl").read_bytes() == joined
    Path("in.jsonl.gz").write_bytes(whole)
    cli("run", "in.jsonl.gz", "-o", "out.jsonl", env=NO_MODELS)
    assert snapshot("out.jsonl.parts") == before


def test_after_an_upgrade_the_work_is_redone_with_a_notice(cli, job):
    shutil.copytree(ROOT / "tasks/models/splitter", "newer")
    cli("run", "in.jsonl", "-o", "out/", "--splitter", "newer", env=NO_MODELS)  # a path is no part of the signature
    manifest = json.loads(Path("newer/manifest.json").read_text())
    Path("newer/empty").touch()
    manifest["checksums"]["empty"] = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
    Path("newer/manifest.json").write_text(json.dumps(manifest))
    said = cli("run", "in.jsonl", "-o", "out/", "--splitter", "newer").stderr
    assert ("is done again" in said, "reused" in said) == (True, False)
    assert len(parts("out")) > 10
    assert not {(name, Path("out", name).read_bytes()) for name in parts("out")} & job.items()


@pytest.mark.parametrize(("theirs", "out"), [("theirs.jsonl", "theirs.jsonl"), ("summary.json", "./")])
def test_a_file_that_plainpress_did_not_write_is_never_replaced(cli, theirs, out):
    write_jsonl("in.jsonl", newsroom(1))
    Path(theirs).write_text('{"mine": true}\n')
    assert "not written by plainpress" in cli("run", "in.jsonl", "-o", out, "--overwrite", status=2).stderr
    assert Path(theirs).read_text() == '{"mine": true}\n'


def test_other_files_in_out_are_left_alone_and_out_is_never_input(cli, job):
    write_jsonl("out/part-00001.jsonl", newsroom(1, seed=2))
    assert "300 results reused" in cli("run", ".", "-o", "out/", env=NO_MODELS).stderr
    assert Path("out/part-00001.jsonl").exists()


def test_a_newer_job_format_is_named_and_left_alone(cli, job):
    Path("out/.plainpress-job.json").write_text('{"format": 2}')
    assert "json has format 2: upgrade" in cli("run", "in.jsonl", "-o", "out/", "--overwrite", status=2).stderr
