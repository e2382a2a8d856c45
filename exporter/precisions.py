"""A transformer's building blocks as ONNX nodes, in each precision.

In all of them the residual stream, the layer norms and the final scores are fp32.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plainpress.exporter.graph import Graph, type_of

Floats = NDArray[np.float32]
Linear = tuple[str, Floats, Floats]  # its name, weights (outputs, inputs) and biases
ActivationStats = Mapping[
    str, tuple[Floats, Floats]
]  # by a layer's name: the mean of each input channel, and its range


class Fp32:
    computes: Any = np.float32  # in attention and in the caches
    stores: Any = np.float32  # tables, and weights that no linear layer holds

    # ONNX Runtime reads about a dozen input rows at once, in place. If the width is a multiple of 64, they map to the
    # same CPU cache set and evict each other. Padding each row with zeros avoids that.
    _ROUND_WIDTH, _SPARE_COLUMNS = 64, 16

    def __init__(self, graph: Graph, spreads: ActivationStats) -> None:
        self.graph, self.spreads = graph, spreads

    def table(self, name: str, array: Floats) -> str:
        return self.graph.weight(name, array.astype(self.stores, copy=False))

    def looked_up(self, name: str, table: Floats, rows: str) -> str:
        """An embedding lookup, in fp32. The table is padded like a linear layer, so the output layer can share it."""
        found = self.graph("Gather", self.table(name, self._widened(table)), rows)
        return self.cast(self.graph("Slice", found, [0], [table.shape[1]], [1]), self.stores, np.float32)

    def linears(self, given: str, layers: Sequence[Linear]) -> list[str]:
        """Several layers on one input."""
        if spare := self._spare(layers[0][1].shape[1]):
            given = self.graph("Pad", given, [0, spare], "", [1])
        stored = [
            (self.table(name, self._widened(weights)), self.table(f"{name}.bias", biases))
            for name, weights, biases in layers
        ]
        return [self.graph("Gemm", given, weights, biases, transB=1) for weights, biases in stored]

    def feed_forward(self, given: str, first: Linear, second: Linear) -> str:
        """The first layer's output already has the padding that the second needs, which saves a copy."""
        name, weights, biases = first
        [hidden] = self.linears(given, [(name, self._widened(weights.T).T, self._widened(biases))])
        name, weights, biases = second
        return self.closing_linear(self.graph("Gelu", hidden), (name, self._widened(weights), biases))

    def closing_linear(self, given: str, layer: Linear) -> str:
        """The last linear layer of a block. Its output is fp32, as it is added to the residual stream."""
        return self.linears(given, [layer])[0]

    def cast(self, value: str, was: Any, wanted: Any) -> str:
        return value if was == wanted else self.graph("Cast", value, to=type_of(wanted))

    def _spare(self, width: int) -> int:
        return 0 if width % self._ROUND_WIDTH else self._SPARE_COLUMNS

    def _widened(self, array: Floats) -> Floats:
        spare = self._spare(array.shape[-1])
        return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, spare)]) if spare else array


class Fp16(Fp32):
    computes = stores = np.float16

    _SPARE_COLUMNS = 0
    _HEADROOM = np.float32(16)  # a block's output can overflow fp16 (65,504), so it is computed scaled down

    def closing_linear(self, given: str, layer: Linear) -> str:
        name, weights, biases = layer
        [shrunk] = self.linears(given, [(f"{name}.shrunk", weights / self._HEADROOM, biases / self._HEADROOM)])
        return self.graph("Mul", self.cast(shrunk, np.float16, np.float32), self._HEADROOM)


class Int8(Fp32):
    """Activations are quantised per token, so results do not depend on the batch or on speculative tokens."""

    stores = np.float16

    _SPARE_COLUMNS = 0  # the int8 kernel repacks the rows, so padding gains nothing
    _ZERO = np.uint8(128)

    def linears(self, given: str, layers: Sequence[Linear]) -> list[str]:
        graph, one = self.graph, np.float32(1)
        if (spread := self.spreads.get(layers[0][0])) is not None:
            given, layers = self._smoothed(given, layers, *spread)
        largest = graph("Max", graph("ReduceMax", graph("Abs", given), [1], keepdims=0), np.float32(1e-12))
        step = graph("Div", largest, np.float32(127))
        zeros = graph("Expand", self._ZERO, graph("Shape", step))
        quantised, step = graph("QuantizeLinear", given, step, zeros, axis=0), graph("Unsqueeze", step, [1])
        results = []
        for name, weights, biases in layers:
            steps = _steps(weights)
            whole = graph.weight(f"{name}.int8", np.rint(weights / steps[:, None]).astype(np.int8).T)
            scales = graph.weight(f"{name}.steps", steps)
            product = graph("MatMulIntegerToFloat", quantised, whole, one, scales, self._ZERO)
            results.append(graph("Add", graph("Mul", product, step), graph.weight(f"{name}.shifted", biases)))
        return results

    def _smoothed(
        self, given: str, layers: Sequence[Linear], means: Floats, ranges: Floats
    ) -> tuple[str, list[Linear]]:
        """SmoothQuant (Xiao et al. 2023): keeps a few outlier channels from using up the whole int8 range.

        Each input channel is centred and rescaled. The weights and biases compensate, so the output is unchanged.
        """
        largest = np.max([np.abs(weights).max(0) for _, weights, _ in layers], 0)
        factors = np.sqrt(np.maximum(ranges, np.median(ranges) + 1e-6) / np.maximum(largest, 1e-6)).astype(np.float32)
        graph, name = self.graph, layers[0][0]
        centred = graph("Sub", given, graph.weight(f"{name}.means", means))
        evened = graph("Mul", centred, graph.weight(f"{name}.factors", 1 / factors))
        return evened, [(name, weights * factors, biases + weights @ means) for name, weights, biases in layers]


def _steps(weights: Floats) -> Floats:
    """The quantisation scale of each output channel.

    CPUs without VNNI add adjacent products in 16 bits. The scale also covers each such pair, to avoid overflow.
    """
    pairs = np.maximum(np.abs(weights[:, :-1:2] + weights[:, 1::2]).max(1), np.abs(weights).max(1))
    return np.asarray(np.maximum(pairs, 1e-12) / 127, np.float32)


PRECISIONS: dict[str, type[Fp32]] = {"fp32": Fp32, "fp16": Fp16, "int8": Int8}
