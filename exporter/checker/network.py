"""The checker in torch: the frozen base with a low-rank adapter (LoRA, Hu et al. 2021), and a head on top.

It is the graph of export.py. With no padding and no dropout, a CPU trains it much faster than transformers' DeBERTa.
"""

import json
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm, linear
from torch.nn.utils.rnn import pad_sequence

from plainpress.exporter.checker.base import CONFIG, WEIGHTS
from plainpress.tasks.checks.meaning.layout import COLUMNS, KEY_COLUMNS
from plainpress.tasks.models.checker import distances

_SCALE = 2  # of the adapter's product
_FAULT_BIAS = -7  # at the start, so that a sum over a sentence's tokens and all faults still means "faithful"


class Adapted(nn.Module):
    """A frozen linear layer, whose tuned weights are its own plus `up @ down`."""

    def __init__(self, weight: Tensor, bias: Tensor, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = weight, bias
        self.down = nn.Parameter(torch.randn(rank, weight.shape[1]) / weight.shape[1] ** 0.5)
        self.up = nn.Parameter(torch.zeros(weight.shape[0], rank))

    def forward(self, rows: Tensor) -> Tensor:
        rows, down, up = (each.to(self.weight.dtype) for each in (rows, self.down, self.up))
        return linear(rows, self.weight, self.bias).addmm_(linear(rows, down), up.T, alpha=_SCALE)


class Network(nn.Module):
    def __init__(self, base: Path, layers: int, rank: int, device: str = "cpu") -> None:
        super().__init__()
        self._base, self._config = load_file(base / WEIGHTS, device), json.loads((base / CONFIG).read_bytes())
        self._layers = [f"deberta.encoder.layer.{number}" for number in range(layers)]
        dtype = torch.bfloat16 if device == "cuda" or torch.cpu._is_avx512_bf16_supported() else torch.float32
        self.linears = {
            name: Adapted(weight.to(dtype), self._base[f"{name}.bias"].to(dtype), rank)
            for name, weight in sorted((key.removesuffix(".weight"), each) for key, each in self._base.items())
            if weight.ndim == 2 and name.startswith(tuple(f"{layer}." for layer in self._layers))
        }
        self._tuned = nn.ModuleList(self.linears.values())
        self.head = nn.Linear(self._config["hidden_size"], COLUMNS)
        with torch.no_grad():
            self.head.weight[: KEY_COLUMNS.start] = 0
            self.head.bias[: KEY_COLUMNS.start] = _FAULT_BIAS
        self.to(device)

    def forward(self, windows: Sequence[Sequence[int]]) -> Tensor:
        """The columns of each window's tokens, padded to the longest."""
        base, lengths = self._base, [len(window) for window in windows]
        apart = [torch.from_numpy(distances(length)).long().to(self.head.weight.device) for length in lengths]
        embedded = base["deberta.embeddings.word_embeddings.weight"][list(chain(*windows))]
        hidden = self._normalised("deberta.embeddings.LayerNorm", embedded)
        positions = self._normalised("deberta.encoder.LayerNorm", base["deberta.encoder.rel_embeddings.weight"])
        for name in self._layers:
            attended = self._attention(f"{name}.attention.self", hidden, positions, apart)
            hidden = self._closed(f"{name}.attention.output", attended, hidden)
            hidden = self._closed(f"{name}.output", gelu(self.linears[f"{name}.intermediate.dense"](hidden)), hidden)
        return pad_sequence(self.head(hidden).split(lengths), batch_first=True)

    def freeze(self, layers: int) -> None:
        for name, layer in self.linears.items():
            layer.requires_grad_(not name.startswith(tuple(f"{each}." for each in self._layers[:layers])))

    def tuned_weights(self) -> dict[str, Tensor]:
        ups = {f"{name}.up": _SCALE * layer.up for name, layer in self.linears.items()}
        downs = {f"{name}.down": layer.down for name, layer in self.linears.items()}
        return {**ups, **downs, "head.weight": self.head.weight, "head.bias": self.head.bias}

    def _attention(self, name: str, hidden: Tensor, positions: Tensor, apart: Sequence[Tensor]) -> Tensor:
        heads, lengths = self._config["num_attention_heads"], [len(each) for each in apart]
        scale = (3 * hidden.shape[1] / heads) ** -0.5

        def by_head(part: str, rows: Tensor) -> Tensor:
            projected: Tensor = self.linears[f"{name}.{part}_proj"](rows)
            return projected.view(len(rows), heads, -1).transpose(0, 1)

        as_query, as_key = (by_head(part, positions).mT.contiguous() for part in ("query", "key"))
        queries, keys, values = (torch.split(by_head(part, hidden), lengths, 1) for part in ("query", "key", "value"))
        attended = []
        for query, key, value, own in zip(queries, keys, values, apart, strict=True):
            to_key = (query @ as_key).gather(2, own.expand(heads, -1, -1))
            to_query = (key @ as_query).gather(2, own.T.contiguous().expand(heads, -1, -1))
            scores = (to_key + to_query.mT).baddbmm(query, key.mT, beta=scale, alpha=scale)
            attended.append((scores.softmax(2) @ value).transpose(0, 1).flatten(1))
        return torch.cat(attended)

    def _closed(self, name: str, inner: Tensor, residual: Tensor) -> Tensor:
        return self._normalised(f"{name}.LayerNorm", self.linears[f"{name}.dense"](inner) + residual)

    def _normalised(self, name: str, rows: Tensor) -> Tensor:
        weight, bias = (self._base[f"{name}.{part}"].float() for part in ("weight", "bias"))
        return layer_norm(rows.float(), weight.shape, weight, bias, self._config["layer_norm_eps"])
