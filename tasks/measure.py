"""The figures that a result gives for its source and its text."""

from collections.abc import Sequence
from typing import Any

from plainpress.tasks import levels
from plainpress.tasks.languages.language import Language
from plainpress.tasks.text.passage import count_words


def measure(sentences: Sequence[str], language: Language) -> dict[str, Any]:
    words, score = sum(map(count_words, sentences)), round(levels.score(sentences, language), 2)
    return {
        "level": levels.level_of(score),
        "score": score,
        "words": words,
        "sentences": len(sentences),
        "words_per_sentence": round(words / len(sentences), 1),
    }
