"""The figures that a result gives for its source and its text."""

from collections.abc import Sequence
from typing import Any

from plainpress.tasks.text.passage import Passage


def measure(sentences: Sequence[Passage]) -> dict[str, Any]:
    words = sum(sentence.words for sentence in sentences)
    return {
        "level": None,  # no level is estimated
        "words": words,
        "sentences": len(sentences),
        "words_per_sentence": round(words / len(sentences), 1),
    }
