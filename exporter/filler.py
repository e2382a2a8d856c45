"""`plainpress model add`: a masked language model, exported with Optimum, verified and stored."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from optimum.exporters.onnx import onnx_export_from_model

from plainpress.exporter.installing import replacing
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models import folders
from plainpress.tasks.steps.splitting.filler import GRAPH, TOKENIZER, Filler

log = logging.getLogger(__name__)

TOLERANCE = 1e-3  # on any word's probability

_MOST_TOKENS = 256
# Of different lengths, so that the check covers padding and batches.
_PROBES = (
    "The bridge is old . {} was built in 1887 .",
    "{} regnet .",
    "A ponte reabriu . Mas {} caminhões ainda não podem passar por ela , e a obra continua no próximo ano .",
    "It {} cold .",
)


def add_filler(source: str, code: str) -> Path:
    model, tokenizer = _load(source)
    folder = folders.filler_folder(code)
    if folder.exists():
        folders.read_manifest(folder, "filler")  # only a filler may be replaced
    with replacing(folder) as scratch:
        log.info("Exporting %s to ONNX", source)
        _export(model, source, scratch)
        tokenizer.backend_tokenizer.save(str(scratch / TOKENIZER))
        positions = getattr(model.config, "max_position_embeddings", _MOST_TOKENS)
        manifest = {
            "format": folders.FORMAT,
            "kind": "filler",
            "languages": [code],
            "source": source,
            "mask": tokenizer.mask_token,
            "limits": {"tokens": min(_MOST_TOKENS, (positions - 2) // 8 * 8)},  # RoBERTa reserves two positions
            "checksums": {path.name: folders.checksum(path) for path in sorted(scratch.iterdir())},
        }
        folders.write_manifest(scratch, manifest)
        difference = _verify(model, tokenizer, Filler(scratch))
        log.info("ONNX Runtime's probabilities are within %.2g of torch's", difference)
        folders.write_manifest(scratch, manifest | {"scores": {"export_difference": difference}})
    return folder


def _load(source: str) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)  # type: ignore[no-untyped-call]
        model, loaded = transformers.AutoModelForMaskedLM.from_pretrained(
            source, trust_remote_code=False, output_loading_info=True, attn_implementation="eager"
        )
    except (OSError, ValueError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise PlainpressError(f"cannot load {source} as a masked language model: {cause}") from error
    if loaded["missing_keys"]:  # a classifier loads too, with a random head
        raise PlainpressError(f"{source} is no masked language model: it has no {sorted(loaded['missing_keys'])[0]}")
    if not tokenizer.is_fast or tokenizer.mask_token is None:
        raise PlainpressError(f"{source} needs a tokeniser of the `tokenizers` library, with a mask token")
    return model.eval(), tokenizer


def _export(model: Any, source: str, folder: Path) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # tracer warnings; `_verify` checks the export
            onnx_export_from_model(model, folder, task="fill-mask", do_validation=False)
    except (KeyError, ValueError) as error:
        raise PlainpressError(f"Optimum cannot export {source}: {error}") from error
    for path in folder.iterdir():
        if not path.name.startswith(GRAPH):
            path.unlink()


@torch.no_grad()
def _verify(model: Any, tokenizer: Any, filler: Filler) -> float:
    texts = [probe.format(filler.mask) for probe in _PROBES]
    differences = []
    for text, found in zip(texts, filler.scores(texts), strict=True):
        given = tokenizer(text, return_tensors="pt")
        expected = model(**given).logits[given["input_ids"] == tokenizer.mask_token_id][0]
        differences.append((torch.from_numpy(found).softmax(0) - expected.softmax(0)).abs().max().item())
    difference = float(np.max(differences))
    if not difference <= TOLERANCE:
        raise PlainpressError(f"the ONNX export differs from torch by {difference:.2g}, more than {TOLERANCE}")
    return float(f"{difference:.2g}")
