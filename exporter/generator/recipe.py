"""How a generator is trained. The defaults are those of Rios et al. 2021."""

from dataclasses import dataclass
from typing import Literal

Schedule = Literal["plateau", "linear"]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    epochs: int = 1000  # early stopping comes long before
    batch: int = 4
    accumulation: int = 15
    rate: float = 3e-5
    schedule: Schedule = "plateau"
    label_smoothing: float = 0.2
    dropout: float = 0.3
    attention_dropout: float = 0.1
    patience: int = 10
    check_every: int | None = None  # steps; None is once an epoch
    beams: int = 6
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    gradient_checkpointing: bool = True
    freeze: int | None = None  # the encoder's lowest layers, and with them the embeddings
    seed: int = 222
