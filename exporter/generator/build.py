"""`plainpress model build`: trims a pretrained model's vocabulary, extends its input length and adds level tags."""

import json
import logging
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from plainpress.exporter.generator import vocabulary
from plainpress.exporter.generator.checkpoint import Checkpoint, check_replaceable, fetched, read_config, size_of
from plainpress.exporter.generator.encoder import POSITION_OFFSET
from plainpress.exporter.generator.families import Family, language_and_level
from plainpress.exporter.generator.model import STOCK, from_weights
from plainpress.exporter.parallel import is_json_lines, read_lines
from plainpress.tasks.engines.generate.config import GeneratorConfig, Search
from plainpress.tasks.errors import PlainpressError

log = logging.getLogger(__name__)

_NOT_APPLIED = {"do_sample": False, "repetition_penalty": 1.0, "bad_words_ids": None, "suppress_tokens": None}


def build(
    base: str,
    out: Path,
    corpus: Sequence[Path],
    vocab: int | None,
    window: int,
    positions: int,
    tags: Sequence[str],
    encoder_layers: int | None = None,
    decoder_layers: int | None = None,
) -> None:
    """With `vocab=None`, the vocabulary is not trimmed. Without a number of layers, all stay."""
    if vocab and not corpus:
        raise PlainpressError("trimming needs text to count pieces in: give --corpus FILE, or --vocab all")
    check_replaceable(out, "checkpoint")
    folder = fetched(base, ["*.json", "merges.txt", vocabulary.SENTENCEPIECE])
    config = read_config(folder)
    if hasattr(config, "attention_window") or hasattr(config, "window"):
        raise PlainpressError(f"{base} is a long model already: `model import` takes longmbart's and ats-models'")
    layers = {
        "encoder": _kept_layers("encoder", config.encoder_layers, encoder_layers),
        "decoder": _kept_layers("decoder", config.decoder_layers, decoder_layers),
    }
    tokenizer, family = _tokenizer(folder, config)
    levels = _levels(tags, family)
    rows = list(range(config.vocab_size))  # the original embedding row for each new token id
    if vocab:
        tokenizer, rows = vocabulary.trimmed(tokenizer, chain.from_iterable(map(_texts, corpus)), vocab)
        rows += range(family.pieces, family.pieces + family.tags)
    family = replace(family, pieces=tokenizer.get_vocab_size())

    language_tags, prompts = family.language_tags, dict[str, dict[str, list[int]]]()
    for code, level in levels:
        prompts.setdefault(code, {})[level] = family.prompt(len(rows))
        rows.append(rows[language_tags[code]])
    prompts = prompts or {code: {"simple": family.prompt(tag)} for code, tag in language_tags.items()}

    stock = _stock(base)
    log.info("Before: %s, %s", family.name, size_of(stock))
    for side, kept in layers.items():
        stack = getattr(stock.model, side)
        stack.layers = torch.nn.ModuleList(stack.layers[number] for number in kept)
        stock.config.update({f"{side}_layers": len(kept)})
    model = _lengthened(stock, rows, window, positions, base)
    frames = {code: family.frame(language_tags[code]) for code in prompts}
    generator_config = GeneratorConfig(
        frames=frames,
        prompts=prompts,
        window=window,
        input_tokens=positions,
        trained_tokens=min(positions, config.max_position_embeddings),
        search=_search(stock),
    )
    Checkpoint(model, tokenizer, generator_config, {"source": base, "training_data": [], "scores": {}}).save(out)
    log.info("After: %s", size_of(model))


def _kept_layers(side: str, count: int, wanted: int | None) -> list[int]:
    """Evenly spaced, with the first and the last, as in DistilBART (Shleifer and Rush 2020)."""
    if not 1 <= (wanted := count if wanted is None else wanted) <= count:
        raise PlainpressError(f"--{side}-layers {wanted}: the base has {count}")
    return [number * (count - 1) // max(1, wanted - 1) for number in range(wanted)]


def _tokenizer(folder: Path, config: Any) -> tuple[Tokenizer, Family]:
    if config.model_type == "bart":
        tokenizer = vocabulary.from_byte_pairs(folder, config.vocab_size)
        return tokenizer, Family("BART", tokenizer.get_vocab_size())
    tokenizer = vocabulary.from_sentencepiece(folder)
    pieces = tokenizer.get_vocab_size()
    for family in (Family("mBART-50", pieces), Family("mBART", pieces)):
        if config.vocab_size >= pieces + family.tags:
            return tokenizer, family
    raise PlainpressError(f"the tokenizer in {folder} has {pieces:,} pieces, which leaves no room for language tags")


def _levels(tags: Sequence[str], family: Family) -> list[tuple[str, str]]:
    levels = []
    for tag in tags:
        code, level = language_and_level(tag)
        if not level:
            raise PlainpressError(f"a tag is a language and A1, A2, B1 or simple, as in de_A2; not {tag!r}")
        if code not in family.language_tags:
            known = ", ".join(family.language_tags)
            raise PlainpressError(f"{tag}: {family.name} has only {known}. mBART-50 has de, en and pt")
        levels.append((code, level))
    return list(dict.fromkeys(levels))


def _texts(path: Path) -> Iterator[str]:
    def of_row(line: str) -> str:
        row = json.loads(line)
        texts = [row.get(name) for name in ("text", "source", "target") if name in row] if isinstance(row, dict) else []
        if not texts:
            raise ValueError("expected an object with `text`, or with `source` and `target`")
        return " ".join(text for text in texts if isinstance(text, str))

    return (" ".join(text.split()) for text in read_lines(path, of_row if is_json_lines(path) else str))


def _stock(base: str) -> Any:
    try:
        kind = STOCK[read_config(fetched(base, ["config.json"])).model_type]
        model, loaded = kind.from_pretrained(base, output_loading_info=True, dtype=torch.float32)
    except (OSError, ValueError, RuntimeError) as error:
        raise PlainpressError(f"cannot load {base}: {str(error).strip().partition(chr(10))[0]}") from error
    if loaded["missing_keys"]:
        raise PlainpressError(f"{base} is not whole: it has no {sorted(loaded['missing_keys'])[0]}")
    return model


def _lengthened(stock: Any, rows: list[int], window: int, positions: int, base: str) -> Any:
    weights = stock.state_dict()
    weights["model.shared.weight"] = weights["model.shared.weight"][rows]
    weights["final_logits_bias"] = weights["final_logits_bias"][:, rows]
    table = weights["model.encoder.embed_positions.weight"]
    tiled = table[POSITION_OFFSET:][torch.arange(positions) % (len(table) - POSITION_OFFSET)]
    weights["model.encoder.embed_positions.weight"] = torch.cat([table[:POSITION_OFFSET], tiled])
    for name in list(weights):
        if name.startswith("model.encoder.") and name.split(".")[-2] in ("q_proj", "k_proj", "v_proj"):
            weights[name.replace("_proj", "_global")] = weights[name].clone()
    config = deepcopy(stock.config)
    config.update({"vocab_size": len(rows), "window": window, "encoder_positions": positions})
    config.update({"untied_encoder_table": False, "hidden_global_token": False})
    return from_weights(config, weights, base)


def _search(stock: Any) -> Search:
    given, most = stock.generation_config, stock.config.max_position_embeddings
    for name, neutral in _NOT_APPLIED.items():
        if getattr(given, name) not in (neutral, None):
            log.warning("The checkpoint's generation setting %s is not applied", name)
    search = Search(**{each.name: getattr(given, each.name) for each in fields(Search)})
    is_unset = search.max_length == type(given)().max_length
    return replace(search, max_length=most if is_unset else min(most, search.max_length))
