"""`plainpress run` as a user meets it: input, output, settings and exit statuses."""

import json
import os
import pty
import subprocess
from datetime import date
from pathlib import Path

import pytest
from conftest import COMMAND, newsroom, read_jsonl, write_jsonl

import plainpress
from plainpress.worker.checksums import without_checksum


def test_files_folders_and_pipes_give_the_results_of_the_api(cli, samples):
    write_jsonl("in.jsonl", samples)
    articles = [plainpress.Article(row["text"], id=row["id"], title=row["title"]) for row in samples]
    expected = "".join(f"{result.to_json()}\n" for result in plainpress.stream(articles))

    done = cli("run", "in.jsonl", "-o", "out.jsonl")
    assert Path("out.jsonl").read_text() == expected
    assert done.stdout == ""
    assert "3 ok, 0 review, 0 skipped, 0 failed" in done.stderr
    assert "words a sentence" in done.stderr
    assert "articles a second" in done.stderr

    cli("run", "in.jsonl", "-o", "out/{date}/")
    folder = Path("out", date.today().isoformat())
    summary = json.loads((folder / "summary.json").read_text())
    assert (
        b"".join(without_checksum((folder / part).read_bytes(), part) for part in summary["parts"]).decode() == expected
    )
    assert (summary["format"], summary["counts"]["ok"], list(summary["languages"])) == (1, 3, ["de", "en", "pt"])

    before = sorted(Path().rglob("*"))
    assert cli("run", "-", "-o", "-", stdin=Path("in.jsonl").read_text()).stdout == expected
    assert sorted(Path().rglob("*")) == before


def test_plain_text_on_standard_input_is_one_article(cli):
    done = cli("run", "-", "-o", "-", "--lang", "en", stdin="It rained.\n\nIt was cold.\n")
    assert json.loads(done.stdout)["text"] == "It rained.\n\nIt was cold."


def test_every_line_gets_one_result_whatever_is_wrong_with_it(cli):
    same = json.dumps({"id": "x", "text": "It rained.", "lang": "en"})
    Path("in").mkdir()
    Path("in/a.jsonl").write_text("\n".join([same, "not \x1b[31m json", same, '{"text": ""}']))
    Path("in/b.txt").write_text("It was a cold day in the town.")
    done = cli("run", "in", "-o", "out.jsonl", status=1)
    results = read_jsonl("out.jsonl")
    assert [result["status"] for result in results] == ["ok", "failed", "ok", "skipped", "ok"]
    assert [result["id"] for result in results] == ["x", "a.jsonl:2", "x", plainpress.Article("").id, "b.txt"]
    assert (results[1]["flags"][0]["file"], results[1]["flags"][0]["line"]) == ("a.jsonl", 2)
    assert results[1]["original"] == "not \x1b[31m json"
    assert "a.jsonl, line 2" in done.stderr
    assert "5 results reused" in cli("run", "in", "-o", "out.jsonl", status=1).stderr


def test_options_beat_variables_which_beat_the_file(cli):
    def level(*options, env=None):
        return json.loads(cli("run", "-", "-o", "-", *options, stdin='{"text": ""}', env=env).stdout)["level"]

    assert level() == "B1"
    Path("plainpress.toml").write_text('level = "A1"\nsplit-style = "many"')
    assert level() == "A1"
    assert level(env={"PLAINPRESS_LEVEL": "A2"}) == "A2"
    assert level("--level", "SIMPLE", env={"PLAINPRESS_LEVEL": "A2"}) == "simple"
    Path("plainpress.toml").write_text('levle = "A1"')
    assert "unknown setting, levle" in cli("run", "-", "-o", "-", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.jsonl", "-o", "out/"], "missing.jsonl: no such file"),
        (["in.jsonl", "-o", "out/", "--level", "C1"], "level must be one of"),
        (["in.jsonl", "-o", "out/", "--jobs", "0"], "jobs cannot be 0"),
        (["in.jsonl", "-o", "out/", "--splitter", "."], "is not a model folder"),
        (["in.jsonl", "-o", "out/", "--device", "cuda"], "finds no usable GPU"),
        (["in.jsonl", "-o", "out.xlsx"], "with one of .jsonl, .jsonl.gz"),
        (["in.jsonl", "-o", "in.jsonl", "--overwrite"], "cannot be its input"),
        ([".", "-o", "./"], "cannot be its input"),
    ],
)
def test_a_job_that_cannot_start_names_the_cause_and_writes_nothing(cli, arguments, cause):
    write_jsonl("in.jsonl", newsroom(1))
    assert cause in cli("run", *arguments, status=2, env={"CUDA_VISIBLE_DEVICES": ""}).stderr
    assert os.listdir() == ["in.jsonl"]  # noqa: PTH208


def test_a_terminal_gets_a_bar_with_rate_and_time_left(cli):
    write_jsonl("in.jsonl", newsroom(20))
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "run", "in.jsonl", "-o", "out/"], stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError, match="Input/output"):  # how a terminal says that its program has ended
            while chunk := os.read(ours, 4096):
                shown += chunk
    assert "20/20" in shown.decode()
    assert "a second, 0:00:00 left" in shown.decode()


def test_a_pipeline_that_cannot_be_had_stops_the_job_with_advice(cli):
    write_jsonl("in.jsonl", newsroom(1))
    Path("cache").write_text("a file, where a folder should be")
    done = cli("run", "in.jsonl", "-o", "out.jsonl", status=2, env={"PLAINPRESS_CACHE_DIR": "cache"})
    assert "python -m spacy download en_core_web_sm" in done.stderr
    assert not Path("out.jsonl").exists()


def test_processes_that_start_together_fetch_a_pipeline_once(cli):
    write_jsonl("in.jsonl", newsroom(60))
    done = cli("run", "in.jsonl", "-o", "out/", "--jobs", "3", env={"PLAINPRESS_CACHE_DIR": "cache"})
    assert done.stderr.count("Fetching the spaCy pipeline") == 1
    assert "60 ok" in done.stderr
