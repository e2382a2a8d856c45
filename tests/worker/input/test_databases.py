"""What a database's export means by its nulls, booleans and backslashes."""

import json

import pytest
from shelf import entries, table

from plainpress import Article


def kind_of(name, value):
    found = [
        *entries(json.dumps({"text": "A.", name: value}), "a.jsonl"),
        *entries(table([("text", name), ("A.", value)]), "a.csv"),
    ]
    [kind] = {getattr(entry, "kind", "article") for entry in found}
    return kind


@pytest.mark.parametrize("no", [False, 0, 0.0, "0,00E+00", "f", "N", "no", "FALSCH", "falso", "não"])
def test_false(no):
    assert [kind_of(name, no) for name in ("is_published", "draft", "password")] == ["unpublished", *["article"] * 2]


@pytest.mark.parametrize("yes", [True, 1, 1.0, -1, "t", "Y", "WAHR", "sim"])
def test_true(yes):
    assert [kind_of(name, yes) for name in ("published", "draft", "password")] == [
        "article",
        "unpublished",
        "protected",
    ]


@pytest.mark.parametrize("null", ["NULL", r"\N", "null", "NaN", "<NA>"])
def test_null(null):
    names = ("id", "title", "lang", "level", "password", "published", "text", "body")
    rows = [names, [*[null] * 7, "A."], ["7", *[null] * 7]]
    article, empty = entries(table(rows, delimiter="\t"), "a.tsv")
    assert (article.id, article.title, article.lang, article.level) == (Article("A.").id, None, None, None)
    assert (article.text, empty.text) == ("A.", "")


def test_a_password_of_zeros_is_one():
    assert kind_of("password", "0000") == "protected"


def test_a_title_may_be_a_word_for_nothing():
    assert [each.title for each in entries("title,text\nNull,A.\nNone,B.\n", "a.csv")] == ["Null", "None"]


@pytest.mark.parametrize(
    ("name", "row", "text"),
    [
        ("a.tsv", r"One.\r\n\r\nTwo\tthree, in C:\\new.", "One.\n\nTwo\tthree, in C:\\new."),
        ("a.tsv", "One.\\\n\\\nTwo\\\tthree.", "One.\n\nTwo\tthree."),
        ("a.tsv", "One.\r\\\n\r\\\nTwo.", "One.\n\nTwo."),
        ("a.tsv", r"It\'s \"over\".", 'It\'s "over".'),
        ("a.csv", r'"\"Não\", disse ela.\n\nFim \\"', '"Não", disse ela.\n\nFim \\'),
        ("a.csv", r'"\"Nein.\""', '"Nein."'),
        ("a.csv", r"One\, two.", "One, two."),
        ("a.csv", '"""Nein."""', '"Nein."'),
        ("a.csv", r"It is in C:\new\table or \\host\share.", r"It is in C:\new\table or \\host\share."),
        ("a.csv", r'"Type \n, then open D:\"', "Type \\n, then open D:\\"),
    ],
)
@pytest.mark.parametrize("is_last", [False, True])
def test_backslashes(name, row, text, is_last):
    delimiter = "," if name == "a.csv" else "\t"
    rows = [("text", "id"), (row, "1"), ("End.", "2")]
    content = "".join(delimiter.join(cells[::-1] if is_last else cells) + "\n" for cells in rows)
    assert entries(content, name) == [Article(text, id="1"), Article("End.", id="2")]


def test_json_in_a_cell_keeps_its_own_escapes():
    extra = json.dumps({"note": 'One.\n\n"Two" it is.'})
    assert entries(table([("text", "extra"), ("A.", extra)]), "a.csv") == [Article("A.", meta={"extra": extra})]


def test_backslash_quotes_that_begin_late_are_refused_with_the_cause():
    *_, refused = entries("id,text\n" + f'1,"{"a" * 5000}"\n' * 210 + '2,"A \\"gift\\" it is."\n', "a.csv")
    assert 'writes a quote as \\"' in refused.reason


@pytest.mark.parametrize(
    "text", ["£5", "Öl", "SPÖ", "É assim", "à noite", "5 °C", "Čapek", "Łukasz", "Київ", "5 €", "🙂"]
)
def test_utf_8_in_a_windows_file_is_never_garbled(text):
    sound = "„Zu groß“, AMANHÃ… “IRMÃ” até…” «É»"
    line = '{{"text": "{}"}}\n'.format
    first, second, odd = entries((line("Grüße") + line(sound)).encode("cp1252") + line(text).encode(), "a.jsonl")
    assert (first.text, second.text, "mixes UTF-8 with Windows-1252" in odd.reason) == ("Grüße", sound, True)
