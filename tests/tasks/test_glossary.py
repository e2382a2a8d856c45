import json
import unicodedata
from pathlib import Path

import pytest
from conftest import read_jsonl, write_jsonl

import plainpress

GLOSSARY = """term,replacement,explanation,lang
levy,extra tax,,en
café,coffee shop,,
quorum,,"A quorum is the number of members, at least, who must be there",en
prior to kick-off,,,
"open, but the bank",,,
levy,Abgabe,,de
"""


def simplified(text, tmp_path, stored=None, **options):
    (tmp_path / "terms.csv").write_bytes(stored or GLOSSARY.encode())
    settings = plainpress.Settings(glossary=tmp_path / "terms.csv", lang="en", keep=1, level="A2", **options)
    (result,) = plainpress.stream([text], settings)
    assert result.status == "ok"
    return result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Levy rates rose. The café pays a levy.", "Extra tax rates rose. The coffee shop pays an extra tax."),
        ('Ann Levy said "the levy is unfair".', None),
        ("The levying of anti-levy fines ended.", None),
        ("It rained prior to kick-off and prior to lunch.", "It rained prior to kick-off and before lunch."),
        ("The shop on the corner of the square is open, but the bank next door is still closed.", None),
    ],
)
def test_terms_are_replaced_or_kept(tmp_path, before, after):
    assert simplified(before, tmp_path).text == (after or before)


def test_a_term_is_explained_once_where_that_breaks_no_thread(tmp_path):
    text = "Ann Lee missed the quorum. She was ill. Votes need a quorum."
    result = simplified(text, tmp_path)
    explanation = "A quorum is the number of members, at least, who must be there."
    assert result.text == f"Ann Lee missed the quorum. She was ill. {explanation} Votes need a quorum."
    assert result.sentences[2] == plainpress.Sentence(explanation, ((19, 25),))
    assert "quorum" not in result.measured["hard_words"]


@pytest.mark.parametrize(
    "stored",
    [
        "\ufeffTerm;Replacement\r\n\r\n café ;coffee shop\r\n;\r\n",
        "Our terms, May\nsep=;\nterm;notes;replacement\ncafé;asked by Ann;coffee shop",
        "replacement\tterm\t\ncoffee\u00a0shop\tcafé\t",
        unicodedata.normalize("NFD", '\nterm, replacement, lang\rcafé, "coffee shop", EN-gb\rcafé,coffee shop,en'),
    ],
)
def test_a_glossary_as_people_save_it(tmp_path, stored):
    assert simplified("The café shut.", tmp_path, stored.encode()).text == "The coffee shop shut."


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (b"levy,tax\n", "a row must name the columns"),
        (b"term,easy word\n", "it has term, easy word"),
        (b"term,replacment\n", "it has term, replacment"),
        ("term\ncafé".encode("cp1252"), "not UTF-8"),
        (b"term,explanation\nlevy,A tax, roughly\n", "line 2 has a cell under no column"),
        (b"term,replacement\nlevy,tax\nlevy,fee\n", "line 3 gives 'levy' a second"),
        (b"term,replacement\n,tax\n", "line 2 has no term"),
        (b"term,lang\nlevy,fr\n", "line 2: lang must be"),
        (b'term\n"levy\nfee\n', "unexpected end of data"),
        (b"term\n" + b"levy\n" * 100_000, "larger than 500,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_glossary_is_refused_with_its_cause(tmp_path, stored, cause):
    with pytest.raises(plainpress.PlainpressError, match=cause):
        simplified("", tmp_path, stored)


def test_a_changed_glossary_redoes_the_job_and_a_moved_one_does_not(cli):
    write_jsonl("in.jsonl", [{"text": "The levy rose.", "lang": "en"}])
    Path("a.csv").write_text("term,replacement\nlevy,tax\n")
    Path("b.csv").write_text("replacement;term\ntax;levy\n")
    cli("run", "in.jsonl", "-o", "out.jsonl", "--glossary", "a.csv")
    assert "1 results reused" in cli("run", "in.jsonl", "-o", "out.jsonl", "--glossary", "b.csv").stderr
    Path("a.csv").write_text("term,replacement\nlevy,fee\n")
    assert "done again" in cli("run", "in.jsonl", "-o", "out.jsonl", "--glossary", "a.csv").stderr
    assert read_jsonl("out.jsonl")[0]["text"] == "The fee rose."
    assert "c.csv: No such file" in cli("run", "in.jsonl", "-o", "-", "--glossary", "c.csv", status=2).stderr


def test_workers_need_no_glossary_file(fleet):
    write_jsonl("in.jsonl", [{"text": "The levy rose notwithstanding protracted deliberations.", "lang": "en"}])
    Path("terms.csv").write_text("term,replacement\nlevy,tax\n")
    job = fleet.submit("in.jsonl", "-o", "out.jsonl", "--glossary", "terms.csv", "--require-level", "--level", "A1")
    Path("terms.csv").unlink()
    fleet.worker()
    assert job.wait(120).counts["review"] == 1
    assert json.loads(Path("out.jsonl").read_text())["text"].startswith("The tax rose")
