"""mBART's and BART's tokenizers in one form, and trimming them.

Language and level tags are not in the tokenizer, and it matches no special tokens, so a literal "</s>" in an article is
encoded as ordinary text.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from google.protobuf.message import DecodeError
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

from plainpress.tasks.engines.generate.config import UNKNOWN
from plainpress.tasks.errors import PlainpressError

SENTENCEPIECE = "sentencepiece.bpe.model"

_SPECIALS = (" <s>", " <pad>", " </s>", " <unk>")  # the leading space keeps real text from matching them
_TEXTS_AT_ONCE = 256
# Latin, Greek and Cyrillic letters, punctuation, currencies and common symbols, beside what the corpus has.
_NEEDED_FOR_NAMES = re.compile("[\0-\u052f\u1e00-\u22ff▁]")


def from_sentencepiece(folder: Path) -> Tokenizer:
    """With fairseq's ids: its four special tokens take the place of sentencepiece's three."""
    try:
        model = ModelProto.FromString((folder / SENTENCEPIECE).read_bytes())
    except (OSError, DecodeError) as error:
        raise PlainpressError(f"cannot read the tokenizer {folder / SENTENCEPIECE}: {error}") from error
    pieces = [(name, 0.0) for name in _SPECIALS] + [(piece.piece, piece.score) for piece in model.pieces[3:]]
    tokenizer = Tokenizer(models.Unigram(pieces, UNKNOWN))
    rules = model.normalizer_spec.precompiled_charsmap
    tidy = [normalizers.Strip(), normalizers.Replace(Regex(" {2,}"), " ")]
    tokenizer.normalizer = normalizers.Sequence([normalizers.Precompiled(rules), *tidy] if rules else tidy)
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    return tokenizer


def from_byte_pairs(folder: Path, rows: int) -> Tokenizer:
    try:
        vocabulary, merges = models.BPE.read_file(str(folder / "vocab.json"), str(folder / "merges.txt"))
    except Exception as error:  # the library raises nothing narrower
        raise PlainpressError(f"cannot read vocab.json and merges.txt in {folder}: {error}") from error
    tokenizer = Tokenizer(models.BPE({piece: at for piece, at in vocabulary.items() if at < rows}, merges))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    return tokenizer


def trimmed(tokenizer: Tokenizer, corpus: Iterable[str], size: int) -> tuple[Tokenizer, list[int]]:
    """A tokenizer of the corpus's `size` most frequent pieces and of single characters, and each piece's old id."""
    counts, characters = _counted(tokenizer, iter(corpus))
    if not counts:
        raise PlainpressError("the corpus has no text")
    stored = json.loads(tokenizer.to_str())
    trim = _trim_unigrams if stored["model"]["type"] == "Unigram" else _trim_byte_pairs
    kept = trim(stored["model"], sorted(counts, key=lambda piece: (-counts[piece], piece)), size, characters)
    return Tokenizer.from_str(json.dumps(stored)), kept


def _counted(tokenizer: Tokenizer, corpus: Iterator[str]) -> tuple[Counter[int], set[str]]:
    counts: Counter[int] = Counter()
    while texts := list(islice(corpus, _TEXTS_AT_ONCE)):
        for encoding in tokenizer.encode_batch_fast(texts):
            counts.update(encoding.ids)
    return counts, {character for piece in counts for character in tokenizer.id_to_token(piece)}


def _trim_unigrams(model: dict[str, Any], by_frequency: list[int], size: int, characters: set[str]) -> list[int]:
    singles = (
        number
        for number, (piece, _) in enumerate(model["vocab"])
        if len(piece) == 1 and (piece in characters or _NEEDED_FOR_NAMES.match(piece))
    )
    kept = sorted({*range(len(_SPECIALS)), *by_frequency[:size], *singles})
    model["vocab"] = [model["vocab"][number] for number in kept]
    return kept


def _trim_byte_pairs(model: dict[str, Any], by_frequency: list[int], size: int, characters: set[str]) -> list[int]:
    """Keeping a BPE piece also keeps the pieces that it is merged from. All 256 bytes stay, so any text encodes."""
    names = {number: piece for piece, number in model["vocab"].items()}
    halves = {left + right: (left, right) for left, right in model["merges"]}
    merged: set[str] = set()

    def add(piece: str) -> None:
        if piece in halves and piece not in merged:
            merged.add(piece)
            for half in halves[piece]:
                add(half)

    for number in by_frequency:
        if len(merged) < size:
            add(names[number])
    kept = sorted(number for number, piece in names.items() if number <= UNKNOWN or len(piece) == 1 or piece in merged)
    model["vocab"] = {names[number]: new for new, number in enumerate(kept)}
    model["merges"] = [pair for pair in model["merges"] if "".join(pair) in merged]
    return kept
