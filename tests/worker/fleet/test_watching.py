"""Schedules in the metrics and in `status`, and the fleet's messages to a webhook."""

import json
import time
import urllib.request
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
import yaml
from conftest import ROOT, write_jsonl
from prometheus_client.parser import text_string_to_metric_families
from servers import PASSWORD, free_port, until
from webhook_server import HANG, SECRET

import plainpress
from plainpress.worker import webhook
from plainpress.worker.fleet import client, endings, schedule
from plainpress.worker.fleet.job_store import ENDINGS, MOST_ENDINGS, JobStore
from plainpress.worker.fleet.records import JobRecord, JobSpec
from plainpress.worker.fleet.schedule_store import ScheduleStore
from plainpress.worker.fleet.scheduled_run import ScheduledRun
from plainpress.worker.fleet.timing import Timing
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.webhook import Webhook

NIGHTLY = Timing("0 2 * * *")
SCHEDULES = "plainpress:schedules"
NO_TEXT = [{"id": "a", "text": ""}]  # it needs no model


def figures(port):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    families = text_string_to_metric_families(direct.open(f"http://127.0.0.1:{port}/metrics").read().decode())
    samples = [sample for family in families if "schedule" in family.name for sample in family.samples]
    return {
        (each.name.removeprefix("plainpress_"), *map(each.labels.get, sorted(each.labels, reverse=True))): each.value
        for each in samples
    }


def outcomes(port):
    return {key[1]: key[2] for key, value in figures(port).items() if key[0] == "schedule_outcome" and value}


class Store:
    """Jobs that no worker does: the test sets their states."""

    def __init__(self, url):
        self.jobs = JobStore(url)
        self.schedules = ScheduleStore(self.jobs)

    def submit(self, job):
        record = JobRecord(id=job, spec=JobSpec(["in"], f"{job}/", {}, "signed"), submitted=self.jobs.now())
        return self.jobs.record(job).update(lambda _: record)

    def run(self, job, timing=NIGHTLY):
        self.submit(job)
        self.schedules.note_run("easy", timing, by_beat=False, job=job, refusal=None)

    def change(self, job, **changes):
        self.jobs.record(job).update(lambda record: replace(record, **changes))

    def only(self):
        [record] = self.schedules.current()
        return record


@pytest.fixture
def store(redis):
    return Store(redis.url)


@pytest.mark.parametrize(
    ("timing", "run", "due"),
    [
        (NIGHTLY, "2027-03-01T02:00:05Z", "2027-03-02T02:00Z"),
        (NIGHTLY, "2027-03-01T01:59:58Z", "2027-03-02T02:00Z"),  # its clock is a little ahead
        (NIGHTLY, "2027-03-01T15:00Z", "2027-03-02T02:00Z"),
        (Timing("0 2 * * 1-5"), "2027-03-05T02:00:05Z", "2027-03-08T02:00Z"),
        (Timing("0 2 1 * *"), "2027-03-01T02:00:05Z", "2027-04-01T02:00Z"),
        (Timing("0 4 * * *", timezone="Europe/Berlin"), "2027-03-27T03:00:05Z", "2027-03-28T02:00Z"),
        (Timing("0 4 * * *", timezone="Europe/Berlin"), "2027-10-30T02:00:05Z", "2027-10-31T03:00Z"),
        (Timing(every=90), "2027-03-01T02:00Z", "2027-03-01T02:01:30Z"),
    ],
)
def test_the_next_run_is_due_by_the_cron_line_and_its_zone(timing, run, due):
    assert timing.next_after(datetime.fromisoformat(run).timestamp()) == datetime.fromisoformat(due).timestamp()


@pytest.mark.parametrize(("cron", "cause"), [("@daily", "five fields"), ("", "five fields"), ("0 2 30 2 *", "never")])
def test_a_cron_line_that_gives_no_time_is_refused(cron, cause):
    with pytest.raises(plainpress.PlainpressError, match=cause):
        Timing(cron).next_after(0)


def test_the_cronjob_declares_its_own_times():
    cronjob = yaml.safe_load((ROOT / "deploy/kubernetes/nightly.yaml").read_text())["spec"]
    [container] = cronjob["jobTemplate"]["spec"]["template"]["spec"]["containers"]
    assert container["args"][-2:] == ["--scheduled", cronjob["schedule"]]
    assert {"name": "PLAINPRESS_TIMEZONE", "value": cronjob["timeZone"]} in container["env"]


def test_a_failure_outlives_its_job_until_a_later_night_succeeds(store, redis):
    store.run("monday")
    assert (store.only().is_waiting, store.only().outcome) == (True, None)
    store.change("monday", state="running", planner="w", planner_until=time.time() + 1000)
    assert not store.only().is_waiting
    store.change("monday", note="another job holds OUT")
    assert store.only().is_waiting
    store.change("monday", state="failed", error="the disk is full")
    began = store.only().unfinished_since
    redis.client.delete("plainpress:job:monday")  # as after seven days
    store.run("tuesday")
    assert (store.only().outcome, store.only().error, store.only().unfinished_since) == (
        "failed",
        "the disk is full",
        began,
    )
    store.change("tuesday", state="done", progress=Progress(counts={"failed": 2}))
    store.only()
    redis.client.delete("plainpress:job:tuesday")
    done = store.only()
    assert (done.outcome, done.error, done.unfinished_since, done.failed_articles) == ("done", None, None, 2)
    store.run("wednesday")
    redis.client.delete("plainpress:job:wednesday")
    assert store.only().outcome == "lost"


def test_an_earlier_job_does_not_hide_a_refusal_and_a_retry_clears_it(store):
    store.run("job")
    store.schedules.note_run("easy", NIGHTLY, by_beat=False, job=None, refusal="no such file")
    store.change("job", state="done")
    assert store.only().outcome == "refused"
    store.submit("job")
    store.change("job", state="done")
    assert store.only().outcome == "done"


def test_a_missed_run_stays_due_when_beat_returns_until_the_job_is_submitted(store):
    store.run("job", often := Timing(every=0.01))
    due = store.only().due
    until(lambda: store.jobs.now() > due)
    store.schedules.note_listed({"easy": often})
    assert store.only().due == due
    by_hand = store.submit("job")
    assert store.only().due > by_hand.submitted


def test_a_damaged_schedule_counts_as_missed_and_a_later_format_is_left_alone(store, redis):
    redis.client.hset(SCHEDULES, mapping={"easy": "{", "later": '{"format": 99}'})
    assert (store.only().name, store.only().due) == ("easy", 0)
    store.schedules.note_listed({"easy": NIGHTLY, "later": NIGHTLY})
    assert store.only().due > time.time()
    assert redis.client.hget(SCHEDULES, "later") == '{"format": 99}'


def test_removing_an_unknown_schedule_names_those_that_exist(store):
    store.run("job")
    with pytest.raises(plainpress.PlainpressError, match="Those that exist: easy"):
        store.schedules.remove("other")


def test_a_new_beat_forgets_only_what_left_the_file(store):
    store.run("job")
    store.schedules.note_listed({"removed": NIGHTLY, "kept": NIGHTLY})
    started = store.jobs.now()
    store.schedules.note_listed({"another beat's": NIGHTLY})
    schedule._keep_listed(store.jobs, {"kept": NIGHTLY}, started, lease_s=1000)
    assert len(store.schedules.current()) == 4  # the last beat may still be alive
    schedule._keep_listed(store.jobs, {"kept": NIGHTLY}, started, lease_s=0)
    assert [each.name for each in store.schedules.current()] == ["another beat's", "easy", "kept"]


def test_each_end_is_queued_once_and_only_where_there_is_a_webhook(store, redis):
    store.submit("untold")
    client.cancel(store.jobs, "untold")
    assert not redis.client.exists(ENDINGS)
    endings._Sender(store.jobs, None, 0).keep_stream()
    store.jobs.fail(store.submit("job"), "the disk is full")
    store.change("job", planner=None, planner_until=1)  # its planner clears up
    store.submit("job")
    client.cancel(store.jobs, "job")
    assert [json.loads(each["job"])["state"] for _, each in redis.client.xrange(ENDINGS)] == ["failed", "cancelled"]
    for _ in range(MOST_ENDINGS):
        redis.client.xadd(ENDINGS, {"job": ""})
    store.jobs.fail(store.submit("job"), "again")
    assert (redis.client.xlen(ENDINGS), redis.client.ttl(ENDINGS) > 0) == (MOST_ENDINGS, True)


def test_a_summary_waits_for_a_webhook_that_is_away_but_not_for_ever(store, redis, hook, monkeypatch):
    monkeypatch.setattr(webhook, "PAUSES_S", (0,))
    sender = endings._Sender(store.jobs, Webhook(hook.url), lease_s=0)
    sender.keep_stream()
    redis.client.xadd(ENDINGS, {"job": store.submit("old").to_json()}, id="1-1")
    redis.client.xadd(ENDINGS, {"job": "damaged"})
    store.jobs.fail(store.submit("job"), "answer them", awaits_answers=True)
    hook.usual = 503
    sender.send_all()
    assert redis.client.xlen(ENDINGS) == 1
    hook.usual = 200
    sender.send_all()
    assert [each["job"] for each in hook.messages] == ["old", "job", "job"]
    assert (hook.messages[1] == hook.messages[2], hook.messages[1]["state"]) == (True, "awaiting")
    assert redis.client.xlen(ENDINGS) == 0


def test_a_job_that_fails_at_once_is_no_refusal(store, hook):
    run = ScheduledRun(store.jobs.url, "easy", NIGHTLY, ["in"], "easy", Webhook(hook.url))
    store.jobs.fail(store.submit("job"), "no worker can do it")
    with pytest.raises(plainpress.PlainpressError), run:
        client._await_start(store.jobs, "job")
    assert (store.only().outcome, store.only().error, hook.messages) == ("failed", "no worker can do it", [])


def test_a_refusal_is_told_once_even_when_redis_is_away(hook):
    url = f"redis://:{PASSWORD}@127.0.0.1:{free_port()}/0"
    run = ScheduledRun(url, "easy", NIGHTLY, ["in"], "easy", Webhook(hook.url))
    for _ in range(2):
        with pytest.raises(plainpress.PlainpressError), run:
            JobStore(url)
    [message] = hook.messages
    assert (message["state"], message["error"][:27]) == ("refused", "Redis at redis://:***@127.0")


def test_a_cronjob_that_is_refused_or_not_taken_shows_until_it_succeeds(fleet, cli, hook):
    submit = ("submit", "in.jsonl", "-o", "easy-{date}/", "--scheduled", "0 2 * * *")
    worker = fleet.worker("--metrics", port := free_port(), "--webhook", hook.url)
    assert until(lambda: figures(port)) == {("schedules",): 0}
    cli(*submit, status=2)
    until(lambda: outcomes(port) == {"easy-{date}/": "refused"})
    assert (hook.told(1)["state"], "no such file" in hook.told(1)["error"]) == ("refused", True)
    assert "no such file" in cli("status").stdout.partition("easy-{date}/")[2]

    write_jsonl("in.jsonl", NO_TEXT)
    job = fleet.submit(*submit[1:], "--device", "cuda")
    until(lambda: figures(port).get(("schedule_waiting", "easy-{date}/")))
    job.cancel()
    assert (hook.told(2)["state"], hook.told(2)["job"]) == ("cancelled", job.id)

    cli(*submit, "--wait", env={"PLAINPRESS_WEBHOOK": f"{hook.url}-of-the-client"})
    until(lambda: outcomes(port) == {"easy-{date}/": "done"})
    assert (hook.told(3)["state"], hook.told(3)["counts"]["skipped"]) == ("done", 1)
    assert {path for path, _ in hook.requests} == {f"/hooks/{SECRET}"}
    assert until(lambda: figures(port))["schedule_due_timestamp_seconds", "easy-{date}/"] % 86400 == 2 * 3600

    cli("unschedule", "easy-{date}/")
    until(lambda: figures(port) == {("schedules",): 0})
    fleet.redis.kill()
    until(lambda: figures(port) == {})
    stored = b"".join(path.read_bytes() for path in fleet.redis.folder.rglob("*.aof"))
    assert (b"plainpress:endings" in stored, SECRET.encode() in stored, SECRET in worker.text()) == (True, False, False)


def test_beat_tells_of_refusals_with_no_worker_and_names_schedules_without_passwords(fleet, hook):
    out = fleet.redis.stream("easy")
    write_jsonl("in.jsonl", NO_TEXT)
    tables = [f'[[schedule]]\ninput = "{given}"\nout = "{out}"\nevery = 1\n' for given in ("missing/", "in.jsonl")]
    Path("plainpress.toml").write_text(f'webhook = "{hook.url}"\n' + "".join(tables))
    beat = fleet.start("beat").says("Submitted the job")
    name = out.replace(PASSWORD, "***")
    assert (hook.told(1)["state"], hook.told(1)["out"]) == ("refused", name)
    refused, waiting = ScheduleStore(JobStore(fleet.redis.url)).current()
    assert (refused.name, refused.outcome, waiting.name, waiting.is_waiting) == (name, "refused", f"{name} #2", True)
    assert waiting.listed
    assert PASSWORD not in json.dumps([hook.messages, fleet.status()])
    assert SECRET not in beat.text()


def test_the_summary_is_sent_again_if_its_planner_dies_while_sending_it(fleet, cli, hook):
    write_jsonl("in.jsonl", NO_TEXT)
    hook.usual = HANG
    planner = fleet.worker("--webhook", hook.url)
    cli("submit", "in.jsonl", "-o", "out/", "--wait")
    first = hook.told(1)
    planner.kill()
    hook.usual = 200
    fleet.worker("--webhook", hook.url)
    until(lambda: not fleet.redis.client.xlen(ENDINGS))
    assert (len(hook.messages) > 1, hook.messages[-1], first["state"]) == (True, first, "done")
