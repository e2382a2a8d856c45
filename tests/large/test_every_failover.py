"""Every kind of job, through every kind of failover, with every kind of loss."""

import os
import signal
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from failover import demote, kill, survive
from harness import local_results
from replication import Authority, Pair, WatchedPair
from servers import until

JOBS = ["file to file", "file to stream", "stream to stream"]


def freeze(pair):
    """Its connections stay open and silent, as when its machine loses power."""
    os.kill(pair.old.process.pid, signal.SIGSTOP)
    pair.promote()


def kill_with_a_sentinel(pair):
    min(pair.sentinels, key=lambda sentinel: sentinel.port).kill()  # the one that is asked first
    kill(pair)


def switch_over(pair):
    """A planned failover. The old primary goes on taking writes for some seconds, and they are lost."""
    pair.sentinels[0].client.sentinel_failover("news")
    until(lambda: pair.new.client.info()["role"] == "master")


@pytest.mark.parametrize("loses", ["nothing", "the latest writes", "the whole job"])
@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize(("servers", "fail_over"), [(Pair, kill), (Pair, demote), (WatchedPair, kill)])
def test_a_job_outlasts_each_loss(fleet, tmp_path, servers, fail_over, job, loses):
    with servers(tmp_path) as pair:
        survive(fleet, pair, job=job, loses=loses, fail_over=fail_over)


@pytest.mark.parametrize(
    ("servers", "fail_over"),
    [(Pair, freeze), (WatchedPair, freeze), (WatchedPair, kill_with_a_sentinel), (WatchedPair, switch_over)],
)
def test_two_workers_outlast_other_failovers(fleet, tmp_path, servers, fail_over):
    with servers(tmp_path) as pair:
        survive(fleet, pair, job="stream to stream", loses="the latest writes", fail_over=fail_over, workers=2)


def test_a_job_outlasts_a_failover_by_sentinels_over_tls(fleet, tmp_path):
    with WatchedPair(tmp_path, Authority(tmp_path / "ca")) as pair:
        survive(fleet, pair, job="stream to stream", loses="nothing", fail_over=kill)


@pytest.mark.parametrize("fail_over", [kill, demote])
def test_a_waiting_client_does_not_take_the_last_submission_for_its_own(fleet, cli, switch, tmp_path, fail_over):
    write_jsonl("in.jsonl", rows := newsroom(10))
    with Pair(tmp_path) as pair:
        submit = ("submit", "in.jsonl", "-o", "out.jsonl", "--wait", "--redis-url", pair.url)
        fleet.worker("--redis-url", pair.url)
        cli(*submit)
        pair.lag()
        rows += newsroom(60, seed=1)
        switch.arm(rows[50], "wait")
        write_jsonl("in.jsonl", rows)
        client = fleet.start(*submit)
        switch.reached()
        fail_over(pair)
        switch.off()
        client.ends(0)
        assert Path("out.jsonl").read_bytes() == local_results(rows)


@pytest.mark.parametrize("source", ["stream", "file"])
def test_run_loses_nothing_in_silence(fleet, cli, switch, tmp_path, source):
    rows = newsroom(160)
    switch.arm(rows[130], "wait")
    write_jsonl("in.jsonl", rows)
    with Pair(tmp_path) as pair:
        for row in rows:
            pair.old.client.xadd("articles", row)
        pair.lag()
        command = ("run", "in.jsonl" if source == "file" else pair.stream("articles"), "-o", pair.stream("easy"))
        running = fleet.start(*command, "--jobs", 1)
        switch.reached()
        until(lambda: pair.old.client.xlen("easy"))
        kill(pair)
        switch.off()
        running.ends(2 if source == "file" else 0)
        if source == "file":
            cli(*command)
        results = [fields["result"] for _, fields in pair.new.client.xrange("easy")]
        assert sorted(results) == sorted(local_results(rows).decode().splitlines())
