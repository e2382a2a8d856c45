"""A night costs only what changed."""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import newsroom, snapshot
from nights import save

from plainpress import Article, PlainpressError, Settings
from plainpress.tasks import signature
from plainpress.worker.output.parts import PartStore

ROWS = newsroom(60)
GERMAN = {"id": "de-1", "text": "Die Fähre fährt seit Montag wieder, aber die Brücken bleiben noch geschlossen."}


@pytest.fixture
def first(nights):
    for number, name in enumerate("abc"):
        save(f"in/{name}.jsonl", ROWS[20 * number : 20 * number + 20])
    nights.run()
    return nights


def assert_is_as_fresh(nights, **options):
    nights.run(out="fresh/", **options)
    assert snapshot("out") == snapshot("fresh")


def glossary(*lines):
    Path("terms.csv").write_text("\n".join(["term,replacement,explanation,lang", *lines]))
    return "terms.csv"


def corrected(rows, every):
    return [row | {"text": f"{row['text']} It rained."} if at % every == 0 else row for at, row in enumerate(rows)]


def test_only_changed_articles_are_redone_and_only_their_source_is_read(first):
    save("in/b.jsonl", corrected(ROWS[20:40], 7))
    assert first.estimate().reasons == {"changed": 3}
    progress = first.run()
    assert (sorted(first.done), first.read) == (["0-20", "0-27", "0-34"], {"b.jsonl"})
    assert (progress.done, progress.reused, progress.changes) == (60, 57, {"changed": 3})
    assert first.last_changes() == dict.fromkeys(first.done, "changed")
    assert_is_as_fresh(first)


def test_a_night_without_a_change_reads_no_source_and_no_part_and_writes_nothing(first, monkeypatch):
    before = {path: path.stat().st_mtime_ns for path in Path("out").rglob("*.json*")}
    monkeypatch.setattr(PartStore, "_unpacked", None)
    progress = first.run()
    assert (first.read, progress.done, progress.reused, progress.changes) == (set(), 60, 60, {})
    assert {path: path.stat().st_mtime_ns for path in Path("out").rglob("*.json*")} == before


def test_reread_finds_what_size_and_time_do_not_show(first):
    part = next(Path("out").glob("part-*"))
    for path, old, new in ((Path("in/a.jsonl"), b"Monday", b"Friday"), (part, b'"ok"', b'"no"')):
        times = (path.stat().st_atime_ns, path.stat().st_mtime_ns)
        path.write_bytes(path.read_bytes().replace(old, new, 1))
        os.utime(path, ns=times)
    assert first.run().reused == 60
    first.run(reread=True)
    assert (len(first.read), first.last_changes()) == (3, {"0-0": "changed"})
    assert_is_as_fresh(first)


def test_renamed_files_leave_even_the_parts_alone(first):
    before = {path: path.stat().st_ino for path in Path("out").glob("part-*")}
    for path in list(Path("in").iterdir()):
        path.rename(path.with_name(f"2026-{path.name}"))
    assert (first.run().reused, first.done, len(first.changes())) == (60, [], 1)
    assert {path: path.stat().st_ino for path in Path("out").glob("part-*")} == before


def test_articles_that_are_shuffled_into_one_file_are_not_redone(first):
    save("all.jsonl", shuffled := random.Random(0).sample(ROWS, 60))
    assert (first.run("all.jsonl").reused, first.done, len(first.changes())) == (60, [], 1)
    assert [result.id for result in first.results()] == [row["id"] for row in shuffled]


def test_a_file_whose_name_is_its_id_may_be_renamed(nights):
    Path("in").mkdir()
    Path("in/a.txt").write_text(ROWS[0]["text"])
    nights.run()
    [before] = nights.results()
    Path("in/a.txt").rename("in/b.txt")
    nights.run()
    [after] = nights.results()
    assert (nights.done, replace(after, id=before.id)) == ([], before)
    assert nights.last_changes() == {before.id: "removed", after.id: "new"}


def test_new_metadata_reaches_the_result_without_any_work(first):
    save("in/a.jsonl", [ROWS[0] | {"section": "local"}, *ROWS[1:20]])
    first.run()
    assert (first.done, first.last_changes()) == ([], {"0-0": "changed"})
    assert_is_as_fresh(first)


def test_a_missing_source_is_noticed_even_if_it_held_few_articles(first):
    save("in/d.jsonl", [GERMAN])
    first.run()
    Path("in/d.jsonl").unlink()
    with pytest.raises(PlainpressError, match="lacks 25% of the sources"):
        first.run()


def test_a_glossary_row_redoes_the_articles_that_hold_it(first):
    save("in/d.jsonl", [GERMAN])
    first.run()
    first.run(glossary=glossary("zeppelin,airship", "market square,square", "library,,Viele Bücher.,de"))
    assert (first.done, len(first.changes())) == ([], 2)
    terms = glossary("harbour,port", "Brücke,,Ein Weg über Wasser.")
    holding = [row["id"] for row in ROWS if "harbour" in row["text"]] + ["de-1"]
    assert first.estimate(glossary=terms).reasons == {"glossary": len(holding)}
    first.run(glossary=terms)
    assert sorted(first.done) == sorted(first.last_changes()) == sorted(holding)
    assert_is_as_fresh(first, glossary=terms)


@pytest.mark.parametrize(
    ("term", "text", "is_held"),
    [
        ("municipality", "The munici\u00adpality paid.", True),
        ("café", "The cafe\u0301 is open.", True),
        ("10 000", "It has 10\u00a0000 books.", True),
        ("NGO", "Two NGOs paid.", True),
        ("WHO", "Nobody knows who paid.", False),
        ("A7", "A bus took 17 people.", False),
        ("town hall", "The hall is in town.", False),
    ],
)
def test_a_row_is_held_in_any_typography_but_not_by_other_words(term, text, is_held):
    article, plain = Article(text, lang="en"), Settings()
    signatures = {signature.Signer(each).sign(article) for each in (plain, replace(plain, glossary=[(term, "x")]))}
    assert len(signatures) == 1 + is_held


def test_an_id_that_is_no_valid_text_is_announced_as_it_is(nights):
    Path("in").mkdir()
    for name in ("caf\udce9.txt", "other.txt"):
        Path("in", name).write_text(f"The {len(name)} boats are here.")
        nights.run(lang="en")
    assert [row["id"] for rows in nights.changes() for row in rows] == [result.id for result in nights.results()]


def test_new_rules_for_one_language_leave_the_others_results(first, monkeypatch):
    save("in/d.jsonl", [GERMAN])
    first.run()
    monkeypatch.setattr(signature, "RULES_VERSION", later := signature.RULES_VERSION + 1)
    monkeypatch.setitem(signature.UNCHANGED_LANGUAGES, later, ("en", "pt"))
    assert first.estimate().reasons == {"settings": 1}
    first.run()
    assert (first.done, len(first.changes())) == (["de-1"], 2)


def test_a_language_that_is_no_longer_given_is_detected(nights):
    nights.run(save("in.jsonl", [GERMAN | {"lang": "en"}]))
    nights.run(save("in.jsonl", [GERMAN]))
    assert [result.lang for result in nights.results()] == ["de"]


def test_what_is_skipped_or_unreadable_does_not_make_its_source_be_read_again(nights):
    french = {"id": "fr", "text": "Le marché de la ville est ouvert depuis lundi, mais la gare reste fermée."}
    save("in/a.jsonl", [french, {"id": "empty", "text": ""}, ["no article"], ROWS[0]])
    nights.run()
    save("in/b.jsonl", ROWS[1:2])
    progress = nights.run()
    assert (nights.done, nights.read, progress.reused) == (["0-1"], {"b.jsonl"}, 4)
    assert progress.failures == nights.run().failures == ["a.jsonl, line 3: expected a JSON object, found a list"]
    assert_is_as_fresh(nights)


def test_a_failed_article_is_tried_again_each_night(first):
    save("in/d.jsonl", [GERMAN | {"level": "C3"}])
    first.run()
    assert first.estimate().reasons == {"failed": 1}
    first.run()
    assert (first.done, first.read, len(first.changes())) == (["de-1"], {"d.jsonl"}, 2)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-9])])
def test_the_index_is_rebuilt_from_the_parts(first, damage):
    damage(Path("out/.plainpress-index"))
    save("in/a.jsonl", corrected(ROWS[:20], 20))
    first.run()
    assert (first.done, first.changes()[1:]) == (["0-0"], [[{"id": "0-0", "level": "B1", "change": "changed"}]])


def test_a_lost_part_costs_its_own_articles_and_is_no_change(first):
    part = Path("out", json.loads(Path("out/summary.json").read_text())["parts"][0])
    lost = [json.loads(line)["id"] for line in part.read_text().splitlines()]
    part.unlink()
    first.run()
    assert (first.done, len(first.changes())) == (lost, 1)
    assert_is_as_fresh(first)


def test_a_limited_job_does_not_take_its_source_for_done(nights):
    save("in/a.jsonl", ROWS[:9])
    nights.run(limit=3)
    assert (nights.run().done, len(nights.done)) == (9, 6)


def test_a_joined_file_that_was_deleted_is_written_again(nights):
    nights.run(save("in.jsonl", ROWS[:3]), "out.csv")
    whole = Path("out.csv").read_bytes()
    Path("out.csv").unlink()
    nights.run("in.jsonl", "out.csv")
    assert (Path("out.csv").read_bytes(), nights.done, nights.read) == (whole, [], set())


def test_another_jobs_changes_are_no_input(first):
    assert first.run(".", "other/").done == first.run("**/*.jsonl", "third/").done == 60


def test_objects_count_as_unchanged_by_their_etag(nights, bucket):
    nights.out = bucket.url("news/easy/")
    for name, rows in (("a", ROWS[:20]), ("b", ROWS[20:40]), ("b", corrected(ROWS[20:40], 20)), ("a", ROWS[:20])):
        bucket.put(f"news/{name}.jsonl", Path(save("rows", rows)).read_bytes())
        progress = nights.run(bucket.url("news/"))
        assert nights.read == ({f"{name}.jsonl"} if progress.changes else set())
    assert [len(rows) for rows in nights.changes()] == [20, 20, 1]
    assert nights.run(bucket.url("news/"), "local/").done == 40
    assert nights.results() == nights.results("local/")
