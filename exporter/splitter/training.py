"""The training loop. It is seeded by the epoch, so a resumed run ends with the same weights as an unbroken one."""

import logging
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from rich.progress import Progress

from plainpress.exporter.splitter.examples import Example
from plainpress.exporter.splitter.network import SplitterNetwork
from plainpress.tasks.steps.splitting.symbols import START, Integers, Vocabulary, decoder_inputs, pad

log = logging.getLogger(__name__)

_BATCH = 64
_PEAK_RATE = 3e-3
_WARM_UP_STEPS = 100
_MOST_REPEATS = 2  # of a pair, in one epoch


def network_inputs(examples: Sequence[Example], vocabulary: Vocabulary) -> dict[str, Integers]:
    previous = pad([np.concatenate([[START], example.actions[:-1]]) for example in examples])
    return {
        "features": pad([example.features for example in examples]),
        "lengths": np.array([len(example.features) for example in examples], dtype=np.int64),
        **decoder_inputs(previous, vocabulary),
    }


def fit(
    network: SplitterNetwork,
    examples: Sequence[Example],
    held_out: Sequence[Example],
    vocabulary: Vocabulary,
    *,
    epochs: int,
    seed: int,
    checkpoint: Path,
    progress: Progress,
) -> float:
    """Trains in place, and gives the loss for each action on the held-out examples."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    first_epoch = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        first_epoch = saved["epochs"]
        log.info("Resuming after epoch %d", first_epoch)

    steps = math.ceil(len(_epoch(examples, random.Random(0))) / _BATCH)
    bar = progress.add_task("Training", total=epochs * steps, completed=first_epoch * steps)
    for epoch in range(first_epoch, epochs):
        torch.manual_seed(seed * 1000 + epoch)
        network.train()
        chance = random.Random(seed * 1000 + epoch)
        for step, batch in enumerate(_batches(_epoch(examples, chance), chance), epoch * steps):
            for group in optimiser.param_groups:
                group["lr"] = _PEAK_RATE * min((step + 1) / _WARM_UP_STEPS, 1 - step / (epochs * steps))
            optimiser.zero_grad()
            torch.autograd.backward(_losses(network, batch, vocabulary).mean())
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            progress.advance(bar)
        log.info("Epoch %d of %d: held-out loss %.4f", epoch + 1, epochs, _mean_loss(network, held_out, vocabulary))
        unfinished = checkpoint.with_suffix(".tmp")
        torch.save(
            {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "epochs": epoch + 1}, unfinished
        )
        unfinished.replace(checkpoint)
    return _mean_loss(network, held_out, vocabulary)


def _epoch(examples: Sequence[Example], chance: random.Random) -> list[Example]:
    """A small group is repeated and a large one is sampled, so that each language and setup gets its share."""
    groups = defaultdict(list)
    for example in examples:
        groups[example.group].append(example)
    usual = max((len(group) for (_, setup), group in groups.items() if setup == "one"), default=len(examples))
    drawn = []
    for group in groups.values():
        size = min(usual, _MOST_REPEATS * len(group), math.isqrt(usual * len(group)))
        drawn += group * (size // len(group)) + chance.sample(group, size % len(group))
    return drawn


def _batches(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    """Examples of about the same length go together, which wastes little work on padding."""
    ordered = sorted(examples, key=lambda example: len(example.actions) + chance.uniform(0, 4))
    batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
    chance.shuffle(batches)
    return batches


def _losses(network: SplitterNetwork, batch: Sequence[Example], vocabulary: Vocabulary) -> torch.Tensor:
    inputs = {name: torch.from_numpy(array) for name, array in network_inputs(batch, vocabulary).items()}
    actions = torch.from_numpy(pad([example.actions for example in batch]))
    losses: torch.Tensor = -network(**inputs).gather(2, actions.unsqueeze(2)).squeeze(2)
    return losses[actions != START]  # START pads, and is never a target


@torch.no_grad()
def _mean_loss(network: SplitterNetwork, examples: Sequence[Example], vocabulary: Vocabulary) -> float:
    network.eval()
    losses = [_losses(network, batch, vocabulary) for batch in _batches(examples, random.Random(0))]
    return torch.cat(losses).mean().item()
