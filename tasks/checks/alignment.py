"""Which source sentences an output's sentences were made from, by their words and their order.

Where the checker is installed, this only chooses what it reads, and it then aligns by meaning.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from plainpress.tasks.checks.exact.article_pair import normalised_terms
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.text.passage import Passage

_MOST_SOURCES = 3
_LEAST_NEW_WORDS = 2  # that a further source sentence must account for
_COMMONEST = 200  # features in more sentences than this are ignored
_PIECE = 4  # letters. Pieces of words match inflected forms and the parts of compounds
_CANDIDATES = 8  # for each output sentence
_STEP, _SKIP, _JUMP = 0.02, 0.12, 0.2  # the cost of going to the next source sentence, to one nearby, and further


class SourceIndex:
    """Finds the source sentences that share most with a sentence, in time that does not grow with the source."""

    def __init__(self, article: Analysis, given: Sequence[Passage]) -> None:
        self._article = article
        self.sentences = [normalised_terms(sentence, article) for sentence in given]
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._copies: dict[str, list[int]] = defaultdict(list)
        for number, sentence in enumerate(self.sentences):
            self._copies[sentence.passage.text].append(number)
            for feature in _features(sentence):
                self._holders[feature].append(number)

    def copies(self, sentence: TermSequence) -> list[int]:
        return self._copies.get(sentence.passage.text, [])[:_COMMONEST]

    def holders(self, key: str) -> list[int]:
        """The sentences that have this term."""
        return self._holders.get(f"={key}", [])[:_COMMONEST]

    def likeness(self, sentence: TermSequence) -> dict[int, float]:
        """For the likest sentences, best first: the share of this one that each holds. Rare features count more."""
        shared: dict[int, float] = defaultdict(float)
        whole = 0.0
        for feature, weight in _features(sentence).items():
            if len(numbers := self._holders.get(feature, ())) <= _COMMONEST:
                weight /= math.sqrt(len(numbers) or 4)
                whole += weight
                for number in numbers:
                    shared[number] += weight
        return {
            number: shared[number] / whole for number in heapq.nlargest(_CANDIDATES, shared, key=shared.__getitem__)
        }


def align(article: Analysis, given: Sequence[Passage], made: Sequence[Passage]) -> list[list[int]]:
    """The source sentences of each output sentence. One that shares no word goes with its neighbours."""
    if not given:
        return [[] for _ in made]
    index, output = SourceIndex(article, given), [normalised_terms(sentence, article) for sentence in made]
    likeness = [dict.fromkeys(index.copies(each), math.e) or index.likeness(each) for each in output]
    path = _likeliest_path(likeness, len(given))
    return [_with_further_sources(*each, index) for each in zip(output, path, likeness, strict=True)]


def _features(sentence: TermSequence) -> dict[str, float]:
    features = {f"{first} {second}": 0.5 for first, second in pairwise(sentence.keys)}
    for term in sentence.terms:
        if term.is_content:
            features[f"={term.key}"] = 1
        if term.kind == "word":
            word = f"_{term.text.casefold().replace('-', '')}"
            pieces = [word[at : at + _PIECE] for at in range(len(word) - _PIECE + 1)]
            features |= {piece: len(pieces) ** -0.7 for piece in pieces}
    return features


def _likeliest_path(likeness: Sequence[dict[int, float]], sources: int) -> list[int]:
    """One source sentence for each, by Viterbi's algorithm: a rewrite mostly keeps the order of its source."""

    def cost(start: int, end: int) -> float:
        return 0 if end == start else _STEP if end == start + 1 else _SKIP if -1 <= end - start <= 3 else _JUMP

    scores, came_from = {0: 0.0}, []
    for own in likeness:
        best = heapq.nlargest(_CANDIDATES, scores, key=scores.__getitem__)
        reachable = sorted({*own, *best, *(number + 1 for number in best if number + 1 < sources)})
        steps = {end: max((scores[start] - cost(start, end), start) for start in best) for end in reachable}
        scores = {end: score + own.get(end, 0) for end, (score, _) in steps.items()}
        came_from.append({end: start for end, (_, start) in steps.items()})
    path = [max(scores, key=scores.__getitem__)]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return path[-2::-1]


def _with_further_sources(
    sentence: TermSequence, first: int, likeness: dict[int, float], index: SourceIndex
) -> list[int]:
    # Count a multi-word name as one word. Otherwise a wrong name would pull in the source sentence that contains it,
    # and pass the checks.
    in_names = {sentence.keys[at] for run in sentence.capitalised_runs for at in run[1:]}
    chosen, left = [first], sentence.content - in_names - index.sentences[first].content
    while likeness and len(chosen) < _MOST_SOURCES:
        best = max(likeness, key=lambda number: len(left & index.sentences[number].content))
        if len(left & index.sentences[best].content) < _LEAST_NEW_WORDS:
            break
        chosen.append(best)
        left -= index.sentences[best].content
    return sorted(chosen)
