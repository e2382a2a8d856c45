import json
import random
from pathlib import Path

import pytest
from conftest import snapshot, write_jsonl
from rich.progress import Progress

import plainpress
from plainpress import PlainpressError, Settings
from plainpress.exporter.parallel import Row, read_rows
from plainpress.exporter.splitter import build, training
from plainpress.exporter.splitter.examples import align
from plainpress.exporter.splitter.rule_pairs import pairs_by_rule
from plainpress.tasks.languages import get_language

SOURCE, PIECES = "Ann sang , and Bob played .", ("Ann sang .", "Bob played .")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", json.dumps({"source": SOURCE, "references": [PIECES]})),
        ("wikisplit.tsv", f"\ufeff{SOURCE}\tAnn sang . <::::> Bob played .\r\n\r\n"),
        ("minwikisplit.txt", f"{SOURCE} <#####> Ann sang . Bob played .\n"),
        ("minwikisplit.txt", f"{SOURCE}<#####>Ann sang .<::::>Bob played .\n"),
    ],
)
def test_each_format_gives_the_same_row(tmp_path, name, content):
    (tmp_path / name).write_text(content, newline="")
    assert list(read_rows(tmp_path / name, "en")) == [Row(SOURCE, (PIECES,), "en")]


def test_the_language_comes_from_the_row_then_the_name(tmp_path):
    rows = [{"source": "a", "references": [["a"]]} | own for own in ({}, {"lang": "DE"})]
    assert [row.lang for row in read_rows(write_jsonl(tmp_path / "x.pt.jsonl", rows), "en")] == ["pt", "de"]


@pytest.mark.parametrize(("name", "line"), [("a.tsv", "no tab"), ("a.jsonl", '{"source": "a", "references": ["b"]}')])
def test_a_malformed_row_is_named(tmp_path, name, line):
    (tmp_path / name).write_text(f"\n{line}\n")
    with pytest.raises(PlainpressError, match=f"{name}, line 2: expected"):
        list(read_rows(tmp_path / name, "en"))


def test_alignment_copies_what_it_can():
    source = ["the", "cat", "ran", "and", "hid", "."]
    pieces = [["the", "cat", "ran", "."], ["then", "the", "cat", "quietly", "hid", "."]]
    assert align(source, pieces, get_language("en")) == [0, 1, 2, "<break>", "en:then", 0, 1, "<gap>", 4, "<end>"]


def test_pairs_are_built_by_rule_from_documents():
    text = "Die Brücke ist seit Montag wieder offen, aber die Fähre fährt noch nicht. Das Wetter ist gut."
    [pair] = pairs_by_rule([Row(text, (), "de", is_document=True)], "one")
    assert pair.pieces == ("Die Brücke ist seit Montag wieder offen.", "Aber die Fähre fährt noch nicht.")


def toy_pairs(path, count):
    chance = random.Random(0)

    def clause():
        words = (["The"], ["", "old", "new"], ["baker", "driver", "nurse"], ["opened", "sold"], ["a shop", "the van"])
        return " ".join(filter(None, map(chance.choice, words)))

    pairs = [(clause(), clause()) for _ in range(count)]
    path.write_text("".join(f"{a} , and t{b[1:]} .\t{a} . <::::> {b} .\n" for a, b in pairs))
    return path


@pytest.mark.slow
def test_the_command_trains_a_model_that_splits(cli):
    done = cli(
        "model",
        "train-splitter",
        toy_pairs(Path("toy.tsv"), 700),
        "-o",
        "model",
        "--hidden-size",
        "32",
        "--epochs",
        "10",
    )
    assert "Epoch 1 of" in done.stderr
    manifest = json.loads(Path("model/manifest.json").read_text())
    assert (manifest["format"], manifest["training_data"][0]["pairs"]) == (1, 700)
    assert manifest["scores"]["export_difference"] < 1e-4
    assert "baker" not in Path("model/vocabulary.json").read_text()

    settings = Settings(task="split", split_style="paper", lang="en", splitter=Path("model").resolve())
    [result] = plainpress.stream(["The young farmer bought a field, and the teacher painted the fence."], settings)
    assert result.text == "The young farmer bought a field. The teacher painted the fence."

    Path("model/decoder.onnx").write_bytes(b"damaged")
    assert "missing or damaged" in cli("run", "-", "-o", "-", "--splitter", "model", stdin=result.text, status=2).stderr


@pytest.mark.slow
def test_training_is_seeded_and_resumes_to_the_same_weights(tmp_path, monkeypatch):
    files = [toy_pairs(tmp_path / "toy.tsv", 40)]

    def train(name, seed=1):
        recipe = build.Recipe(
            files=files, many_files=[], rule_pairs=0, lang="en", credits=None, epochs=3, hidden_size=8, seed=seed
        )
        build.build_splitter(recipe, tmp_path / name, Progress(disable=True))
        return snapshot(tmp_path / name)

    unbroken = train("unbroken")
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        losses = iter([1.0])  # the second epoch's report finds none left
        patch.setattr(training, "_mean_loss", lambda *_: next(losses))
        train("broken")
    assert len(list((tmp_path / "broken").glob("checkpoint-*.pt"))) == 1
    assert train("broken") == unbroken
    assert train("other", seed=2)["decoder.onnx"] != unbroken["decoder.onnx"]


def test_a_folder_of_other_files_is_not_written_into(cli):
    assert (
        "not a model folder"
        in cli("model", "train-splitter", toy_pairs(Path("toy.tsv"), 20), "-o", ".", status=2).stderr
    )
