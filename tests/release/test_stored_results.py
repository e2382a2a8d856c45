"""Results that release 0.1.0 wrote, in each format."""

import bz2
import csv
import gzip
import io
import json
import re

import pyarrow
import pyarrow.parquet
import pytest
from pinned import (
    FORMATS,
    NEWS,
    OPTIONS,
    V1,
    command,
    entries,
    ids_in,
    load,
    present_settings,
    results_in,
    stamps,
    stored_results,
    stored_signature,
)

import plainpress

LINES = (V1 / "results" / "easy.jsonl").read_text(encoding="utf-8").splitlines()
SEVERITY = r""", ["']severity["']: ["']\w+["']"""


def rows_of(path):
    """As another program reads the file."""
    if path.is_dir():
        return [load(path / "summary.json")]
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    if path.suffix == ".csv":
        return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
    if path.suffix == ".zst":
        return list(map(json.loads, pyarrow.input_stream(path, compression="zstd").read().splitlines()))
    with {".gz": gzip.open, ".bz2": bz2.open}.get(path.suffix, open)(path, "rb") as file:
        return list(map(json.loads, file))


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_a_stored_result_is_read_whole(line):
    stored, written = json.loads(line), json.loads(plainpress.Result.from_json(line).to_json())
    for flag in written["flags"]:
        del flag["severity"]  # that release gave none
    assert {name: written[name] for name in stored} == stored


def test_a_stored_result_gets_severities_and_a_risk_that_agree_with_its_status():
    stored = json.loads(LINES[0])
    missed = {"kind": "level-not-reached", "message": "it is B2"}
    changed = {"kind": "number", "message": "12 is 21", "source": [[0, 2]], "output": [[0, 2]]}
    fine = plainpress.Result.from_json(json.dumps(stored | {"status": "ok", "flags": [missed]}))
    flagged = plainpress.Result.from_json(json.dumps(stored | {"status": "review", "flags": [changed, missed]}))
    assert (fine.status, fine.risk, fine.flags[0].severity) == ("ok", 0, "note")
    assert (flagged.status, flagged.risk) == ("review", 0.6)
    assert [flag.severity for flag in flagged.flags] == ["doubt", "note"]


@pytest.mark.parametrize("name", FORMATS)
def test_the_report_shows_every_stored_result(tmp_path, name):
    assert "5 articles" in command("report", V1 / "results" / name, "-o", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert [each for each in [*ids_in(NEWS), "Neuer Deich für Möllnitz", "São Brás"] if each not in page] == []


@pytest.mark.parametrize("name", FORMATS)
def test_a_rerun_can_keep_every_stored_result_with_every_column(tmp_path, name):
    out = stored_results(tmp_path) / name
    assert "5 results reused" in command("run", NEWS, "-o", out, *OPTIONS, "--html", "--keep-existing", status=1)
    for stored, written in zip(rows_of(V1 / "results" / name), rows_of(out), strict=True):
        if out.is_dir() or stored["status"] == "failed":  # the summary and an unreadable line's result are made anew
            stored = {column: stored[column] for column in stored.keys() - {"signature", "parts", "flags"}}
        for column in stored.keys() & {"flags"}:  # they have gained a severity
            assert re.sub(SEVERITY, "", str(written[column])) == str(stored.pop(column))
        assert {column: written[column] for column in stored} == stored
    assert not list(tmp_path.rglob("changes"))


def test_an_update_leaves_the_stored_results_as_they_are(tmp_path):
    out, before = stored_results(tmp_path) / "easy", stamps(tmp_path.glob("easy/part-*"))
    (tmp_path / "new.jsonl").write_text('{"id": "new", "text": "…"}\n')
    command("run", tmp_path / "new.jsonl", "-o", out, *OPTIONS, "--html", "--update")
    assert stamps(before) == before
    assert [result.id for result in results_in(out)] == [*ids_in(NEWS), "new"]
    assert load(out / "changes/000001.jsonl") == {"id": "new", "level": "A2", "change": "new"}


def test_the_stored_results_are_input_to_no_job_on_their_folder(tmp_path):
    folder = stored_results(tmp_path / "in")
    (folder / "new.jsonl").write_text('{"id": "new", "text": "…"}\n')
    assert "1 articles to" in command("run", folder, "-o", tmp_path / "out.jsonl", "--jobs", 1)


def test_a_result_differs_from_the_stored_one_only_under_another_signature():
    [result] = plainpress.stream([plainpress.Article(**next(entries(NEWS)))], present_settings(NEWS))
    stored, written = json.loads(LINES[0]), json.loads(result.to_json())
    is_same = result.signature == stored_signature(NEWS)
    kept = list(stored) if is_same else ["id", "task", "lang", "level", "title", "original", "engine", "meta"]
    assert {name: written[name] for name in kept} == {name: stored[name] for name in kept}
    assert written.keys() >= stored.keys()
    assert written["measured"].keys() >= stored["measured"].keys()
    assert written["measured"]["after"].keys() >= stored["measured"]["after"].keys()


def test_schema_is_a_records_first_key():
    """That is how a release tells its own file from one that it must not replace."""
    assert plainpress.simplify("").to_json().startswith('{"schema": ')
