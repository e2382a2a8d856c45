"""Words that repeat themselves within a sentence, as a generator's do when it is stuck."""

from collections import Counter
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LOOP = 3  # terms


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _loops)


def _loops(pair: SentencePair) -> Iterator[Flag]:
    """The same words twice in a row, or three times in a sentence, where the source has them less often."""
    output = pair.output
    grams, given = _grams(output), Counter(_grams(pair.source))
    counts = Counter(grams)
    for at, gram in enumerate(grams):
        is_stutter = any(gram == later for later in grams[at + 1 : at + _LOOP + 1])
        if counts[gram] > given[gram] and (counts[gram] > 2 or is_stutter):
            last = max(place for place, other in enumerate(grams) if other == gram)
            yield pair.flag("repetition", "these words repeat themselves", None, range(at, last + _LOOP))
            return


def _grams(sequence: TermSequence) -> list[tuple[str, ...]]:
    return [tuple(sequence.keys[at : at + _LOOP]) for at in range(len(sequence.keys) - _LOOP + 1)]
