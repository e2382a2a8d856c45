"""Small stock models with real tokenizers, and the fixtures made from them. tests/conftest.py loads this."""

import io
import itertools
import json
import random
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

PROBES = tomllib.loads((Path(__file__).parents[2] / "exporter/generator/probes.toml").read_text())["verify"]
THINGS = ["bridge", "library", "school", "harbour", "station", "market"]
DAYS = ["Monday", "Tuesday", "Friday", "Sunday"]


def model(*arguments, status=0):
    """`plainpress model ...` in this process, which has imported torch already. Gives what it said."""
    from plainpress.cli import app

    done = CliRunner().invoke(app, ["model", *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def story(opened, closed, day, weeks):
    """A source, and what it is at each level."""
    source = f"The {opened} was opened on {day} after {weeks} weeks of repairs, but the {closed} is still closed."
    short = f"The {opened} was opened on {day}."
    return source, {"A1": short, "B1": f"{short} But the {closed} is still closed."}


def stories():
    every = itertools.product(itertools.permutations(THINGS, 2), DAYS, ["two", "three", "six"])
    made = [story(*things, day, weeks) for things, day, weeks in every]
    random.Random(0).shuffle(made)
    return made


def texts():
    return [*itertools.chain(*PROBES.values()), *(f"{source} {each['B1']}" for source, each in stories()[:60])]


def write_sentencepiece(folder):
    """Gives the number of pieces."""
    import sentencepiece

    stored = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*texts(), "Łódź Żółć Škoda Đoković 北京"]),
        model_writer=stored,
        vocab_size=450,
        character_coverage=1,
        minloglevel=2,
    )
    (folder / "sentencepiece.bpe.model").write_bytes(stored.getvalue())
    return 450


def write_stock(folder, family, **changes):
    """Random weights, large enough for every part to bear on the output."""
    import torch
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    folder.mkdir(parents=True)
    if family == "bart":
        tokenizer = ByteLevelBPETokenizer()
        tokenizer.train_from_iterator(texts(), 700, 1, False, ["<s>", "<pad>", "</s>", "<unk>"])
        tokenizer.save_model(str(folder))
        kind, rows = transformers.BartForConditionalGeneration, 700
    else:
        kind = transformers.MBartForConditionalGeneration
        rows = write_sentencepiece(folder) + {"mbart": 27, "mbart-50": 54}[family]
    sizes = {"layers": 2, "attention_heads": 4, "ffn_dim": 128}
    config = kind.config_class(
        **{"vocab_size": rows, "d_model": 64, "max_position_embeddings": 64, "init_std": 0.15}
        | {f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()}
        | changes,
        scale_embedding=family != "bart",
    )
    torch.manual_seed(0)
    stock = kind(config)
    if config.init_std > 0.1:
        for each in (*stock.parameters(), stock.final_logits_bias):
            each.data += 0.1 * torch.randn_like(each) * (min(each.shape) == 1 or each.dim() == 1)
    stock.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def stock(tmp_path_factory):
    """A folder with one of each family."""
    folder = tmp_path_factory.mktemp("stock")
    for family in ("bart", "mbart", "mbart-50"):
        write_stock(folder / family, family)
    return folder


@pytest.fixture(scope="session")
def untrained(tmp_path_factory):
    """A folder with `built`, and with `pairs.jsonl`, which lacks the first twenty stories."""
    folder = tmp_path_factory.mktemp("generator")
    pairs = [
        {"lang": "en", "level": level, "source": source, "target": target}
        for source, targets in stories()[20:]
        for level, target in targets.items()
    ]
    (folder / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    base = write_stock(folder / "stock", "mbart", init_std=0.05)
    shape = ("--window", 8, "--positions", 48, "--tags", "en_A1,en_A2,en_B1")
    model("build", base, "-o", folder / "built", "--corpus", folder / "pairs.jsonl", *shape)
    return folder


@pytest.fixture(scope="session")
def bundle(untrained):
    """A generator that has learnt `story`. Beside it is `trained`, its checkpoint."""
    recipe = ("--batch", 16, "--accumulation", 1, "--rate", 0.001, "--dropout", 0, "--attention-dropout", 0)
    checks = ("--epochs", 15, "--check-every", 615, "--beams", 1, "--no-gradient-checkpointing")
    model("train", untrained / "built", untrained / "pairs.jsonl", "-o", untrained / "trained", *recipe, *checks)
    model("export", untrained / "trained", "-o", untrained / "bundle")
    return untrained / "bundle"


def write_checker(models, precision):
    """A checker of two layers with random weights, as `model add checker` leaves it in the folder `models`."""
    import numpy as np
    from tokenizers import Tokenizer
    from tokenizers.models import BPE

    from plainpress.exporter.checker.export import write_graph
    from plainpress.tasks.models import checker, folders

    chance, width = np.random.default_rng(0), 64
    base = {
        "deberta.embeddings.word_embeddings.weight": (100, width),
        "deberta.encoder.rel_embeddings.weight": (512, width),
    }
    adapter = {"head.weight": (80, width), "head.bias": (80,)}
    norms = ["deberta.embeddings", "deberta.encoder"]
    linears = {f"attention.self.{part}_proj": (width, width) for part in ("query", "key", "value")}
    linears |= {
        "attention.output.dense": (width, width),
        "intermediate.dense": (128, width),
        "output.dense": (width, 128),
    }
    for layer in ("deberta.encoder.layer.0", "deberta.encoder.layer.1"):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        for name, (outputs, inputs) in linears.items():
            base |= {f"{layer}.{name}.weight": (outputs, inputs), f"{layer}.{name}.bias": (outputs,)}
            adapter |= {f"{layer}.{name}.up": (outputs, 2), f"{layer}.{name}.down": (2, inputs)}
    base, adapter = ({name: chance.normal(0, 0.2, shape) for name, shape in each.items()} for each in (base, adapter))
    for name in norms:
        base |= {
            f"{name}.LayerNorm.{part}": chance.normal(mean, 0.1, width) for part, mean in (("weight", 1), ("bias", 0))
        }

    folder = models / "checker"
    folder.mkdir(parents=True)
    write_graph(base, adapter, {"num_attention_heads": 4, "layer_norm_eps": 1e-7}, precision, folder)
    Tokenizer(BPE()).save(str(folder / checker.TOKENIZER))
    manifest = {"format": folders.FORMAT, "kind": "checker", "precision": precision, "identity": precision}
    folders.write_manifest(folder, manifest | {"checksums": {}})
    return folder
