import gzip
import json

import pytest

from plainpress import Article, PlainpressError
from plainpress.worker.readers import jsonl, read_entries
from plainpress.worker.readers.entries import Unreadable
from plainpress.worker.sources import Archive

GOOD = '{"id": "007", "text": "Grüße."}'


def entries(tmp_path, content, name="in.jsonl"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_entries(lambda: (tmp_path / name).open("rb"), name, name))


@pytest.mark.parametrize(
    "content",
    [f"{GOOD}\n{GOOD}", f"\ufeff{GOOD}\r\n\r\n  {GOOD}  \r\n", f"{GOOD}\r{GOOD}\r", f"\ufeff{GOOD}\n\ufeff{GOOD}\n"],
)
def test_json_lines_as_people_save_them(tmp_path, content):
    assert entries(tmp_path, content) == [Article("Grüße.", id="007")] * 2


def test_fields(tmp_path):
    row = '{"id": 0, "text": "A.", "title": NaN, "lang": "de", "level": "A2", "task": "split", "version": {"n": 2}}'
    expected = Article("A.", id="0", lang="de", level="A2", task="split", meta={"version": {"n": 2}})
    assert entries(tmp_path, row) == [expected]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut of', "not one whole article in JSON"),
        (b"[1, 2]", "found a list"),
        (b'{"id": "x", "body": "A."}', "no `text` field; the fields are id, body"),
        (b'{"text": ["A."]}', "`text` must be a string"),
        (b'{"text": "A.", "id": {}}', "`id` must be a string"),
        ('{"text": "Grüße."}'.encode("cp1252"), "not UTF-8"),
        (b'{"text": "A.", "deep": ' + b"[" * 200 + b"]" * 200 + b"}", "nested more than 100 deep"),
        (b"[" * 100_000, "nested more than 100 deep"),
    ],
    ids=range(8),
)
def test_a_line_that_is_no_article_is_reported_and_the_rest_is_read(tmp_path, line, cause):
    first, bad, last = entries(tmp_path, b"\n".join([GOOD.encode(), b"", line, GOOD.encode()]))
    assert first == last == Article("Grüße.", id="007")
    assert (bad.line, bad.ends_source) == (3, False)
    assert cause in bad.reason


def test_a_line_past_the_limit_is_refused_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_CHARACTERS", 50)
    bad, good = entries(tmp_path, json.dumps({"text": "a" * 500}) + "\n" + GOOD)
    assert (bad.reason, good.id) == ("the line is longer than 50 characters", "007")


def test_a_truncated_archive_gives_what_it_holds_and_says_that_it_broke(tmp_path):
    whole = gzip.compress("".join(json.dumps({"text": f"Number {n}."}) + "\n" for n in range(20_000)).encode())
    *read, broken = entries(tmp_path, whole[: len(whole) // 2], "in.jsonl.gz")
    assert [article.text for article in read] == [f"Number {n}." for n in range(len(read))]
    assert len(read) > 5000
    assert broken.ends_source


def test_a_text_file_is_one_article(tmp_path):
    assert entries(tmp_path, "\ufeffOne.\r\n\r\nTwo.", "A.TXT") == [Article("One.\n\nTwo.", id="A.TXT")]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_a_text_file_in_another_encoding_is_not_misread(tmp_path, encoding):
    [entry] = entries(tmp_path, "Grüße.".encode(encoding), "a.txt")
    assert isinstance(entry, Unreadable)
    assert "save it as UTF-8" in entry.reason


@pytest.fixture
def names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("in/b.txt", "in/a/z.txt", "in/a/.hidden.txt", "in/photo.jpg", "in/[1].txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("Text.")
    (tmp_path / "in/a/loop").symlink_to(tmp_path / "in")
    return lambda *inputs: [source for source, _ in Archive(inputs, tmp_path, lambda path: False)]


def test_sources_come_sorted_once_and_named_from_their_input(names):
    assert names("in") == ["[1].txt", "a/z.txt", "b.txt"]
    assert names("in/*/z*.txt") == ["a/z.txt"]
    assert names("in/[1].txt") == ["[1].txt"]
    assert names("in/b.txt", "in") == ["b.txt", "[1].txt", "a/z.txt"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [("nothing.jsonl", "no such file"), ("in/photo.jpg", "cannot tell the format"), ("in/*.jpg", "holds no file")],
)
def test_an_input_that_cannot_be_read_is_refused(names, given, cause):
    with pytest.raises(PlainpressError, match=cause):
        names(given)
