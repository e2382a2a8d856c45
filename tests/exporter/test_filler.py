"""A real masked language model: downloaded, exported, verified and used."""

import json
import os
import subprocess

import pytest
from conftest import COMMAND

from plainpress import Settings
from plainpress.tasks.analysis.parsing import load_spacy
from plainpress.tasks.interfaces.rule import Edit, Word, piece
from plainpress.tasks.languages import get_language
from plainpress.tasks.signature import signature
from plainpress.tasks.steps.splitting.filler import Filler, choose

MODEL = "distilbert/distilbert-base-uncased"
GAP = Word("", is_gap=True)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    subprocess.run(
        [*COMMAND, "model", "add", "en", MODEL], env=os.environ | {"PLAINPRESS_MODELS_DIR": str(folder)}, check=True
    )
    return folder


def test_the_first_candidate_in_the_source_wins_or_else_the_best():
    source = load_spacy(get_language("en")).make_doc("The Town has a park.")
    assert choose(["city", "town", "park"], source) == "town"
    assert choose(["city", "village"], source) == "city"


def test_gaps_are_filled_one_at_a_time_for_many_drafts_at_once(models):
    drafts = [
        (piece("Paris is the", GAP, "of France"), piece("Rome is the capital of", GAP)),
        (piece("Mary is a famous actress"), piece(Word("he", is_gap=True), "was born in Ohio")),
        (piece("nothing is missing"),),
    ]
    sources = [load_spacy(get_language("en")).make_doc(text) for text in ("capital Italy", "", "")]
    filled = Filler(models / "filler-en").fill(
        [Edit(d) for d in drafts], sources, get_language("en").grammar.cues.personal_pronouns
    )
    assert [" | ".join(" ".join(word.text for word in half) for half in split.pieces) for split in filled] == [
        "Paris is the capital of France | Rome is the capital of italy",
        "Mary is a famous actress | she was born in Ohio",
        "nothing is missing",
    ]


def test_workers_use_an_added_model_for_the_paper_style(models, cli, monkeypatch):
    text = "Mary Smith is an American actress and was born in a small town in Ohio."
    signatures = [signature(Settings(split_style=style)) for style in ("safe", "paper")]
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(models))
    assert signature(Settings(split_style="safe")) == signatures[0]
    assert signature(Settings(split_style="paper")) != signatures[1]
    done = cli("run", "-", "-o", "-", "--task", "split", "--split-style", "paper", stdin=text)
    assert json.loads(done.stdout)["text"] == "Mary Smith is an American actress. She was born in a small town in Ohio."
    assert MODEL in cli("model", "list").stdout


def test_a_folder_that_is_no_model_is_refused_and_the_stored_one_stays(models, cli):
    before = (models / "filler-en" / "manifest.json").read_bytes()
    done = cli("model", "add", "en", ".", status=2, env={"PLAINPRESS_MODELS_DIR": str(models)})
    assert "cannot load . as a masked language model" in done.stderr
    assert (models / "filler-en" / "manifest.json").read_bytes() == before
