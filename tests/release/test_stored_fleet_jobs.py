"""A job whose worker of release 0.1.0 was killed, and the names that workers of two releases must share."""

import base64
import json
import re
import urllib.request

import pytest
from pinned import (
    ARCHIVE,
    FOREVER,
    OPTIONS,
    FleetJob,
    assert_is_finished,
    command,
    fill,
    job_id,
    one_worker,
    present_signature,
    results_in,
    signatures_in,
    stamps,
    stored_signature,
)
from prometheus_client.parser import text_string_to_metric_families
from servers import until

import plainpress

TEXT = "The ferry sailed again on Tuesday."


@pytest.fixture(scope="module")
def worker(tmp_path_factory):
    with one_worker(tmp_path_factory.mktemp("worker")) as started:
        yield started


@pytest.fixture
def redis(worker, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_REDIS_URL", worker[0].url)
    return worker[0]


def finished(job, out):
    status = plainpress.Job(job).wait(120)
    assert (status.done, status.counts["skipped"], status.counts["failed"]) == (7, 1, 1)
    assert_is_finished(out, ARCHIVE)
    return status


def test_the_job_is_left_with_a_reason_until_it_is_submitted_anew(redis, tmp_path):
    stored = FleetJob(tmp_path, stored_signature(ARCHIVE))
    before = stamps(stored.out.glob("part-*"))
    fill(redis.client, stored.keys)
    until(lambda: any(stored_signature(ARCHIVE) in note for note in plainpress.Job(stored.id).status().notes))
    shown = command("status", stored.id)
    assert "4/7" in shown
    assert "submit the job again" in shown
    assert stamps(stored.out.glob("part-*")) == before
    command("cancel", stored.id)
    command("submit", ARCHIVE, "-o", stored.out, *OPTIONS)
    finished(job_id(ARCHIVE, stored.out, present_signature(ARCHIVE)), stored.out)
    assert stored_signature(ARCHIVE) not in signatures_in(stored.out)


def test_under_the_present_signature_the_queued_message_is_done_and_its_results_are_kept(redis, tmp_path):
    stored = FleetJob(tmp_path, present_signature(ARCHIVE))
    stored.record["planner_until"] = FOREVER  # while its planner seems alive, no other stages or sends the batch again
    fill(redis.client, stored.keys)
    until(stored.queued_part.exists, 60)
    queued = list(map(plainpress.Result.from_json, stored.queued_part.read_bytes().splitlines()))
    stored.lose_its_planner(redis.client)
    assert finished(stored.id, stored.out).reused >= len(queued)
    assert [result for result in queued if result not in results_in(stored.out)] == []


def test_the_keys_the_queues_and_the_task_keep_their_names(redis):
    redis.client.xadd("wire", {"id": "ferry", "lang": "en", "text": TEXT})
    with redis.client.monitor() as monitor:
        job = plainpress.submit(redis.stream("wire"), redis.stream("easy"), follow=True)
        until(lambda: redis.client.xlen("easy"))
        job.cancel()
        redis.client.echo("over")
        heard = list(iter(lambda: monitor.next_command()["command"], "ECHO over"))
    keys = {re.sub("[0-9a-f]{8,}", "*", key) for key in re.findall(r" plainpress:(\S+)", " ".join(heard))}
    assert keys >= {"jobs", "job:*", "claims:*:*", "workers", "passing:*", "unacked", "cpu-express", "cpu-standard"}
    assert [group["name"] for group in redis.client.xinfo_groups("wire")] == ["plainpress:easy"]
    [(_, entry)] = redis.client.xrange("easy")
    assert entry.keys() >= {"id", "status", "entry", "text", "result"}
    sent = next(each for each in heard if each.startswith("LPUSH plainpress:cpu-express") and job.id in each)
    message = json.loads(sent.split(" ", 2)[2])
    [[fields], *_] = json.loads(base64.b64decode(message["body"]))
    assert message["headers"]["task"] == "plainpress.batch"
    assert fields.keys() >= {"format", "job", "ticket", "batch", "staged"}


def test_the_metrics_keep_their_names_and_labels(worker):
    def fetch(path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(f"http://127.0.0.1:{worker[1]}{path}").read().decode()

    until(lambda: "cpu-standard" in fetch("/metrics"))  # after the worker's first round
    samples = [each for family in text_string_to_metric_families(fetch("/metrics")) for each in family.samples]
    series = {(each.name, *(f"{name}={value}" for name, value in each.labels.items())) for each in samples}
    labelled = {
        "articles_total": ("status", "ok review skipped failed"),
        "fallbacks_total": ("kind", "refused-split one-by-one edit-engine"),
        "queue_depth": ("queue", "cpu-express cpu-standard"),
        "processes": ("device", "cpu"),
        "batch_seconds_bucket": ("le", "0.1 0.3 1.0 3.0 10.0 30.0 100.0 300.0 +Inf"),
    }
    for name, (label, values) in labelled.items():
        assert series >= {(f"plainpress_{name}", f"{label}={value}") for value in values.split()}
    assert series >= {(f"plainpress_{name}",) for name in ("refused_jobs", "batch_seconds_sum", "batch_seconds_count")}
    assert fetch("/health") == "ok\n"
