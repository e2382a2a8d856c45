"""Puts training examples into batches that waste little work, and scores a model on one."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.utils.data import Sampler

from plainpress.exporter.generator.model import padded, source_inputs
from plainpress.exporter.generator.pairs import Example
from plainpress.tasks.engines.generate.config import END

_IGNORED = -100  # the label of a prompt's tokens, and of padding
_SORTED_BATCHES = 20  # sorting more at once would give the same batches in every epoch
_TEACHERS_SHARE = 0.5  # of the loss


class BatchOrder(Sampler[int]):
    """A random order in which a batch holds sources of like length, and the levels of one source stand together."""

    def __init__(self, examples: Sequence[Example], batch: int, seed: int) -> None:
        self._examples, self._batch, self._seed, self._epoch = examples, batch, seed, 0

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._examples)

    def __iter__(self) -> Iterator[int]:
        chance, by_source = random.Random(f"{self._seed} {self._epoch}"), defaultdict(list)
        for number, example in enumerate(self._examples):
            by_source[tuple(example.source)].append(number)
        groups, size = chance.sample(list(by_source.items()), len(by_source)), self._batch * _SORTED_BATCHES
        order = [
            number
            for start in range(0, len(groups), size)
            for _, numbers in sorted(groups[start : start + size], key=lambda group: len(group[0]))
            for number in numbers
        ]
        *full, last = (order[start : start + self._batch] for start in range(0, len(order), self._batch))
        return chain(*chance.sample(full, len(full)), last)


def collated(examples: Sequence[Example]) -> dict[str, Tensor]:
    """A source that several examples share is given once, as the level reaches only the decoder."""
    sources = list(dict.fromkeys(tuple(each.source) for each in examples))
    labels = [[_IGNORED] * (len(each.prompt) - 1) + each.target + [END] for each in examples]
    return source_inputs(sources) | {
        "sources": torch.tensor([sources.index(tuple(each.source)) for each in examples]),
        "decoder_input_ids": padded([each.prompt + each.target for each in examples]),
        "labels": padded(labels, _IGNORED),
    }


def loss_of(model: Any, batch: dict[str, Tensor], label_smoothing: float, teacher: Any = None) -> Tensor:
    """With a teacher, half of it is the cross-entropy to the teacher's probabilities for each next token."""
    logits, labels = _logits(model, batch), batch["labels"]
    loss = cross_entropy(logits, labels[labels != _IGNORED], label_smoothing=label_smoothing)
    if teacher is None:
        return loss
    with torch.no_grad():
        taught = _logits(teacher, batch).softmax(1)
    return torch.lerp(loss, cross_entropy(logits, taught), _TEACHERS_SHARE)


def _logits(model: Any, batch: dict[str, Tensor]) -> Tensor:
    """(labels, vocabulary). The output layer is the costliest one, so it gets no padding."""
    encoded = model.model.encoder(batch["input_ids"], batch["attention_mask"]).last_hidden_state
    decoded = model.model.decoder(
        input_ids=batch["decoder_input_ids"],
        encoder_hidden_states=encoded[batch["sources"]],
        encoder_attention_mask=batch["attention_mask"][batch["sources"]],
        use_cache=False,
    ).last_hidden_state
    logits: Tensor = model.lm_head(decoded[batch["labels"] != _IGNORED]) + model.final_logits_bias
    return logits.float()
