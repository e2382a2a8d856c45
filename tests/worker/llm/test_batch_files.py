"""`--llm-batch`: a job that goes on through files."""

import json
from pathlib import Path

import pytest
from chat_server import Model, error
from conftest import newsroom, read_jsonl, write_jsonl

import plainpress
from plainpress import AnswersAwaitedError, PlainpressError
from plainpress.tasks.engines.llm import checking
from plainpress.worker.llm import batch_files

TEXTS = [f"Bus {n} will stop at the new bridge." for n in range(6)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "files"


@pytest.fixture
def run(folder, tmp_path):
    """Gives the results, or the message that names the awaited files."""

    def run(**options):
        own = {"lang": "en", "llm_batch": folder, "llm_model": "writer", "llm_cache": tmp_path / "answers"}
        try:
            return list(plainpress.stream(TEXTS, plainpress.Settings(**own | options)))
        except AnswersAwaitedError as awaited:
            return str(awaited)

    return run


def answer(folder, model, keep=lambda rows: rows):
    for requests in sorted(folder.glob("requests-*.jsonl")):
        if not (answers := requests.with_name(requests.name.replace("requests", "answers"))).exists():
            write_jsonl(answers, keep(list(model.answer_file(requests))))


def finish(run, folder, model, **options):
    for _ in range(10):
        if not isinstance(results := run(**options), str):
            return results
        answer(folder, model)
    raise AssertionError(results)


def test_the_command_exits_with_3_until_all_is_answered_and_gives_what_a_server_would(cli, chat):
    articles, model = write_jsonl("in.jsonl", newsroom(30)), Model()
    command = ("run", articles, "-o", "out.jsonl", "--llm-batch", "files", "--llm-model", "writer")
    assert "files/requests-1.jsonl" in cli(*command, status=3).stderr
    rows = read_jsonl("files/requests-1.jsonl")
    assert {(row["method"], row["url"], row["body"]["model"]) for row in rows} == {
        ("POST", "/v1/chat/completions", "writer")
    }
    assert len({row["custom_id"] for row in rows}) == len(rows) == 30
    assert not Path("out.jsonl").exists()
    answer(Path("files"), model)
    for number in (2, 3):  # the repairs, and the verdicts
        assert f"files/requests-{number}.jsonl" in cli(*command, status=3).stderr
        answer(Path("files"), model)
    cli(*command)
    cli("run", articles, "-o", "live.jsonl", *chat.options)
    assert Path("out.jsonl").read_bytes() == Path("live.jsonl").read_bytes()


def test_a_request_that_is_out_is_not_written_again(run, folder):
    assert run() == run()
    assert [path.name for path in folder.glob("*.jsonl")] == ["requests-1.jsonl"]


def test_only_what_is_missing_or_failed_is_asked_again(run, folder, caplog):
    run()
    rows = list((model := Model()).answer_file(folder / "requests-1.jsonl"))
    expired = rows[0] | {"response": None, "error": {"code": "batch_expired", "message": "The window expired."}}
    write_jsonl(folder / "errors-1.jsonl", [expired, rows[1] | {"response": {"status_code": 500, "body": {}}}])
    saved = "\ufeff" + "".join(f"{json.dumps(row)}\r\n\r\n" for row in rows[3:]) + json.dumps(rows[2])[:70]
    (folder / "answers-1.jsonl").write_text(saved)
    run()
    again = [row["custom_id"] for row in read_jsonl(folder / "requests-2.jsonl")]
    assert set(again) & {row["custom_id"] for row in rows} == {row["custom_id"] for row in rows[:3]}
    assert "The window expired" in caplog.text
    assert "line 7" in caplog.text
    assert {result.status for result in finish(run, folder, model)} == {"ok"}


@pytest.mark.parametrize("saved", ["utf-16", "requests"])
def test_a_file_that_is_no_output_is_refused_so_that_nothing_is_paid_twice(run, folder, saved):
    run()
    answer(folder, Model())
    text = (folder / ("requests-1.jsonl" if saved == "requests" else "answers-1.jsonl")).read_text()
    (folder / "answers-1.jsonl").write_text(text, encoding="utf-16" if saved == "utf-16" else "utf-8")
    with pytest.raises(PlainpressError, match=r"answers-1\.jsonl is not the output of a batch"):
        run()


def test_answers_saved_under_another_files_number_leave_that_file_open(run, folder):
    run()
    answer(folder, Model())
    run()
    (folder / "answers-2.jsonl").write_bytes((folder / "answers-1.jsonl").read_bytes())
    assert "requests-2.jsonl" in run()
    assert not (folder / "requests-3.jsonl").exists()


def test_files_keep_to_the_formats_limits_and_to_one_model(run, folder, monkeypatch):
    monkeypatch.setattr(batch_files, "MOST_REQUESTS", 4)
    run(llm_judge="judge")
    assert [len(read_jsonl(folder / f"requests-{n}.jsonl")) for n in (1, 2)] == [4, 2]
    answer(folder, Model(), lambda rows: rows[1:])
    monkeypatch.setattr(batch_files, "MOST_BYTES", 10_000)
    run(llm_judge="judge")
    later = sorted(folder.glob("requests-*.jsonl"))[2:]
    assert all(path.stat().st_size <= 10_000 for path in later)
    assert all(len({row["body"]["model"] for row in read_jsonl(path)}) == 1 for path in later)
    assert sum(len(read_jsonl(path)) for path in later) == 6


def test_an_option_that_the_model_refuses_is_left_out_of_later_files(run, folder):
    model = Model()
    model.play = lambda call: "temperature" in call.body and error(400, "Unsupported value: 'temperature'")
    assert {(result.status, result.engine) for result in finish(run, folder, model)} == {("ok", "llm")}


def test_a_filtered_request_falls_back_and_one_that_always_fails_fails_alone(run, folder):
    model = Model()
    refusals = {"Bus 0": error(400, "Filtered", "content_filter"), "Bus 1": error(500, "Oops")}
    model.play = lambda call: next((reply for words, reply in refusals.items() if words in call.prompt), None)
    filtered, failed, *others = finish(run, folder, model)
    assert (filtered.engine, failed.status, {each.status for each in others}) == ("edit", "failed", {"ok"})
    assert "Oops" in failed.flags[0].message


def test_a_wrong_model_never_becomes_fallbacks(run, folder, caplog):
    model = Model()
    model.play = lambda call: error(404, "The model `writer` does not exist", "model_not_found")
    with pytest.raises(AssertionError, match="Waiting for the answers"):
        finish(run, folder, model)
    assert "does not exist" in caplog.text


def test_a_budget_limits_what_each_run_asks_for(run, folder):
    run(llm_budget=3000)
    assert 1 < len(read_jsonl(folder / "requests-1.jsonl")) < len(TEXTS)
    assert {result.status for result in finish(run, folder, Model(), llm_budget=3000)} == {"ok"}


def test_no_draft_is_checked_twice_however_many_runs_it_takes(run, folder, monkeypatch):
    checked, model, honestly = [], Model(), checking._in_text
    monkeypatch.setattr(checking, "_in_text", lambda *given: checked.append(given[0].sentences) or honestly(*given))
    model.write[TEXTS[0]], model.faults["A bus will stop."] = ["A bus will stop."], "noun"
    finish(run, folder, model)
    assert len(checked) == len(set(checked)) == len(TEXTS) + 1


def test_the_files_and_the_answers_are_not_taken_for_articles(cli):
    Path("news").mkdir()
    write_jsonl("news/in.jsonl", newsroom(2))
    command = ("run", "news", "-o", "news/out.jsonl", "--llm-batch", "news/files", "--llm-model", "writer")
    for _ in range(3):
        cli(*command, status=3)
        answer(Path("news/files"), Model())
    assert "Passing over" not in cli(*command).stderr
    assert len(read_jsonl("news/out.jsonl")) == 2
