"""Fits each language's level scale: `python -m plainpress.exporter.scales DATA`. docs/levels.md has the method."""

import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plainpress.exporter.parallel import read_lines
from plainpress.tasks.analysis.levels import CEFR, Features, features, scale_file
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.sentences import find_sentences

Rated = list[tuple[str, float]]

_HELD_OUT = 5  # TextComplexityDE has no train/test split, so every fifth sentence is held out


def rows(data: Path, name: str) -> list[dict[str, Any]]:
    return list(read_lines(data / f"{name}.jsonl.gz", json.loads))


def english_ratings(data: Path, part: str) -> Rated:
    """The mean of each sentence's two ratings."""
    chosen = (row for row in rows(data, "levels/cefr-sp-wiki.en") if row["split"] == part)
    return [(row["text"], fmean(CEFR.index(level) + 1 for level in row["level_original"])) for row in chosen]


def german_ratings(data: Path, part: str) -> Rated:
    numbered = enumerate(rows(data, "levels/textcomplexityde.de"))
    return [(row["text"], row["level_original"]) for at, row in numbered if (at % _HELD_OUT == 0) == (part == "test")]


def fit_weights(rated: Rated, code: str) -> NDArray[np.float64]:
    """How much each feature counts: least squares on rated sentences."""
    table = [[*features([text], get_language(code)), 1] for text, _ in rated]
    fitted = np.linalg.lstsq(np.array(table), np.array([rating for _, rating in rated]))[0]
    return np.array(fitted[:-1], np.float64)


def fit_scale(
    weights: NDArray[np.float64], anchors: Mapping[str, Iterable[str]], code: str
) -> tuple[NDArray[np.float64], float]:
    """Rescales the weights so that each level's texts score about that level. With one level, only fits the offset."""
    language = get_language(code)

    def raw(text: str) -> float:
        return float(
            weights @ features([each.passage.text for each in find_sentences(text, language.sentence_rules)], language)
        )

    means, levels = [fmean(map(raw, texts)) for texts in anchors.values()], [CEFR.index(name) + 1 for name in anchors]
    slope, offset = np.polyfit(means, levels, 1) if len(anchors) > 1 else (1, levels[0] - means[0])
    return slope * weights, offset


def texts(pairs: Iterable[dict[str, Any]], side: str) -> list[str]:
    return sorted({pair[side] for pair in pairs})


def main(data: Path) -> None:
    rated = english_ratings(data, "train")
    english, german = fit_weights(rated, "en"), fit_weights(german_ratings(data, "train"), "de")
    agreed = {level: [text for text, rating in rated if rating == CEFR.index(level) + 1] for level in CEFR[1:5]}
    leichte_sprache = [row for row in rows(data, "documents/german4all-corrected.de.train") if row["level"] == "A1"]
    scales = {
        "en": fit_scale(english, agreed, "en"),
        "de": fit_scale(german, {"A1": texts(leichte_sprache, "target"), "C1": texts(leichte_sprache, "source")}, "de"),
    }
    news = texts(rows(data, "documents/porsimples.pt.train"), "source")
    scales["pt"] = fit_scale(scales["en"][0], {"B2": news}, "pt")  # there are no Portuguese ratings
    for code, (weights, offset) in scales.items():
        named = {name: round(weight, 4) for name, weight in zip(Features._fields, weights, strict=True)}
        scale_file(code).write_text(json.dumps({"weights": named, "offset": round(offset, 4)}, indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
