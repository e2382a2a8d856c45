"""A CMS that knows only XADD and XREAD."""

import json

import pytest
from conftest import newsroom, write_jsonl
from harness import local_results
from servers import PASSWORD, until


def add(redis, rows):
    return [redis.client.xadd("articles", row) for row in rows]


def answers(redis):
    return [fields for _, fields in redis.client.xrange("easy")]


def assert_answered_once(redis, rows):
    assert sorted(each["result"] for each in answers(redis)) == sorted(local_results(rows).decode().splitlines())
    assert redis.client.xpending("articles", "plainpress:easy")["pending"] == 0


def job(redis):
    return redis.stream("articles"), "-o", redis.stream("easy")


def test_run_answers_each_entry_once_and_then_only_new_ones(redis, cli, samples):
    entries = add(redis, samples)
    done = cli("run", *job(redis))
    assert PASSWORD not in done.stderr
    assert {(each["entry"], each["id"], each["status"]) for each in answers(redis)} == {
        (entry, row["id"], "ok") for entry, row in zip(entries, samples, strict=True)
    }
    assert all(each["text"] == json.loads(each["result"])["text"] for each in answers(redis))
    [later] = newsroom(1)
    redis.client.xadd("articles", {"article": json.dumps(later)})
    cli("run", *job(redis))
    assert_answered_once(redis, [*samples, later])


def test_an_entry_that_is_no_article_gets_a_failed_result(redis, cli):
    add(redis, [{"id": "a", "words": "Words."}, {"id": "b", "text": "Grüße".encode("cp1252")}, {"json": "{broken"}])
    cli("run", *job(redis), status=1)
    causes = [json.loads(each["result"])["flags"][0]["message"] for each in answers(redis)]
    assert [words in cause for words, cause in zip(("the fields", "UTF-8", "JSON"), causes, strict=True)] == [True] * 3


def test_run_follows_until_sigterm(fleet, redis):
    follower = fleet.start("run", *job(redis), "--follow")
    rows = newsroom(2)
    for number, row in enumerate(rows, 1):
        add(redis, [row])
        until(lambda number=number: len(answers(redis)) == number)
    follower.process.terminate()
    follower.ends(0)
    assert_answered_once(redis, rows)


def test_a_killed_consumers_entries_are_answered_by_the_next_and_a_trimmed_one_is_reported(fleet, redis, cli, switch):
    rows = newsroom(5, padding=0)
    switch.arm(rows[0], "wait")
    entries = add(redis, rows)
    consumer = fleet.start("run", *job(redis))
    switch.reached()
    consumer.kill()
    assert answers(redis) == []
    redis.client.xdel("articles", entries[4])
    cli("run", *job(redis), status=1)
    assert [each["result"] for each in answers(redis)[:4]] == local_results(rows[:4]).decode().splitlines()
    assert [(each["entry"], "trimmed" in each["result"]) for each in answers(redis)[4:]] == [(entries[4], True)]


@pytest.mark.parametrize("victim", ["worker", "redis"])
def test_the_fleet_follows_a_stream_through_a_kill(fleet, redis, cli, switch, victim):
    rows = newsroom(60)
    switch.arm(rows[30], "wait")
    fleet.worker(), fleet.worker()
    following = fleet.submit(*job(redis), "--follow")
    add(redis, rows[:50])
    if victim == "worker":
        fleet.by_pid(switch.reached()).kill()
    else:
        switch.reached()
        redis.kill()
        redis.start()
    switch.off()
    add(redis, rows[50:])
    until(lambda: len(answers(redis)) >= 60)
    assert following.status().state == "running"
    assert PASSWORD not in cli("status").stdout + cli("status", "--json").stdout
    following.cancel()
    assert_answered_once(redis, rows)


def test_without_follow_the_fleet_ends_with_the_stream_and_leaves_no_text_behind(fleet, redis, cli):
    add(redis, rows := newsroom(30))
    fleet.worker()
    assert "30 articles" in cli("submit", *job(redis), "--wait").stderr
    assert_answered_once(redis, rows)
    assert not list(redis.client.scan_iter("plainpress:passing:*"))


@pytest.mark.parametrize("command", [["run"], ["submit", "--wait"]])
def test_files_go_to_a_stream_once(fleet, redis, cli, command):
    write_jsonl("in.jsonl", rows := newsroom(30))
    fleet.worker()
    for _ in range(2):
        cli(*command, "in.jsonl", "-o", redis.stream("easy"))
    assert sorted(each["result"] for each in answers(redis)) == sorted(local_results(rows).decode().splitlines())


def test_streams_that_cannot_work_are_refused(redis, cli):
    redis.client.rpush("list", "x")
    for arguments, cause in [
        ((redis.stream("articles"), "-o", "out/"), "needs a stream OUT"),
        ((redis.stream("articles"), "-o", redis.stream("articles")), "input and its output"),
        ((redis.url, "-o", redis.stream("easy")), "names no stream"),
        ((redis.stream("list"), "-o", redis.stream("easy")), "is a Redis list"),
    ]:
        refusal = cli("run", *arguments, status=2).stderr
        assert cause in refusal
        assert PASSWORD not in refusal
