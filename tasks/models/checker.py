"""The checker: the entailment model that `model add checker` installs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from plainpress.tasks.errors import NewerFormatError, PlainpressError
from plainpress.tasks.models.folders import added_models, read_manifest, verified_manifest
from plainpress.tasks.models.sessions import open_session

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

GRAPH, TOKENIZER = "checker.onnx", "tokenizer.json"
INSTALL = "`plainpress model add checker`"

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


def load_checker() -> Checker | None:
    identity = checker_identity()
    return _loaded(checker_folder(), identity) if identity else None


@lru_cache(maxsize=1)
def _loaded(folder: Path, identity: str) -> Checker:
    with _naming_the_remedy():
        return Checker(folder)


@contextmanager
def _naming_the_remedy() -> Iterator[None]:
    try:
        yield
    except NewerFormatError:
        raise
    except (PlainpressError, KeyError) as error:
        raise PlainpressError(f"the checker is damaged ({error}). Run {INSTALL} to mend it") from error


class Checker:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        verified_manifest(folder, "checker")
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._session = open_session(folder / GRAPH, is_large=True)

    def tokenise(self, text: str) -> list[int]:
        """An article's "[SEP]" must not pass for the mark between source and output."""
        return [max(token, _UNKNOWN) for token in self._tokenizer.encode(text, add_special_tokens=False).ids]

    def read(self, tokens: Sequence[int]) -> NDArray[np.float32]:
        """A row of columns for each token. A window is large enough to be a batch by itself, and needs no padding."""
        import numpy as np

        inputs = {"tokens": np.array(tokens, np.int64), "distances": distances(len(tokens))}
        return np.asarray(self._session.run(None, inputs)[0], np.float32)


def distances(length: int) -> NDArray[np.int32]:
    """For each two tokens, the row of DeBERTa's table of relative positions."""
    import numpy as np

    places, offsets, near = np.arange(length), np.arange(1 - length, length), _BUCKETS // 2
    far = np.ceil(np.log(np.maximum(abs(offsets), near) / near) / np.log(_FARTHEST / near) * (near - 1)) + near
    buckets = np.where(abs(offsets) <= near, offsets, np.sign(offsets) * far) + _BUCKETS
    return buckets.clip(0, 2 * _BUCKETS - 1).astype(np.int32).take(places[:, None] - places + length - 1)
