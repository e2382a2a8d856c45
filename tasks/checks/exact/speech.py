"""Telling what somebody said from what the publisher says."""

from plainpress.tasks.checks.exact.terms import TermSequence

LEAST_CLAIM = 2  # content words. Fewer are not taken for a claim


def attributions(sequence: TermSequence) -> list[range]:
    language = sequence.language
    return sequence.find(language.facts.saying, language.grammar.cues.sourcing)


def is_speech(sequence: TermSequence) -> bool:
    """Whether it is quoted from its first word, or in the mood of reported speech."""
    return sequence.passage.opens_quoted or bool(sequence.find(sequence.language.facts.reported_mood))
