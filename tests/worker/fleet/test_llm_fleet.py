"""A language model on real workers."""

from pathlib import Path

import pytest
from chat_server import KEY, ChatServer, Model, error
from conftest import newsroom, read_jsonl, write_jsonl
from servers import until

from plainpress import PlainpressError


@pytest.fixture
def articles(cli):
    return write_jsonl("in.jsonl", newsroom(40))


def repeated(chat):
    return len(chat.calls) - len({call.prompt for call in chat.calls})


def test_a_killed_worker_loses_nothing_and_only_its_calls_in_flight_are_repeated(cli, fleet, chat, articles, bucket):
    chat.delay_s = 0.2
    doomed = fleet.worker("--llm", chat.url, "--llm-concurrency", 5)
    job = fleet.submit(articles, "-o", bucket.url("easy.jsonl"), *chat.options, env={"PLAINPRESS_LLM_API_KEY": ""})
    until(lambda: len(chat.calls) >= 30)
    doomed.kill()
    assert chat.most_in_flight == 5
    fleet.worker("--llm", chat.url)
    status = job.wait()
    assert (status.counts["ok"], repeated(chat) <= 5) == (40, True)
    assert status.llm["calls"] == len(bucket.keys("easy.jsonl.answers/"))
    assert not [log for log in fleet.redis.folder.rglob("*.aof") if KEY.encode() in log.read_bytes()]
    cli("run", articles, "-o", "local.jsonl", *chat.options)
    assert bucket.get("easy.jsonl") == Path("local.jsonl").read_bytes()


@pytest.mark.parametrize("has_own", [True, False])
def test_a_worker_sends_nothing_to_an_address_that_only_the_job_names(fleet, chat, articles, has_own):
    with ChatServer() as other:
        other.serve = other.calls.append
        fleet.worker(*(("--llm", chat.url) if has_own else ()))
        job = fleet.submit(articles, "-o", "out/", *other.options)
        [note] = until(lambda: job.status().notes)
        assert f"the job is for the language model at {other.url}, and this worker was started with" in note
        assert (job.status().state, other.calls, chat.calls) == ("waiting", [], [])


def test_a_wrong_key_fails_the_submission_with_the_cause(cli, fleet, chat, articles):
    fleet.worker("--llm", chat.url, env={"PLAINPRESS_LLM_API_KEY": "sk-wrong"})
    assert "refuses the key" in cli("submit", articles, "-o", "out/", *chat.options, "--wait", status=2).stderr


def test_a_spent_quota_and_a_spent_budget_stop_the_job_and_a_retry_goes_on(fleet, chat, articles):
    for _ in range(2):
        fleet.worker("--llm", chat.url)
    chat.play = lambda call: error(429, "You exceeded your current quota", "insufficient_quota")
    job = fleet.submit(articles, "-o", "out.jsonl", *chat.options, "--llm-budget", 60_000)
    with pytest.raises(PlainpressError, match="quota"):
        job.wait()
    chat.play = lambda call: None
    chat.calls.clear()
    job.retry()
    with pytest.raises(PlainpressError, match="budget of 60,000 tokens"):
        job.wait()
    assert sum(call.tokens for call in chat.calls) < 65_000  # of both workers together
    assert fleet.submit(articles, "-o", "out.jsonl", *chat.options).wait().counts["ok"] == 40
    assert (repeated(chat), {row["engine"] for row in read_jsonl("out.jsonl")}) == (0, {"llm"})


def test_a_cancelled_job_stops_spending(fleet, chat, articles):
    chat.delay_s = 0.5
    worker = fleet.worker("--llm", chat.url, "--llm-concurrency", 1)
    job = fleet.submit(articles, "-o", "out/", *chat.options)
    until(lambda: chat.calls)
    job.cancel()
    worker.says("Leaving the batch: its job has ended")
    until(lambda: not fleet.status()["workers"][0]["batches"])
    assert len(chat.calls) < 30


def test_workers_go_on_through_batch_files(cli, fleet, articles):
    fleet.worker()
    command = ("submit", articles, "-o", "out.jsonl", "--llm-batch", "files", "--llm-model", "writer", "--wait")
    for number in (1, 2, 3):
        assert f"requests-{number}.jsonl" in cli(*command, status=3).stderr
        rows = list(Model().answer_file(Path(f"files/requests-{number}.jsonl")))
        assert len(rows) == 40 or number > 1
        write_jsonl(f"files/answers-{number}.jsonl", rows)
    cli(*command)
    assert [row["engine"] for row in read_jsonl("out.jsonl")] == ["llm"] * 40


def test_the_nightly_job_and_its_worker_share_one_settings_file(fleet, chat, articles):
    Path("style.txt").write_text("No jokes.")
    schedule = (
        f'[[schedule]]\ninput = "{articles}"\nout = "out.jsonl"\nevery = 1\nllm-model = "writer"\nstyle = "style.txt"'
    )
    Path("plainpress.toml").write_text(f'llm = "{chat.url}"\n{schedule}\n')
    fleet.worker()
    fleet.start("beat")
    until(Path("out.jsonl").exists)
    assert [row["engine"] for row in read_jsonl("out.jsonl")] == ["llm"] * 40
    assert ("No jokes." in chat.calls[0].prompt, repeated(chat)) == (True, 0)
