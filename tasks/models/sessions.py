"""ONNX Runtime sessions that never fall back silently from the GPU to the CPU."""

import contextlib
import io
import logging
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from plainpress.tasks.errors import NoGpuError
from plainpress.tasks.models.folders import SHIPPED_SPLITTER

log = logging.getLogger(__name__)

Row = TypeVar("Row")
Answer = TypeVar("Answer")

THREADS_VARIABLE = "PLAINPRESS_MODEL_THREADS"  # set by the pool for its child processes

_PAD_TO = 8
_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_CUDA_OPTIONS = {"use_tf32": "0"}  # it would round fp32 to ten bits, and results would differ from a CPU's
_OUT_OF_MEMORY = re.compile("Failed to allocate memory|out of memory|ALLOC_FAILED|bad_alloc|Available memory of")


def usable_cores() -> int:
    """The cores that this process may use, a container's quota included."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # no cgroup, or "max"
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


@cache
def finds_gpu() -> bool:
    try:
        open_session(SHIPPED_SPLITTER / "encoder.onnx", cuda=True)
    except NoGpuError:
        return False
    return True


def halving(work: Callable[[Sequence[Row]], list[Answer]], rows: Sequence[Row]) -> list[Answer]:
    """An answer for each row: from one call, or in halves if the device runs out of memory."""
    try:
        return work(rows)
    except Exception as error:  # ONNX Runtime has no class for it
        if len(rows) == 1 or not (isinstance(error, MemoryError) or _OUT_OF_MEMORY.search(str(error))):
            raise
    # Retry outside the `except` block, where the traceback no longer keeps the failed call's tensors alive.
    log.warning("Out of memory with %d rows in a batch: halving it", len(rows))
    return halving(work, rows[: len(rows) // 2]) + halving(work, rows[len(rows) // 2 :])


def length_buckets(lengths: Sequence[int], at_once: int) -> Iterator[tuple[int, list[int]]]:
    """Buckets rows by length. Yields (padded length, row indexes) for each batch.

    The padded length depends only on the row itself, so that its scores do not vary with the rest of the batch.
    """
    groups = defaultdict(list)
    for number, length in enumerate(lengths):
        groups[-(-length // _PAD_TO) * _PAD_TO].append(number)
    for length, numbers in groups.items():
        for start in range(0, len(numbers), at_once):
            yield length, numbers[start : start + at_once]


def open_session(graph: Path, *, cuda: bool = False, is_large: bool = False) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read on import
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get(THREADS_VARIABLE) or usable_cores()) if is_large else 1
    options.add_session_config_entry("session.force_spinning_stop", "1")  # don't busy-wait between calls
    options.enable_mem_pattern = not is_large  # it would plan, and keep, a block for each new shape
    if not cuda:
        return onnxruntime.InferenceSession(graph, options, providers=[_CPU])

    no_cuda = "--device cuda: ONNX Runtime finds no usable GPU. Are a driver and the `cuda` extra installed?"
    onnxruntime.set_default_logger_severity(4)
    with contextlib.redirect_stdout(io.StringIO()):  # it prints missing libraries to stdout, which may carry results
        onnxruntime.preload_dlls()
    try:
        session = onnxruntime.InferenceSession(graph, options, providers=[(_CUDA, _CUDA_OPTIONS)], enable_fallback=0)
    except Exception as error:  # its errors share no narrower base class
        raise NoGpuError(f"{no_cuda} It says: {' '.join(str(error).split())}") from error
    if _CUDA not in session.get_providers():  # without CUDA it may only warn, and run on the CPU
        raise NoGpuError(no_cuda)
    return session


def run_bound(
    session: Any,
    given: Mapping[str, Any],
    fetched: Sequence[str] = (),
    kept: Sequence[str] = (),
    written: Mapping[str, Any] | None = None,
) -> list[Any]:
    """A call with IO binding, which is the same on any device. An input is an array, or a value on the device.

    It gives the `fetched` outputs as arrays, and then the `kept` ones as values that stay on the device. A `written`
    output goes into the value that is given for it.
    """
    from onnxruntime import OrtValue

    given = {name: each if isinstance(each, OrtValue) else each.copy() for name, each in given.items()}  # in C order
    binding = session.io_binding()
    for name, value in given.items():
        (binding.bind_ortvalue_input if isinstance(value, OrtValue) else binding.bind_cpu_input)(name, value)
    for name in (*fetched, *kept):
        binding.bind_output(name, "cuda" if name in kept and _CUDA in session.get_providers() else "cpu")
    for name, value in (written or {}).items():
        binding.bind_ortvalue_output(name, value)
    session.run_with_iobinding(binding)
    binding.clear_binding_inputs()  # a kept output keeps the binding alive
    outputs = list(binding.get_outputs())
    return [value.numpy() for value in outputs[: len(fetched)]] + outputs[len(fetched) : len(fetched) + len(kept)]
