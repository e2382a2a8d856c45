"""The checker as an ONNX graph, written from the weights without torch.

A traced DeBERTa projects its 512 relative positions in every layer of every call. Here that is done once, beforehand.
"""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from plainpress.exporter.graph import Graph, WeightFile
from plainpress.exporter.precisions import PRECISIONS, Floats, Linear
from plainpress.tasks.models.checker import GRAPH

_PROJECTIONS = ("query_proj", "key_proj", "value_proj")


def write_graph(
    base: Mapping[str, Any], adapter: Mapping[str, Any], config: Mapping[str, Any], precision: str, folder: Path
) -> None:
    writer = _GpuWriter if precision == "fp16" else _Writer
    writer(base, adapter, config, precision, folder).write().save(folder / GRAPH)


class _Writer:
    def __init__(
        self, base: Mapping[str, Any], adapter: Mapping[str, Any], config: Mapping[str, Any], precision: str, to: Path
    ) -> None:
        self._base, self._config = base, config
        self._adapter = {name: each.astype(np.float32) for name, each in adapter.items()}
        measured = [name.removesuffix(".means") for name in adapter if name.endswith(".means")]
        spreads = {name: (self._adapter[f"{name}.means"], self._adapter[f"{name}.ranges"]) for name in measured}
        self._graph = Graph(WeightFile(to))
        self._blocks = PRECISIONS[precision](self._graph, spreads)
        self._heads = config["num_attention_heads"]

    def write(self) -> Graph:
        graph = self._graph
        tokens = graph.input("tokens", np.int64, ["length"])
        self._distances = graph.input("distances", np.int32, ["length", "length"])
        table = graph.weight("embeddings", self._base["deberta.embeddings.word_embeddings.weight"].astype(np.float16))
        hidden = self._blocks.cast(graph("Gather", table, tokens), np.float16, np.float32)
        hidden = self._normalised("deberta.embeddings.LayerNorm", hidden)
        for number in range(sum(name.endswith("query_proj.up") for name in self._adapter)):
            name = f"deberta.encoder.layer.{number}"
            attended = self._attention(f"{name}.attention.self", hidden)
            hidden = self._closed(f"{name}.attention.output", attended, hidden)
            [inner] = self._linears(hidden, [self._linear(f"{name}.intermediate.dense")])
            hidden = self._closed(f"{name}.output", graph("Gelu", inner), hidden)
        head = (graph.weight(name, self._adapter[name]) for name in ("head.weight", "head.bias"))
        graph.output("columns", graph("Gemm", hidden, *head, transB=1), np.float32)
        return graph

    def _attention(self, name: str, hidden: str) -> str:
        """DeBERTa's disentangled attention (He et al. 2021): two terms for distance join the usual score."""
        layers = [self._linear(f"{name}.{part}") for part in _PROJECTIONS]
        width = len(layers[0][1]) // self._heads
        scale = np.float32((3 * width) ** -0.5)
        as_query, as_key = (
            ((self._positions() @ weights.T + biases) * scale).reshape(-1, self._heads, width)
            for _, weights, biases in layers[:2]
        )
        return self._attended(name, self._linears(hidden, layers), as_query, as_key, float(scale))

    def _attended(self, name: str, projected: list[str], as_query: Floats, as_key: Floats, scale: float) -> str:
        """Head by head: one head's scores fit into a CPU's cache, and those of all heads at once do not."""
        graph, distances, width = self._graph, self._distances, as_key.shape[2]

        def head(number: int) -> str:
            own = ([number * width], [(number + 1) * width], [1])
            queries, keys, values = (graph("Slice", each, *own) for each in projected)
            to_key = graph("MatMul", queries, graph.weight(f"{name}.{number}.as_key", as_key[:, number].T))
            to_query = graph("Gemm", graph.weight(f"{name}.{number}.as_query", as_query[:, number]), keys, transB=1)
            bias = graph(
                "Add",
                graph("GatherElements", to_key, distances, axis=1),
                graph("GatherElements", to_query, distances, axis=0),
            )
            scores = graph("Gemm", queries, keys, bias, transB=1, alpha=scale)
            return graph("MatMul", graph("Softmax", scores), values)

        return graph("Concat", *map(head, range(self._heads)), axis=1)

    def _linears(self, hidden: str, layers: list[Linear]) -> list[str]:
        return self._blocks.linears(self._blocks.cast(hidden, np.float32, self._blocks.computes), layers)

    def _closed(self, name: str, inner: str, residual: str) -> str:
        added = self._graph("Add", self._blocks.closing_linear(inner, self._linear(f"{name}.dense")), residual)
        return self._normalised(f"{name}.LayerNorm", added)

    def _normalised(self, name: str, given: str) -> str:
        weights = (self._graph.weight(each, self._floats(each)) for each in (f"{name}.weight", f"{name}.bias"))
        return self._graph("LayerNormalization", given, *weights, epsilon=self._config["layer_norm_eps"])

    def _positions(self) -> Floats:
        table = self._floats("deberta.encoder.rel_embeddings.weight")
        centred = table - table.mean(1, keepdims=True)
        unit = centred / np.sqrt(centred.var(1, keepdims=True) + np.float32(self._config["layer_norm_eps"]))
        scaled: Floats = unit * self._floats("deberta.encoder.LayerNorm.weight")
        return scaled + self._floats("deberta.encoder.LayerNorm.bias")

    def _linear(self, name: str) -> Linear:
        tuned = self._floats(f"{name}.weight") + self._adapter[f"{name}.up"] @ self._adapter[f"{name}.down"]
        return name, tuned, self._floats(f"{name}.bias")

    def _floats(self, name: str) -> Floats:
        return np.asarray(self._base[name], np.float32)


class _GpuWriter(_Writer):
    def _attended(self, name: str, projected: list[str], as_query: Floats, as_key: Floats, scale: float) -> str:
        """All heads at once: a GPU takes longer to launch one head's products than to compute them."""
        graph, table, (_, heads, width) = self._graph, self._blocks.table, as_key.shape
        queries, keys, values = (
            graph("Transpose", graph("Reshape", each, [0, heads, width]), perm=[1, 0, 2]) for each in projected
        )
        to_key = graph("MatMul", queries, table(f"{name}.as_key", as_key.transpose(1, 2, 0)))
        to_query = graph("FusedMatMul", table(f"{name}.as_query", as_query.transpose(1, 0, 2)), keys, transB=1)
        bias = graph(
            "Add",
            graph("GatherElements", to_key, self._distances_by_head, axis=2),
            graph("GatherElements", to_query, self._distances_by_head, axis=1),
        )
        scores = graph("Add", graph("FusedMatMul", queries, keys, transB=1, alpha=scale), bias)
        by_head = graph("MatMul", graph("Softmax", scores), values)
        return graph("Reshape", graph("Transpose", by_head, perm=[1, 0, 2]), [0, heads * width])

    @cached_property
    def _distances_by_head(self) -> str:
        return self._graph("Expand", self._distances, [self._heads, 1, 1])
