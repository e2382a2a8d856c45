"""Runs an exported generator on token ids, in batches that fit the device's memory."""

import logging
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from plainpress.tasks.engines.generate.config import TOKENIZER, UNKNOWN, GeneratorConfig, Search
from plainpress.tasks.engines.generate.network import Batch, Network
from plainpress.tasks.engines.generate.search import Beams, Greedy, Outputs, Searcher
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.folders import suits_gpu, verified_manifest
from plainpress.tasks.models.sessions import finds_gpu, halving
from plainpress.tasks.settings import Device

log = logging.getLogger(__name__)

# Source tokens in a batch, padding included. Each takes 98 KB of a large model's memory in fp32.
_TOKEN_BUDGET = {"cpu": 8192, "cuda": 65_536}
_LEAST_ROW = 128  # tokens counted for even the shortest source, as its output needs memory too
_CAREFUL_MARGIN = 1.5  # in log-probability. A careful bundle has little use for unlikely beams
_MOST_IDLE = {"cpu": 0.0, "cuda": 0.2}  # the share of finished rows that may stay. On a GPU, dropping one copies all


class Request(NamedTuple):
    source: list[int]  # including the special tokens
    prompt: list[int]


@lru_cache(maxsize=1)
def load_generator(folder: Path, fingerprint: str, device: Device) -> "Generator":
    """Cached by its fingerprint too, so that a bundle that was exported anew is taken up."""
    return Generator(folder, device)


def text_of(tokens: Sequence[int], tokenizer: Tokenizer) -> str:
    """Without tags. A character that the model does not know is U+FFFD."""
    unknown = "\ufffd"
    pieces = [unknown if token == UNKNOWN else tokenizer.id_to_token(token) for token in tokens if token >= UNKNOWN]
    return " ".join(tokenizer.decoder.decode(list(filter(None, pieces))).split())


class Generator:
    def __init__(self, folder: Path, device: Device = "cpu") -> None:
        manifest = verified_manifest(folder, "generator")
        cuda = device == "cuda" or (device == "auto" and suits_gpu(folder) and finds_gpu())
        if cuda and not suits_gpu(folder):  # ONNX Runtime would leave its matrix products to the CPU, in silence
            raise PlainpressError(f"{folder} is int8, which runs on a CPU only: export it in fp16 for a GPU")
        if device == "auto":
            log.info("The generator runs on the %s", "GPU" if cuda else "CPU")
        self.config = GeneratorConfig.from_manifest(manifest)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.network = Network(folder, self.config.window, cuda=cuda)
        self.token_budget = _TOKEN_BUDGET[self.network.device]
        self.uses_drafts, self.beam_margin = True, _CAREFUL_MARGIN if self.config.is_careful else np.inf

    def generate(self, requests: Sequence[Request], beams: int, search: Search | None = None) -> list[list[int]]:
        """Each output, from its prompt to its end token."""
        return [outputs[0].tokens for outputs in self.ranked(requests, beams, search)]

    def ranked(self, requests: Sequence[Request], beams: int, search: Search | None = None) -> list[Outputs]:
        """For each request, the outputs of all its beams, best first."""
        waiting = sorted(range(len(requests)), key=lambda number: -len(requests[number].source))
        work = partial(self._generate_batch, beams=beams, search=search or self.config.search)
        outputs: dict[int, Outputs] = {}
        while waiting:
            most = max(1, self.token_budget // max(_LEAST_ROW, len(requests[waiting[0]].source)))
            # Even out the batches: a small last one takes as long as a full one.
            rows = -(-len(waiting) // -(-len(waiting) // most))
            batch, waiting = waiting[:rows], waiting[rows:]
            outputs.update(zip(batch, halving(work, [requests[number] for number in batch]), strict=True))
        return [outputs[number] for number in range(len(requests))]

    def _generate_batch(self, requests: Sequence[Request], beams: int, search: Search) -> list[Outputs]:
        sources, prompts = zip(*requests, strict=True)
        batch, drafted_from = Batch(self.network, sources), sources if self.uses_drafts else [[]] * len(sources)
        searcher: Searcher = (
            Beams(prompts, search, beams, self.beam_margin) if beams > 1 else Greedy(prompts, search, drafted_from)
        )
        while len(busy := np.flatnonzero(searcher.is_busy)):
            if len(busy) < (1 - _MOST_IDLE[self.network.device]) * len(searcher.is_busy):
                rows = np.arange(len(busy))
                rows[~searcher.is_busy[rows]] = busy[busy >= len(busy)]  # the last rows fill the gaps
                batch.keep(rows)
                searcher.keep(rows)
            searcher.advance(batch.step(searcher.feed()))
        return searcher.outputs
