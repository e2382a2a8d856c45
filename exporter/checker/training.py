"""`plainpress model train-checker`: tunes the adapter on stories with right and wrong rewrites."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from plainpress.exporter.checker.base import TOKENIZER
from plainpress.exporter.checker.corpus import Story
from plainpress.exporter.checker.examples import UNKNOWN, Example, draw_examples
from plainpress.exporter.checker.network import Network
from plainpress.tasks.checks.meaning.layout import FAULT_COLUMNS, KEY_COLUMNS, KEY_OFFSET, LOSS_COLUMN
from plainpress.tasks.errors import PlainpressError

_WARM_UP = 0.06  # of the steps
_LINK_WEIGHT, _LOSS_WEIGHT, _KIND_WEIGHT = 1.0, 0.7, 0.3  # beside the loss for "is this sentence wrong?"
_CALIBRATION_WINDOWS = 24
_CHECKPOINT_STEPS = 50
_SAME_INPUT = ("key_proj", "value_proj")  # as the query has
_OUTSIDE = -1e4  # added to the columns of tokens outside a sentence


@dataclass(frozen=True, kw_only=True)
class Recipe:
    layers: int = 12
    frozen: int = 4  # the lowest layers, which stay as they are
    rank: int = 8
    steps: int = 1600
    windows: int = 4  # in each step
    learning_rate: float = 8e-4
    seed: int = 1


def train_checker(
    base: Path, stories: Sequence[Story], recipe: Recipe, out: Path, tick: Callable[[int], None]
) -> Network:
    """Its state is saved beside `out` as it goes, and the same call resumes from there."""
    torch.manual_seed(recipe.seed)
    network = Network(base, recipe.layers, recipe.rank, "cuda" if torch.cuda.is_available() else "cpu")
    network.freeze(min(recipe.frozen, recipe.layers - 1))
    batches = _batches(stories, Tokenizer.from_file(str(base / TOKENIZER)), recipe.windows, random.Random(recipe.seed))
    optimiser = torch.optim.AdamW(network.parameters(), recipe.learning_rate)
    warm_up = _WARM_UP * recipe.steps
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1 - step / recipe.steps)
    )
    described = {name: str(value) for name, value in vars(recipe).items()} | {"stories": str(len(stories))}
    checkpoint = _Checkpoint(out.with_suffix(".training"), described, [network, optimiser, schedule])
    checkpoint.restore()
    for batch in islice(batches, schedule.last_epoch, recipe.steps):
        _loss(network, batch).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if schedule.last_epoch % _CHECKPOINT_STEPS == 0:
            checkpoint.save()
        tick(schedule.last_epoch)
    samples = [batch[0] for batch in islice(batches, min(recipe.steps, _CALIBRATION_WINDOWS))]
    weights = network.tuned_weights() | _activations(network, samples)
    save_file({name: each.detach().half().cpu() for name, each in weights.items()}, out, described)
    checkpoint.path.unlink(missing_ok=True)
    return network


@dataclass(frozen=True)
class _Checkpoint:
    path: Path
    recipe: dict[str, str]
    parts: list[Any]

    def save(self) -> None:
        unfinished = self.path.with_suffix(".partial")
        torch.save((self.recipe, [part.state_dict() for part in self.parts]), unfinished)
        unfinished.replace(self.path)

    def restore(self) -> None:
        if self.path.exists():
            recipe, states = torch.load(self.path, "cpu")
            if recipe != self.recipe:
                raise PlainpressError(f"{self.path} is from a training with other options or stories. Delete it")
            for part, state in zip(self.parts, states, strict=True):
                part.load_state_dict(state)


def _batches(stories: Sequence[Story], tokenizer: Any, size: int, chance: random.Random) -> Iterator[list[Example]]:
    tokenise = cache(lambda text: tokenizer.encode(text, add_special_tokens=False).ids)
    while True:
        drawn = [each for story in stories for each in draw_examples(story, chance.choice(stories), tokenise, chance)]
        chance.shuffle(drawn)
        yield from (drawn[start : start + size] for start in range(0, len(drawn), size))


def _loss(network: Network, batch: Sequence[Example]) -> Tensor:
    columns = network([each.encoded.tokens for each in batch])
    source = _masks([each.encoded.source for each in batch], columns)
    output = _masks([each.encoded.output for each in batch], columns)

    def labels(rows: Sequence[Any], like: Tensor) -> Tensor:
        padded = torch.full(like.shape, UNKNOWN)
        for at, row in enumerate(map(torch.tensor, rows)):
            padded[at][tuple(slice(size) for size in row.shape)] = row
        return padded.to(columns.device)

    def summed_odds(masks: Tensor, chosen: Tensor) -> Tensor:
        return (chosen[:, None] + (1 - masks[..., None]) * _OUTSIDE).logsumexp(2)

    def keys(masks: Tensor) -> Tensor:
        return torch.div(masks @ columns[..., KEY_COLUMNS], masks.sum(2, keepdim=True).clamp(min=1))

    faults = summed_odds(output, columns[..., FAULT_COLUMNS])
    losses = summed_odds(source, columns[..., LOSS_COLUMN, None])[..., 0]
    links = keys(output) @ keys(source).transpose(1, 2) - KEY_OFFSET
    kinds = labels([each.faults for each in batch], faults[..., 0])
    is_wrong = (kinds != UNKNOWN) & (kinds < faults.shape[-1])
    loss: Tensor = (
        _binary(faults.logsumexp(2), torch.where(kinds == UNKNOWN, UNKNOWN, is_wrong.long()))
        + _KIND_WEIGHT * cross_entropy(faults[is_wrong], kinds[is_wrong], reduction="sum") / (kinds != UNKNOWN).sum()
        + _LOSS_WEIGHT * _binary(losses, labels([each.losses for each in batch], losses))
        + _LINK_WEIGHT * _binary(links, labels([each.links for each in batch], links))
    )
    return loss


def _binary(odds: Tensor, labels: Tensor) -> Tensor:
    known = labels != UNKNOWN
    return binary_cross_entropy_with_logits(odds[known], labels[known].float())


def _masks(windows: Sequence[Sequence[slice]], columns: Tensor) -> Tensor:
    """For each window and sentence, a 1 at each of the sentence's tokens."""
    ends = pad_sequence([torch.tensor([(each.start, each.stop) for each in own]) for own in windows], batch_first=True)
    ends, places = ends.to(columns.device), torch.arange(columns.shape[1], device=columns.device)
    return ((ends[..., :1] <= places) & (places < ends[..., 1:])).float()


@torch.no_grad()
def _activations(network: Network, examples: Sequence[Example]) -> dict[str, Tensor]:
    """For int8: the mean and the largest deviation of each input channel of each linear layer."""
    seen: dict[str, list[Tensor]] = {name: [] for name in network.linears if not name.endswith(_SAME_INPUT)}

    def note(name: str, layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if len(inputs[0]) == len(example.encoded.tokens):  # the relative positions pass through it too
            seen[name].append(inputs[0].float())

    hooks = [network.linears[name].register_forward_pre_hook(partial(note, name)) for name in seen]
    for example in examples:
        network([example.encoded.tokens])
    for hook in hooks:
        hook.remove()
    inputs = {name: torch.cat(rows) for name, rows in seen.items()}
    means = {f"{name}.means": each.mean(0) for name, each in inputs.items()}
    return means | {f"{name}.ranges": (each - each.mean(0)).abs().amax(0) for name, each in inputs.items()}
