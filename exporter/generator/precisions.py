"""A transformer's building blocks as ONNX nodes, in each precision.

In all of them the residual stream, the layer norms and the final scores are fp32.
"""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from plainpress.exporter.generator.graph import Graph, type_of

Precision = Literal["fp32", "fp16", "int8"]
Linear = tuple[str, NDArray[np.float32], NDArray[np.float32]]  # its name, weights (outputs, inputs) and biases


class Fp32:
    computes: Any = np.float32  # in attention and in the caches
    stores: Any = np.float32  # tables, and weights that no linear layer holds

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def table(self, name: str, array: NDArray[np.float32]) -> str:
        return self.graph.weight(name, array.astype(self.stores, copy=False))

    def linears(self, given: str, layers: Sequence[Linear]) -> list[str]:
        """Several layers on one input."""
        graph = self.graph
        return [
            graph("Gemm", given, self.table(name, weights), self.table(f"{name}.bias", biases), transB=1)
            for name, weights, biases in layers
        ]

    def closing_linear(self, given: str, layer: Linear) -> str:
        """The last of a block, whose result is fp32."""
        return self.linears(given, [layer])[0]

    def cast(self, value: str, was: Any, wanted: Any) -> str:
        return value if was == wanted else self.graph("Cast", value, to=type_of(wanted))


class Fp16(Fp32):
    computes = stores = np.float16

    _HEADROOM = np.float32(16)  # what a block adds to the stream is the one thing known to pass fp16's 65,504

    def closing_linear(self, given: str, layer: Linear) -> str:
        name, weights, biases = layer
        [shrunk] = self.linears(given, [(f"{name}.shrunk", weights / self._HEADROOM, biases / self._HEADROOM)])
        return self.graph("Mul", self.cast(shrunk, np.float16, np.float32), self._HEADROOM)


class Int8(Fp32):
    """Each token has a scale of its own, so neither its neighbours in the batch nor a draft change its result."""

    stores = np.float16

    _LARGEST_WEIGHT = 64  # with more, a processor without VNNI overflows as it adds two products
    _ZERO = np.uint8(128)

    def linears(self, given: str, layers: Sequence[Linear]) -> list[str]:
        graph, one = self.graph, np.float32(1)
        largest = graph("Max", graph("ReduceMax", graph("Abs", given), [1]), np.float32(1e-12))
        step = graph("Div", largest, np.float32(127))
        quantised = graph("QuantizeLinear", graph("Mul", given, graph("Reciprocal", step)), one, self._ZERO)
        results = []
        for name, weights, biases in layers:
            steps = np.maximum(np.abs(weights).max(1), 1e-12) / np.float32(self._LARGEST_WEIGHT)
            whole = graph.weight(f"{name}.int8", np.rint(weights / steps[:, None]).astype(np.int8).T)
            scales = graph.weight(f"{name}.steps", steps)
            product = graph("MatMulIntegerToFloat", quantised, whole, one, scales, self._ZERO)
            results.append(graph("Add", graph("Mul", product, step), graph.weight(f"{name}.bias", biases)))
        return results


PRECISIONS: dict[str, type[Fp32]] = {"fp32": Fp32, "fp16": Fp16, "int8": Int8}
