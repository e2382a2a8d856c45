"""Writing ONNX graphs node by node, with their weights in one file beside them."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

WEIGHTS = "weights.bin"

_OPSETS = {"": 18, "com.microsoft": 1}  # old enough for CUDA to have a kernel for every node
_FUSED = ("MultiHeadAttention", "Gelu", "MatMulIntegerToFloat", "FusedMatMul")  # ONNX Runtime's own
_IR_VERSION = 10
_PAGE = 65_536  # weights aligned to this are memory-mapped instead of copied
_MOST_INLINE_BYTES = 1024


class WeightFile:
    """A weight that two graphs use is stored once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / WEIGHTS
        self._stored: dict[str, onnx.TensorProto] = {}

    def tensor(self, name: str, array: NDArray[Any]) -> onnx.TensorProto:
        if array.nbytes <= _MOST_INLINE_BYTES:
            return numpy_helper.from_array(array, name)
        if name not in self._stored:
            with self._path.open("ab") as file:
                if array.nbytes >= 16 * _PAGE:
                    file.write(bytes(-file.tell() % _PAGE))
                place = {"location": WEIGHTS, "offset": file.tell(), "length": array.nbytes}
                file.write(np.ascontiguousarray(array).data)
                file.write(bytes(-file.tell() % 64))
            self._stored[name] = onnx.TensorProto(
                name=name,
                dims=array.shape,
                data_type=type_of(array.dtype),
                data_location=onnx.TensorProto.EXTERNAL,
                external_data=[onnx.StringStringEntryProto(key=key, value=str(each)) for key, each in place.items()],
            )
        return self._stored[name]


def type_of(dtype: Any) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


class Graph:
    """Builds an ONNX graph. Tensors are referred to by name.

    A list passed as a node's input becomes an int64 constant, and an array a constant of its own dtype.
    """

    def __init__(self, weights: WeightFile) -> None:
        self._weights, self._numbers = weights, count()
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._constants: dict[str, onnx.TensorProto] = {}
        self.metadata: dict[str, str] = {}

    def input(self, name: str, dtype: Any, shape: Sequence[int | str]) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, type_of(dtype), shape))
        return name

    def output(self, name: str, value: str, dtype: Any) -> str:
        """Makes `value` an output by renaming it, which saves an Identity node's copy. No node may use it yet."""
        [node] = [node for node in self._nodes if value in node.output]
        node.output[list(node.output).index(value)] = name
        self._outputs.append(helper.make_tensor_value_info(name, type_of(dtype), None))
        return name

    def weight(self, name: str, array: NDArray[Any]) -> str:
        self._constants[name] = self._weights.tensor(name, array)
        return name

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, results: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        outputs = [f"{operator}_{next(self._numbers)}" for _ in range(results)]
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = "com.microsoft" if operator in _FUSED else ""
        self._nodes.append(helper.make_node(operator, names, outputs, outputs[0], domain=domain, **attributes))
        return outputs

    def save(self, path: Path) -> None:
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, self._outputs, list(self._constants.values()))
        opsets = [helper.make_opsetid(domain, version) for domain, version in _OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(model, self.metadata)
        path.write_bytes(model.SerializeToString())

    def _constant(self, given: Any) -> str:
        name = f"constant_{next(self._numbers)}"
        array = np.array(given, np.int64) if isinstance(given, list) else np.asarray(given)
        self._constants[name] = numpy_helper.from_array(array, name)
        return name
