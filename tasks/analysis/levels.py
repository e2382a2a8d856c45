"""The level estimate: a weighted sum of a text's features, on a scale from 1 (A1) to 6 (C2)."""

import json
import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from plainpress.tasks.analysis.frequency import RAREST, zipf
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.language_codes import LANGUAGES_FOLDER
from plainpress.tasks.text.passage import LETTERS, count_words

CEFR = ("A1", "A2", "B1", "B2", "C1", "C2")

_EVERYDAY = 5  # Zipf value; all words at least this common count as equally easy


class Features(NamedTuple):
    """Sentences are weighted by their length, so that headings and fragments do not make a text look easy."""

    sentence_length: float  # as a logarithm
    clause_depth: float  # words that open a subordinate clause, in one sentence
    word_rarity: float
    word_length: float


def features(sentences: Sequence[str], language: Language) -> Features:
    sizes = [count_words(sentence) for sentence in sentences]
    total = sum(sizes) or 1
    depths = (len(language.clause_openers.findall(sentence)) for sentence in sentences)
    words = [
        match[0]
        for sentence in sentences
        for match in LETTERS.finditer(sentence)
        if language.capitalises_nouns or not match.start() or match[0].islower()  # a name is rare, but not hard
    ]
    rarity = math.fsum(max(0, _EVERYDAY - zipf(word, language.code)) for word in words)
    return Features(
        math.log(max(1, sum(size * size for size in sizes) / total)),
        sum(size * depth for size, depth in zip(sizes, depths, strict=True)) / total,
        rarity / len(words) if words else _EVERYDAY - RAREST,
        sum(map(len, words)) / (len(words) or 1),
    )


def score(sentences: Sequence[str], language: Language) -> float:
    """Not bounded: very plain text lies below 1."""
    scale = _scale(language.code)
    found = features(sentences, language)._asdict()
    return float(scale["offset"] + sum(weight * found[name] for name, weight in scale["weights"].items()))


def level_of(score: float) -> str:
    return CEFR[min(max(math.floor(score + 0.5), 1), len(CEFR)) - 1]


def scale_file(code: str) -> Path:
    return LANGUAGES_FOLDER / code / "scale.json"


@cache
def _scale(code: str) -> dict[str, Any]:
    scale: dict[str, Any] = json.loads(scale_file(code).read_bytes())
    return scale
