"""JSON, tables and Parquet: finding the fields."""

import csv
import json
from datetime import datetime
from decimal import Decimal

import pytest
from shelf import EXPECTED, ROWS, entries, parquet, stories, table

from plainpress import Article, InputOptions, PlainpressError
from plainpress.tasks.language_codes import language_code
from plainpress.worker.input.readers import limits

GOOD = '{"id": "007", "text": "Grüße."}'
HEADER = ("id", "title", "text")


def one(record, **options):
    [entry] = entries(json.dumps(record), "a.jsonl", **options)
    return entry


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{GOOD}\n\ufeff{GOOD}\n",
        f"[{GOOD},{GOOD}]",
        f"[\n{GOOD},\n{GOOD},\n]",
        f"[{GOOD}]\n[{GOOD}]",
        f"{json.dumps(json.loads(GOOD), indent=2)}\n" * 2,
        f'{{"count": 2, "Articles": [{GOOD}, {GOOD}]}}',
        f'{{\n"data": {{"items": [{GOOD}, {GOOD}]}}}}',
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_json_in_any_arrangement(content, name):
    assert entries(content, name) == [Article("Grüße.", id="007")] * 2


def test_fields_that_are_not_ours_go_into_meta():
    row = '{"id": 0, "text": "A.", "title": NaN, "lang": "de", "level": "A2", "task": "split", "version": {"n": 2}}'
    expected = Article("A.", id="0", lang="de", level="A2", task="split", meta={"version": {"n": 2}})
    assert entries(row, "a.jsonl") == [expected]


@pytest.mark.parametrize(
    "record",
    [
        {"ID": "7", "Headline": "T", "BODY": "A.", "Language": "de"},
        {"article_id": 7.0, "Titel": "T", "text": None, "Article Body": ["A."], "Sprache": " de "},
        {
            "id": 7,
            "title": {"rendered": "T"},
            "content": {"rendered": "<p>A.</p>"},
            "locale": "de",
            "status": "publish",
        },
        {"id": "7", "text": "A.", "metadata": {"id": "other", "title": "T", "language": "de"}},
    ],
)
def test_the_usual_names_are_known(record):
    article = one(record)
    assert (article.id, article.title, article.text, article.lang) == ("7", "T", "A.", "de")


def test_options_name_other_fields_by_their_paths():
    record = {"text": "Teaser.", "a.b": "7", "Story": {"parts": [{"words": "A.", "n": 1}], "name": "T"}, "in": "de"}
    article = one(record, text_field="story.parts.0.words", id_field="a.b", title_field="Story.name", lang_field="IN")
    assert article == Article(
        "A.", id="7", title="T", lang="de", meta={"text": "Teaser.", "Story": {"parts": [{"n": 1}]}}
    )


@pytest.mark.parametrize(
    ("given", "code"), [("de-CH", "de"), ("pt_BR", "pt"), ("DE", "de"), ("eng", "en"), ("Deutsch", "de")]
)
def test_a_language_in_any_spelling(given, code):
    assert language_code(given) == code


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        ({"Status": "Draft"}, "unpublished"),
        ({"post_status": "private"}, "unpublished"),
        ({"draft": True}, "unpublished"),
        ({"published": False}, "unpublished"),
        ({"pubStatus": "canceled"}, "killed"),
        ({"status": "withheld"}, "withheld"),
        ({"status": "embargoed"}, "embargoed"),
        ({"post_password": "Secret"}, "protected"),
    ],
)
def test_a_record_that_is_held_back_keeps_none_of_its_text(fields, kind):
    skipped = one({"id": "7", "title": "Secret", "text": "Secret.", "teaser": "Secret.", "version": 3} | fields)
    assert (skipped.id, skipped.kind, skipped.meta, "ecret" in repr(skipped)) == ("7", kind, {"version": 3}, False)


@pytest.mark.parametrize(
    "fields", [{"status": 200}, {"draft": False, "password": ""}, {"status": "embargoed", "embargo": "9:00"}]
)
def test_other_statuses_hold_nothing_back(fields):
    assert one({"text": "A."} | fields).meta == fields


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "cut of', "not one whole article in JSON"),
        ("[1, 2]", "found a list"),
        ('{"id": "x", "words": "A."}', "the fields are id, words"),
        ('{"text": [1]}', "`text` must be a string"),
        ('{"text": "A.", "id": {}}', "`id` must be a string"),
        ('{"text": "A.", "deep": ' + "[" * 200 + "]" * 200 + "}", "nested more than 100 deep"),
        ("[" * 100_000, "nested more than 100 deep"),
        (json.dumps({"text": "a" * 200_000}), "longer than 150,000 characters"),
    ],
    ids=range(8),
)
def test_a_line_that_is_no_article_is_reported_and_the_rest_is_read(line, cause, monkeypatch):
    monkeypatch.setattr(limits, "MOST_RECORD_CHARACTERS", 150_000)
    first, bad, last = entries("\n".join([GOOD, "", line, GOOD]), "a.jsonl")
    assert first == last == Article("Grüße.", id="007")
    assert (bad.line, bad.ends_source, cause in bad.reason) == (3, False, True)


@pytest.mark.parametrize(
    ("content", "name", "options", "cause"),
    [
        (
            '{"a": 1, "b": {"c": "A."}}\n' * 2,
            "a.jsonl",
            {},
            "the fields are a, b, b.c. Name the body's with --text-field",
        ),
        (f"{GOOD}\n{GOOD}", "a.jsonl", {"title_field": "head"}, "no field 'head' for --title-field"),
        ("id;Artikel\n1;A.", "a.csv", {}, "the fields are id, Artikel"),
        ("Sport;A.\nKultur;B.", "a.csv", {}, "its first row is Sport, A."),
        ("id,text\n1,A.", "a.csv", {"text_field": "body"}, "no field 'body'; the fields are id, text"),
        (parquet([{"A1": "A.", "B1": "B."}]), "a.parquet", {}, "the fields are A1, B1"),
    ],
    ids=range(6),
)
def test_a_body_that_cannot_be_told_stops_the_job(content, name, options, cause):
    with pytest.raises(PlainpressError, match=cause):
        entries(content, name, **options)


@pytest.mark.parametrize(
    "content",
    [
        table([HEADER, *EXPECTED], delimiter=";"),
        table([HEADER, *EXPECTED], delimiter="|", quoting=csv.QUOTE_ALL),
        table([HEADER, *EXPECTED], delimiter=";", quotechar="'"),
        "sep=;\n" + table([HEADER, *EXPECTED], delimiter=";"),
        table([("Export vom 3. Mai, alle Ressorts", "", ""), ("Text",), (), (" ID ", "Title", "TEXT"), *EXPECTED]),
        table([HEADER, EXPECTED[0], ("", "", ""), (), *EXPECTED[1:]], delimiter=";"),
        table([("", *row, "", "") for row in (HEADER, *EXPECTED)]),
        table([HEADER, EXPECTED[0]]) + "\ufeff" + table([HEADER, *EXPECTED[1:]]),
    ],
    ids=range(8),
)
def test_tables_as_spreadsheets_save_them(content):
    assert entries(content, "a.csv") == [Article(text, id=name, title=title) for name, title, text in EXPECTED]


def test_a_table_without_a_header_is_read_by_column_numbers():
    for content in (table(EXPECTED, delimiter=";", quotechar="'"), table([HEADER, *EXPECTED])):
        assert stories(content, "a.csv", id_field="1", title_field="2", text_field="3") == EXPECTED


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('id\ttext\n1\t"No," he said.\n2\tYes.\n', ['"No," he said.', "Yes."]),
        ("text\nOne, two.\nThree; four.\n", ["One, two.", "Three; four."]),
        ("id,text\n1,'Tis late.\n2,It's the boys'\n", ["'Tis late.", "It's the boys'"]),
        ('id, text\n1, "One, two."\n', ["One, two."]),
        ("id,text\n", []),
        ("", []),
    ],
)
def test_quotes_and_commas_in_the_text_stay(content, texts):
    assert [article.text for article in entries(content, "a.csv")] == texts


def test_a_row_that_does_not_fit_is_never_cut_in_silence():
    content = 'id,text\n1,"One,\ntwo."\n2,He paid 1,500 euros.\n3\n4,Four.\n5,"Five, six."\n'
    first, long, short, *rest = entries(content, "a.csv")
    assert (long.line, long.id, "3 cells, and the table 2 columns" in long.reason) == (4, "2", True)
    assert (first.text, short.reason, len(rest)) == ("One,\ntwo.", "the row has only 1 of 2 cells", 2)


def test_parquets_values_become_json():
    more = {"at": datetime(2026, 5, 3), "price": Decimal("1.50"), "share": float("nan"), "raw": b"\xff", "tags": ["a"]}
    article, empty = entries(parquet([{"ID": 7, "body": b"A."} | more, {"ID": 8}]), "a.parquet")
    meta = {"at": "2026-05-03T00:00:00", "price": "1.50", "share": None, "raw": "/w==", "tags": ["a"]}
    assert (article, empty.text) == (Article("A.", id="7", meta=meta), "")
    assert (
        stories(parquet([{"story": row} for row in ROWS]), "a.parquet", text_field="story.text")[1][2]
        == ROWS[1]["text"]
    )


@pytest.mark.parametrize(
    "wrong", [{"format": "docx"}, {"encoding": "klingon"}, {"delimiter": "ab"}, {"quote": "`"}, {"limit": 0}]
)
def test_a_wrong_option_is_refused(wrong):
    with pytest.raises(PlainpressError, match=next(iter(wrong))):
        InputOptions(**wrong)


def test_a_long_first_article_with_no_ascii_in_it_is_utf8():
    text = "汲炽剑恐" * 400
    found = entries(f'{{"id": "a", "text": "{text}"}}\n{GOOD}\n', "a.jsonl")
    assert [entry.text for entry in found] == [text, "Grüße."]
