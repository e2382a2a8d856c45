"""BART's and mBART's encoder, with Longformer's attention: a sliding window, and one global token."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, scaled_dot_product_attention
from transformers.modeling_layers import GradientCheckpointingLayer
from transformers.modeling_outputs import BaseModelOutput

from plainpress.tasks.engines.generate.blocks import Blocks, window_blocks

POSITION_OFFSET = 2  # the first two rows of a position table are never read


class WindowAttention(nn.Module):
    def __init__(self, width: int, heads: int, attention_dropout: float = 0.0) -> None:
        super().__init__()
        self.heads, self.dropout = heads, attention_dropout
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (nn.Linear(width, width) for _ in range(4))
        self.q_global, self.k_global, self.v_global = (nn.Linear(width, width) for _ in range(3))
        self.is_tied = False  # the global token uses the local projections

    def forward(self, states: Tensor, blocks: Blocks) -> Tensor:
        """`states` is (tokens, width): all sources are concatenated, without padding."""
        queries, keys, sees, global_tokens, global_sees, results = (
            torch.as_tensor(each, device=states.device) for each in blocks
        )
        q, k, v = self.q_proj(states), self.k_proj(states), self.v_proj(states)
        local = self._attend(q[queries], k[keys], v[keys], sees)
        if self.is_tied:
            q = q[global_tokens]
        else:
            q, k, v = self.q_global(states[global_tokens]), self.k_global(states), self.v_global(states)
        whole = self._attend(q[None], k[None], v[None], global_sees[None])
        attended: Tensor = self.out_proj(torch.cat([local, whole])[results])
        return attended

    def _attend(self, queries: Tensor, keys: Tensor, values: Tensor, sees: Tensor) -> Tensor:
        by_head = (each.view(*each.shape[:2], self.heads, -1).transpose(1, 2) for each in (queries, keys, values))
        queries, keys, values = by_head
        attended = scaled_dot_product_attention(queries, keys, values, sees[:, None], self.dropout * self.training)
        return attended.transpose(1, 2).flatten(2).flatten(0, 1)


class WindowLayer(GradientCheckpointingLayer):
    def __init__(self, config: Any, stock: Any) -> None:
        super().__init__()
        self.config = config
        self.self_attn = WindowAttention(config.d_model, config.encoder_attention_heads, config.attention_dropout)
        self.self_attn_layer_norm, self.final_layer_norm = stock.self_attn_layer_norm, stock.final_layer_norm
        self.fc1, self.activation_fn, self.fc2 = stock.fc1, stock.activation_fn, stock.fc2

    def forward(self, states: Tensor, blocks: Blocks) -> Tensor:
        states = self._add(states, lambda given: self.self_attn(given, blocks), self.self_attn_layer_norm)
        return self._add(states, self._feed_forward, self.final_layer_norm)

    def _feed_forward(self, states: Tensor) -> Any:
        return self.fc2(dropout(self.activation_fn(self.fc1(states)), self.config.activation_dropout, self.training))

    def _add(self, states: Tensor, block: Any, norm: Any) -> Tensor:
        """mBART normalises what goes into a block, and BART what comes out."""
        norms_first = self.config.model_type == "mbart"
        states = states + dropout(block(norm(states) if norms_first else states), self.config.dropout, self.training)
        return states if norms_first else norm(states)


class WindowEncoder(nn.Module):
    """Uses the original encoder's parameter names, so that pretrained weights load without renaming."""

    main_input_name = "input_ids"

    def __init__(self, config: Any, stock: Any) -> None:
        super().__init__()
        self.config, self.gradient_checkpointing = config, False
        self.embed_tokens, self.layernorm_embedding = stock.embed_tokens, stock.layernorm_embedding
        self.own_tokens = nn.Embedding(config.vocab_size, config.d_model) if config.untied_encoder_table else None
        self.embed_positions = nn.Embedding(config.encoder_positions + POSITION_OFFSET, config.d_model)
        self.layers = nn.ModuleList(WindowLayer(config, layer) for layer in stock.layers)
        self.layer_norm = getattr(stock, "layer_norm", nn.Identity())

    @property
    def token_table(self) -> Any:
        return self.own_tokens or self.embed_tokens

    def forward(self, input_ids: Tensor, attention_mask: Tensor | None = None, **_: Any) -> BaseModelOutput:
        is_real = torch.ones_like(input_ids, dtype=torch.bool) if attention_mask is None else attention_mask.bool()
        blocks = window_blocks(is_real.sum(1).tolist(), self.config.window)
        positions = is_real.cumsum(1)[is_real] - 1 + POSITION_OFFSET
        states = self.token_table.weight[input_ids[is_real]] * self.embed_tokens.embed_scale
        states = self.layernorm_embedding(states + self.embed_positions(positions))
        states = dropout(states, self.config.dropout, self.training)
        for layer in self.layers:
            states = layer(states, blocks)
        states = self.layer_norm(states)
        return BaseModelOutput(states.new_zeros(*input_ids.shape, states.shape[1]).index_put((is_real,), states))
