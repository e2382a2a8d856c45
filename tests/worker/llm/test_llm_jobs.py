"""The commands with a language model: stored answers, the budget and the estimate."""

import csv
import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow.parquet
import pytest
from chat_server import KEY, completion
from conftest import newsroom, read_jsonl, write_jsonl
from servers import until
from workers import Running

from plainpress import Article, PlainpressError, Settings
from plainpress.tasks import signature
from plainpress.tasks.checks import CHECKS
from plainpress.worker.llm.embargo import embargo_of, held_back
from plainpress.worker.output.base import is_final

TEXT = "The new bridge will open on Monday."


@pytest.fixture
def articles(cli):
    return write_jsonl("in.jsonl", newsroom(30))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_job_counts_its_tokens_and_stores_no_key(cli, chat, articles):
    done = cli("run", articles, "-o", "out/", *chat.options)
    totals = json.loads(Path("out/summary.json").read_text())["llm"]
    assert (totals["calls"], totals["fallbacks"]) == (len(chat.calls), 0)
    assert totals["prompt_tokens"] == sum(call.tokens for call in chat.calls)
    assert f"This run made {len(chat.calls)} calls" in done.stderr
    assert f"{totals['prompt_tokens']:,} tokens in" in done.stderr
    assert not [path for path, stored in files().items() if KEY.encode() in stored]


def test_with_its_parts_deleted_a_job_makes_no_call_and_gives_the_same_bytes(cli, chat, articles):
    cli("run", articles, "-o", "out.jsonl", *chat.options)
    first, calls = Path("out.jsonl").read_bytes(), len(chat.calls)
    shutil.rmtree("out.jsonl.parts")
    Path("out.jsonl").unlink()
    done = cli("run", articles, "-o", "out.jsonl", *chat.options, env={"PLAINPRESS_LLM_API_KEY": "not-even-needed"})
    assert (Path("out.jsonl").read_bytes(), len(chat.calls)) == (first, calls)
    assert "This run made 0 calls" in done.stderr


def test_a_later_release_of_the_checks_and_a_glossary_row_of_no_article_cost_no_call(chat, rewrite, monkeypatch):
    chat.write[TEXT] = ["People can use a new bridge from Monday."]
    first = rewrite(TEXT)
    monkeypatch.setattr(signature, "RULES_VERSION", signature.RULES_VERSION + 1)
    monkeypatch.setattr("plainpress.tasks.checks.CHECKS", CHECKS[:2])
    later = rewrite(TEXT, glossary=[("ferry", "boat")])
    assert (later.text, later.signature != first.signature, len(chat.calls)) == (first.text, True, 2)


def test_a_damaged_answer_is_asked_for_again_and_a_newer_one_is_left_alone(chat, rewrite, tmp_path):
    first = rewrite(TEXT)
    stored = next((tmp_path / "answers").glob("*.answer"))
    stored.write_bytes(stored.read_bytes().replace(b"complete", b"filtered"))
    assert (rewrite(TEXT), len(chat.calls)) == (first, 3)
    stored.write_bytes(stored.read_bytes().replace(b'"format": 1', b'"format": 2'))
    with pytest.raises(PlainpressError, match="upgrade plainpress"):
        rewrite(TEXT)


def test_a_killed_run_repeats_only_the_calls_in_flight(cli, chat, articles, tmp_path):
    chat.delay_s = 0.1
    command = ("run", articles, "-o", "out.jsonl", *chat.options, "--llm-concurrency", 4)
    running = Running(command, tmp_path / "run.log")
    until(lambda: len(chat.calls) >= 20)
    running.kill()
    cli(*command)
    assert [row["status"] for row in read_jsonl("out.jsonl")] == ["ok"] * 30
    assert len(chat.calls) - len({call.prompt for call in chat.calls}) <= 4


def test_a_budget_stops_a_job_so_that_it_can_resume(cli, chat, articles):
    command = ("run", articles, "-o", "out.jsonl", *chat.options)
    assert "budget of 20,000 tokens is spent" in cli(*command, "--llm-budget", 20_000, status=2).stderr
    assert 12_000 < sum(call.tokens for call in chat.calls) < 23_000
    cli(*command)
    assert {row["engine"] for row in read_jsonl("out.jsonl")} == {"llm"}
    assert len(chat.calls) == len({call.prompt for call in chat.calls})


def test_embargoed_and_skipped_articles_never_leave_the_machine(cli, chat):
    story = {"uri": "a", "type": "text", "language": "en", "body_text": TEXT}
    held = [{"embargoed": "2999-01-01T00:00:00Z"}, {"pubstatus": "canceled"}, {"pubstatus": "withheld"}]
    rows = [story, *(story | {"uri": f"s{n}", "body_text": "It is a secret."} | each for n, each in enumerate(held))]
    cli("run", write_jsonl("in.jsonl", rows), "-o", "out.jsonl", *chat.options)
    assert [row["status"] for row in read_jsonl("out.jsonl")] == ["ok", "skipped", "skipped", "skipped"]
    assert not [call for call in chat.calls if "secret" in call.prompt]


@pytest.mark.parametrize(
    ("meta", "is_held"),
    [
        ({"embargo": "2999-01-01"}, True),
        ({"Embargoed_Until": "Tue, 01 Jan 2999 10:00:00 GMT"}, True),
        ({"embargo": 32472144000000}, True),
        ({"embargo": "next Monday"}, True),
        ({"embargoed": True}, True),
        ({"embargoed": 1}, True),
        ({"embargo": "2020-01-01T10:00:00+01:00"}, False),
        ({"embargo": 1577872800}, False),
        ({"embargoed": False}, False),
        ({"embargo": None}, False),
    ],
)
def test_an_embargo_holds_unless_it_has_surely_ended(chat, rewrite, meta, is_held):
    [result] = rewrite([Article(TEXT, meta=meta)])
    assert (result.status == "skipped", not chat.calls, "bridge" not in result.to_json()) == (is_held,) * 3


def test_a_run_after_the_embargo_takes_the_article_up(chat):
    end = datetime.now(UTC) + timedelta(seconds=1)
    article, settings = Article(TEXT, meta={"embargo": end.isoformat()}), Settings(llm=chat.url, llm_model="writer")
    assert not is_final(held_back(article, end.isoformat(), settings))
    until(lambda: not embargo_of(article))
    assert datetime.now(UTC) >= end


def test_show_evaluate_report_and_tables_have_the_models_text(cli, chat):
    chat.write[TEXT] = ["People can use a new bridge from Monday."]
    chat.extra["headline"] = {"from": [1], "text": "A new bridge"}
    chat.extra["explanations"] = [{"term": "bridge", "text": "A road over water."}]
    options = (*chat.options, "--lang", "en", "--llm-cache", "answers")
    shown = cli("show", TEXT, *options).stdout
    assert all(words in shown for words in ("People can use", "easy headline: A new bridge", "A road over water."))
    rows = write_jsonl("set.jsonl", [{"id": "a", "source": TEXT, "target": chat.write[TEXT][0], "lang": "en"}])
    assert json.loads(cli("evaluate", rows, "--json", *options).stdout)["scores"]["plainpress"]["ROUGE-L"] == 100
    cli("run", write_jsonl("in.jsonl", [{"text": TEXT}]), "-o", "out.csv", *options)
    cli("report", "out.csv")
    cli("run", "in.jsonl", "-o", "out.parquet", *options)
    assert pyarrow.parquet.read_table("out.parquet")["explanations"].to_pylist() == [chat.extra["explanations"]]
    [row] = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert (row["easy_title"], row["explanations"]) == ("A new bridge", "bridge: A road over water.")
    assert "<dd>A road over water.</dd>" in Path("report.html").read_text()
    assert len(chat.calls) == 2


def test_doctor_tries_the_model(cli, chat):
    own = {"PLAINPRESS_LLM": chat.url, "PLAINPRESS_LLM_MODEL": "writer"}
    assert f"{chat.url} has writer" in cli("doctor", env=own).stdout
    assert "refuses the key" in cli("doctor", env=own | {"PLAINPRESS_LLM_API_KEY": "sk-wrong"}, status=1).stdout


def test_estimate_writes_nothing_makes_no_call_and_knows_what_is_stored(cli, chat, articles):
    def estimate(*options):
        return json.loads(cli("estimate", articles, "-o", "out.jsonl", "--json", *chat.options, *options).stdout)

    before, fresh = files(), estimate("--price-in", 2, "--price-out", 10)
    assert (files(), chat.calls, fresh["articles"], fresh["to_do"]) == (before, [], 30, 30)
    assert 60 <= fresh["calls"] <= 90
    assert fresh["money"] == pytest.approx(
        (2 * fresh["prompt_tokens"] + 10 * fresh["completion_tokens"]) / 1e6, abs=1e-3
    )
    assert estimate("--llm-concurrency", 1)["seconds"] > 8 * fresh["seconds"]
    cli("run", articles, "-o", "out.jsonl", *chat.options)
    assert (estimate()["reused"], estimate()["calls"]) == (30, 0)
    shutil.rmtree("out.jsonl.parts")
    assert (estimate()["to_do"], estimate()["calls"]) == (30, 0)


def test_estimate_learns_from_a_trial_what_this_model_costs(cli, chat):
    articles = write_jsonl("in.jsonl", newsroom(80))
    chat.play = lambda call: completion(call, chat.content(call), completion_tokens=3000)  # it reasons at length
    cli("run", articles, "-o", "out/", *chat.options, "--limit", 20)
    expected = json.loads(cli("estimate", articles, "-o", "out/", "--json", *chat.options).stdout)
    chat.calls.clear()
    cli("run", articles, "-o", "out/", *chat.options)
    assert expected["calibrated_on"] == 20
    assert expected["calls"] == pytest.approx(len(chat.calls), rel=0.1)
    assert expected["completion_tokens"] == pytest.approx(3000 * len(chat.calls), rel=0.1)


def test_estimate_works_for_the_edit_engine(cli, articles):
    shown = cli("estimate", articles, "-o", "out/").stdout
    assert ("30 to do" in shown, "calls" in shown, Path("out").exists()) == (True, False, False)
