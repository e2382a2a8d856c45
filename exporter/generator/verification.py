"""`plainpress model verify`: compares a bundle's scores and generated tokens with its torch checkpoint's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from plainpress.exporter.generator.calibration import read_probes
from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.model import generate, source_inputs
from plainpress.tasks.engines.generate.generator import Generator, Request
from plainpress.tasks.engines.generate.network import Batch
from plainpress.tasks.engines.generate.search import in_a_row, stacked
from plainpress.tasks.errors import PlainpressError

# The limits for `Agreement.logits` and `Agreement.tokens`, in log-probability.
TOLERANCES = {"fp32": (0.001, 0.001), "fp16": (0.02, 0.05), "int8": (0.5, 0.5)}

_LIKELIEST, _WRITTEN_TOKENS, _BEAMS = 10, 32, 6


@dataclass(frozen=True)
class Agreement:
    logits: float  # the mean difference on torch's ten likeliest tokens at each step, for the worst source
    # The largest gap in mean log-probability between torch's output and the bundle's, both scored by torch.
    tokens: float
    same_outputs: int
    outputs: int
    longest_source: int

    def __str__(self) -> str:
        return (
            f"logits differ from torch's by {self.logits:.2g} at up to {self.longest_source:,} tokens; "
            f"{self.same_outputs} of {self.outputs} outputs are the same, and their scores are within {self.tokens:.2g}"
        )


def verify(generator: Generator, checkpoint: Checkpoint, precision: str) -> Agreement:
    """Raises if they differ by more than the precision's tolerances."""
    config = replace(generator.config, is_careful=checkpoint.config.is_careful)  # that is chosen at the export
    if (config, generator.tokenizer.get_vocab()) != (checkpoint.config, checkpoint.tokenizer.get_vocab()):
        raise PlainpressError("the bundle was not made from this checkpoint: their tokens or settings differ")
    generator.beam_margin = np.inf  # as in transformers
    short, long = _requests(checkpoint)
    search = checkpoint.config.search
    most = min(_WRITTEN_TOKENS, search.max_length)
    search = replace(search, max_length=most, min_length=min(search.min_length, most // 2))
    try:
        outputs = [
            pair
            for beams in (1, _BEAMS)
            for pair in zip(
                generate(checkpoint.model, short, beams, search), generator.generate(short, beams, search), strict=True
            )
        ]
        logits = _logit_difference(generator, checkpoint.model, short + long, [own for own, _ in outputs])
    except FloatingPointError as error:
        raise PlainpressError(f"the {precision} bundle is refused: {error}") from error
    losses = [
        abs(_mean_score(checkpoint.model, request, own) - _mean_score(checkpoint.model, request, found))
        for request, (own, found) in zip(cycle(short), outputs)
        if own != found
    ]
    agreement = Agreement(logits, max([0, *losses]), len(outputs) - len(losses), len(outputs), len(long[-1].source))
    most_logits, most_tokens = TOLERANCES[precision]
    if not (agreement.logits <= most_logits and agreement.tokens <= most_tokens):
        raise PlainpressError(f"the bundle is refused: {agreement}. {precision} allows {most_logits} and {most_tokens}")
    return agreement


def _requests(checkpoint: Checkpoint) -> tuple[list[Request], list[Request]]:
    """Short requests that cover all languages and levels, and long ones: just over the window, and maximal."""
    config, probes = checkpoint.config, read_probes("verify")
    served = [(code, prompt) for code, levels in config.prompts.items() for prompt in levels.values()]
    short = []
    for number, (code, prompt) in enumerate(islice(cycle(served), max(3, len(served)))):
        pieces = checkpoint.tokenizer.encode(probes[code][number % len(probes[code])]).ids
        short.append(Request(config.framed(pieces[: config.room(code)], code), prompt))
    code, prompt = served[0]
    endless = cycle(checkpoint.tokenizer.encode(" ".join(probes[code])).ids)
    lengths = sorted({min(config.window + 20, config.room(code)), config.room(code)})
    return short, [Request(config.framed(list(islice(endless, length)), code), prompt) for length in lengths]


def _logit_difference(generator: Generator, model: Any, requests: Sequence[Request], outputs: list[list[int]]) -> float:
    """Teacher-forces both with torch's outputs. The bundle gets all sources in one batch, to test padding too."""
    fed = [each.prompt + output[len(each.prompt) : -1] for each, output in zip(requests, cycle(outputs))]
    batch = Batch(generator.network, [request.source for request in requests])
    lengths = np.array(list(map(len, fed)))
    choices = batch.step(in_a_row(stacked(fed), 0 * lengths, lengths, model.config.vocab_size))
    differences = []
    for request, tokens, ranked, scores in zip(requests, fed, *choices, strict=True):
        expected = _scores(model, request, tokens)
        found = np.take_along_axis(scores, np.argsort(ranked), 1)[: len(tokens)]
        likeliest = np.argsort(-expected)[:, :_LIKELIEST]
        differences.append(np.take_along_axis(np.abs(expected - found), likeliest, 1).mean())
    return float(np.max(differences))


def _mean_score(model: Any, request: Request, output: list[int]) -> float:
    scores = _scores(model, request, output[:-1])[np.arange(len(output) - 1), output[1:]]
    return float(scores[len(request.prompt) - 1 : -1].mean() if len(scores) > len(request.prompt) else scores[-1])


@torch.no_grad()
def _scores(model: Any, request: Request, fed: list[int]) -> NDArray[np.float32]:
    logits = model(**source_inputs([request.source]), decoder_input_ids=torch.tensor([fed])).logits
    return np.asarray(logits[0].log_softmax(1).numpy())
