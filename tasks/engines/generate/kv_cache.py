"""One tensor of keys or values, (rows, heads, slots, width), which stays on its device as a batch changes shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from plainpress.tasks.engines.generate.blocks import Integers
from plainpress.tasks.models.sessions import run_bound


class HostTensor:
    """In an array that ONNX Runtime shares. Dropping rows copies only those that move."""

    def __init__(self, one_slot: NDArray[Any], rows: int, slots: int) -> None:
        _, heads, _, width = one_slot.shape
        self._share(np.zeros((rows, heads, slots, width), one_slot.dtype))

    def keep(self, rows: Integers) -> None:
        """A row may move only into the place of one that is dropped."""
        for place in np.flatnonzero(rows != np.arange(len(rows))):
            self._array[place] = self._array[rows[place]]
        self._share(self._array[: len(rows)])

    def grow(self, slots: int) -> None:
        rows, heads, had, width = self._array.shape
        grown = np.zeros((rows, heads, slots, width), self._array.dtype)
        grown[:, :, :had] = self._array
        self._share(grown)

    def _share(self, array: NDArray[Any]) -> None:
        from onnxruntime import OrtValue

        self._array, self.value = array, OrtValue.ortvalue_from_numpy(array)


class DeviceTensor:
    """On a GPU, where only a graph can copy it."""

    def __init__(self, one_slot: NDArray[Any], rows: int, slots: int, resizer: Any, device: str) -> None:
        from onnxruntime import OrtValue

        self._resizer, self.value = resizer, OrtValue.ortvalue_from_numpy(one_slot, device)
        self._resize(np.zeros(rows, np.int64), slots - 1)

    def keep(self, rows: Integers) -> None:
        self._resize(rows, 0)

    def grow(self, slots: int) -> None:
        rows, _, had, _ = self.value.shape()
        self._resize(np.arange(rows), slots - had)

    def _resize(self, rows: Integers, added: int) -> None:
        given = {"kept": self.value, "rows": rows, "added_slots": np.array([0, added], np.int64)}
        [self.value] = run_bound(self._resizer, given, kept=["resized"])
