"""Calibration for int8: statistics of each linear layer's inputs, measured on a few texts."""

import tomllib
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.model import source_inputs
from plainpress.exporter.precisions import ActivationStats


def read_probes(purpose: str) -> dict[str, list[str]]:
    """Texts by language."""
    return dict(tomllib.loads(Path(__file__).with_name("probes.toml").read_text(encoding="utf-8"))[purpose])


@torch.no_grad()
def measure_activations(checkpoint: Checkpoint) -> ActivationStats:
    """The mean and the largest deviation of each input channel, by layer.

    The decoder is teacher-forced with the source text. Each block's last layer is skipped: smoothing it would cost more
    time than its gain in accuracy is worth.
    """
    model, config = checkpoint.model, checkpoint.config
    seen: dict[str, list[Tensor]] = defaultdict(list)
    names = {id(each): name for name, each in model.named_parameters()}

    def note(name: str, layer: Any, inputs: tuple[Tensor]) -> None:
        seen[name].append(inputs[0].flatten(0, -2))

    hooks = [
        layer.register_forward_pre_hook(partial(note, names[id(layer.weight)]))
        for name, layer in model.named_modules()
        if isinstance(layer, nn.Linear) and not name.endswith(("fc2", "out_proj", "_global"))
    ]
    for code, levels in config.prompts.items():
        for text in read_probes("calibrate")[code]:
            pieces = checkpoint.tokenizer.encode(text).ids[: config.room(code)]
            written = [*next(iter(levels.values())), *pieces][: config.search.max_length - 1]
            model(**source_inputs([config.framed(pieces, code)]), decoder_input_ids=torch.tensor([written]))
    for hook in hooks:
        hook.remove()
    inputs = {name: torch.cat(rows) for name, rows in seen.items()}
    return {name: (each.mean(0).numpy(), (each - each.mean(0)).abs().amax(0).numpy()) for name, each in inputs.items()}
