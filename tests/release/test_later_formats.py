"""What a later release stores: unknown fields are passed over, and a higher format is refused and left alone."""

import json
import shutil

import pytest
from conftest import snapshot
from pinned import (
    LEASE,
    NEWS,
    OPTIONS,
    STATE,
    V1,
    command,
    editing,
    extend,
    extended_result,
    stored_results,
)

import plainpress
from plainpress import PlainpressError, Result, Settings
from plainpress.worker.zstd import zstd

UPGRADE = "upgrade plainpress"


def rerun(out, status=1):
    return command("run", NEWS, "-o", out, *OPTIONS, "--html", "--keep-existing", "--jobs", 1, status=status)


def rewrite(path, change):
    lines = path.read_text(encoding="utf-8").splitlines()
    path.write_text("".join(f"{change(line)}\n" for line in lines), encoding="utf-8")


def of_a_later_schema(line):
    return json.dumps(json.loads(line) | {"schema": 99})


@pytest.fixture
def results(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return stored_results(tmp_path / "results")


@pytest.fixture
def out(results):
    """A finished folder, with the lease of a killed job."""
    shutil.copy(V1 / "job" / LEASE, results / "easy")
    return results / "easy"


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(tmp_path / "models"))
    return shutil.copytree(V1 / "models", tmp_path / "models")


def test_unknown_fields_of_a_result_its_sentences_and_its_flags_are_passed_over(results):
    for line in (results / "easy.jsonl").read_text(encoding="utf-8").splitlines():
        assert Result.from_json(extended_result(line)) == Result.from_json(line)
    rewrite(results / "easy.jsonl", extended_result)
    assert "5 articles" in command("report", results / "easy.jsonl")


@pytest.mark.parametrize("name", ["easy", "easy.csv", "easy.parquet"])
def test_a_part_with_unknown_fields_is_reused(results, name):
    for part in results.rglob("part-*"):
        rewrite(part, extended_result)
    assert "5 articles" in command("report", results / name)
    assert "5 results reused" in rerun(results / name)


@pytest.mark.parametrize(
    ("name", "inside"),
    [
        pytest.param(STATE, lambda state: [state], id="state"),
        pytest.param(STATE, lambda state: state["rolls"].values(), id="rolls"),
        pytest.param("summary.json", lambda summary: [summary], id="summary"),
        pytest.param(LEASE, lambda lease: [lease], id="lease"),
    ],
)
def test_unknown_fields_beside_the_parts_are_passed_over(out, name, inside):
    with editing(out / name) as record:
        extend(*inside(record))
    assert "5 articles" in command("report", out)
    assert "5 results reused" in rerun(out)


def test_a_roll_of_an_unknown_kind_is_passed_over(out):
    with editing(out / STATE) as state:
        state["rolls"]["added_later"] = state["rolls"]["articles"]
    assert "5 results reused" in rerun(out)


def test_unknown_fields_of_manifests_are_passed_over(models):
    for path in models.glob("*/manifest.json"):
        with editing(path) as manifest:
            extend(manifest, *([manifest["card"], manifest["card"]["search"]] if "card" in manifest else []))
    assert "small-bert" in command("model", "list")
    settings = Settings(splitter=models / "splitter", model=models / "generator", split_style="paper", lang="de")
    with pytest.raises(PlainpressError, match="It writes en at A1, A2, B1"):
        next(plainpress.stream([""], settings))
    assert plainpress.split("", split_style="paper").status == "skipped"
    assert next(plainpress.stream([""], Settings(splitter=models / "splitter"))).status == "skipped"


def test_the_report_refuses_results_of_a_later_schema(results):
    rewrite(results / "easy.jsonl", of_a_later_schema)
    assert UPGRADE in command("report", results / "easy.jsonl", "-o", "page.html", status=2)
    assert not (results.parent / "page.html").exists()


def test_the_report_refuses_a_summary_of_a_later_format(out):
    with editing(out / "summary.json") as summary:
        summary["format"] = 99
    assert UPGRADE in command("report", out, status=2)


def test_a_part_of_a_later_schema_is_refused_and_left_alone(results):
    rewrite(next(results.glob("easy/part-*")), of_a_later_schema)
    before = snapshot(results / "easy")
    assert UPGRADE in rerun(results / "easy", status=2)
    assert snapshot(results / "easy") == before


def test_an_index_of_a_later_format_is_refused_and_left_alone(results):
    rerun(results / "easy")
    index = results / "easy" / ".plainpress-index"
    database = zstd.decompress(index.read_bytes())
    index.write_bytes(later := zstd.compress(database[:60] + (99).to_bytes(4) + database[64:]))
    assert f"{index} has format 99: {UPGRADE}" in rerun(results / "easy", status=2)
    assert index.read_bytes() == later


@pytest.mark.parametrize("name", [STATE, LEASE])
def test_a_state_or_a_lease_of_a_later_format_is_refused_and_left_alone(results, name):
    shutil.copy(V1 / "job" / name, results / "easy")
    with editing(results / "easy" / name) as record:
        record["format"] = 99
    before = snapshot(results / "easy")
    assert UPGRADE in rerun(results / "easy", status=2)
    assert snapshot(results / "easy") == before


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("splitter", "run - -o - --splitter splitter"),
        ("filler-en", "model list"),
        ("generator", "run - -o - --model generator"),
        ("checkpoint", "model export checkpoint -o bundle"),
    ],
)
def test_a_manifest_of_a_later_format_is_refused_and_left_alone(models, monkeypatch, name, arguments):
    monkeypatch.chdir(models)
    with editing(models / name / "manifest.json") as manifest:
        manifest["format"] = 99
    before = snapshot(models / name)
    assert UPGRADE in command(*arguments.split(), status=2)
    assert snapshot(models / name) == before
