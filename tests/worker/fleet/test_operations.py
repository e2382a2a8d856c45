import urllib.error
import urllib.request
from datetime import UTC, datetime
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from harness import local_results
from prometheus_client.parser import text_string_to_metric_families
from servers import PASSWORD, free_port, until


def fetch(port, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return 200, direct.open(f"http://127.0.0.1:{port}{path}").read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def test_metrics_count_the_work_and_health_follows_redis(fleet, cli):
    write_jsonl("in.jsonl", [*newsroom(30), {"text": ""}])
    worker = fleet.worker("--metrics", port := free_port())
    cli("submit", "in.jsonl", "-o", "out/", "--wait")
    figures = {
        (sample.name.removeprefix("plainpress_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(fetch(port, "/metrics")[1])
        for sample in family.samples
    }
    assert [figures["articles_total", status] for status in ("ok", "skipped", "failed")] == [30, 1, 0]
    assert figures["batch_seconds_count",] == len(worker.logged("Finished a batch"))
    assert (figures["queue_depth", "cpu-standard"], figures["processes", "cpu"]) == (0, 1)
    assert ("fallbacks_total", "refused-split") in figures
    assert fetch(port, "/health") == (200, "ok\n")
    fleet.redis.kill()
    until(lambda: fetch(port, "/health") == (503, "Redis does not answer\n"))
    fleet.redis.start()
    until(lambda: fetch(port, "/health")[0] == 200)


def test_models_are_loaded_once_and_only_in_the_workers_children(fleet, cli):
    write_jsonl("in.jsonl", newsroom(30))
    worker = fleet.worker()
    cli("submit", "in.jsonl", "-o", "a/", "--wait")
    [child] = worker.children()
    cli("submit", "in.jsonl", "-o", "b/", "--task", "split", "--wait")
    assert worker.children() == [child]
    parent_libraries, child_libraries = (Path(f"/proc/{pid}/maps").read_text() for pid in (worker.pid, child))
    assert ("onnxruntime" in parent_libraries, "onnxruntime" in child_libraries) == (False, True)
    assert "libtorch" not in parent_libraries + child_libraries


def test_each_night_does_only_what_is_new_even_with_two_beats(fleet):
    Path("in").mkdir()
    write_jsonl("in/1.jsonl", rows := newsroom(80))
    Path("plainpress.toml").write_text(
        'level = "A1"\n[[schedule]]\ninput = "in/"\nout = "easy-{date}.jsonl"\nevery = 1\nlevel = "A2"\n'
        '[[schedule]]\ninput = "missing/"\nout = "never/"\nevery = 1\n'
    )
    worker = fleet.worker()
    beats = [fleet.start("beat"), fleet.start("beat")]
    out = lambda: Path(f"easy-{datetime.now(UTC).date()}.jsonl")  # noqa: E731
    until(lambda: out().exists())
    first_night = len(worker.logged("Starting a batch"))
    write_jsonl("new.jsonl", new := newsroom(1, seed=1))
    Path("new.jsonl").rename("in/2.jsonl")
    expected = local_results(rows + new, level="A2")
    until(lambda: out().read_bytes() == expected)
    assert len(worker.logged("Starting a batch")) == first_night + 1
    assert ["no such file" in job["error"] for job in fleet.status()["jobs"] if job["error"]] == [True]
    beats[0].process.terminate()
    beats[0].ends(0)


def test_a_cron_line_is_read_in_the_files_time_zone(fleet):
    write_jsonl("in.jsonl", newsroom(1))
    hour = datetime.now(UTC).hour
    tokyo, elsewhere = f"{(hour + 9) % 24},{(hour + 10) % 24}", f"{hour},{(hour + 1) % 24}"
    tables = [f'[[schedule]]\ninput = "in.jsonl"\nout = "{at}/"\ncron = "* {at} * * *"\n' for at in (tokyo, elsewhere)]
    Path("plainpress.toml").write_text('timezone = "Asia/Tokyo"\n' + "".join(tables))
    fleet.start("beat").says("Submitted the job")
    assert [Path(job["out"]).name for job in fleet.status()["jobs"]] == [tokyo]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("", "no [[schedule]]"),
        ('[[schedule]]\ninput = "a"\nout = "b/"', "one of `cron` and `every`"),
        ('[[schedule]]\ninput = "a"\nout = "b/"\ncron = "2:00"', "five fields"),
        ('[[schedule]]\ninput = "a"\ncron = "0 2 * * *"', "lacks the setting schedule.out"),
        ('timezone = "Berlin"\n[[schedule]]\ninput = "a"\nout = "b/"\nevery = 5', "Europe/Berlin"),
    ],
)
def test_a_mistake_in_the_schedule_is_named_at_the_start(redis, cli, table, cause):
    Path("plainpress.toml").write_text(table)
    assert cause in cli("beat", status=2).stderr


def test_doctor_says_what_is_there_and_what_is_not(redis, cli, bucket):
    report = cli("doctor", "--fetch", bucket.url("in/"), redis.stream("articles"), "out/").stdout
    assert all(words in report for words in ("de_core_news", "signature", "GPU", "0 listening", "can be listed"))
    assert PASSWORD not in report
    redis.client.config_set("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru")
    report = cli("doctor", "s3://no-such-bucket/", status=1).stdout
    assert all(words in report for words in ("noeviction", "FAULT", "bucket does not exist"))
