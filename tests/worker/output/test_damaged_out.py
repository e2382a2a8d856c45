"""Whatever happens to a stored file, a rerun gives the right bytes or names the cause."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
from conftest import newsroom, read_jsonl, snapshot, write_jsonl

from plainpress import PlainpressError
from plainpress.worker.backends.directory import Directory
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.output import open_part_store
from plainpress.worker.review.report import digest_of

STATE, LEASE = ".plainpress-job.json", ".plainpress-lease.json"
CHECKSUM = re.compile(rb', "checksum": "\w+"')
ROWS = newsroom(12, padding=20_000)


@pytest.fixture(autouse=True)
def archive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl("in.jsonl", ROWS)


class Killed(BaseException):
    pass


def longest_part(folder):
    return max(Path(folder).glob("part-*"), key=lambda part: part.read_bytes().count(b"\n"))


def alter(path, old=b"Monday", new=b"Friday"):
    stored = Path(path).read_bytes()
    assert old in stored
    Path(path).write_bytes(stored.replace(old, new, 1))


def as_the_old_release_left_it(folder):
    for part in Path(folder).glob("part-*"):
        part.write_bytes(CHECKSUM.sub(b"", part.read_bytes()))
    state = json.loads(Path(folder, STATE).read_bytes())
    del state["checksum"], state["old_parts"]
    Path(folder, STATE).write_text(json.dumps(state))
    Path(folder, ".plainpress-file.json").unlink(missing_ok=True)
    Path(folder, ".plainpress-index").unlink()
    shutil.rmtree(Path(folder, "changes"))


def set_aside():
    return [path.read_bytes() for path in Path().glob("out.edited-*")]


def damage(chance, path):
    stored = path.read_bytes()
    # Most of a part is padding, so half of the damage goes to the end of its first line, where the checksum is.
    first_end = stored.find(b"\n") + 1 or len(stored)
    at = chance.randrange(len(stored)) if chance.random() < 0.5 else max(0, first_end - chance.randrange(1, 40))
    altered = stored[:at] + bytes([stored[at] ^ 1 << chance.randrange(8)]) + stored[at + 1 :]
    if (damaged := chance.choice([altered, altered, altered, stored[:at], stored[:first_end], b"", None])) is None:
        path.unlink()
    else:
        path.write_bytes(damaged)


@pytest.mark.parametrize(
    ("out", "folder", "history"),
    [("easy/", "easy", "finished"), ("easy/", "easy", "half-finished"), ("easy.csv", "easy.csv.parts", "upgraded")],
)
def test_any_damage_to_one_file_gives_the_right_bytes_or_its_cause(run, out, folder, history):
    def published():
        if out != "easy/":
            return Path("job", out).read_bytes()
        return {path.name: CHECKSUM.sub(b"", path.read_bytes()) for path in Path("job", out).glob("[!.]*.*")}

    run("in.jsonl", f"job/{out}")
    right, stored, chance = published(), Path("job", folder), random.Random(out + history)
    if history == "upgraded":
        as_the_old_release_left_it(stored)
        run("in.jsonl", f"job/{out}")
    if history == "half-finished":
        for path in (longest_part(stored), stored / "summary.json"):
            path.unlink()
        killed = open_part_store(f"job/{out}")
        killed.lease_as(None, 0.3)
        killed.lease.take()
    shutil.copytree("job", "whole")
    files = sorted(path for path in Path("job").rglob("*") if path.is_file() and path.stat().st_size)
    for path in files * 4:
        shutil.rmtree("job")
        shutil.copytree("whole", "job")
        damage(chance, path)
        try:
            assert not run("in.jsonl", f"job/{out}").failures
        except PlainpressError as error:
            refusal = str(error)
        else:
            assert published() == right, path
            continue
        assert path.name in refusal
        assert path.name == STATE or "upgrade plainpress" in refusal


@pytest.mark.parametrize("kind", ["directory", pytest.param("s3", marks=pytest.mark.slow)])
def test_a_damaged_part_is_named_by_the_report_and_redone_by_a_rerun(run, request, caplog, kind):
    out = "out/" if kind == "directory" else request.getfixturevalue("bucket").url("out/")
    run("in.jsonl", out)
    backend = open_part_store(out).backend
    name, other = sorted(backend.names("part-"), key=lambda name: -len(backend.read(name)))[:2]
    whole = backend.read(name)
    assert all(next(iter(json.loads(line))) == "schema" for line in whole.splitlines())
    altered = whole.replace(b"Monday", b"Friday", 1)
    for damaged in (altered, CHECKSUM.sub(b"", altered), whole.splitlines(keepends=True)[0], backend.read(other)):
        backend.write(name, [damaged])
        for shown in (out, out + name):
            with pytest.raises(PlainpressError, match=f"{name} is damaged"):
                digest_of(shown)
        caplog.clear()
        progress = run("in.jsonl", out)
        assert (backend.read(name), progress.reused_parts) == (whole, progress.parts - 1)
        assert f"{name} is damaged" in caplog.text


def test_the_report_notices_a_summary_that_has_lost_a_part(run):
    run("in.jsonl", "out/")
    summary = json.loads(Path("out/summary.json").read_text())
    Path("out/summary.json").write_text(json.dumps(summary | {"parts": summary["parts"][1:]}))
    with pytest.raises(PlainpressError, match="counts 12 results"):
        digest_of("out/")


def test_old_parts_are_reused_as_they_are_and_guarded_from_then_on(run):
    run("in.jsonl", "out/")
    as_the_old_release_left_it("out")
    part = longest_part("out")
    whole = part.read_bytes()
    assert (run("in.jsonl", "out/").reused, part.read_bytes()) == (12, whole)
    alter(part)
    assert run("in.jsonl", "out/").reused < 12
    assert CHECKSUM.sub(b"", part.read_bytes()) == whole


def test_without_the_job_state_no_part_passes_as_an_old_one(run):
    run("in.jsonl", "out/")
    whole, part = snapshot("out"), longest_part("out")
    part.write_bytes(CHECKSUM.sub(b"", part.read_bytes()).replace(b"Monday", b"Friday"))
    Path("out", STATE).unlink()
    run("in.jsonl", "out/", rerun=Rerun(overwrite=True))
    assert snapshot("out") == whole


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(
    "out", ["out.jsonl", "out.jsonl.gz", "out.jsonl.bz2", "out.jsonl.zst", "out.csv", "out.parquet"]
)
def test_an_edited_file_is_set_aside_and_no_other(run, caplog, out, is_old):
    for rows, edit in ((ROWS, b""), (ROWS + newsroom(1, seed=1), b""), (ROWS, b"A correction.\n")):
        assert not set_aside()
        if Path(out).exists():
            Path(out).write_bytes(edited := Path(out).read_bytes() + edit)
            if is_old:
                as_the_old_release_left_it(f"{out}.parts")
        run(write_jsonl("in.jsonl", rows), out)
    [copy] = Path().glob("out.edited-*")
    assert copy.read_bytes() == edited != Path(out).read_bytes()
    assert f"kept as {copy}" in caplog.text
    progress = run(".", out)
    assert progress.done == progress.reused == 12


def test_an_edited_object_is_set_aside_and_is_no_input(run, bucket, caplog):
    bucket.put("news/in.jsonl", Path("in.jsonl").read_bytes())
    job = (bucket.url("news/"), bucket.url("news/out.jsonl"))
    run(*job)
    whole = bucket.get("news/out.jsonl")
    bucket.put("news/out.jsonl", edited := whole.replace(b"Monday", b"Friday"))
    assert run(*job).done == run(*job).done == 12
    [copy] = bucket.keys("news/out.edited-")
    assert (bucket.get(copy), bucket.get("news/out.jsonl")) == (edited, whole)
    assert bucket.url(copy) in caplog.text


@pytest.mark.parametrize(("is_edited", "is_old"), [(False, False), (False, True), (True, True)])
def test_a_kill_after_any_write_neither_loses_an_edit_nor_raises_a_false_alarm(run, monkeypatch, is_edited, is_old):
    run("in.jsonl", "out.jsonl")
    if is_old:
        as_the_old_release_left_it("out.jsonl.parts")
    if is_edited:
        alter("out.jsonl")
    before, write, writes_left = Path("out.jsonl").read_bytes(), Directory.write, [0]
    shutil.copytree("out.jsonl.parts", "whole")

    def dying(self, name, chunks):
        write(self, name, chunks)
        writes_left[0] -= name != LEASE
        if writes_left[0] == 0:
            writes_left[0] = -1
            raise Killed

    monkeypatch.setattr(Directory, "write", dying)
    for writes in range(1, 20):
        shutil.rmtree("out.jsonl.parts")
        shutil.copytree("whole", "out.jsonl.parts")
        Path("out.jsonl").write_bytes(before)
        for copy in Path().glob("out.edited-*"):
            copy.unlink()
        writes_left[0] = writes
        try:
            run(write_jsonl("in.jsonl", ROWS + newsroom(1, seed=1)), "out.jsonl")
            break
        except Killed:
            run(write_jsonl("in.jsonl", ROWS + newsroom(1, seed=2)), "out.jsonl")
        assert set_aside() == [before] * is_edited
        assert read_jsonl("out.jsonl")[-1]["id"] == "2-0"
    assert 5 < writes < 19


def test_a_damaged_entry_of_a_streams_hash_adds_no_result_twice(run, redis, caplog):
    run("in.jsonl", redis.stream("easy"))
    before, key = redis.client.xrange("easy"), "plainpress:written:easy"
    redis.client.hset(key, redis.client.hkeys(key)[0], "x")
    assert run("in.jsonl", redis.stream("easy")).reused < 12 == run("in.jsonl", redis.stream("easy")).reused
    assert redis.client.xrange("easy") == before
    assert "is damaged" in caplog.text
