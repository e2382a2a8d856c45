"""Which source sentences an output's sentences were made from, where the engine does not say."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from plainpress.tasks.checks.exact.article_pair import normalised_terms
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.text.passage import Passage

_MOST_SOURCES = 3
_LEAST_NEW_WORDS = 2  # that a further source sentence must account for
_COMMONEST = 200  # words and bigrams in more sentences than this are ignored


def align(article: Analysis, given: Sequence[Passage], made: Sequence[Passage]) -> list[list[int]]:
    """For each output sentence, the indexes of its source sentences. Empty if it shares no content with any."""
    source, output = ([normalised_terms(sentence, article) for sentence in side] for side in (given, made))
    holders: dict[str, list[int]] = defaultdict(list)
    copies: dict[str, list[int]] = defaultdict(list)
    for number, sentence in enumerate(source):
        copies[sentence.passage.text].append(number)
        for gram in _grams(sentence):
            holders[gram].append(number)

    alignment, last = [], 0
    for sentence in output:
        if same := copies.get(sentence.passage.text):
            chosen = [next((number for number in same[:_COMMONEST] if number > last), same[0])]
        else:
            chosen = _likest(sentence, source, holders, last)
        last = chosen[0] if chosen else last
        alignment.append(sorted(chosen))
    return alignment


def _grams(sentence: TermSequence) -> list[str]:
    return sorted({*sentence.content, *map(" ".join, pairwise(sentence.keys))})


def _likest(
    sentence: TermSequence, source: Sequence[TermSequence], holders: dict[str, list[int]], last: int
) -> list[int]:
    overlap: dict[int, float] = defaultdict(float)
    for gram in _grams(sentence):
        if len(numbers := holders.get(gram, ())) <= _COMMONEST:
            for number in numbers:
                overlap[number] += 1 / math.sqrt(len(numbers))
    candidates = [number for number in overlap if source[number].content & sentence.content or not sentence.content]
    if not candidates:
        return []
    chosen = [max(candidates, key=lambda number: (overlap[number], -abs(number - last)))]
    # Count a multi-word name as one word. Otherwise a wrong name would pull in the source sentence that contains it,
    # and pass the checks.
    in_names = {sentence.keys[at] for run in sentence.capitalised_runs for at in run[1:]}
    left = sentence.content - in_names - source[chosen[0]].content
    while len(chosen) < _MOST_SOURCES:
        gains = Counter({number: len(left & source[number].content) for number in candidates})
        best = max(candidates, key=lambda number: (gains[number], overlap[number]))
        if gains[best] < _LEAST_NEW_WORDS:
            break
        chosen.append(best)
        left -= source[best].content
    return chosen
