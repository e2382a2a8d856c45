"""`plainpress model train-splitter`: from files of pairs to a model folder."""

import hashlib
import json
import logging
import random
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from rich.progress import Progress

from plainpress.exporter.parallel import read_rows
from plainpress.exporter.splitter.examples import Aligned, Pair, align_pairs, build_vocabulary, encode
from plainpress.exporter.splitter.export import export, verify
from plainpress.exporter.splitter.network import SplitterNetwork
from plainpress.exporter.splitter.rule_pairs import pairs_by_rule
from plainpress.exporter.splitter.training import fit
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language
from plainpress.tasks.models import folders
from plainpress.tasks.steps.splitting.gru import DECODER, ENCODER, VOCABULARY
from plainpress.tasks.steps.splitting.symbols import MAX_TOKENS, Setup

log = logging.getLogger(__name__)

_LEAST_PAIRS = 10
_MOST_HELD_OUT = 500


@dataclass(frozen=True, kw_only=True)
class Recipe:
    files: Sequence[Path]
    many_files: Sequence[Path]  # data sets whose sentences are split into as many pieces as possible
    rule_pairs: int  # how many to build from each file of documents
    lang: str  # for files whose name and rows give none
    credits: Path | None  # a TOML table for each file's name: its makers and licence, for the manifest
    epochs: int
    hidden_size: int
    seed: int


def build_splitter(recipe: Recipe, folder: Path, progress: Progress) -> dict[str, Any]:
    """Trains, exports and verifies. Gives the manifest, which is written last."""
    _prepare(folder)
    torch.set_num_threads(1)  # more threads change the rounding, and gain little on such small matrices
    aligned, training_data = _read(recipe, progress)
    vocabulary = build_vocabulary(aligned)
    examples = [encode(pair, vocabulary) for pair in aligned]
    random.Random(recipe.seed).shuffle(examples)
    spared = min(_MOST_HELD_OUT, len(examples) // _LEAST_PAIRS)
    held_out, examples = examples[:spared], examples[spared:]

    training = {"seed": recipe.seed, "epochs": recipe.epochs, "hidden_size": recipe.hidden_size}
    run = hashlib.sha256(json.dumps([training, training_data, vars(vocabulary)]).encode()).hexdigest()[:12]
    checkpoint = folder / f"checkpoint-{run}.pt"
    torch.manual_seed(recipe.seed)
    network = SplitterNetwork(vocabulary, recipe.hidden_size)
    loss = fit(
        network,
        examples,
        held_out,
        vocabulary,
        epochs=recipe.epochs,
        seed=recipe.seed,
        checkpoint=checkpoint,
        progress=progress,
    )

    with tempfile.TemporaryDirectory(dir=folder) as name:  # an earlier model stays until the new one is verified
        scratch = Path(name)
        vocabulary.save(scratch / VOCABULARY)
        export(network, held_out[0], vocabulary, scratch)
        difference = verify(network, held_out[:64], vocabulary, scratch)
        languages = sorted({pair.group[0] for pair in aligned})
        manifest = {
            "format": folders.FORMAT,
            "kind": "splitter",
            "languages": languages,
            "limits": {"tokens": MAX_TOKENS},
            "training": training | {"parameters": sum(weights.numel() for weights in network.parameters())},
            "training_data": training_data,
            "pipelines": {code: get_language(code).pipeline.describe() for code in languages},
            "scores": {"held_out_loss": round(loss, 4), "export_difference": float(f"{difference:.2g}")},
            "checksums": {name: folders.checksum(scratch / name) for name in (ENCODER, DECODER, VOCABULARY)},
        }
        folders.write_manifest(scratch, manifest)
        for name in (ENCODER, DECODER, VOCABULARY, folders.MANIFEST):
            (scratch / name).replace(folder / name)
    checkpoint.unlink()
    return manifest


def _prepare(folder: Path) -> None:
    if folder.is_dir() and any(not path.name.startswith("checkpoint-") for path in folder.iterdir()):
        folders.read_manifest(folder, "splitter")  # only a splitter may be replaced
    folder.mkdir(parents=True, exist_ok=True)


def _read(recipe: Recipe, progress: Progress) -> tuple[list[Aligned], list[dict[str, Any]]]:
    try:
        credits = tomllib.loads(recipe.credits.read_text(encoding="utf-8-sig")) if recipe.credits else {}
    except ValueError as error:
        raise PlainpressError(f"cannot read {recipe.credits}: {error}") from error
    files = [(path, _pairs(path, recipe, "one")) for path in recipe.files]
    files += [(path, _pairs(path, recipe, "many")) for path in recipe.many_files]
    bar = progress.add_task("Parsing", total=sum(len(pairs) for _, pairs in files))
    aligned: list[Aligned] = []
    training_data = []
    for path, pairs in files:
        before = len(aligned)
        for pair in align_pairs(pairs):
            progress.advance(bar)
            if pair:
                aligned.append(pair)
        used = len(aligned) - before
        log.info("%s: %d of %d pairs are close enough to learn from", path.name, used, len(pairs))
        credit = credits.get(path.name.partition(".")[0], {"licence": "not stated"})
        training_data.append({"file": path.name, "sha256": folders.checksum(path), "pairs": used, **credit})
    if len(aligned) < _LEAST_PAIRS:
        raise PlainpressError(f"training needs at least {_LEAST_PAIRS} usable pairs, and the files hold {len(aligned)}")
    return aligned, training_data


def _pairs(path: Path, recipe: Recipe, setup: Setup) -> list[Pair]:
    rows = list(read_rows(path, recipe.lang))
    pairs = [
        Pair(row.source, pieces, row.lang or recipe.lang, "many" if len(pieces) > 2 else setup)
        for row in rows
        for pieces in row.references
        if not row.is_document
    ]
    if documents := [row for row in rows if row.is_document]:
        log.info("%s holds documents: building pairs from them by rule", path.name)
        pairs += islice(pairs_by_rule(documents, setup), recipe.rule_pairs)
    return pairs
