import json
import re

import pytest
import torch
from conftest import read_jsonl, write_jsonl
from tiny import model, stories
from transformers import Trainer

import plainpress
from plainpress.exporter.generator import training
from plainpress.exporter.generator.batches import collated, loss_of
from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.freezing import frozen
from plainpress.exporter.generator.model import source_inputs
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


def test_a_frozen_student_learns_only_its_tags_and_upper_layers_and_stays_a_stock_model(
    stock, few, tmp_path, monkeypatch
):
    model("build", stock / "bart", "-o", tmp_path / "built", "--vocab", "all", "--tags", "en_A1,en_B1")
    monkeypatch.setattr(training, "_SECONDS_BETWEEN_LINES", 0)
    train = ("train", tmp_path / "built", few, "-o", tmp_path / "trained", "--schedule", "linear", *QUICK, "--beams", 1)
    assert "needs --epochs" in model(*train, status=2)
    assert "has only 2 layers" in model(*train, "--epochs", 1, "--freeze", 3, status=2)
    said = model(*train, "--epochs", 1, "--freeze", 1)
    assert re.search(r"Step 2 of 3: 0:00:\d\d left", said)
    built, trained = (Checkpoint.load(tmp_path / name).model.state_dict() for name in ("built", "trained"))
    changed = {name for name in built if not torch.equal(built[name], trained[name])}
    assert {"model.encoder.layers.1.fc1.weight", "model.decoder.layers.0.fc1.weight"} <= changed
    assert not [name for name in changed if "encoder.layers.0" in name or "positions" in name]
    moved = (built["model.shared.weight"] != trained["model.shared.weight"]).any(1)
    assert moved.nonzero().flatten().tolist() == [700, 701]
    assert all(torch.equal(each, trained[name.replace("_global", "_proj")]) for name, each in trained.items())


def test_a_base_with_generation_settings_in_its_config_can_be_trained_twice(stock, few, tmp_path):
    model("build", stock / "bart", "-o", tmp_path / "0", "--vocab", "all", "--tags", "en_A1,en_B1")
    Checkpoint.load(tmp_path / "0", early_stopping=True, num_beams=4).save(tmp_path / "0")
    for done in (0, 1):
        model("train", tmp_path / str(done), few, "-o", tmp_path / str(done + 1), "--epochs", 1, *QUICK, "--beams", 1)
    assert len(Checkpoint.load(tmp_path / "2").history["training_data"]) == 2


def test_the_tags_that_are_saved_are_those_that_were_trained_and_are_never_written(untrained, few):
    checkpoint = Checkpoint.load(untrained / "built")
    examples = read_examples([few], checkpoint)[:4]
    tags = sorted({each.prompt[-1] for each in examples})
    given = source_inputs([examples[0].source]) | {"decoder_input_ids": torch.tensor([examples[0].prompt])}
    with frozen(checkpoint.model, 0, tags):
        loss_of(checkpoint.model, collated(examples), 0).backward()
        checkpoint.model.tag_offsets.data -= 0.01 * checkpoint.model.tag_offsets.grad.sign()
        trained = checkpoint.model(**given).logits.index_fill(2, torch.tensor(tags), -torch.inf)
    torch.testing.assert_close(checkpoint.model(**given).logits.softmax(2), trained.softmax(2))


def test_the_loss_with_shared_sources_is_transformers_own(untrained, few):
    checkpoint = Checkpoint.load(untrained / "built")
    batch = collated(read_examples([few], checkpoint)[:6])
    assert len(batch["input_ids"]) == 3
    sources = {name: batch[name][batch["sources"]] for name in ("input_ids", "attention_mask")}
    expected = checkpoint.model(**sources, decoder_input_ids=batch["decoder_input_ids"], labels=batch["labels"]).loss
    torch.testing.assert_close(loss_of(checkpoint.model, batch, 0), expected)


def test_a_student_learns_what_only_its_teacher_knows(untrained, stock, few, tmp_path):
    teacher = Checkpoint.load(untrained / "built")
    [example] = read_examples([few], teacher)[:1]
    favourite = teacher.tokenizer.token_to_id("Z")  # no pair has it
    teacher.model.final_logits_bias[0, favourite] = 20
    teacher.save(tmp_path / "teacher")
    train = ("train", untrained / "built", few, "--schedule", "linear", "--epochs", 2, *QUICK, "--beams", 1)
    model(*train, "-o", tmp_path / "student", "--teacher", tmp_path / "teacher")
    given = source_inputs([example.source]) | {"decoder_input_ids": torch.tensor([example.prompt])}
    before, after = (
        Checkpoint.load(folder).model(**given).logits.softmax(2)[0, -1, favourite]
        for folder in (untrained / "built", tmp_path / "student")
    )
    assert after > 2 * before
    model("build", stock / "bart", "-o", tmp_path / "other", "--vocab", "all")
    assert "does not fit" in model(*train, "-o", tmp_path / "x", "--teacher", tmp_path / "other", status=2)
    prompts = teacher.config.prompts["en"]
    prompts["A1"], prompts["B1"] = prompts["B1"], prompts["A1"]
    teacher.save(tmp_path / "swapped")
    assert "has not learnt en_A1" in model(*train, "-o", tmp_path / "x", "--teacher", tmp_path / "swapped", status=2)


def test_freezing_leaves_a_token_alone_that_the_encoder_reads_too(stock, few, tmp_path):
    model("build", stock / "bart", "-o", tmp_path / "built", "--vocab", "all")
    pairs = write_jsonl(tmp_path / "simple.jsonl", [row | {"level": "simple"} for row in read_jsonl(few)[:8]])
    model("train", tmp_path / "built", pairs, "-o", tmp_path / "trained", "--epochs", 1, "--freeze", 0, "--beams", 1)
    built, trained = (Checkpoint.load(tmp_path / name).model.model.shared.weight for name in ("built", "trained"))
    assert torch.equal(built, trained)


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
