"""`plainpress model import`: checkpoints of longmbart and ats-models. None of their pickled code is run."""

import json
import logging
import pickle
import re
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from plainpress.exporter.generator import vocabulary
from plainpress.exporter.generator.checkpoint import Checkpoint, check_replaceable, fetched, read_config, size_of
from plainpress.exporter.generator.encoder import POSITION_OFFSET
from plainpress.exporter.generator.families import Family, language_and_level
from plainpress.exporter.generator.model import from_weights
from plainpress.tasks.engines.generate.config import GeneratorConfig, Search
from plainpress.tasks.errors import PlainpressError

log = logging.getLogger(__name__)

_PLAIN_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_SCORE = re.compile(r"rougeL=(\d+(?:\.\d+)?)")
_RENAMED = {
    **{f"longformer_self_attn.{name}.": f"{name[0]}_proj." for name in ("query", "key", "value")},
    **{f"longformer_self_attn.{name}_global.": f"{name[0]}_global." for name in ("query", "key", "value")},
    "self_attn.output.": "self_attn.out_proj.",
}


class _Inert:
    """A harmless stand-in for any other class in a pickle, such as the trainer's arguments and callbacks."""

    def __init__(self, *_: Any) -> None:
        pass

    def __setstate__(self, state: Any) -> None:
        pass


def import_checkpoint(source: str, out: Path, weights_name: str | None) -> None:
    check_replaceable(out, "checkpoint")
    folder = fetched(source, ["*.json", "*.ckpt", vocabulary.SENTENCEPIECE, *_PLAIN_WEIGHTS])
    config, tokenizer = _config(folder), vocabulary.from_sentencepiece(folder)
    file = folder / weights_name if weights_name else _best_weights(folder)
    log.info("Reading %s", file.name)
    weights = _renamed(_tensors(file), file)
    shared, own = weights["model.shared.weight"], weights.get("model.encoder.embed_tokens.weight")
    is_untied = own is not None and not torch.equal(own, shared)
    if own is not None and is_untied:
        weights["model.encoder.own_tokens.weight"] = own
    config.update({"vocab_size": len(shared), "untied_encoder_table": is_untied, "hidden_global_token": True})
    model = from_weights(config, weights, str(file))
    model.model.encoder.embed_positions.weight.data[:POSITION_OFFSET] = 0  # they were never initialised
    first = model.model.encoder.layers[0].self_attn
    if torch.equal(first.q_proj.weight, first.q_global.weight):
        log.warning("%s seems to be untuned: its global attention still equals the local one", file.name)

    family = Family("mBART", tokenizer.get_vocab_size())
    prompts = _prompts(folder, family, len(shared))
    generator_config = GeneratorConfig(
        frames={code: family.frame(family.language_tags[code]) for code in prompts},
        prompts=prompts,
        window=config.window,
        input_tokens=config.encoder_positions,
        trained_tokens=config.encoder_positions,
        search=Search(max_length=config.max_position_embeddings),
    )
    Checkpoint(model, tokenizer, generator_config, {"source": source, "training_data": [], "scores": {}}).save(out)
    log.info("Imported: %s", size_of(model))


def _config(folder: Path) -> Any:
    config = read_config(folder)
    stored = vars(config)
    if config.model_type != "mbart" or "attention_window" not in stored or stored.get("attention_mode") == "n2":
        raise PlainpressError(f"{folder} holds no mBART with window attention: `model build` takes a stock model")
    windows = set(config.attention_window)
    unsupported = {
        "a different attention_window in each layer": len(windows) != 1,
        "attention_dilation": set(stored.get("attention_dilation") or [1]) != {1},
        "autoregressive attention": stored.get("autoregressive"),
        "windows that do not overlap": stored.get("attention_mode") == "sliding_chunks_no_overlap",
        "global_attention_indices other than [-1]": stored.get("global_attention_indices", [-1]) != [-1],
        "no max_encoder_position_embeddings": "max_encoder_position_embeddings" not in stored,
    }
    if found := [what for what, is_there in unsupported.items() if is_there]:
        raise PlainpressError(f"{folder} has {found[0]}, which plainpress does not support")
    config.update({"window": windows.pop(), "encoder_positions": config.max_encoder_position_embeddings})
    config.max_position_embeddings = stored.get("max_decoder_position_embeddings", config.max_position_embeddings)
    return config


def _best_weights(folder: Path) -> Path:
    """Prefers .ckpt files: where they exist, pytorch_model.bin holds the weights from before fine-tuning."""
    tuned = sorted(folder.glob("*.ckpt"))
    if scored := [(float(score[1]), file) for file in tuned if (score := _SCORE.search(file.name))]:
        return max(scored)[1]
    if len(tuned) > 1:
        raise PlainpressError(f"{folder} holds {', '.join(file.name for file in tuned)}: choose one with --weights")
    if found := tuned or [folder / name for name in _PLAIN_WEIGHTS if (folder / name).exists()]:
        return found[0]
    raise PlainpressError(f"{folder} holds no .ckpt file, {' or '.join(_PLAIN_WEIGHTS)}")


def _tensors(file: Path) -> Any:
    try:
        if file.suffix == ".safetensors":
            return load_file(file)
        named = torch.serialization.get_unsafe_globals_in_checkpoint(file)
        with torch.serialization.safe_globals([(_Inert, name) for name in named]):
            return torch.load(file, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:
        raise PlainpressError(f"{file} cannot be read without running code that it holds, and is refused") from error
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise PlainpressError(f"cannot read the weights in {file}: {str(error).partition(chr(10))[0]}") from error


def _renamed(stored: Any, file: Path) -> dict[str, Tensor]:
    if isinstance(stored, dict) and "state_dict" in stored:  # a Lightning checkpoint: names have an extra "model."
        stored = {name.removeprefix("model."): each for name, each in stored["state_dict"].items()}
    if not isinstance(stored, dict) or "model.shared.weight" not in stored:
        raise PlainpressError(f"{file} does not hold an mBART's weights")
    pattern = re.compile("|".join(map(re.escape, _RENAMED)))
    return {pattern.sub(lambda old: _RENAMED[old[0]], name): each.float().clone() for name, each in stored.items()}


def _prompts(folder: Path, family: Family, rows: int) -> dict[str, dict[str, list[int]]]:
    file = folder / "added_tokens.json"
    try:
        added = json.loads(file.read_bytes()) if file.exists() else {}
    except ValueError as error:
        raise PlainpressError(f"cannot read {file}: {error}") from error
    tags = {tag: token for tag, token in added.items() if token > family.pieces + family.tags}  # past <mask>
    if max([family.pieces + family.tags, *tags.values()]) >= rows:
        raise PlainpressError(f"the tokenizer in {folder} has more tokens than the model's {rows:,}")
    prompts: dict[str, dict[str, list[int]]] = {}
    for tag, token in tags.items():
        code, level = language_and_level(tag)
        if code in family.language_tags and (level or len(tags) == 1):
            prompts.setdefault(code, {})[level or "simple"] = family.prompt(token)
        else:
            log.warning("The tag %s names no language and level of plainpress, and is not served", tag)
    return prompts or {code: {"simple": family.prompt(tag)} for code, tag in family.language_tags.items()}
