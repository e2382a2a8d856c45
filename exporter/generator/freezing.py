"""Which of a model's weights learn. Each block undoes its changes to the model's structure at its end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from plainpress.tasks.errors import PlainpressError

_TAG_SPEED = 50  # against the other weights. A tag is one vector, and would hardly move in a short training
_NEVER = -10_000  # a logit's bias. It is finite in fp16


@contextmanager
def frozen(model: Any, layers: int | None, tags: Sequence[int]) -> Iterator[None]:
    """Freezes the encoder's lowest layers and the embeddings, except those of the level tags."""
    if layers is None:
        yield
        return
    encoder, decoder = model.model.encoder, model.model.decoder
    if layers > len(encoder.layers):
        raise PlainpressError(f"--freeze {layers}: the encoder has only {len(encoder.layers)} layers")
    embeddings = (encoder.token_table, encoder.embed_positions, encoder.layernorm_embedding, decoder.embed_positions)
    for module in (model.model.shared, *embeddings, *encoder.layers[:layers]):
        module.requires_grad_(False)
    model.tag_offsets = nn.Parameter(torch.zeros(len(tags), model.config.d_model))

    def add_offsets(table: Any, given: tuple[Tensor], embedded: Tensor) -> Tensor:
        is_tag = given[0][..., None] == given[0].new_tensor(tags)
        shifted: Tensor = embedded + is_tag.float() @ model.tag_offsets * (_TAG_SPEED * table.embed_scale)
        return shifted

    with decoder.embed_tokens.register_forward_hook(add_offsets):
        yield
    model.model.shared.weight[list(tags)] += model.tag_offsets.detach() * _TAG_SPEED
    model.final_logits_bias[0, list(tags)] = _NEVER  # the output layer shares those rows, and did not learn with them
    del model.tag_offsets


@contextmanager
def tied_attention(model: Any, longest_source: int) -> Iterator[None]:
    """While every source fits into the window, the global token is like any other, and needs no weights of its own.

    That saves a sixth of the encoder's work. Global weights that have been trained apart stay apart.
    """
    attentions = [layer.self_attn for layer in model.model.encoder.layers]
    twins = [
        weights
        for each in attentions
        for local, own in ((each.q_proj, each.q_global), (each.k_proj, each.k_global), (each.v_proj, each.v_global))
        for weights in zip(local.parameters(), own.parameters(), strict=True)
    ]
    if longest_source > model.config.window or not all(torch.equal(*weights) for weights in twins):
        yield
        return
    for each in attentions:
        each.is_tied = True
    for _, own in twins:
        own.requires_grad_(False)
    yield
    for local, own in twins:
        own.copy_(local.detach())
    for each in attentions:
        each.is_tied = False
