"""Bundles against torch: the search, the precisions, and what keeps a wrong bundle from being written."""

import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import torch
from dense import bundle_scores
from tiny import model, stories

from plainpress.exporter.generator import graphs
from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.model import generate, padded, source_inputs
from plainpress.tasks.engines.generate import generator as generator_module
from plainpress.tasks.engines.generate.config import END, Search
from plainpress.tasks.engines.generate.generator import Generator, Request, text_of
from plainpress.tasks.engines.generate.kv_cache import DeviceTensor
from plainpress.tasks.engines.generate.network import Batch

SEARCHES = [
    Search(max_length=60, min_length=2),
    Search(max_length=40, min_length=9, length_penalty=2.0, no_repeat_ngram_size=3, early_stopping=True),
    Search(max_length=50, min_length=2, length_penalty=0.5, no_repeat_ngram_size=2, early_stopping="never"),
    Search(max_length=6, no_repeat_ngram_size=1),
]


@pytest.fixture(scope="module", params=["bart", "mbart"])
def random_pair(request, stock, tmp_path_factory):
    """Its end token is made likely enough for outputs to end at many lengths."""
    folder = tmp_path_factory.mktemp("random")
    shape = ("--vocab", "all", "--window", 8, "--positions", 100, "--tags", "en_A1,en_B1")
    model("build", stock / request.param, "-o", folder / "built", *shape)
    checkpoint = Checkpoint.load(folder / "built")
    torch.manual_seed(0)
    checkpoint.model.model.shared.weight.data[-2:] = 0.15 * torch.randn(2, 64)
    checkpoint.model.model.decoder.embed_positions.weight.data *= 30  # or it writes one token again and again
    requests = random_requests(checkpoint.config)
    endless = padded(generate(checkpoint.model, requests, 1, Search(max_length=60, min_length=60)))[:, :-1]
    sources = source_inputs([request.source for request in requests])
    logits = checkpoint.model(**sources, decoder_input_ids=endless).logits.detach()[:, 1:]
    checkpoint.model.final_logits_bias[0, END] += (logits.amax(2) - logits[..., END]).amin(1).quantile(0.7)
    checkpoint.save(folder / "built")
    model("export", folder / "built", "-o", folder / "bundle")
    return checkpoint, Generator(folder / "bundle")


def random_requests(config):
    chance = random.Random(0)
    sources = [[chance.randrange(4, 450) for _ in range(chance.randrange(1, 98))] for _ in range(8)]
    return [Request(config.framed(each, "en"), config.prompt("en", chance.choice(["A1", "B1"]))) for each in sources]


def story_requests(generator, count=12):
    config, encode = generator.config, generator.tokenizer.encode
    return [
        Request(config.framed(encode(source).ids, "en"), config.prompt("en", "B1")) for source, _ in stories()[:count]
    ]


@pytest.mark.parametrize("beams", [1, 6])
@pytest.mark.parametrize("search", SEARCHES)
def test_a_batch_of_mixed_levels_gives_transformers_tokens(random_pair, search, beams):
    checkpoint, generator = random_pair
    requests = random_requests(checkpoint.config)
    expected = [generate(checkpoint.model, [request], beams, search)[0] for request in requests]
    assert generator.generate(requests, beams, search) == expected


@pytest.mark.parametrize("beams", [1, 6])
def test_the_gpus_way_of_resizing_gives_the_same_tokens(random_pair, monkeypatch, beams):
    generator, network = random_pair[1], random_pair[1].network
    requests = random_requests(generator.config)
    expected = generator.generate(requests, beams, SEARCHES[0])
    monkeypatch.setattr(
        network, "new_tensor", lambda *size: DeviceTensor(network.one_slot, *size, network.resizer, "cpu")
    )
    monkeypatch.setitem(generator_module._MOST_IDLE, "cpu", 0.5)
    assert generator.generate(requests, beams, SEARCHES[0]) == expected


@pytest.mark.parametrize("beams", [1, 6])
def test_outputs_come_best_first_with_the_score_of_each_token(random_pair, beams):
    checkpoint, generator = random_pair
    requests = random_requests(checkpoint.config)[:3]
    for request, outputs in zip(requests, generator.ranked(requests, beams, SEARCHES[0]), strict=True):
        for tokens, scores in outputs:
            logits = checkpoint.model(**source_inputs([request.source]), decoder_input_ids=padded([tokens[:-1]])).logits
            expected = [0, *logits[0].log_softmax(1)[range(len(tokens) - 1), tokens[1:]].tolist()]
            free = slice(len(request.prompt), SEARCHES[0].max_length - 1)
            assert scores[free] == pytest.approx(expected[free], abs=0.001)
        means = [sum(scores) / (len(scores) - 1) for _, scores in outputs]
        assert means == sorted(means, reverse=True)


def test_those_outputs_end_at_many_lengths_so_rows_leave_and_caches_grow(random_pair):
    generator = random_pair[1]
    lengths = {len(output) for output in generator.generate(random_requests(generator.config), 1, SEARCHES[0])}
    assert len(lengths) >= 3, lengths
    assert max(lengths) > 32


def test_drafts_from_the_source_save_passes_and_change_nothing(bundle, monkeypatch):
    generator, passes, step = Generator(bundle), [], Batch.step
    monkeypatch.setattr(Batch, "step", lambda batch, fed: passes.append(fed.is_fed.any(1).sum()) or step(batch, fed))
    drafted = generator.generate(story_requests(generator), 1)
    with_drafts = sum(passes)
    generator.uses_drafts = False
    assert generator.generate(story_requests(generator), 1) == drafted
    assert with_drafts < 0.7 * (sum(passes) - with_drafts)


def test_dropping_beams_that_are_far_behind_saves_work_and_keeps_a_sure_text(bundle, monkeypatch):
    generator, fed, step = Generator(bundle), [], Batch.step
    monkeypatch.setattr(Batch, "step", lambda batch, feed: fed.append(feed.is_fed.sum()) or step(batch, feed))
    expected, in_full = generator.generate(story_requests(generator), 6), sum(fed)
    generator.beam_margin = 1.5
    assert generator.generate(story_requests(generator), 6) == expected
    assert sum(fed) - in_full < in_full / 2


def test_a_batch_is_halved_when_memory_runs_out_and_cut_by_the_token_budget(bundle, monkeypatch):
    generator, sizes = Generator(bundle), []
    expected = generator.generate(story_requests(generator), 6)

    def small_device(network, sources):
        sizes.append(len(sources))
        if len(sources) > 3:
            raise RuntimeError("bfc_arena.cc:376 Failed to allocate memory for requested buffer of size 402653184")
        return Batch(network, sources)

    monkeypatch.setattr(generator_module, "Batch", small_device)
    generator.token_budget = 1024
    assert generator.generate(story_requests(generator), 6) == expected
    assert sizes == [6, 3, 3, 6, 3, 3]


@pytest.mark.parametrize("precision", ["fp16", "int8"])
def test_a_lower_precision_is_smaller_and_writes_the_same_stories(bundle, tmp_path, precision):
    model("export", bundle.with_name("trained"), "-o", tmp_path / "lower", "--precision", precision)
    assert "within its tolerance" in model("verify", tmp_path / "lower")
    generator = Generator(tmp_path / "lower")
    texts = [text_of(output, generator.tokenizer) for output in generator.generate(story_requests(generator), 6)]
    assert texts == [targets["B1"] for _, targets in stories()[:12]]
    assert (tmp_path / "lower/weights.bin").stat().st_size < 0.6 * (bundle / "weights.bin").stat().st_size


def test_int8_scores_do_not_depend_on_a_sources_neighbours(bundle, tmp_path):
    model("export", bundle.with_name("trained"), "-o", tmp_path / "int8", "--precision", "int8")
    generator = Generator(tmp_path / "int8")
    sources, written = [request.source for request in story_requests(generator)], [9, 10, 11]
    alone = torch.cat([bundle_scores(generator, [source], written) for source in sources])
    assert (bundle_scores(generator, sources, written) - alone).abs().median() < 1e-5
    assert "runs on a CPU only" in model("verify", tmp_path / "int8", "--device", "cuda", status=2)


def test_fp16_survives_a_block_whose_result_is_past_its_range(bundle, tmp_path):
    checkpoint = Checkpoint.load(bundle.with_name("trained"))
    checkpoint.model.model.encoder.layers[1].fc2.bias.data[0] = 200_000
    checkpoint.save(tmp_path / "loud")
    assert "6 outputs are the same" in model(
        "export", tmp_path / "loud", "-o", tmp_path / "half", "--precision", "fp16"
    )


@pytest.mark.parametrize(("fault", "cause"), [(1.02, "fp32 allows 0.001"), (np.nan, "scores are not numbers")])
def test_an_export_that_differs_from_torch_fails_and_replaces_nothing(bundle, tmp_path, monkeypatch, fault, cause):
    shutil.copytree(bundle, tmp_path / "bundle")
    monkeypatch.setattr(graphs, "_array", lambda tensor: tensor.detach().numpy() * np.float32(fault))
    assert cause in model("export", bundle.with_name("trained"), "-o", tmp_path / "bundle", status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["bundle"]
    assert (tmp_path / "bundle/weights.bin").read_bytes() == (bundle / "weights.bin").read_bytes()


def test_verify_knows_a_bundle_from_other_weights_and_a_damaged_one(bundle, tmp_path):
    other = replace(Checkpoint.load(bundle.with_name("built")), config=Generator(bundle).config)
    other.save(tmp_path / "other")
    assert "the bundle is refused" in model("verify", bundle, tmp_path / "other", status=2)
    shutil.copytree(bundle, tmp_path / "damaged")
    (tmp_path / "damaged/weights.bin").write_bytes((bundle / "weights.bin").read_bytes()[:-64])
    assert "weights.bin is missing or damaged" in model("verify", tmp_path / "damaged", tmp_path / "other", status=2)


def test_the_manifest_says_what_the_bundle_is(bundle):
    manifest = json.loads((bundle / "manifest.json").read_text())
    assert (manifest["format"], manifest["precision"], manifest["levels"]) == (1, "fp32", {"en": ["A1", "B1"]})
    assert [each["name"] for each in manifest["training_data"]] == ["pairs.jsonl"]
    assert manifest["scores"]["export"]["longest_source"] == manifest["card"]["input_tokens"] == 48
    assert {*manifest["checksums"], "manifest.json"} == {path.name for path in bundle.iterdir()}
