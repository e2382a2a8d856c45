"""The checker: the entailment model that `model add checker` installs."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from plainpress.tasks.errors import NewerFormatError, NoGpuError, PlainpressError
from plainpress.tasks.models.folders import added_models, read_manifest, suits_gpu, verified_manifest
from plainpress.tasks.models.sessions import finds_gpu, open_session

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from plainpress.tasks.settings import Device

log = logging.getLogger(__name__)

GRAPH, TOKENIZER = "checker.onnx", "tokenizer.json"
INSTALL = "`plainpress model add checker`"
_INSTALL_FOR_GPU = "`plainpress model add checker --precision fp16`"

_UNKNOWN = 3  # the last of the special tokens
_BUCKETS, _FARTHEST = 256, 511  # DeBERTa tells near distances apart exactly, and far ones on a logarithmic scale


def checker_folder() -> Path:
    return added_models() / "checker"


def checker_identity() -> str | None:
    """What the installed checker was made from, or None if there is none. It loads no model.

    The files' checksums would not do: two machines round differently as they make the same checker.
    """
    if not checker_folder().exists():
        return None
    with _naming_the_remedy():
        return str(read_manifest(checker_folder(), "checker")["identity"])


def checker_suits_gpu() -> bool:
    """Whether a checker is installed in a precision that CUDA runs. It loads no model."""
    with _naming_the_remedy():
        return checker_folder().exists() and suits_gpu(checker_folder(), "checker")


def load_checker(device: Device = "cpu") -> Checker | None:
    """Only "auto" looks for a GPU. An int8 checker runs on the CPU, whatever the device."""
    identity = checker_identity()
    if not identity:
        return None
    cuda = device != "cpu" and checker_suits_gpu() and (device == "cuda" or finds_gpu())
    if device == "cuda" and not cuda:
        _say_once(logging.WARNING, f"The checker is int8, so it runs on the CPU. For the GPU, run {_INSTALL_FOR_GPU}")
    elif device == "auto" and checker_suits_gpu():
        _say_once(logging.INFO, f"The checker runs on the {'GPU' if cuda else 'CPU'}")
    return _loaded(checker_folder(), identity, cuda)


@cache
def _say_once(level: int, message: str) -> None:
    log.log(level, message)


@lru_cache(maxsize=2)  # a worker may take jobs for both devices
def _loaded(folder: Path, identity: str, cuda: bool) -> Checker:
    with _naming_the_remedy():
        return Checker(folder, cuda=cuda)


@contextmanager
def _naming_the_remedy() -> Iterator[None]:
    try:
        yield
    except (NewerFormatError, NoGpuError):
        raise
    except (PlainpressError, KeyError) as error:
        raise PlainpressError(f"the checker is damaged ({error}). Run {INSTALL} to mend it") from error


class Checker:
    def __init__(self, folder: Path, *, cuda: bool = False) -> None:
        from tokenizers import Tokenizer

        verified_manifest(folder, "checker")
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._session = open_session(folder / GRAPH, cuda=cuda, is_large=True)

    def tokenise(self, text: str) -> list[int]:
        """An article's "[SEP]" must not pass for the mark between source and output."""
        return [max(token, _UNKNOWN) for token in self._tokenizer.encode(text, add_special_tokens=False).ids]

    def read(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """A row of columns for each token. A window is large enough to be a batch by itself, and needs no padding."""
        import numpy as np

        inputs = {"tokens": np.array(tokens, np.int64), "distances": distances(len(tokens))}
        columns = np.asarray(self._session.run(None, inputs)[0], np.float32)
        if not np.isfinite(columns).all():  # an overflow in fp16 must not pass for a verdict
            raise FloatingPointError("the checker's scores are not numbers: add it again with --precision fp32")
        return columns


def distances(length: int) -> NDArray[np.int32]:
    """For each two tokens, the row of DeBERTa's table of relative positions."""
    import numpy as np

    places, offsets, near = np.arange(length), np.arange(1 - length, length), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(offsets), near) / near) / np.log(_FARTHEST / near) * (near - 1)) + near
    buckets = np.where(abs(offsets) <= near, offsets, np.sign(offsets) * far) + _BUCKETS
    return buckets.clip(0, 2 * _BUCKETS - 1).astype(np.int32).take(places[:, None] - places + length - 1)
