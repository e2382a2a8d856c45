import json
import re

import pytest
import torch
from conftest import read_jsonl, write_jsonl
from tiny import model, stories
from transformers import Trainer

import plainpress
from plainpress.exporter.generator import training
from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.pairs import held_out, read_examples

QUICK = ("--batch", 4, "--accumulation", 2, "--rate", 0.002, "--beams", 2)


@pytest.fixture
def few(untrained, tmp_path):
    return write_jsonl(tmp_path / "few.jsonl", read_jsonl(untrained / "pairs.jsonl")[:26])


def test_each_level_tag_gives_its_own_text_for_stories_that_were_never_seen(bundle):
    asked = [(source, level, target) for source, targets in stories()[:20] for level, target in targets.items()]
    articles = [plainpress.Article(source, level=level) for source, level, _ in asked]
    results = list(plainpress.stream(articles, plainpress.Settings(model=bundle, lang="en")))
    assert [result.text for result in results] == [target for _, _, target in asked]
    assert {(result.engine, result.status) for result in results} == {("generate", "ok")}


def test_a_stopped_training_resumes_to_the_same_weights(untrained, few, tmp_path, monkeypatch):
    train = ("train", untrained / "built", few, "--epochs", 4, *QUICK)
    said = model(*train, "-o", tmp_path / "whole")
    assert "Training on 24 pairs and checking on 2" in said
    assert "No pair was en at the level A2" in said
    step = Trainer.training_step

    def failing_step(trainer, *arguments):
        if trainer.state.global_step == 7:
            raise OSError("the machine went away")
        return step(trainer, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "training_step", failing_step)
        model(*train, "-o", tmp_path / "resumed", status=2)
    (tmp_path / "resumed.training" / "checkpoint-9").mkdir()  # as a kill while it is written leaves it
    assert "other pairs or options" in model(*train, "-o", tmp_path / "resumed", "--seed", 1, status=2)
    resumed = model(*train, "-o", tmp_path / "resumed")
    assert "Resuming from step 6" in resumed
    assert re.findall("step 12: .*", resumed) == re.findall("step 12: .*", said) != []
    whole, again = (Checkpoint.load(tmp_path / name).model.state_dict() for name in ("whole", "resumed"))
    torch.testing.assert_close(again, whole)
    assert not (tmp_path / "resumed.training").exists()


def test_without_gain_the_rate_is_halved_and_then_it_stops_with_the_best_weights(untrained, few, tmp_path, monkeypatch):
    scores, tables = iter([10, 30, *[20] * 10]), []

    def scripted_search(network, requests, *_):
        tables.append(network.model.shared.weight.detach().clone())
        return [request.prompt for request in requests]

    monkeypatch.setattr(training, "generate", scripted_search)
    monkeypatch.setattr(training, "rouge_l", lambda *_: next(scores))
    said = model("train", untrained / "built", few, "-o", tmp_path / "trained", "--check-every", 1, *QUICK)
    assert re.findall(r"rate (\S+),", said) == ["0.002"] * 11 + ["0.001"]
    assert torch.equal(Checkpoint.load(tmp_path / "trained").model.model.shared.weight, tables[1])
    assert json.loads((tmp_path / "trained/manifest.json").read_text())["scores"] == {"dev_rouge_l": 30}


def test_bart_trains_in_mixed_precision_with_a_dev_set(stock, few, tmp_path):
    model("build", stock / "bart", "-o", tmp_path / "built", "--vocab", "all", "--tags", "en_A1,en_B1")
    dev = write_jsonl(tmp_path / "dev.jsonl", read_jsonl(few)[:3])
    options = ("--dev", dev, "--epochs", 2, "--precision", "bf16", *QUICK, "--beams", 1)
    said = model("train", tmp_path / "built", few, "-o", tmp_path / "trained", *options)
    first, last = map(float, re.findall(r"loss (\S+),", said))
    assert last < first
    assert "26 pairs and checking on 3" in said


def test_a_model_serves_no_longer_sections_than_it_has_learnt_on(stock, few, tmp_path):
    model("build", stock / "mbart", "-o", tmp_path / "built", "--vocab", "all", "--tags", "en_A1,en_B1")
    rows = [row | {"source": f"{row['source']} " * 4} for row in read_jsonl(few)[:4]]
    longer = write_jsonl(tmp_path / "longer.jsonl", rows)
    model("train", tmp_path / "built", longer, "--dev", longer, "-o", tmp_path / "trained", "--epochs", 1, "--beams", 1)
    built, trained = (Checkpoint.load(tmp_path / name) for name in ("built", "trained"))
    longest = max(len(trained.tokenizer.encode(row["source"]).ids) for row in rows)
    assert (built.config.room("en"), built.config.section_room("en")) == (4094, 62)
    assert trained.config.section_room("en") == longest > 62


def test_a_source_is_held_out_with_all_of_its_levels(untrained):
    examples, checks = held_out(read_examples([untrained / "pairs.jsonl"], Checkpoint.load(untrained / "built")))
    assert len(checks) == 34
    assert not {tuple(each.source) for each in examples} & {tuple(each.source) for each in checks}


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ({"source": "A.", "target": "B.", "level": "C1"}, "pair 1: the model does not write en at the level C1"),
        ({"source": "A.", "target": "B.", "level": "A1", "lang": "de"}, "does not write de"),
        ({"source": "The school. " * 50, "target": "B.", "level": "a1"}, "more than 48 tokens in"),
        ({"source": "A.", "target": "B.", "level": "A1"}, "one source is too few"),
        ({"text": "A."}, "line 1: expected `source`"),
    ],
)
def test_pairs_that_cannot_be_used_are_named(untrained, tmp_path, pair, cause):
    pairs = write_jsonl(tmp_path / "pairs.jsonl", [pair])
    assert cause in model("train", untrained / "built", pairs, "-o", tmp_path / "trained", status=2)
