"""longmbart's model in its plainest form, under its own names for the weights: one source, dense masks, no cache."""

import numpy as np
import torch
from torch.nn import functional

from plainpress.tasks.engines.generate.network import Batch
from plainpress.tasks.engines.generate.search import in_a_row

HEADS = 4


def dense_logits(weights, source, written, window, *, hides_global):
    def linear(name, given):
        return given @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, given):
        return functional.layer_norm(given, given.shape[1:], weights[f"{name}.weight"], weights[f"{name}.bias"])

    def attend(names, asking, asked, sees):
        queries, keys, values = (
            linear(name, given).unflatten(1, (HEADS, -1)).transpose(0, 1)
            for name, given in zip(names, (asking, asked, asked), strict=True)
        )
        scores = (queries / queries.shape[2] ** 0.5 @ keys.transpose(1, 2)).masked_fill(~sees, -torch.inf)
        return (scores.softmax(2) @ values).transpose(0, 1).flatten(1)

    def embed(side, tokens):
        rows = weights[f"{side}.embed_tokens.weight"][tokens]
        positions = weights[f"{side}.embed_positions.weight"][2 : 2 + len(tokens)]
        return norm(f"{side}.layernorm_embedding", rows * rows.shape[1] ** 0.5 + positions)

    def feed_forward(layer, given):
        return linear(f"{layer}.fc2", functional.gelu(linear(f"{layer}.fc1", norm(f"{layer}.final_layer_norm", given))))

    def stock_attention(name, asking, asked, sees):
        return linear(f"{name}.out_proj", attend([f"{name}.{kind}_proj" for kind in "qkv"], asking, asked, sees))

    at = torch.arange(len(source))
    in_window = ((at[:, None] - at).abs() <= window) | (at == at[-1])
    states = embed("model.encoder", source)
    for layer in ("model.encoder.layers.0", "model.encoder.layers.1"):
        given = norm(f"{layer}.self_attn_layer_norm", states)
        names = [f"{layer}.self_attn.longformer_self_attn.{kind}" for kind in ("query", "key", "value")]
        local = attend(names, given, given, in_window)
        whole = attend([f"{name}_global" for name in names], given[-1:], given, at >= 0)
        states = states + linear(f"{layer}.self_attn.output", torch.cat([local[:-1], whole]))
        states = states + feed_forward(layer, states)
    memory = norm("model.encoder.layer_norm", states)

    states = embed("model.decoder", written)
    for layer in ("model.decoder.layers.0", "model.decoder.layers.1"):
        given = norm(f"{layer}.self_attn_layer_norm", states)
        earlier = torch.ones(len(written), len(written), dtype=torch.bool).tril()
        states = states + stock_attention(f"{layer}.self_attn", given, given, earlier)
        given = norm(f"{layer}.encoder_attn_layer_norm", states)
        states = states + stock_attention(f"{layer}.encoder_attn", given, memory, at < len(source) - hides_global)
        states = states + feed_forward(layer, states)
    return norm("model.decoder.layer_norm", states) @ weights["lm_head.weight"].T + weights["final_logits_bias"]


def bundle_scores(generator, sources, written):
    """Log-probabilities (sources, written tokens, vocabulary), from one batch."""
    lengths = np.full(len(sources), len(written))
    feed = in_a_row(np.array([written] * len(sources)), 0 * lengths, lengths, 10**6)
    tokens, scores = map(torch.tensor, Batch(generator.network, sources).step(feed))
    return scores.gather(2, tokens.argsort())
