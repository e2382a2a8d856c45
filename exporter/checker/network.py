"""The checker in torch: the base's lower layers with a low-rank adapter (LoRA, Hu et al. 2021), and a head on top."""

from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.nn.utils.rnn import pad_sequence

from plainpress.tasks.checks.meaning.layout import COLUMNS, KEY_COLUMNS

_SCALE = 2  # of the adapter's product
_FAULT_BIAS = -7  # at the start, so that a sum over a sentence's tokens and all faults still means "faithful"


class _LowRank(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def added(self, layer: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + linear(linear(inputs[0], self.down), _SCALE * self.up)


class Network(nn.Module):
    def __init__(self, base: Path, layers: int, rank: int) -> None:
        super().__init__()
        self.deberta = transformers.AutoModel.from_pretrained(base, num_hidden_layers=layers, dtype=torch.float32)
        self.deberta.requires_grad_(False)
        self.adapters: dict[str, _LowRank] = {}
        for name, layer in list(self.named_modules()):
            if isinstance(layer, nn.Linear):
                self.adapters[name] = _LowRank(layer, rank)
                layer.register_forward_hook(self.adapters[name].added)
        self._tuned = nn.ModuleList(self.adapters.values())
        self.head = nn.Linear(self.deberta.config.hidden_size, COLUMNS)
        with torch.no_grad():
            self.head.weight[: KEY_COLUMNS.start] = 0
            self.head.bias[: KEY_COLUMNS.start] = _FAULT_BIAS

    def forward(self, windows: Sequence[Sequence[int]]) -> Tensor:
        """The columns of each window's tokens, padded to the longest."""
        device = self.head.weight.device
        tokens = pad_sequence([torch.tensor(window) for window in windows], batch_first=True).to(device)
        with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
            hidden = self.deberta(tokens, attention_mask=(tokens != 0).long()).last_hidden_state
        columns: Tensor = self.head(hidden.float())
        return columns

    def tuned_weights(self) -> dict[str, Tensor]:
        """A layer's new weights are its old ones plus `up @ down`."""
        ups = {f"{name}.up": _SCALE * adapter.up for name, adapter in self.adapters.items()}
        downs = {f"{name}.down": adapter.down for name, adapter in self.adapters.items()}
        return {**ups, **downs, "head.weight": self.head.weight, "head.bias": self.head.bias}
