"""transformers' BART and mBART around the window encoder.

The configuration gains `window`, `encoder_positions`, and two quirks of imported checkpoints: `untied_encoder_table`
and `hidden_global_token`, which keeps that token from the decoder.
"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import BartForConditionalGeneration, GenerationConfig, MBartForConditionalGeneration

from plainpress.exporter.generator.encoder import WindowEncoder
from plainpress.tasks.engines.generate.config import END, PAD, Search
from plainpress.tasks.engines.generate.generator import Request
from plainpress.tasks.errors import PlainpressError


class LongMBart(MBartForConditionalGeneration):  # type: ignore[no-untyped-call]
    def __init__(self, config: Any) -> None:
        super().__init__(config)
        _lengthen(self.model, config)


class LongBart(BartForConditionalGeneration):  # type: ignore[no-untyped-call]
    def __init__(self, config: Any) -> None:
        super().__init__(config)
        _lengthen(self.model, config)


STOCK: dict[str, Any] = {"mbart": MBartForConditionalGeneration, "bart": BartForConditionalGeneration}
LONG: dict[str, Any] = {"mbart": LongMBart, "bart": LongBart}


def _lengthen(model: Any, config: Any) -> None:
    model.encoder = WindowEncoder(config, model.encoder)
    if config.hidden_global_token:
        model.decoder.register_forward_pre_hook(_hide_global_token, with_kwargs=True)


def _hide_global_token(decoder: Any, arguments: Any, named: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    is_real = named["encoder_attention_mask"]
    return arguments, named | {"encoder_attention_mask": is_real * (is_real.cumsum(1) < is_real.sum(1, keepdim=True))}


def from_weights(config: Any, weights: dict[str, Tensor], origin: str) -> Any:
    """Builds the model from these weights. Raises if any is missing, unexpected or of the wrong shape."""
    config.update({"tie_word_embeddings": True, "encoder_layerdrop": 0.0, "decoder_layerdrop": 0.0})
    if config.activation_function != "gelu":
        raise PlainpressError(f"{origin} has the activation {config.activation_function}; only gelu is supported")
    tied = ("model.encoder.embed_tokens.weight", "model.decoder.embed_tokens.weight", "lm_head.weight")
    weights = weights | dict.fromkeys(tied, weights["model.shared.weight"])
    with torch.device("meta"):
        model = LONG[config.model_type](config)
    expected = {name: tuple(each.shape) for name, each in model.state_dict().items()}
    found = {name: tuple(each.shape) for name, each in weights.items()}
    if odd := sorted(name for name in expected.keys() | found.keys() if expected.get(name) != found.get(name)):
        raise PlainpressError(
            f"{origin} does not fit its config.json: {odd[0]} is {found.get(odd[0], 'missing')}, "
            f"and should be {expected.get(odd[0], 'absent')}"
        )
    model.load_state_dict(weights, assign=True)
    model.tie_weights()
    return model.eval()


def padded(rows: Sequence[Sequence[int]], filler: int = PAD) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)


def source_inputs(sources: Sequence[Sequence[int]]) -> dict[str, Tensor]:
    return {"input_ids": padded(sources), "attention_mask": padded([[1] * len(source) for source in sources], 0)}


@torch.no_grad()
def generate(model: Any, requests: Sequence[Request], beams: int, search: Search) -> list[list[int]]:
    """Generates with transformers. The requests and outputs have the same form as in `Generator.generate`."""
    prompts = padded([request.prompt for request in requests]).to(model.device)

    def follow_prompts(written: Tensor, scores: Tensor) -> Tensor:
        if written.shape[1] >= prompts.shape[1]:
            return scores
        due = prompts[:, written.shape[1], None].repeat_interleave(beams, 0)
        return torch.full_like(scores, -torch.inf).scatter(1, due, 0)

    outputs = model.generate(
        **{name: each.to(model.device) for name, each in source_inputs([each.source for each in requests]).items()},
        generation_config=GenerationConfig(  # type: ignore[no-untyped-call]
            **asdict(search),
            num_beams=beams,
            decoder_start_token_id=prompts[:, 0].tolist(),
            eos_token_id=END,
            forced_eos_token_id=END,
            pad_token_id=PAD,
        ),
        logits_processor=[follow_prompts],
        use_model_defaults=False,
    )
    return [output[: output.index(END, 1) + 1] for output in outputs.tolist()]
