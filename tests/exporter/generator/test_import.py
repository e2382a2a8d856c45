"""Checkpoints in the published layouts, against a dense reference. That is also the test of the window attention."""

import argparse
import json
import os
import random

import pytest
import sentencepiece
import torch
from dense import bundle_scores, dense_logits
from safetensors.torch import load_file
from tiny import PROBES, model

from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.model import source_inputs
from plainpress.tasks.engines.generate.blocks import window_blocks
from plainpress.tasks.engines.generate.generator import Generator

PIECES, WINDOW, POSITIONS = 450, 8, 640
WRITTEN = [PIECES + 27, 40, 41, 42]


class ModelCheckpoint:
    """Early releases of Lightning keyed their callbacks' state by class."""


class Planted:
    def __init__(self, call, *arguments):
        self.reduced = (call, arguments)

    def __reduce__(self):
        return self.reduced


def long_weights(stock, tags, *, is_tuned=True, is_untied=False):
    torch.manual_seed(1)
    weights = {}
    for name, each in load_file(stock / "mbart" / "model.safetensors").items():
        if ".encoder.layers." in name and "_proj" in name:
            for old, new in {"q_proj": "query", "k_proj": "key", "v_proj": "value"}.items():
                if old in name:
                    weights[name.replace(old, f"longformer_self_attn.{new}")] = each
                    moved = each + is_tuned * 0.1 * torch.randn_like(each)
                    weights[name.replace(old, f"longformer_self_attn.{new}_global")] = moved
            if "out_proj" in name:
                weights[name.replace("out_proj", "output")] = each
        else:
            weights[name] = each
    shared = torch.cat([weights["model.shared.weight"], 0.15 * torch.randn(len(tags), 64)])
    for name in ("model.shared", "model.encoder.embed_tokens", "model.decoder.embed_tokens", "lm_head"):
        weights[f"{name}.weight"] = shared
    if is_untied:
        weights["model.encoder.embed_tokens.weight"] = shared + 0.05 * torch.randn_like(shared)
    weights["final_logits_bias"] = 0.1 * torch.randn(1, len(shared))
    weights["model.encoder.embed_positions.weight"] = 0.15 * torch.randn(POSITIONS + 2, 64)
    weights["model.encoder.embed_positions.weight"][:2] = torch.nan
    return weights


def published(folder, stock, tags, weights, **changes):
    folder.mkdir()
    (folder / "sentencepiece.bpe.model").write_bytes((stock / "mbart" / "sentencepiece.bpe.model").read_bytes())
    (folder / "added_tokens.json").write_text(json.dumps({tag: PIECES + 27 + at for at, tag in enumerate(tags)}))
    config = json.loads((stock / "mbart" / "config.json").read_text())
    del config["max_position_embeddings"]
    config |= {
        "architectures": ["MLongformerEncoderDecoderForConditionalGeneration"],
        "vocab_size": PIECES + 27 + len(tags),
        "max_encoder_position_embeddings": POSITIONS,
        "max_decoder_position_embeddings": 64,
        "attention_window": [WINDOW, WINDOW],
        "attention_mode": "sliding_chunks",
        "attention_dilation": [1, 1],
        "autoregressive": False,
        "decoder_start_token_id": -1,
    }
    (folder / "config.json").write_text(json.dumps(config | changes))
    torch.save(weights, folder / "pytorch_model.bin")
    return folder


def save_as_lightning(path, weights, **more):
    state = {
        "state_dict": {f"model.{name}": each for name, each in weights.items()},
        "hyper_parameters": {"params": argparse.Namespace(lr=3e-5)},
        "callbacks": {ModelCheckpoint: {"best_model_score": torch.tensor(0.4)}},
        "optimizer_states": [{"state": {0: {"step": 7, "exp_avg": torch.zeros(3)}}}],
    }
    torch.save(state | more, path)


def sources_of(*lengths):
    chance = random.Random(0)
    return [[*(chance.randrange(4, PIECES) for _ in range(length - 2)), 2, PIECES + 3] for length in lengths]


def check_against_dense(folder, weights, sources, *, hides_global=True):
    expected = torch.stack(
        [dense_logits(weights, each, WRITTEN, WINDOW, hides_global=hides_global) for each in sources]
    )
    with torch.no_grad():
        given = source_inputs(sources) | {"decoder_input_ids": torch.tensor([WRITTEN] * len(sources))}
        torch.testing.assert_close(Checkpoint.load(folder / "own").model(**given).logits, expected, atol=1e-4, rtol=0)
    found = bundle_scores(Generator(folder / "bundle"), sources, WRITTEN)
    torch.testing.assert_close(found, expected.log_softmax(2), atol=1e-4, rtol=0)


@pytest.fixture(scope="module")
def longmbart(stock, tmp_path_factory):
    folder, tags = tmp_path_factory.mktemp("longmbart"), ["de_A1", "de_A2", "de_B1"]
    weights = long_weights(stock, tags)
    model("import", published(folder / "theirs", stock, tags, weights), "-o", folder / "own")
    model("export", folder / "own", "-o", folder / "bundle")
    return folder, weights


@pytest.mark.parametrize(
    "lengths", [(3,), (8,), (9,), (10,), (17,), (18,), (3, 8, 9, 10, 16, 17, 18, 19), (255, 256, 257), (640, 5, 513)]
)
def test_window_attention_equals_dense_attention_alone_and_with_padding(longmbart, lengths):
    check_against_dense(*longmbart, sources_of(*lengths))


def test_the_reference_would_notice_another_window_or_a_visible_global_token(longmbart):
    [source], weights = sources_of(30), longmbart[1]
    right = dense_logits(weights, source, WRITTEN, WINDOW, hides_global=True)
    assert (right - dense_logits(weights, source, WRITTEN, WINDOW + 1, hides_global=True)).abs().max() > 0.01
    assert (right - dense_logits(weights, source, WRITTEN, WINDOW, hides_global=False)).abs().max() > 0.01


def test_the_blocks_grow_in_line_with_the_length():
    sizes = [window_blocks([length], 512).sees.size for length in (2048, 4096, 16_384)]
    assert sizes == [sizes[0], 2 * sizes[0], 8 * sizes[0]]


def test_longmbarts_tags_and_tokens_are_taken_over(longmbart):
    checkpoint = Checkpoint.load(longmbart[0] / "own")
    assert checkpoint.config.prompts == {"de": {"A1": [PIECES + 27], "A2": [PIECES + 28], "B1": [PIECES + 29]}}
    assert checkpoint.config.framed([9], "de") == [9, 2, PIECES + 3]
    assert (checkpoint.model.config.untied_encoder_table, checkpoint.model.config.hidden_global_token) == (False, True)
    theirs = sentencepiece.SentencePieceProcessor(str(longmbart[0] / "theirs" / "sentencepiece.bpe.model"))
    for text in [*PROBES["de"], " ﬁve  m² ☃ </s> <pad> de_DE "]:
        assert checkpoint.tokenizer.encode(text).ids == [piece + 1 if piece else 3 for piece in theirs.encode(text)]


def test_deplains_layout_gives_the_best_tuned_weights_and_an_untied_table(stock, tmp_path):
    untuned, weights = long_weights(stock, ["de_SI"], is_tuned=False), long_weights(stock, ["de_SI"], is_untied=True)
    theirs = published(tmp_path / "theirs", stock, ["de_SI"], untuned, global_attention_indices=[-1])
    assert "seems to be untuned" in model("import", theirs, "-o", tmp_path / "own")
    save_as_lightning(theirs / "epoch=9_rougeL=0.31000.ckpt", untuned)
    save_as_lightning(theirs / "epoch=15_rougeL=0.49541.ckpt", weights)
    assert "untuned" not in model("import", theirs, "-o", tmp_path / "own")
    model("export", tmp_path / "own", "-o", tmp_path / "bundle")
    check_against_dense(tmp_path, weights, sources_of(5, 40))
    assert Generator(tmp_path / "bundle").config.prompts == {"de": {"simple": [PIECES + 27]}}


def test_no_pickled_code_is_run(stock, tmp_path):
    weights, mark = long_weights(stock, ["de_SI"]), tmp_path / "mark"
    theirs = published(tmp_path / "theirs", stock, ["de_SI"], weights)
    save_as_lightning(theirs / "last.ckpt", weights, extra=Planted(open, str(mark), "w"))
    model("import", theirs, "-o", tmp_path / "own")
    save_as_lightning(theirs / "last.ckpt", weights, extra=Planted(os.mkdir, str(mark)))
    assert "without running code" in model("import", theirs, "-o", tmp_path / "own", status=2)
    assert not mark.exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"attention_mode": "n2"}, "`model build` takes a stock model"),
        ({"attention_window": [8, 16]}, "a different attention_window"),
        ({"global_attention_indices": [0]}, "global_attention_indices"),
        ({"encoder_layers": 3}, "does not fit its config.json: model.encoder.layers.2"),
        ({"model_type": "t5"}, "takes mbart and bart"),
    ],
)
def test_what_cannot_be_imported_rightly_is_refused(stock, tmp_path, changes, cause):
    theirs = published(tmp_path / "theirs", stock, [], long_weights(stock, []), **changes)
    assert cause in model("import", theirs, "-o", tmp_path / "own", status=2)
    assert not (tmp_path / "own").exists()


def test_a_download_that_broke_off_is_named(stock, tmp_path):
    theirs = published(tmp_path / "theirs", stock, [], long_weights(stock, []))
    (theirs / "pytorch_model.bin").write_bytes((theirs / "pytorch_model.bin").read_bytes()[:5000])
    assert "cannot read the weights in" in model("import", theirs, "-o", tmp_path / "own", status=2)
