"""Redis's primary is replaced. tests/large/test_every_failover.py has more combinations."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from conftest import newsroom, write_jsonl
from failover import demote, kill, survive
from harness import local_results
from replication import Pair, WatchedPair
from servers import until

import plainpress
from plainpress.tasks.errors import OutageError
from plainpress.worker.backends import redis_server
from plainpress.worker.fleet.broker import Broker, Message
from plainpress.worker.fleet.job_store import JobStore
from plainpress.worker.input.stream_consumer import StreamConsumer
from plainpress.worker.output import open_part_store
from plainpress.worker.output.base import part_name
from plainpress.worker.output.summary import Summary

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_jsonl("in.jsonl", newsroom(1))
    with Pair(tmp_path) as started:
        yield started


@pytest.mark.parametrize(
    ("servers", "fail_over", "job", "loses"),
    [
        (Pair, demote, "file to file", "the latest writes"),
        (WatchedPair, kill, "stream to stream", "the whole job"),
    ],
)
def test_a_job_outlasts_a_failover(fleet, tmp_path, servers, fail_over, job, loses):
    with servers(tmp_path) as pair:
        survive(fleet, pair, job=job, loses=loses, fail_over=fail_over)


def test_a_submission_that_is_lost_does_not_pass_for_the_earlier_one(pair):
    job = plainpress.submit("in.jsonl", "out/", redis_url=pair.url)
    job.cancel()
    pair.lag()
    job.retry()
    kill(pair)
    assert '"state": "cancelled"' in pair.new.client.get(f"plainpress:job:{job.id}")
    assert job.status().state == "waiting"


def test_a_cancellation_that_is_lost_is_written_back_by_whoever_watched_the_open_jobs(pair):
    job, watcher = plainpress.submit("in.jsonl", "out/", redis_url=pair.url), JobStore(pair.url)
    assert len(watcher.jobs(only_open=True)) == 1
    pair.lag()
    job.cancel()
    assert watcher.jobs(only_open=True) == []
    kill(pair)
    assert watcher.jobs(only_open=True) == []
    assert pair.new.client.zcount("plainpress:jobs", "+inf", "+inf") == 0


def test_a_finished_job_whose_results_are_lost_from_its_stream_is_opened_again(pair):
    pair.lag()
    jobs = [plainpress.submit("in.jsonl", out, redis_url=pair.url) for out in ("out/", pair.stream("easy"))]
    store = JobStore(pair.url)
    for job in jobs:
        store.record(job.id).update(lambda record: replace(record, state="done"))
    kill(pair)
    assert [store.get(job.id).state for job in jobs] == ["done", "running"]


def test_a_job_comes_back_after_a_restart_without_data_but_not_after_a_flush(pair):
    flushed = plainpress.submit("in.jsonl", "one/", redis_url=pair.url)
    pair.old.client.flushall()
    with pytest.raises(plainpress.PlainpressError, match="knows no job"):
        flushed.status()
    job = plainpress.submit("in.jsonl", "two/", redis_url=pair.url)
    pair.old.kill()
    assert not pair.old.start().client.exists(f"plainpress:job:{job.id}")
    assert job.status().state == "waiting"


def test_a_message_that_cannot_be_acknowledged_still_frees_its_place(pair):
    broker = Broker(JobStore(pair.url), lease_s=30)
    broker.send(Message(job="job", ticket="ticket", batch="batch", staged="name"), "cpu-express", 0)
    with broker.app.connection_for_read() as connection:
        channel = connection.default_channel
        channel.basic_qos(prefetch_count=1)
        message = channel.basic_get("cpu-express")
        assert not channel.qos.can_consume()
        demote(pair)
        message.ack()
        assert channel.qos.can_consume()


def test_a_reader_leaves_a_former_primary_that_gives_it_no_error(pair):
    client = redis_server.connect(pair.url)
    pair.promote()
    pair.new.client.set("where", "new")
    assert until(lambda: client.get("where")) == b"new"


def test_a_blocked_read_goes_on_at_the_new_primary(pair):
    pair.old.client.xgroup_create("articles", "group", mkstream=True)
    pair.catch_up()
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(redis_server.connect(pair.url).xreadgroup, "group", "one", {"articles": ">"}, block=0)
        until(lambda: pair.old.client.info()["blocked_clients"])
        demote(pair)
        entry = pair.new.client.xadd("articles", {"text": "It opened."})
        assert reply.result()[0][1][0][0].decode() == entry


@pytest.mark.parametrize("refusal", ["READONLY", "MASTERDOWN", "NOREPLICAS"])
def test_a_server_that_takes_no_writes_yet_is_waited_for(pair, refusal):
    server, client = pair.new.client, redis_server.connect(pair.new.url)
    pair.old.kill()
    if refusal == "MASTERDOWN":
        server.config_set("replica-serve-stale-data", "no", "replica-read-only", "no")
    elif refusal == "NOREPLICAS":
        server.config_set("min-replicas-to-write", 1)
        server.replicaof("NO", "ONE")
    with ThreadPoolExecutor(1) as thread:
        written = thread.submit(client.set, "key", "value")
        until(lambda: f"errorstat_{refusal}" in server.info("errorstats"))
        server.config_set("min-replicas-to-write", 0)
        server.replicaof("NO", "ONE")
        assert written.result()


def test_a_server_that_is_loading_its_data_is_waited_for(pair):
    client, server = redis_server.connect(pair.old.url), pair.old
    server.client.mset({f"key-{number}": os.urandom(1024).hex() for number in range(1000)})
    server.client.save()
    server.kill()
    server.options += ("--key-load-delay", "100000", "--loading-process-events-interval-bytes", "1024")
    server.ping = lambda: server.client.info()["loading"]
    server.start()
    with ThreadPoolExecutor(1) as thread:
        found = thread.submit(client.exists, "key-999")
        until(lambda: "errorstat_LOADING" in server.client.info("errorstats"))
        server.client.config_set("key-load-delay", 0)
        assert found.result() == 1


def test_entries_whose_reading_and_answers_are_lost_are_answered_once(pair):
    rows = newsroom(2)
    results = list(plainpress.stream(plainpress.Article(row["text"], id=row["id"], lang="en") for row in rows))
    entries = [pair.old.client.xadd("articles", row) for row in rows]
    pair.lag()  # so the group is lost too
    consumer = StreamConsumer(pair.stream("articles"), pair.stream("easy"), follow=False, lease_s=600)
    with consumer.joined():
        batches = filter(None, consumer.batches(10**6))
        first = next(batches)
        assert consumer.answer(first[:1], results[:1]) == results[:1]
        kill(pair)
        assert consumer.answer(first[1:], results[1:]) == []
        for batch in batches:
            consumer.answer(batch, results[: len(batch)])
    assert [fields["entry"] for _, fields in pair.new.client.xrange("easy")] == entries


def test_a_job_does_not_finish_while_its_stream_lacks_results(pair):
    store = open_part_store(pair.stream("easy"))
    pair.lag()
    store.write_part(key := "0" * 32, [plainpress.Result.from_json(local_results(newsroom(1)).decode())])
    kill(pair)
    summary = Summary("signature", {}, [])
    summary.parts.append(part_name(key))
    with pytest.raises(OutageError, match="lost the results of 1 batches"):
        store.finish(summary, overwrite=False)
