"""Sentences that the source does not support: invented, in another language, or too long to check."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.checks.exact.article_pair import ArticlePair, for_each_article
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import LONGEST_SENTENCE

_LEAST_FOR_LANGUAGE = 5  # terms


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_article(pairs, _unsupported)


def _unsupported(article: ArticlePair) -> Iterator[Flag]:
    for pair in article.changed_outputs:
        if pair.is_too_long:
            message = f"a changed sentence of more than {LONGEST_SENTENCE:,} characters is not checked"
            yield pair.flag("unchecked", message)
        elif isinstance(pair.invented, range):
            yield pair.flag("unsupported", "these words are not in the source", None, pair.invented)
        elif pair.invented:
            yield _mostly_new(pair)


def _mostly_new(pair: SentencePair) -> Flag:
    output = pair.output
    code = detect_language(output.passage.text) if len(output.terms) >= _LEAST_FOR_LANGUAGE else None
    if code not in (None, output.language.code):
        return pair.flag("wrong-language", f"this sentence seems to be in {code!r}, not {output.language.code!r}")
    return pair.flag("unsupported", "most of this sentence is not in the source")
