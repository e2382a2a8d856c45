"""Telling what somebody said from what the publisher says."""

from collections.abc import Sequence
from itertools import pairwise

from plainpress.tasks.checks.exact.terms import TermSequence

LEAST_CLAIM = 2  # content words. Fewer are not taken for a claim


def attributions(sequence: TermSequence) -> list[range]:
    language = sequence.language
    return sequence.find(language.facts.saying, language.grammar.cues.sourcing)


def is_speech(sequence: TermSequence) -> bool:
    """Whether it is quoted from its first word, or in the mood of reported speech."""
    return sequence.passage.opens_quoted or bool(sequence.find(sequence.language.facts.reported_mood))


def opens_statement(sequence: TermSequence) -> bool:
    """Whether it has a "The mayor said:" or "The figures show:"."""
    cues, (opening, colon, _) = sequence.language.grammar.cues, sequence.passage.text.rpartition(":")
    return bool(colon and (cues.asserting.search(opening) or cues.sourcing.search(opening)))


def set_apart(output: Sequence[TermSequence], alignment: Sequence[Sequence[int]]) -> set[int]:
    """The edit engine's sentences under a "The mayor said:", up to the empty line that ends the statement."""
    found: set[int] = set()
    for at, (previous, sentence) in enumerate(pairwise(each.passage for each in output), 1):
        opens = previous.text.endswith(":") and opens_statement(output[at - 1])
        is_same_block = sentence.span[0] - previous.span[1] != len("\n\n") and alignment[at] == alignment[at - 1]
        if is_same_block and (opens or at - 1 in found):
            found.add(at)
    return found


def introduced_speech(
    source: Sequence[TermSequence], output: Sequence[TermSequence], alignment: Sequence[Sequence[int]]
) -> set[int]:
    """The output sentences that an earlier "The mayor says:" still covers.

    It reaches to the end of its own source sentence, and on through speech that names no speaker of its own.
    """
    found, covered = set(), set[int]()
    for at, (sentence, numbers) in enumerate(zip(output, alignment, strict=True)):
        if cues := attributions(sentence):
            has_colon = ":" in sentence.passage.text[sentence.terms[cues[0].start].start :]
            covered = set(numbers) if has_colon else set()
            continue
        going_on = {each for each in numbers if each - 1 in covered and is_speech(source[each])}
        covered |= {each for each in going_on if not attributions(source[each])}
        if covered.isdisjoint(numbers):
            covered = set()
        else:
            found.add(at)
    return found
