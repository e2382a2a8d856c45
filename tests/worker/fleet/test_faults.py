"""Whatever breaks, each article gets exactly one result: the one that a local run gives."""

import os
import resource
import signal
import time
from pathlib import Path

import pytest
from conftest import newsroom, read_jsonl, write_jsonl
from harness import LEASE_S, local_results
from servers import until


@pytest.fixture
def rows(request, cli, switch):
    """An archive with one article at which a worker waits, by default in its middle."""
    archive = newsroom(120)
    switch.arm(archive[getattr(request, "param", 60)], "wait")
    write_jsonl("in.jsonl", archive)
    return archive


# The batches under way are done in any order. The last one is sent only when some others are stored.
waiting_at_the_end = pytest.mark.parametrize("rows", [-1], indirect=True)


def stored_results():
    return sum(part.read_bytes().count(b"\n") for part in Path("out.jsonl.parts").glob("part-*"))


def assert_whole(rows):
    assert Path("out.jsonl").read_bytes() == local_results(rows)
    assert not list(Path("out.jsonl.parts").glob(".plainpress-scratch-*"))


def test_a_worker_is_killed_with_all_its_processes_in_mid_batch(fleet, switch, rows):
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    workers = [fleet.worker(), fleet.worker()]
    fleet.by_pid(switch.reached()).kill()
    assert {switch.reached(1), switch.reached(2)} == {worker.pid for worker in workers}
    switch.off()
    job.wait(120)
    assert_whole(rows)


@waiting_at_the_end
def test_the_client_and_the_planner_are_killed(fleet, switch, rows):
    planner = fleet.worker()
    client = fleet.start("submit", "in.jsonl", "-o", "out.jsonl", "--wait")
    switch.reached()
    client.kill()
    planner.kill()
    switch.off()
    stored = stored_results()
    fleet.worker().says("The job is done")
    assert fleet.status()["jobs"][0]["reused"] >= stored > 0
    assert_whole(rows)


def test_a_frozen_worker_wakes_after_the_job_has_moved_on(fleet, cli, switch, rows):
    frozen = fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    os.kill(frozen.pid, signal.SIGSTOP)
    switch.off()
    fleet.worker()
    job.wait(120)
    cli("submit", "in.jsonl", "-o", "out.jsonl", "--task", "split", "--overwrite", "--wait")
    before = sorted(Path("out.jsonl.parts").glob("part-*"))
    os.kill(frozen.pid, signal.SIGCONT)
    frozen.process.terminate()
    frozen.ends(0)
    assert sorted(Path("out.jsonl.parts").glob("part-*")) == before
    assert Path("out.jsonl").read_bytes() == local_results(rows, task="split")


def test_a_living_batch_that_outlasts_the_visibility_timeout_is_left_alone(fleet, switch, rows):
    fleet.worker(), fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    time.sleep(4 * LEASE_S)
    assert len(switch.visitors()) == 1
    switch.off()
    job.wait(120)
    assert_whole(rows)


@pytest.mark.parametrize("keeps_its_data", [True, False])
def test_redis_is_killed_and_comes_back(fleet, switch, rows, keeps_its_data):
    fleet.worker()
    client = fleet.start("submit", "in.jsonl", "-o", "out.jsonl", "--wait")
    switch.reached()
    fleet.redis.kill()
    switch.off()
    time.sleep(LEASE_S + 1)
    if not keeps_its_data:
        (fleet.redis.folder / "appendonlydir").rename(fleet.redis.folder / "lost")
    fleet.redis.start()
    client.ends(0)
    assert_whole(rows)


@waiting_at_the_end
def test_a_job_that_redis_lost_resumes_when_it_is_submitted_again(fleet, cli, switch, rows):
    worker = fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    fleet.redis.client.flushall()
    worker.says("No longer planning")
    switch.off()
    assert "submit it again" in cli("status", job.id, status=2).stderr
    stored = stored_results()
    assert fleet.submit("in.jsonl", "-o", "out.jsonl").wait(120).reused >= stored > 0
    assert_whole(rows)


def test_messages_that_vanish_from_the_queue_are_sent_again(fleet, switch, rows):
    fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    until(lambda: fleet.redis.client.delete("plainpress:cpu-standard"))
    switch.off()
    job.wait(120)
    assert_whole(rows)


def test_redis_is_full_for_a_while(fleet, switch, rows):
    fleet.worker()
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    switch.reached()
    fleet.redis.client.config_set("maxmemory", 1)
    switch.off()
    time.sleep(LEASE_S + 1)
    fleet.redis.client.config_set("maxmemory", 0)
    job.wait(120)
    assert_whole(rows)


def test_s3_is_away_for_a_while(fleet, switch, rows, bucket, s3_server):
    bucket.put("in/a.jsonl", Path("in.jsonl").read_bytes())
    worker = fleet.worker()
    job = fleet.submit(bucket.url("in/"), "-o", bucket.url("out.jsonl"))
    switch.reached()
    s3_server.kill()
    try:
        switch.off()
        worker.says("Trying again")
        time.sleep(LEASE_S)
    finally:
        s3_server.start()
    job.wait(120)
    assert bucket.get("out.jsonl") == local_results(rows)
    assert not bucket.keys("out.jsonl.parts/.plainpress-scratch-")


@pytest.mark.parametrize(("how", "flag"), [("crash", "crash"), ("wait", "hang")])
def test_a_poison_article_fails_alone_and_retry_redoes_only_it(fleet, cli, switch, how, flag):
    rows = newsroom(4, padding=0)
    switch.arm(rows[2], how)
    write_jsonl("in.jsonl", rows)
    worker = fleet.worker(env={"PLAINPRESS_HANG_SECONDS": "12"} if how == "wait" else {})
    job = cli("submit", "in.jsonl", "-o", "out.jsonl", "--wait", status=1).stdout.strip()
    written, expected = Path("out.jsonl").read_bytes().splitlines(), local_results(rows).splitlines()
    assert [number for number in range(4) if written[number] != expected[number]] == [2]
    failed = read_jsonl("out.jsonl")[2]
    assert (failed["status"], failed["flags"][0]["kind"], failed["original"]) == ("failed", flag, rows[2]["text"])
    assert len(list(Path("out.jsonl.parts").glob("part-*"))) == 1
    assert f"failed: {rows[2]['id']}" in cli("status", job).stdout

    switch.off()
    cli("retry", job, "--wait")
    assert worker.logged("Starting a batch")[-1]["message"] == "Starting a batch of 1 articles"
    assert_whole(rows)


def test_an_article_that_kills_whole_workers_fails_alone(fleet, switch):
    rows = newsroom(3, padding=0)
    switch.arm(rows[1], "kill-worker")
    write_jsonl("in.jsonl", rows)
    job = fleet.submit("in.jsonl", "-o", "out.jsonl")
    for _ in range(4):
        fleet.worker().ends(-signal.SIGKILL)
    fleet.worker()
    job.wait(120)
    assert [result["status"] for result in read_jsonl("out.jsonl")] == ["ok", "failed", "ok"]


def test_a_disk_that_takes_no_more_fails_the_job_with_the_cause_and_nothing_half_written(fleet, cli):
    write_jsonl("in.jsonl", rows := newsroom(60))
    limited = fleet.worker(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)))
    refused = cli("submit", "in.jsonl", "-o", "out.jsonl", "--wait", status=2)
    assert "out.jsonl: File too large" in refused.stderr
    assert not Path("out.jsonl").exists()
    limited.kill()
    fleet.worker()
    assert "60 results reused" in cli("retry", refused.stdout.strip(), "--wait").stderr
    assert_whole(rows)
