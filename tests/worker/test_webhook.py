import base64
import json
import logging
import signal
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from harness import SABOTAGE
from servers import free_port
from webhook_server import DRIP, HANG, SECRET
from workers import Running

from plainpress import AnswersAwaitedError
from plainpress.worker import webhook
from plainpress.worker.jobs.ending import Ending, LocalEnding
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.webhook import Webhook


@pytest.fixture(autouse=True)
def no_pauses_and_no_secret_in_the_log(monkeypatch, caplog):
    monkeypatch.setattr(webhook, "PAUSES_S", (0, 0, 0))
    caplog.set_level(logging.DEBUG)
    yield
    assert not [record for record in caplog.get_records("call") if SECRET in record.getMessage()]


@pytest.mark.parametrize(
    ("answers", "tries", "is_settled", "warning"),
    [
        ([200], 1, True, None),
        ([503, 429, 204], 3, True, None),
        ([500, 500, 500], 3, False, "did not get the summary: it answered 500"),
        ([404], 1, True, "rejected the summary: it answered 404"),
        ([307], 1, True, "rejected the summary: it answered 307"),
    ],
)
def test_only_a_passing_fault_is_tried_again(hook, caplog, answers, tries, is_settled, warning):
    hook.script = answers
    assert Webhook(hook.url).send({"id": 1}) == is_settled
    assert [path for path, _ in hook.requests] == [f"/hooks/{SECRET}"] * tries
    warnings = [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
    assert warnings == ([f"The webhook {warning}"] if warning else [])


def test_a_login_in_the_url_is_used(hook):
    Webhook(hook.url.replace("://", "://kim:pass%40word@")).send({})
    [(_, headers)] = hook.requests
    assert headers["Authorization"] == f"Basic {base64.b64encode(b'kim:pass@word').decode()}"
    assert headers["Content-Type"] == "application/json"


@pytest.mark.parametrize(
    ("answer", "limit", "cause"), [(HANG, "TIMEOUT_S", "Timeout"), (DRIP, "LONGEST_S", "more than")]
)
def test_a_server_that_never_finishes_its_answer_is_given_up(hook, monkeypatch, caplog, answer, limit, cause):
    monkeypatch.setattr(webhook, limit, 0.2)
    hook.usual = answer
    assert not Webhook(hook.url).send({})
    assert cause in caplog.text


def test_a_closed_port_is_named_without_the_url(hook, caplog):
    assert not Webhook(f"http://127.0.0.1:{free_port()}/{SECRET}").send({})
    assert "did not get the summary: ConnectError" in caplog.text


@pytest.mark.parametrize("setting", [f'"hooks.invalid/{SECRET}"', f'["http://hooks.invalid/{SECRET}"]'])
def test_a_wrong_url_is_refused_and_not_quoted(cli, setting):
    Path("plainpress.toml").write_text(f"webhook = {setting}")
    said = cli("run", "in.jsonl", "-o", "out/", status=2).stderr
    assert "the webhook must be a URL" in said
    assert SECRET not in said


def test_the_text_holds_no_markup_mention_or_password():
    error = "`a` <!channel> @everyone\n# [click](http://x.invalid) &lt; redis://:pw@host \udcff" + "x" * 1000
    progress = Progress(counts={"ok": 1200, "failed": 0}, failures=["redis://:pw@host"])
    message = Ending(state="failed", inputs=["redis://:pw@a"], out="<@U1>/", error=error, progress=progress).message()
    opening, out, middle, quoted, rest = message["text"].split("`")
    assert (opening, middle, rest) == ("plainpress: the job for ", " has failed (1,200 ok): ", "")
    assert not set(out + quoted) & set("<>@&[]\n\udcff")
    assert len(quoted) <= 301
    assert message["error"].startswith("`a` <!channel>")
    assert ":pw" not in json.dumps(message)


def test_a_new_field_of_progress_is_passed_on():
    @dataclass(frozen=True)
    class Later(Progress):
        novel: dict = field(default_factory=dict)

    assert Ending(state="done", inputs=[], out="o", progress=Later(novel={"a": 1})).message()["novel"] == {"a": 1}


@pytest.mark.parametrize(
    ("error", "state", "cause"),
    [(AnswersAwaitedError("answer them"), "awaiting", "answer them"), (KeyError("a"), "failed", "KeyError('a')")],
)
def test_a_run_that_stops_is_told_with_its_counts_so_far(hook, error, state, cause):
    with pytest.raises(type(error)), LocalEnding(Webhook(hook.url), ["in"], "out/") as ending:
        ending.following(lambda _: None)(Progress(5, {"ok": 2}))
        raise error
    assert [(each["state"], each["error"], each["done"]) for each in hook.messages] == [(state, cause, 2)]


def test_run_tells_of_each_end_and_does_not_depend_on_the_answer(cli, hook, switch):
    rows = [*newsroom(2), {"id": "@all", "text": True}]
    command = ("run", "in.jsonl", "-o", "out/", "--jobs", 1, "--task", "split")
    cli(*command, "--webhook", hook.url, status=2)
    assert (hook.told(1)["state"], "no such file" in hook.told(1)["error"]) == ("failed", True)

    switch.arm(rows[0], "wait")
    write_jsonl("in.jsonl", rows)
    running = Running([*command, "--webhook", hook.url], "run.log", SABOTAGE)
    try:
        switch.reached()
        running.process.send_signal(signal.SIGINT)
        running.ends(130)
    finally:
        switch.off()
        running.kill()
    assert hook.told(2)["state"] == "cancelled"

    hook.usual = 404
    said = cli(*command, env={"PLAINPRESS_WEBHOOK": hook.url}, status=1).stderr
    done = hook.told(3)
    assert done["text"] == "plainpress: the job for `out/` is done (2 ok, 1 failed)."
    wanted = {"format": 1, "job": None, "state": "done", "error": None, "out": "out/", "done": 3, "reused": 0}
    assert done.items() >= wanted.items()
    assert "line 3" in done["failures"][0]
    assert "answered 404" in said
    assert SECRET not in said + running.text() + "".join(path.read_text() for path in Path("out").rglob("*.json*"))
