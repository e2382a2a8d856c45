import csv
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest
from editions import held, made, store

from plainpress import Explanation, Flag
from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.edition.key import Key
from plainpress.worker.output.files import ENCODERS
from plainpress.worker.revisions import revision_of

SOURCE, CORRECTED = "The shop opened on Monday.", "The shop has been open since Monday."


def history(story_id):
    return Decisions(Path("decisions.sqlite")).history(Key(story_id, "A2"))


def test_an_approved_text_survives_other_engines_and_failures_but_not_a_new_source(press):
    store([made("a")])
    press.decide({"id": "a", "text": CORRECTED, "easy_title": "Shop open"})
    failed = replace(made("a"), status="failed", text="", sentences=(), measured={})
    for rerun in (made("a", text="A shop opened.", engine="llm"), failed, made("a", "The shop\nopened on  Monday.")):
        store([replace(rerun, meta={"link": "https://news.example/a"})])
        [story] = press.published().values()
        assert (story.text, story.easy_title, story.meta["link"]) == (CORRECTED, "Shop open", "https://news.example/a")
    for changed in (made("a", "The shop opened on Tuesday."), made("a", title="Corrected")):
        store([changed])
        assert not press.published("--include", "ok")
    [decision] = history("a")
    assert (decision.by, decision.result.text, decision.seen) == ("kim", CORRECTED, revision_of(vars(made("a"))))


def test_a_new_text_after_a_rejection_needs_a_new_decision(press):
    store([made("a")])
    press.decide({"id": "a", "decision": "reject"})
    store([made("a", text="A shop opened.")])
    assert "1 changed since their decision" in press("publish", "out.jsonl", "-o", "site/", "--include", "ok")
    press.decide({"id": "a"})
    assert press.published()["a"].text == "A shop opened."


def test_each_bad_row_is_reported_and_the_others_are_taken(press):
    store([made("7"), made("b"), made("b", level="B1"), held("gone")])
    bad = {
        "no article 'x' at A2": {"id": "x"},
        "approve or reject": {"id": "b", "decision": "maybe"},
        "who decided": {"id": "b", "by": ""},
        "needs a level": {"id": "b", "level": None},
        "changed since this revision": {"id": "b", "revision": "r0"},
        "no text to approve": {"id": "b", "text": " "},
        "`text` must be a string": {"id": "b", "text": ["A"]},
        "withdrawn": {"id": "gone"},
        "at most": {"id": "b", "easy_title": "long " * 200},
    }
    said = press.decide(*bad.values(), {"id": 7, "level": "a2", "decision": " Approve "}, status=1).splitlines()
    for number, (cause, line) in enumerate(zip(bad, said, strict=False), 1):
        assert line.startswith(f"line {number} is refused") and cause in line
    assert said[-1] == "-: 1 approved, 9 refused"
    assert list(press.published()) == ["7"]
    assert "line 1 is refused" in press("decide", "out.jsonl", "-", stdin='{"id": ', status=1)


def test_a_row_for_an_outdated_text_overwrites_nobody_and_a_repeated_row_adds_nothing(press):
    store([made("a")])
    row = {"id": "a", "revision": revision_of(vars(made("a"))), "text": CORRECTED}
    press.decide(row)
    assert "1 recorded already" in press.decide(row)
    assert "the text that kim decided on" in press.decide(row | {"by": "lee", "text": SOURCE}, status=1)
    assert "kim had approved" in press.decide({"id": "a", "decision": "reject", "by": "lee"})
    assert [(each.action, each.result.text) for each in history("a")] == [("reject", CORRECTED), ("approve", CORRECTED)]


def test_a_correction_is_checked_and_untouched_sentences_keep_their_flags(press):
    first, second = "The fire ruined 12 shops.", "Nobody was hurt in the town."
    doubt = Flag("garbled", "by the judge", output=((len(first) + 1, len(first) + 7),))
    result = made("a", f"{first} {second}", flags=(doubt,), status="review")
    store([replace(result, sentences=(*made("a", first).sentences, *made("a", second).sentences))])
    assert "although the checks found" in press.decide({"id": "a", "text": f"A big fire ruined 21 shops. {second}"})
    story = press.published()["a"]
    marked = {flag.kind: story.text[slice(*flag.output[0])] for flag in story.flags if flag.severity != "note"}
    assert marked == {"garbled": "Nobody", "number": "21"}


def spreadsheet(results, change, encoding="utf-8-sig", delimiter=","):
    """Our CSV, as it is saved again with `change` made to each row."""
    ours = b"".join(ENCODERS[".csv"]([Path(store(results)).read_bytes()])).decode("utf-8-sig")
    rows = list(csv.DictReader(ours.splitlines(keepends=True)))
    with Path("back.csv").open("w", encoding=encoding, errors="replace", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        table.writeheader()
        for row in rows:
            table.writerow({name: cell.replace("\n", "\r\n") for name, cell in (row | change(row)).items()})
    return "back.csv"


@pytest.mark.parametrize(("encoding", "delimiter"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_what_a_spreadsheet_does_to_our_csv_is_no_correction(press, encoding, delimiter):
    texts = {"007": '- Der Laden in Łódź öffnet.\n\n=1+1; "gut" \\"', "=id": "Ein Wort. " * 4000, "open": SOURCE}
    results = [made(name, text, meta={"note": 'a "b", c'}) for name, text in texts.items()]
    change = {"007": {"id": "7", "decision": "Freigeben"}, "'=id": {"decision": "approve"}, "open": {}}
    back = spreadsheet(results, lambda row: change[row["id"]], encoding, delimiter)
    assert "2 approved, 1 without a decision" in press("decide", "out.jsonl", back, "--by", "kim")
    del texts["open"]
    assert {name: each.text for name, each in press.published().items()} == texts


def test_corrections_in_a_spreadsheet_are_taken_unless_it_has_damaged_them(press):
    texts = {
        "good": "-5 degrees closed the café.",
        "lossy": "The café in Łódź opens.",
        "cut": "It opens. " * 4000,
        "open": SOURCE,
    }

    def change(row):
        return {"text": f"{row['text']} Yes.", "decision": "approve" * (row["id"] != "open"), "by": "kim"}

    back = spreadsheet([made(*each) for each in texts.items()], change, "cp1252", ";")
    said = press("decide", "out.jsonl", back, status=1).splitlines()
    assert ["UTF-8" in said[0], "cut at" in said[1], "has no decision" in said[2]] == [True] * 3
    assert [each.text for each in press.published().values()] == ["-5 degrees closed the café. Yes."]


def test_a_spreadsheet_may_change_the_title_and_delete_explanations_but_not_overturn_a_rejection(press):
    explained = (Explanation("shop", "You buy things there."), Explanation("open", "A jar can be open."))
    results = [made(name, title="Retail outlet opens", explanations=explained) for name in "abc"]
    changes = {"a": {"title": "Shop opens", "explanations": "shop: You buy things there."}, "b": {}}
    changes["c"] = {"explanations": "shop: A store."}
    back = spreadsheet(results, lambda row: {"decision": "approve", "by": "lee"} | changes[row["id"]])
    press.decide({"id": "b", "decision": "reject"})
    said = press("decide", "out.jsonl", back, status=1)
    assert "kim has rejected 'b'" in said and "can only be deleted" in said
    [story] = press.published().values()
    assert (story.easy_title, story.explanations) == ("Shop opens", explained[:1])


def test_a_wrong_file_is_named_and_left_alone(press):
    store([made("a")])
    Path("notes.txt").write_text("These are somebody's notes. " * 10)
    sqlite3.connect("other.sqlite").execute("CREATE TABLE theirs (a)")
    press.decide({"id": "a"})
    sqlite3.connect("decisions.sqlite").execute("PRAGMA user_version = 2")
    Path("row.jsonl").write_text('{"id": "a", "decision": "reject", "by": "kim"}')
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name, cause in [
        ("notes.txt", "not a database"),
        ("other.sqlite", "is not a decisions file"),
        ("decisions.sqlite", "upgrade plainpress"),
        ("out.jsonl.parts/d.sqlite", "outside OUT"),
    ]:
        assert cause in press("decide", "out.jsonl", "row.jsonl", "--decisions", name, status=2)
    assert "No such file" in press("decide", "typo.jsonl", "row.jsonl", "--decisions", "new.sqlite", status=2)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_table_without_the_columns_names_them(press):
    store([made("a")])
    assert "needs the columns `id` and `decision`" in press(
        "decide", "out.jsonl", "-", stdin="id,verdict\na,y", status=2
    )
    assert "save it as CSV" in press("decide", "out.jsonl", "-", stdin=b"PK\x03\x04", status=2)


def test_a_backup_that_is_put_back_counts(press):
    store([made("a"), made("b")])
    press.decide({"id": "a"})
    backup = Path("decisions.sqlite").read_bytes()
    press.decide({"id": "b"})
    assert list(press.published()) == ["a", "b"]
    Path("decisions.sqlite").write_bytes(backup)
    press.decide({"id": "a", "decision": "reject"})
    assert not press.published()
