"""As test_later_formats.py, for what a later release keeps in Redis and stages for workers."""

import json

import pytest
from pinned import (
    ARCHIVE,
    FOREVER,
    OPTIONS,
    FleetJob,
    command,
    editing,
    extend,
    extended_result,
    fill,
    ids_in,
    one_worker,
    present_signature,
    results_in,
)
from servers import until

import plainpress


@pytest.fixture
def stored(tmp_path):
    return FleetJob(tmp_path, present_signature(ARCHIVE))


def extend_the_job(record):
    extend(record, record["spec"], record["spec"]["options"], record["progress"])


def test_unknown_fields_of_a_job_and_of_a_worker_are_passed_over(redis, stored):
    stored.worker["until"] = FOREVER
    fill(redis.client, stored.keys)
    plain = command("status", "--json")
    extend_the_job(stored.record)
    extend(stored.worker)
    fill(redis.client, stored.keys)
    assert command("status", "--json") == plain
    command("cancel", stored.id)
    redis.client.delete("plainpress:workers")  # or `retry` would wait for its answer
    command("retry", stored.id)
    assert plainpress.Job(stored.id).status().state == "waiting"


def test_a_worker_passes_over_unknown_fields_in_all_that_it_is_given(stored, tmp_path):
    extend_the_job(stored.record)
    extend(stored.message, stored.worker, *stored.claims.values())
    known = next(stored.out.glob("part-*")).read_text(encoding="utf-8").splitlines()[0]
    for path in stored.out.glob(".plainpress-scratch-*.json"):
        with editing(path) as staged:
            extend(staged, *staged["items"])
    with editing(stored.out / stored.message["staged"]) as staged:
        staged["items"].append(extended_result(known))  # a batch may also hold results that are known already
    stored.record["planner_until"] = FOREVER  # while its planner seems alive, no other stages or sends the batch again
    with one_worker(tmp_path) as (redis, _):
        fill(redis.client, stored.keys)
        job = plainpress.Job(stored.id, redis_url=redis.url)
        until(lambda: job.status().is_open and stored.queued_part.exists(), 60)
        *done, last = stored.queued_part.read_bytes().splitlines(keepends=True)
        assert plainpress.Result.from_json(last) == plainpress.Result.from_json(known)
        stored.queued_part.write_bytes(b"".join(done))
        stored.lose_its_planner(redis.client)
        assert job.wait(60).reused >= len(done)
    assert [result.id for result in results_in(stored.out)] == ids_in(ARCHIVE)


def test_a_job_of_a_later_format_is_refused_and_left_alone(redis, stored):
    stored.record["format"] = 99
    fill(redis.client, stored.keys)
    for name in ("status", "cancel", "retry"):
        assert "upgrade plainpress" in command(name, stored.id, status=2)
    assert "upgrade plainpress" in command("submit", ARCHIVE, "-o", stored.out, *OPTIONS, status=2)
    assert json.loads(redis.client.get(stored.key)) == stored.record
