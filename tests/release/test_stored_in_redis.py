"""What release 0.1.0 left in Redis, and the settings that a job's record shows. No worker runs."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pinned import (
    ARCHIVE,
    FOREVER,
    GLOSSARY,
    NEWS,
    OPTIONS,
    V1,
    FleetJob,
    command,
    fill,
    ids_in,
    present_signature,
    replaced,
    signed_as,
    stored_signature,
)
from servers import until

import plainpress
from plainpress import InputOptions, PlainpressError, Settings

TASK = {"task": "split", "level": "A1", "lang": "de", "keep": 0.5, "split_style": "many", "device": "cpu"}
TASK |= {"splitter": str(V1 / "models/splitter"), "model": str(V1 / "models/generator"), "beams": 2}
TASK |= {"fallback": "none", "require_level": True, "html": True}
READING = {"format": "csv", "encoding": "cp1252", "text_field": "a", "id_field": "b", "title_field": "c"}
READING |= {"lang_field": "d", "delimiter": ";", "quote": "none", "post_types": "post", "limit": 3}
EVERY = TASK | READING | {"glossary": str(GLOSSARY)}


def fill_stream(redis, signature):
    stored = (V1 / "stream.json").read_text(encoding="utf-8")
    fill(redis.client, json.loads(replaced(stored, signed_as(NEWS, signature))))


def toml(settings):
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())


def assert_has_every_setting(redis, job):
    spec = json.loads(redis.client.get(f"plainpress:job:{job}"))["spec"]
    assert spec["options"].items() >= TASK.items()
    assert ["vessel", "boat", "", "en"] in spec["options"]["glossary"]
    assert spec["reading"] == READING


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text("a;b;c;d\nDie Fähre fährt.;1;Fähre;de\n", encoding="cp1252")
    return "in.csv"


def test_the_report_shows_every_result_of_a_stored_stream(redis, tmp_path):
    fill_stream(redis, stored_signature(NEWS))
    assert "5 articles" in command("report", redis.stream("easy"), "-o", tmp_path / "page.html")
    assert [each for each in ids_in(NEWS) if each not in (tmp_path / "page.html").read_text(encoding="utf-8")] == []


def test_a_rerun_adds_nothing_to_a_stored_stream(redis):
    fill_stream(redis, present_signature(NEWS))
    before = redis.client.xrange("easy")
    assert "5 results reused" in command("run", NEWS, "-o", redis.stream("easy"), *OPTIONS, "--html", status=1)
    assert redis.client.xrange("easy") == before


def test_status_shows_a_stored_job_and_its_worker_whole(redis, tmp_path):
    stored = FleetJob(tmp_path, stored_signature(ARCHIVE))
    stored.worker["until"] = FOREVER
    fill(redis.client, stored.keys)
    shown = json.loads(command("status", "--json"))
    [job], [worker] = shown["jobs"], shown["workers"]
    expected = stored.record["progress"] | {"id": stored.id, "state": "running", "done": 4, "total": 7, "workers": 1}
    expected |= {"inputs": [str(ARCHIVE)], "out": f"{stored.out}/", "signature": stored_signature(ARCHIVE)}
    expected["submitted"] = datetime.fromtimestamp(stored.record["submitted"], UTC).isoformat(timespec="seconds")
    assert job.items() >= expected.items()
    assert job == plainpress.Job(stored.id).status().to_dict()
    expected = {"name": "worker-1", "device": "cpu", "concurrency": 1, "is_draining": False, "queues": ["cpu"]}
    assert worker.items() >= (expected | {"batches": stored.worker["batches"]}).items()
    assert "4/7" in command("status", stored.id)


def test_the_same_submission_joins_the_stored_job(redis, tmp_path):
    stored = FleetJob(tmp_path, present_signature(ARCHIVE))
    fill(redis.client, stored.keys)
    assert command("submit", ARCHIVE, "-o", stored.out, *OPTIONS).split()[0] == stored.id
    record = json.loads(redis.client.get(stored.key))
    assert (record["ticket"], record["joins"]) == (stored.ticket, 1)


def test_a_job_is_submitted_watched_cancelled_and_retried_from_python(redis, table, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_REDIS_URL", "the argument comes first")
    settings, reading = Settings(**TASK, glossary=GLOSSARY), InputOptions(**READING)
    job = plainpress.submit([table], Path("out"), settings, reading=reading, redis_url=redis.url, overwrite=True)
    assert isinstance(job, plainpress.Job)
    assert_has_every_setting(redis, job.id)
    seen = []
    with pytest.raises(TimeoutError):
        job.wait(0, seen.append)
    assert [(type(status), status.state) for status in seen] == [(plainpress.JobStatus, "waiting")]
    plainpress.Job(job.id, redis_url=redis.url).cancel()
    with pytest.raises(PlainpressError, match="cancelled"):
        job.wait(timeout=0, on_status=None)
    job.retry()
    assert job.status().state == "waiting"


@pytest.mark.parametrize("way", ["flags", "variables", "keys", "keys with hyphens"])
def test_every_setting_of_a_job_still_reaches_it(redis, table, monkeypatch, way):
    monkeypatch.delenv("PLAINPRESS_REDIS_URL")
    every, flags = EVERY | {"redis_url": redis.url}, []
    hyphened = {name.replace("_", "-"): value for name, value in every.items()}
    # The URL goes the way under test. Should that break, a lower way names no server, and the default is not tried.
    Path("plainpress.toml").write_text(toml({"redis_url": "none"}))
    if way == "flags":
        flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in hyphened.items()]
    elif way == "variables":
        for name, value in every.items():
            monkeypatch.setenv(f"PLAINPRESS_{name.upper()}", str(value))
    else:
        Path("plainpress.toml").write_text(toml(every if way == "keys" else hyphened))
    assert_has_every_setting(redis, command("submit", table, "-o", "out/", *flags).split()[0])


def test_every_key_of_a_schedule_is_still_taken(fleet, table):
    Path("plainpress.toml").write_text(
        toml({"timezone": "Europe/Lisbon", "queues": "cpu", "metrics": 9000, "jobs": 1, "concurrency": 1})
        + f"[[schedule]]\n{toml(EVERY | {'input': table, 'out': 'often/', 'every': 0.2})}"
        + f"[[schedule]]\n{toml({'input': [str(NEWS)], 'out': 'rarely-{date}/', 'cron': '0 2 29 2 *'})}"
    )
    fleet.start("beat").says("0 2 29 2 *")
    [job] = until(lambda: fleet.redis.client.zrange("plainpress:jobs", 0, -1))
    assert_has_every_setting(fleet.redis, job)


def test_the_variables_of_worker_and_beat_are_still_read(redis, cli):
    """A wrong value shows that it was read."""
    assert "'tpu'" in cli("worker", env={"PLAINPRESS_QUEUES": "tpu"}, status=2).stderr
    schedule = json.dumps([{"input": "in/", "out": "out/", "every": 1}])
    variables = {"PLAINPRESS_SCHEDULE": schedule, "PLAINPRESS_TIMEZONE": "Nowhere"}
    assert "'Nowhere'" in cli("beat", env=variables, status=2).stderr
