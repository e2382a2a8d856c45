"""Exports a checkpoint as the three ONNX graphs that `tasks.engines.generate.network` runs.

They are built node by node instead of traced, so that they can use ONNX Runtime's fused attention and layer norms, and
update the KV cache in place. Outside attention the sequences are concatenated, so no time is spent on padding.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plainpress.exporter.generator.calibration import measure_activations
from plainpress.exporter.generator.checkpoint import Checkpoint
from plainpress.exporter.generator.encoder import POSITION_OFFSET
from plainpress.exporter.graph import Graph, WeightFile
from plainpress.exporter.precisions import PRECISIONS, Fp32, Linear
from plainpress.tasks.engines.generate.network import CACHE, DECODER, ENCODER, MEMORY, MOST_CHOICES, RESIZER, WRITTEN

_HIDDEN = -30_000  # added to the score of a key that must not be seen. It is finite in fp16


def write_graphs(checkpoint: Checkpoint, precision: str, folder: Path) -> None:
    weights, spreads = WeightFile(folder), measure_activations(checkpoint) if precision == "int8" else {}
    for kind, name in ((_Encoder, ENCODER), (_Decoder, DECODER)):
        kind(checkpoint.model, PRECISIONS[precision](Graph(weights), spreads)).write().save(folder / name)
    _resizer(PRECISIONS[precision].computes, weights).save(folder / RESIZER)


def _array(tensor: Any) -> NDArray[np.float32]:
    return np.asarray(tensor.detach().numpy())


class _Stack:
    """What the encoder and the decoder have in common."""

    def __init__(self, model: Any, math: Fp32) -> None:
        self.model, self.config, self.math, self.graph = model, model.config, math, math.graph
        self._names = {id(each): name for name, each in model.named_parameters()}
        self._norms_first = self.config.model_type == "mbart"
        self._kept_heads = self.config.decoder_attention_heads
        self._places = self.graph.input("places", np.int64, ["tokens", self._kept_heads, 3])

    def through(self, stack: Any, table: Any, blocks: list[tuple[Callable[[str], str], Any]]) -> str:
        """The embeddings, and then each block with its layer norm. The result is ready for a linear layer."""
        graph = self.graph
        tokens, positions = (graph.input(name, np.int64, ["tokens"]) for name in ("tokens", "positions"))
        embedded = graph("Mul", self._looked_up(table, tokens), np.float32(stack.embed_tokens.embed_scale))
        placed = self._looked_up(stack.embed_positions, graph("Add", positions, [POSITION_OFFSET]))
        stream = normed = self._normed_sum(embedded, placed, stack.layernorm_embedding)[0]
        norms = [norm for _, norm in blocks]
        if self._norms_first:
            normed = graph("LayerNormalization", stream, *self._norm_weights(norms[0]), epsilon=norms[0].eps)
            norms = [*norms[1:], stack.layer_norm]
        for (block, _), norm in zip(blocks, norms, strict=True):
            normed, stream = self._normed_sum(block(self._lowered(normed)), stream, norm)
        return self._lowered(normed)

    def linear(self, module: Any) -> Linear:
        return self._names[id(module.weight)], _array(module.weight), _array(module.bias)

    def linears(self, given: str, *modules: Any) -> list[str]:
        return self.math.linears(given, list(map(self.linear, modules)))

    def feed_forward(self, layer: Any, given: str) -> str:
        return self.math.feed_forward(given, self.linear(layer.fc1), self.linear(layer.fc2))

    def mask(self, name: str, shape: list[str]) -> str:
        """Declares a boolean mask input, and converts it to an additive attention mask."""
        sees = self.graph.input(name, np.bool_, shape)
        return self.graph("Where", sees, self.math.computes(0), self.math.computes(_HIDDEN))

    def attention(self, queries: str, keys: str, values: str, mask: str, heads: int) -> str:
        attended = self.graph("MultiHeadAttention", queries, keys, values, "", "", mask, num_heads=heads)
        return self.graph("Reshape", attended, [-1, self.config.d_model])

    def kept(self, name: str) -> str:
        shape = ["rows", self._kept_heads, name.partition(".")[0], self.config.d_model // self._kept_heads]
        return self.graph.input(name, self.math.computes, shape)

    def written(self, name: str, new: str) -> str:
        """Writes the new keys or values into the cache tensor `name`, and makes that an output."""
        by_head = self.graph("Reshape", new, [0, self._kept_heads, -1])
        scattered = self.graph("ScatterND", self.kept(name), self._places, by_head)
        return self.graph.output(WRITTEN + name, scattered, self.math.computes)

    def _looked_up(self, table: Any, rows: str) -> str:
        return self.math.looked_up(self._names[id(table.weight)], _array(table.weight), rows)

    def _lowered(self, value: str) -> str:
        return self.math.cast(value, np.float32, self.math.computes)

    def _norm_weights(self, norm: Any) -> list[str]:
        return [self.graph.weight(self._names[id(each)], _array(each)) for each in (norm.weight, norm.bias)]

    def _normed_sum(self, added: str, stream: str, norm: Any) -> tuple[str, str]:
        """Adds and normalises. Also returns the next residual: the raw sum for mBART, the normalised one for BART."""
        summed = self.graph("Add", added, stream)
        normed = self.graph("LayerNormalization", summed, *self._norm_weights(norm), epsilon=norm.eps)
        return normed, summed if self._norms_first else normed


class _Encoder(_Stack):
    """Encodes the sources, and writes each decoder layer's cross-attention keys and values to the batch's cache."""

    def write(self) -> Graph:
        graph, encoder = self.graph, self.model.model.encoder
        self._queries = graph.input("queries", np.int64, ["blocks", "queries"])
        self._keys = graph.input("keys", np.int64, ["blocks", "keys"])
        self._mask = graph("Unsqueeze", self.mask("sees", ["blocks", "queries", "keys"]), [1])
        self._global_tokens = graph.input("global_tokens", np.int64, ["sources"])
        self._global_mask = self.mask("global_sees", ["sources", "tokens"])
        self._results = graph.input("results", np.int64, ["tokens"])
        blocks: list[tuple[Callable[[str], str], Any]] = []
        for layer in encoder.layers:
            blocks.append((partial(self._window_attention, layer.self_attn), layer.self_attn_layer_norm))
            blocks.append((partial(self.feed_forward, layer), layer.final_layer_norm))
        states = self.through(encoder, encoder.token_table, blocks)
        crosses = [layer.encoder_attn for layer in self.model.model.decoder.layers]
        projected = iter(self.linears(states, *(each for cross in crosses for each in (cross.k_proj, cross.v_proj))))
        for number in range(len(crosses)):
            for kind in ("keys", "values"):
                self.written(f"{MEMORY}{number}.{kind}", next(projected))
        return graph

    def _window_attention(self, attention: Any, given: str) -> str:
        graph = self.graph
        queries, keys, values = self.linears(given, attention.q_proj, attention.k_proj, attention.v_proj)
        keys, values = graph("Gather", keys, self._keys), graph("Gather", values, self._keys)
        local = self.attention(graph("Gather", queries, self._queries), keys, values, self._mask, attention.heads)
        both = graph("Concat", local, self._global_rows(attention, given), axis=0)
        return self.math.closing_linear(graph("Gather", both, self._results), self.linear(attention.out_proj))

    def _global_rows(self, attention: Any, given: str) -> str:
        """Attention for the global tokens, without projecting every token to a key and a value.

        With one query per source, it is cheaper to reorder the products: q·(Wx) = (qW)·x, and Σp(Wx) = W(Σpx).
        """
        graph, heads, width = self.graph, attention.heads, self.config.d_model
        [queries] = self.linears(graph("Gather", given, self._global_tokens), attention.q_global)
        queries = graph("Transpose", graph("Reshape", queries, [0, heads, -1]), perm=[1, 0, 2])
        (k_name, keys, _), (v_name, values, biases) = map(self.linear, (attention.k_global, attention.v_global))
        keys = keys.reshape(heads, -1, width) / np.float32((width // heads) ** 0.5)
        scores = graph("FusedMatMul", graph("MatMul", queries, self._matrix(k_name, keys)), given, transB=1)
        mixed = graph("MatMul", graph("Softmax", graph("Add", scores, self._global_mask)), given)
        by_head = graph("MatMul", mixed, self._matrix(v_name, values.reshape(heads, -1, width).transpose(0, 2, 1)))
        rows = graph("Reshape", graph("Transpose", by_head, perm=[1, 0, 2]), [-1, width])
        return graph("Add", rows, self._matrix(f"{v_name}.bias", biases))

    def _matrix(self, name: str, array: NDArray[np.float32]) -> str:
        return self.math.cast(self.math.table(name, array), self.math.stores, self.math.computes)


class _Decoder(_Stack):
    """Takes any number of new tokens per row, and returns the top-k next tokens for each of them."""

    def write(self) -> Graph:
        graph, decoder = self.graph, self.model.model.decoder
        self._queries = graph.input("queries", np.int64, ["rows", "queries"])
        self._results = graph.input("results", np.int64, ["tokens"])
        self._own_mask = graph("Unsqueeze", self.mask("sees", ["rows", "queries", "cache"]), [1])
        self._source_mask = graph("Unsqueeze", self._source_mask_input(), [1])
        blocks: list[tuple[Callable[[str], str], Any]] = []
        for number, layer in enumerate(decoder.layers):
            blocks.append((partial(self._self_attention, number, layer.self_attn), layer.self_attn_layer_norm))
            blocks.append((partial(self._cross_attention, number, layer.encoder_attn), layer.encoder_attn_layer_norm))
            blocks.append((partial(self.feed_forward, layer), layer.final_layer_norm))
        states = self.through(decoder, decoder.embed_tokens, blocks)
        table = self.model.lm_head.weight
        [logits] = self.math.linears(
            states, [(self._names[id(table)], _array(table), _array(self.model.final_logits_bias[0]))]
        )
        scores = graph("LogSoftmax", self.math.cast(logits, self.math.computes, np.float32))
        graph.metadata[MOST_CHOICES] = str(len(table))  # a Min node here would make the host wait for a GPU
        best_scores, best_tokens = graph.several(2, "TopK", scores, graph.input("choices", np.int64, [1]))
        graph.output("next_scores", best_scores, np.float32)
        graph.output("next_tokens", best_tokens, np.int64)
        return graph

    def _source_mask_input(self) -> str:
        mask = self.mask("sees_source", ["rows", "queries", "memory"])
        if not self.config.hidden_global_token:
            return mask
        # Hide the global token, which is the last real one, by shifting the mask one place to the left.
        shifted = self.graph("Slice", mask, [1], [np.iinfo(np.int64).max], [2])
        return self.graph("Pad", shifted, [0, 1], self.math.computes(_HIDDEN), [2])

    def _self_attention(self, number: int, attention: Any, given: str) -> str:
        queries, keys, values = self.linears(given, attention.q_proj, attention.k_proj, attention.v_proj)
        keys, values = self.written(f"{CACHE}{number}.keys", keys), self.written(f"{CACHE}{number}.values", values)
        return self._attended(attention, queries, keys, values, self._own_mask)

    def _cross_attention(self, number: int, attention: Any, given: str) -> str:
        keys, values = self.kept(f"{MEMORY}{number}.keys"), self.kept(f"{MEMORY}{number}.values")
        return self._attended(attention, self.linears(given, attention.q_proj)[0], keys, values, self._source_mask)

    def _attended(self, attention: Any, queries: str, keys: str, values: str, mask: str) -> str:
        rows = self.attention(self.graph("Gather", queries, self._queries), keys, values, mask, attention.num_heads)
        return self.math.closing_linear(self.graph("Gather", rows, self._results), self.linear(attention.out_proj))


def _resizer(dtype: Any, weights: WeightFile) -> Graph:
    """A graph that selects rows of a cache tensor and changes its length, without copying it off the device."""
    graph = Graph(weights)
    kept = graph.input("kept", dtype, ["rows", "heads", "slots", "width"])
    chosen = graph("Gather", kept, graph.input("rows", np.int64, ["chosen"]))
    graph.output("resized", graph("Pad", chosen, graph.input("added_slots", np.int64, [2]), "", [2]), dtype)
    return graph
