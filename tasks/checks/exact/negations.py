"""A negation that the source does not have."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.cues import unmatched_negation
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _added_negation)


def _added_negation(pair: SentencePair) -> Iterator[Flag]:
    if added := unmatched_negation(pair.output, pair.source):
        yield pair.flag("negation", f"the source has no “{pair.output.words(added)}” here", None, added)
