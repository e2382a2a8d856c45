"""A masked language model on ONNX Runtime, which fills the gaps in the GRU's drafts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Tokenizer

from plainpress.tasks.interfaces.rule import Edit, Word
from plainpress.tasks.models.folders import verified_manifest
from plainpress.tasks.models.sessions import halving, length_buckets, open_session, run_bound
from plainpress.tasks.steps.splitting.symbols import pad

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from spacy.tokens import Doc

GRAPH, TOKENIZER = "model.onnx", "tokenizer.json"

_CANDIDATES = 5
_LOOK_AT = 100  # of the best tokens, to find those that are whole words
_TEXTS_AT_ONCE = 8  # kept small: each text's logits are length × vocabulary size


def choose(candidates: Sequence[str], source: Doc) -> str:
    """The published rule: the first candidate that occurs in the source, or else the best."""
    known = {token.lower_ for token in source}
    return next((word for word in candidates if word.lower() in known), candidates[0] if candidates else "")


class Filler:
    def __init__(self, folder: Path, *, cuda: bool = False) -> None:
        manifest = verified_manifest(folder, "filler")
        self.mask: str = manifest["mask"]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(manifest["limits"]["tokens"])
        self._session = open_session(folder / GRAPH, cuda=cuda, is_large=True)

    def fill(self, drafts: Sequence[Edit], sources: Sequence[Doc], pronouns: frozenset[str]) -> list[Edit]:
        """Fills each draft's gaps from the left, one at a time. A round takes one gap of every draft that has one.

        Where the GRU guessed a pronoun, the best pronoun goes in.
        """
        filled = [[list(piece) for piece in draft.pieces] for draft in drafts]
        gaps = [[(piece, at) for piece in pieces for at, word in enumerate(piece) if word.is_gap] for pieces in filled]
        for turn in range(max(map(len, gaps), default=0)):
            numbers = [number for number, own in enumerate(gaps) if turn < len(own)]
            for number, words in zip(numbers, self.best_words([self._text(filled[n]) for n in numbers]), strict=True):
                piece, at = gaps[number][turn]
                if guess := piece[at].text:
                    piece[at] = Word(next((word.lower() for word in words if word.lower() in pronouns), guess))
                else:
                    piece[at] = Word(choose(list(islice(words, _CANDIDATES)), sources[number]))
        return [Edit(tuple(map(tuple, pieces))) for pieces in filled]

    def best_words(self, texts: Sequence[str]) -> list[Iterator[str]]:
        """The whole words that fit the first mask of each text, best first."""
        return list(map(self._whole_words, self.scores(texts)))

    def scores(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        """The logits at the first mask of each text; empty where that lies past the model's length."""
        mask = self._tokenizer.token_to_id(self.mask)
        rows = [np.array(self._tokenizer.encode(text).ids) for text in texts]

        def work(numbers: Sequence[int], length: int) -> list[NDArray[np.float32]]:
            ids = pad([rows[number] for number in numbers], length)
            given = {
                "input_ids": ids,
                "attention_mask": pad([np.ones_like(rows[number]) for number in numbers], length),
                "token_type_ids": np.zeros_like(ids),
            }
            wanted = {each.name: given[each.name] for each in self._session.get_inputs()}
            [logits] = run_bound(self._session, wanted, ["logits"])
            return [each[row == mask][:1].ravel() for row, each in zip(ids, logits, strict=True)]

        found: dict[int, NDArray[np.float32]] = {}
        for length, numbers in length_buckets(list(map(len, rows)), _TEXTS_AT_ONCE):
            found.update(zip(numbers, halving(partial(work, length=length), numbers), strict=True))
        return [found[number] for number in range(len(rows))]

    def _text(self, pieces: list[list[Word]]) -> str:
        return " ".join(" ".join(self.mask if word.is_gap else word.text for word in piece) + " ." for piece in pieces)

    def _whole_words(self, scores: NDArray[np.float32]) -> Iterator[str]:
        for token in np.argsort(-scores, kind="stable")[:_LOOK_AT].tolist():
            word = self._tokenizer.decode([token]).strip()
            # Skip subword pieces, for any tokeniser: a whole word encodes to the same token again after a space.
            if word.isalpha() and self._tokenizer.encode(f"a {word}", add_special_tokens=False).ids[-1] == token:
                yield word
