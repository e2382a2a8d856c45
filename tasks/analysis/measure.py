"""The figures that a result gives for its source and its text."""

from collections.abc import Sequence
from typing import Any

from plainpress.tasks.analysis import levels
from plainpress.tasks.analysis.hard_words import hard_words
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import count_words


def measure(candidate: Candidate) -> dict[str, Any]:
    """The record's `measured`."""
    language, texts = candidate.source.language, [line.sentence.text for line in candidate.lines]
    return {
        "before": figures([sentence.passage.text for sentence in candidate.source.sentences], language),
        "after": figures(texts, language),
        "splits": 0,  # the record's format has these two for every engine
        "refusals": {},
        **candidate.statistics,
        "hard_words": hard_words(texts, language, candidate.profile, candidate.explained),
    }


def missed_level(reached: str, profile: Profile) -> tuple[Flag, ...]:
    if profile.aim is None or levels.CEFR.index(reached) <= levels.CEFR.index(profile.aim):
        return ()
    message = f"the text is estimated at {reached}, and the aim was {profile.aim}"
    return (Flag("level-not-reached", message, severity="note"),)


def figures(sentences: Sequence[str], language: Language) -> dict[str, Any]:
    words, score = sum(map(count_words, sentences)), round(levels.score(sentences, language), 2)
    return {
        "level": levels.level_of(score),
        "score": score,
        "words": words,
        "sentences": len(sentences),
        "words_per_sentence": round(words / len(sentences), 1),
    }
