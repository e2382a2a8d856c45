"""ONNX Runtime sessions that run where they were asked to."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from plainpress.tasks.errors import PlainpressError

THREADS_VARIABLE = "PLAINPRESS_MODEL_THREADS"  # set for its processes by whoever shares out the cores

_PAD_TO = 8
_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


def like_lengths(lengths: Sequence[int], at_once: int) -> Iterator[tuple[int, list[int]]]:
    """Groups of rows for one call: the length to pad them to, and their numbers.

    A row is padded by its own length alone. Padding to its neighbours' would change the last digits of its scores.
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
    options.intra_op_num_threads = int(os.environ.get(THREADS_VARIABLE, 1)) if is_large else 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other processes want the cores
    if not cuda:
        return onnxruntime.InferenceSession(graph, options, providers=[_CPU])

    no_cuda = "--device cuda: ONNX Runtime finds no usable GPU. Are a driver and the `cuda` extra installed?"
    onnxruntime.set_default_logger_severity(4)
    onnxruntime.preload_dlls()
    try:
        session = onnxruntime.InferenceSession(graph, options, providers=[_CUDA], enable_fallback=0)
    except Exception as error:  # its errors share no narrower base class
        raise PlainpressError(no_cuda) from error
    if _CUDA not in session.get_providers():  # without CUDA it may only warn, and run on the CPU
        raise PlainpressError(no_cuda)
    return session
