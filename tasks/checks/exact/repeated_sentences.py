"""Flags sentences that the output repeats more often than the source does."""

from collections import Counter
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import ArticlePair, for_each_article
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LEAST_WORDS = 3


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_article(pairs, _repeated)


def _repeated(article: ArticlePair) -> Iterator[Flag]:
    """A sentence may come once for each source sentence that it is made from."""
    made: Counter[tuple[str, ...]] = Counter()
    given = Counter(sentence.passage.text for sentence in article.source)
    for sentence, numbers in zip(article.output, article.alignment, strict=True):
        texts = [article.source[number].passage.text for number in numbers]
        made[key := (sentence.passage.text, *texts)] += 1
        allowed = max((given[text] for text in texts), default=1)
        if made[key] == allowed + 1 and sentence.passage.words >= _LEAST_WORDS:
            spans = tuple(article.source[number].span() for number in numbers)
            yield Flag("repetition", "this sentence has been said before", source=spans, output=(sentence.span(),))
