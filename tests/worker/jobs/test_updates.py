"""`--update`, `--keep-existing` and several levels."""

import gzip
import json
from pathlib import Path

import pytest
from conftest import newsroom, read_jsonl
from nights import save
from servers import until

import plainpress
from plainpress import Article, PlainpressError, Settings
from plainpress.tasks.analysis.parsing import Parser

ROWS = newsroom(40)
NEW = {"id": "new", "lang": "en", "text": "The ferry sailed again on Tuesday."}
CORRECTED = ROWS[7] | {"text": "The school is open."}


@pytest.fixture
def first(nights):
    nights.run(save("in/a.jsonl", ROWS))
    return nights


def by_key(results):
    return sorted(results, key=lambda result: (result.id, result.level or ""))


def summary(out):
    return json.loads(Path(out, "summary.json").read_text()) | {"parts": None}


@pytest.mark.parametrize("out", ["easy/", "easy.jsonl"])
def test_an_update_gives_the_results_of_a_whole_run(nights, out):
    nights.out = out
    nights.run(save("all.jsonl", ROWS))
    save("night.jsonl", [CORRECTED, ROWS[30], NEW])
    assert nights.estimate("night.jsonl", update=True).reasons == {"changed": 1, "new": 1}
    for done in (["0-7", "new"], []):
        assert (nights.run("night.jsonl", update=True).done, sorted(nights.done)) == (3, done)
        assert (len(nights.changes()), nights.last_changes()) == (2, {"0-7": "changed", "new": "new"})
    nights.run(save("all.jsonl", [*ROWS[:7], CORRECTED, *ROWS[8:], NEW]), "fresh/")
    assert by_key(nights.results()) == by_key(nights.results("fresh/"))
    assert summary("easy" if out == "easy/" else "easy.jsonl.parts") == summary("fresh")
    assert (nights.run("all.jsonl").changes, nights.done, nights.results()) == ({}, [], nights.results("fresh/"))


@pytest.mark.parametrize("overwrite", [False, True])
def test_a_whole_run_is_refused_if_it_lacks_what_updates_have_added(first, overwrite):
    first.run(save("night.jsonl", [NEW | {"id": number} for number in range(10)]), update=True, overwrite=overwrite)
    with pytest.raises(PlainpressError, match=r"lacks 20% of the articles.*--update"):
        first.run()


def test_a_late_copy_neither_replaces_a_higher_version_nor_undoes_a_kill(nights):
    def send(version, status="usable"):
        item = {"uri": "story", "type": "text", "version": version, "pubstatus": status, "language": "en"}
        nights.run(save("wire.jsonl", [item | {"body_text": f"It is report {version}."}]), update=True)
        return sorted((int(result.meta["version"]), result.status) for result in nights.results())

    assert send("9") == [(9, "ok")]
    assert send("10") == [(10, "ok")]
    assert send("9") == send("9") == [(9, "ok"), (10, "ok")]
    assert send("10", "canceled") == [(10, "skipped")]
    assert send("10") == [(10, "ok"), (10, "skipped")]
    assert send("11") == [(11, "ok")]


@pytest.mark.parametrize(
    ("late", "status"),
    [({"text": "It is early.", "updated": "2026-01-01T10:00:00Z"}, "ok"), ({"headline": "No text"}, "failed")],
)
def test_an_older_or_a_broken_copy_replaces_nothing(nights, late, status):
    nights.run(save("night.jsonl", [NEW | {"updated": "2026-01-02T10:00:00Z"}]), update=True)
    [stored] = nights.results()
    for other in ("a", "b"):
        nights.run(save("night.jsonl", [NEW | {"id": other}, {"id": "new", "lang": "en"} | late]), update=True)
    first, second = (result for result in nights.results() if result.id == "new")
    assert (first, second.status) == (stored, status)


def test_an_article_that_names_another_level_loses_its_earlier_one(first):
    assert first.run(save("night.jsonl", [ROWS[0] | {"level": "A1"}]), update=True).changes == {"new": 1, "removed": 1}


def test_an_update_says_what_it_cannot_try_again(first, caplog):
    first.run(save("night.jsonl", [NEW | {"level": "C3"}]), update=True)
    assert "earlier results" not in caplog.text
    first.run(save("night.jsonl", [CORRECTED]), update=True)
    assert "1 earlier results are failed" in caplog.text


def test_an_update_is_refused_after_a_job_that_could_not_read_all(first):
    Path("in/b.jsonl.gz").write_bytes(gzip.compress(b'{"text": "It rained."}')[:-12])
    first.run()
    with pytest.raises(PlainpressError, match=r"could not read b\.jsonl\.gz to its end"):
        first.run(save("night.jsonl", [NEW]), update=True)


def test_an_update_does_not_pass_over_a_lost_part(first):
    next(Path("out").glob("part-*")).unlink()
    with pytest.raises(PlainpressError, match="is missing or damaged, and --update cannot"):
        first.run(save("night.jsonl", [NEW]), update=True)
    changes = first.run("night.jsonl", update=True, overwrite=True).changes
    assert len(first.results()) == 41 - changes["removed"] < 41


@pytest.mark.parametrize("has_index", [True, False])
def test_an_update_keeps_the_results_even_without_their_summary(first, has_index):
    Path("out/summary.json").unlink()
    save("night.jsonl", [CORRECTED])
    if not has_index:
        Path("out/.plainpress-index").unlink()
        with pytest.raises(PlainpressError, match="holds an unfinished job"):
            first.run("night.jsonl", update=True)
    first.run("night.jsonl", update=True, overwrite=not has_index)
    assert sorted(result.id for result in first.results()) == sorted(row["id"] for row in ROWS)


def test_new_settings_can_apply_to_new_and_changed_articles_alone(first):
    before = first.results()
    save("in/a.jsonl", [*ROWS[:7], CORRECTED, *ROWS[8:], NEW])
    for _ in range(2):
        with pytest.raises(PlainpressError, match=r"--level was (A2,)?B1 and is now A2.*--keep-existing"):
            first.run(level="A2")
        first.run(level="A2", keep_existing=True)
    assert [result.id for result in first.results() if result not in before] == ["0-7", "new"]
    told = [(row["id"], row["level"], row["change"]) for rows in first.changes()[1:] for row in rows]
    assert told == [("0-7", "A2", "new"), ("0-7", "B1", "removed"), ("new", "A2", "new")]


def test_without_keep_existing_the_kept_results_are_brought_up_to_date(first):
    Path("terms.csv").write_text("term,replacement\nvisitors,guests")
    first.run(glossary="terms.csv", keep_existing=True)
    assert first.done == []
    first.run(glossary="terms.csv")
    assert all("guests" in result.text for result in first.results())


def test_an_update_at_another_level_leaves_no_result_of_the_old_text(first):
    first.run(save("night.jsonl", [CORRECTED]), level="A2", update=True, keep_existing=True)
    assert [result.level for result in first.results() if result.id == "0-7"] == ["A2"]


def test_two_levels_give_the_results_of_two_jobs(nights, samples):
    odd = [["no article"], {"id": "empty", "text": ""}, NEW | {"id": "wrong", "task": "sing"}]
    own = [NEW | {"id": "own", "level": "A1"}, NEW | {"id": "split", "task": "split"}]
    save("in/a.jsonl", [*samples, *odd, *own])
    progress = nights.run(level="b1, A2")
    assert progress.total == progress.done == 2 * (len(samples) + len(odd)) + len(own)
    for level in ("A2", "B1"):
        nights.run(out=f"{level}/", level=level)
    assert by_key(nights.results()) == by_key([*nights.results("A2/"), *nights.results("B1/")[: -len(own)]])


@pytest.mark.parametrize("keep_existing", [False, True])
def test_a_level_may_be_added_but_not_dropped(first, keep_existing):
    progress = first.run(level="A2,B1", keep_existing=keep_existing)
    assert (len(first.done), progress.reused, progress.changes) == (40, 40, {"new": 40})
    for level in ("A2", "B1"):
        with pytest.raises(PlainpressError, match="--level was A2,B1"):
            first.run(level=level)


def test_levels_share_their_parses(samples, monkeypatch):
    parsed, parse = [], Parser._parse
    monkeypatch.setattr(Parser, "_parse", lambda self, texts: (parsed.extend(texts), parse(self, texts)))
    results = list(plainpress.stream([Article(samples[0]["text"])], Settings(level="A2,B1")))
    assert [result.level for result in results] == ["A2", "B1"]
    assert len(parsed) == len(set(parsed)) > 0


def test_what_cannot_be_done_is_refused_by_name(nights):
    with pytest.raises(PlainpressError, match="--update needs a file, a folder or S3"):
        nights.run(save("in.jsonl", [NEW]), "-", update=True)
    with pytest.raises(PlainpressError, match="simplify takes one level"):
        plainpress.simplify("It rained.", level="A2,B1")
    with pytest.raises(PlainpressError, match="level must be one of A1, A2, B1, simple, not 'C1'"):
        Settings(level="A2,C1")


def test_the_command_line_takes_the_options_and_estimates_by_reason(cli):
    cli("run", save("in.jsonl", ROWS[:3]), "-o", "out.jsonl", "--level", "A2,B1")
    job = (save("night.jsonl", [NEW]), "-o", "out.jsonl", "--level", "A2,B1", "--update", "--keep-existing", "--reread")
    assert "to do     2 new" in cli("estimate", *job).stdout
    assert "changes: 2 new" in cli("run", *job).stderr
    assert len(read_jsonl("out.jsonl")) == 8


def test_the_fleet_updates_by_submission_and_by_schedule(fleet):
    fleet.worker()
    fleet.submit(save("in.jsonl", ROWS[:3]), "-o", "out.jsonl", "--level", "A2,B1").wait(120)
    job = plainpress.submit(save("night.jsonl", [NEW]), "out.jsonl", Settings(level="A2,B1"), update=True)
    assert job.wait(120).changes == {"new": 2}
    save("later.jsonl", [NEW | {"id": "later"}, NEW | {"id": "other", "text": "It rained."}])
    table = 'input = "later.jsonl"\nout = "out.jsonl"\nevery = 1\nhtml = true\nupdate = true\nkeep-existing = true'
    Path("plainpress.toml").write_text(f"[[schedule]]\n{table}")
    fleet.start("beat")
    until(Path("out.jsonl.parts/changes/000003.jsonl").exists)
    assert [row["id"] for row in read_jsonl("out.jsonl") if "html" in row] == ["other"]
    assert len(read_jsonl("out.jsonl")) == 11
