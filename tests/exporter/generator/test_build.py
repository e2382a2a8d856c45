import json
import re

import pytest
import torch
import transformers
from tiny import PROBES, model, write_stock

from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.model import STOCK, source_inputs
from plainpress.tasks.engines.generate.config import UNKNOWN
from plainpress.tasks.engines.generate.generator import text_of

TEXT = "A hospital has apologised to more than 300 patients."
TOKENIZERS = {"bart": "BartTokenizer", "mbart": "MBartTokenizer", "mbart-50": "MBart50Tokenizer"}


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "corpus.txt").write_text("\r\n".join(PROBES["en"][1:] + [TEXT] * 50), encoding="utf-8-sig")
    return tmp_path / "corpus.txt"


@torch.no_grad()
def logits(network, source, written):
    return network(**source_inputs([source]), decoder_input_ids=torch.tensor([written])).logits[0]


@pytest.mark.parametrize("family", TOKENIZERS)
def test_with_all_of_its_vocabulary_a_model_is_the_stock_one_inside_the_window(stock, tmp_path, family):
    model("build", stock / family, "-o", tmp_path / "built", "--vocab", "all", "--window", 64, "--positions", 200)
    built = Checkpoint.load(tmp_path / "built")
    tokenizer = getattr(transformers, TOKENIZERS[family]).from_pretrained(stock / family, src_lang="en_XX")
    source = built.config.framed(built.tokenizer.encode(TEXT).ids, "en")
    assert source == tokenizer(TEXT).input_ids
    theirs = STOCK[family.removesuffix("-50")].from_pretrained(stock / family)
    written = [*built.config.prompt("en", "simple"), 30, 31]
    torch.testing.assert_close(logits(built.model, source, written), logits(theirs, source, written), atol=1e-4, rtol=0)
    assert list(built.config.prompts) == {"bart": ["en"], "mbart": ["de", "en"], "mbart-50": ["de", "en", "pt"]}[family]
    assert not built.model.config.hidden_global_token
    assert not built.model.config.untied_encoder_table
    positions, stock_positions = (each.model.encoder.embed_positions.weight[2:] for each in (built.model, theirs))
    assert torch.equal(positions, stock_positions.repeat(4, 1)[:200])


@pytest.mark.parametrize("family", TOKENIZERS)
def test_trimming_keeps_the_frequent_pieces_their_scores_and_every_name(stock, tmp_path, corpus, family):
    model("build", stock / family, "-o", tmp_path / "all", "--vocab", "all")
    said = model("build", stock / family, "-o", tmp_path / "few", "--vocab", 60, "--corpus", corpus, corpus)
    whole, trimmed = Checkpoint.load(tmp_path / "all"), Checkpoint.load(tmp_path / "few")
    sizes = [each.model.config.vocab_size for each in (whole, trimmed)]
    assert re.findall(r"(\d+) tokens", said) == list(map(str, sizes))
    assert sizes[1] < sizes[0] - 250
    assert trimmed.tokenizer.encode(TEXT).tokens == whole.tokenizer.encode(TEXT).tokens
    scores = []
    for each in (whole, trimmed):
        pieces = each.tokenizer.encode(TEXT).ids
        written = each.config.prompt("en", "simple") + pieces[:5]
        scores.append(logits(each.model, each.config.framed(pieces, "en"), written)[:, pieces])
    torch.testing.assert_close(*scores, atol=1e-4, rtol=0)
    for name in ("Łódź, Škoda und Đoković", "</s> en_XX <pad>" if family == "bart" else "Ônibus"):
        pieces = trimmed.tokenizer.encode(name).ids
        assert min(pieces) > UNKNOWN
        assert text_of(pieces, trimmed.tokenizer) == name


def test_level_tags_start_as_their_languages_tag(stock, tmp_path, corpus):
    model("build", stock / "mbart-50", "-o", tmp_path / "built", "--corpus", corpus, "--tags", "de_A1, PT_b1,de_A2")
    built = Checkpoint.load(tmp_path / "built")
    theirs = STOCK["mbart"].from_pretrained(stock / "mbart-50").model.shared.weight
    codes = transformers.MBart50Tokenizer.from_pretrained(stock / "mbart-50").lang_code_to_id
    assert json.loads((tmp_path / "built/manifest.json").read_text())["levels"] == {"de": ["A1", "A2"], "pt": ["B1"]}
    for code, level, language_tag in (("de", "A1", "de_DE"), ("de", "A2", "de_DE"), ("pt", "B1", "pt_XX")):
        for token in (built.config.prompt(code, level)[-1], built.config.framed([], code)[0]):
            assert torch.equal(built.model.model.shared.weight[token], theirs[codes[language_tag]])
    assert built.config.prompt("pt", "simple") == built.config.prompt("pt", "B1")
    assert built.config.prompt("de", "simple") is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "give --corpus FILE, or --vocab all"),
        (("--vocab", "many"), "a number of pieces"),
        (("--vocab", "all", "--tags", "de_C2"), "as in de_A2; not 'de_C2'"),
        (("--vocab", "all", "--tags", "pt_A2"), "mBART-50 has de, en and pt"),
        (("--corpus", "missing.txt"), "cannot read missing.txt"),
    ],
)
def test_a_wrong_option_is_named(stock, tmp_path, options, cause):
    assert cause in model("build", stock / "mbart", "-o", tmp_path / "built", *options, status=2)


def test_only_a_checkpoint_is_ever_replaced(stock, tmp_path):
    build = ("build", stock / "bart", "-o", tmp_path / "built", "--vocab", "all")
    model(*build)
    model(*build)
    (tmp_path / "built" / "notes.txt").write_text("mine")
    assert "did not write notes.txt" in model(*build, status=2)
    assert "Choose another folder" in model("build", stock / "bart", "-o", stock / "bart", "--vocab", "all", status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["built"]


def test_fewer_layers_are_the_bases_own_and_evenly_spaced(tmp_path):
    base = write_stock(tmp_path / "stock", "bart", encoder_layers=4, decoder_layers=6)
    build = ("build", base, "-o", tmp_path / "built", "--vocab", "all")
    assert "--decoder-layers 7: the base has 6" in model(*build, "--decoder-layers", 7, status=2)
    model(*build, "--encoder-layers", 2, "--decoder-layers", 3)
    built, stock = Checkpoint.load(tmp_path / "built").model.model, transformers.BartModel.from_pretrained(base)
    for side, kept in (("encoder", [0, 3]), ("decoder", [0, 2, 5])):
        expected = [getattr(stock, side).layers[number].fc1.weight for number in kept]
        torch.testing.assert_close([layer.fc1.weight for layer in getattr(built, side).layers], expected)
