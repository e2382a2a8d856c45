"""Whole jobs: the input options, and the files that are written back."""

import csv
import io
import json
from pathlib import Path

import pyarrow.parquet
import pytest
from conftest import newsroom, read_jsonl, write_jsonl
from shelf import SAMPLES, entries, table, zipped

import plainpress
from plainpress import Result
from plainpress.worker.input.readers.streams import Allowance, Stream
from plainpress.worker.output.files import ENCODERS


def as_table(*results, delimiter=","):
    part = "".join(f"{result.to_json()}\n" for result in results).encode()
    written = b"".join(ENCODERS[".csv"]([part]))
    assert written.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(written.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def result(**fields):
    return Result(**{"id": "1", "status": "ok", "task": "split", "engine": "split", "signature": "s"} | fields)


def test_a_mixed_archive_gives_one_result_for_each_item(cli):
    killed = {"uri": "urn:9", "version": "3", "pubstatus": "canceled", "headline": "Secret", "body_text": "Secret."}
    files = SAMPLES | {"k.json": json.dumps(killed), "package.json": '{"name": "x"}', "photo.jpg": "", "z.xml": "<rss>"}
    Path("day.zip").write_bytes(zipped(files))
    said = cli("run", "day.zip", "-o", "out.jsonl", "--task", "split", "--lang", "de", "--html", status=1).stderr
    assert "30 ok, 0 review, 1 skipped, 2 failed" in said
    assert "Passing over 1 files" in said
    assert "day.zip/z.xml, line 1" in said
    assert "Secret" not in Path("out.jsonl").read_text()
    by_id = {each["id"]: each for each in read_jsonl("out.jsonl")}
    assert (by_id["urn:9"]["flags"][0]["kind"], by_id["urn:9"]["meta"]) == ("killed", {"version": "3"})
    assert by_id["009"]["html"] == "<p>Die Züge fahren wieder, aber langsam.</p>\n<p>Mehr weiß niemand.</p>"


def test_an_unknown_body_stops_the_job_before_any_work(cli):
    Path("in").mkdir()
    for number in range(3):
        Path(f"in/{number}.json").write_text('{"nr": 1, "words": "The shop is open."}')
    assert "the fields are nr, words" in cli("run", "in", "-o", "out/", status=2).stderr
    assert not list(Path("out").glob("part-*"))
    Path("plainpress.toml").write_text('text-field = "words"')
    assert "The shop is open." in cli("show", "in/0.json", "--lang", "en").stdout


def test_limit_tries_the_first_articles_and_never_deletes_a_result(cli):
    rows = [(row["id"], row["text"]) for row in newsroom(20)]
    run = ("run", "-", "-o", "out.csv", "--format", "csv", "--text-field", 2, "--id-field", 1, "--lang", "en")
    cli(*run, "--limit", 3, stdin=table(rows))
    assert [article.id for article in entries(Path("out.csv").read_bytes(), "a.csv")] == ["0-0", "0-1", "0-2"]
    cli(*run, stdin=table(rows))
    assert "--limit would delete" in cli(*run, "--limit", 19, stdin=table(rows), status=2).stderr
    assert "20 articles" in cli("report", "out.csv").stderr
    Path("theirs.parquet").write_text("mine")
    assert "not written by" in cli("run", write_jsonl("in.jsonl", newsroom(1)), "-o", "theirs.parquet", status=2).stderr


@pytest.mark.parametrize("suffix", [".jsonl.gz", ".jsonl.bz2", ".jsonl.zst"])
def test_compressed_json_lines_hold_the_parts(suffix):
    written = b"".join(ENCODERS[suffix]([b"one\n", b"two\n"]))
    with Stream(io.BytesIO(written), Allowance(0), is_unpacked=False).decompressed(verify=True) as unpacked:
        assert unpacked.read() == b"one\ntwo\n"


def test_parquet_holds_the_whole_record():
    done = plainpress.split("The shop opened on Monday, but the bank next door is still closed.", lang="en")
    parts = [f"{each.to_json()}\n".encode() for each in (done, result(id="007", title="\ud800", meta={"a": [1]}))]
    rows = pyarrow.parquet.read_table(io.BytesIO(b"".join(ENCODERS[".parquet"](parts * 150)))).to_pylist()
    nested = {name: json.loads(rows[-2][name]) for name in ("sentences", "measured", "flags", "meta")}
    assert rows[-2].pop("blocks") is None
    assert (len(rows), Result.from_json(json.dumps(rows[-2] | nested))) == (300, done)
    assert (rows[1]["id"], rows[1]["meta"]) == ("007", '{"a": [1]}')


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_cell_can_become_a_formula_whatever_delimiter_a_spreadsheet_expects(delimiter):
    attacks = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " \t=A1", "＝A1", "a;=A1", 'a\n"=A1', "a\t- cmd|x!A1", "a\r@SUM(1)"]
    rows = as_table(*(result(id=each, title=each, text=each, original=each) for each in attacks), delimiter=delimiter)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@＝"))]


def test_ordinary_text_stays_as_it_is_in_a_table_and_a_huge_cell_is_marked():
    text = 'Grüße, "Welt"; -5 Grad.\n\n- eins\n- zwei'
    header, row, huge = as_table(result(text=text), result(original="😀" * 20_000))
    assert dict(zip(header, row, strict=True))["text"] == text
    assert (cell := huge[header.index("original")]).endswith("[cut at a spreadsheet's limit]")
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767


def test_html_holds_the_text_as_text():
    text = "The <script> tag & [gallery] stay. So do these words.\n\nIt is short."
    [done] = plainpress.stream([text], plainpress.Settings(level="A1", keep=1, lang="en", html=True))
    first = "The &lt;script&gt; tag &amp; &#91;gallery] stay."
    assert done.html == f"<p>{first}<br>So do these words.</p>\n<p>It is short.</p>"
    assert Result.from_json(done.to_json()) == done
    assert "html" not in json.loads(plainpress.split(text, lang="en").to_json())
