"""Sentences that nothing vouches for: reworded with no checker to judge them, in another language, or too long."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.checks.exact.article_pair import ArticlePair, for_each_article
from plainpress.tasks.checks.exact.names import is_name
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.models.checker import INSTALL
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import LONGEST_SENTENCE, Passage

_LEAST_NEW = 4  # terms. An edit adds fewer: an inflected verb, or a word that links two pieces
_LEAST_FOR_LANGUAGE = 30  # terms, where some are function words of the right language


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_article(pairs, _unsupported)


def _unsupported(article: ArticlePair) -> Iterator[Flag]:
    if article.is_free_rewrite and (flag := _wrong_language_throughout(article)):
        yield flag
        return
    for pair in article.changed_outputs:
        if pair.is_too_long:
            message = f"a changed sentence of more than {LONGEST_SENTENCE:,} characters is not checked"
            yield pair.flag("unchecked", message)
        elif pair.other_language:
            message = f"this sentence seems to be in {pair.other_language!r}, not {pair.output.language.code!r}"
            yield pair.flag("wrong-language", message)
        elif not pair.source.terms:
            yield pair.flag("unsupported", "the source has nothing like this sentence")
        elif not pair.is_judged:
            yield from _other_words(pair) if pair.is_free_rewrite else _unlisted_words(pair)


def _wrong_language_throughout(article: ArticlePair) -> Flag | None:
    """The checker reads all languages, and would pass a translation whose sentences are too short to tell."""
    if not article.source or not article.changed_outputs:
        return None
    source, output = (Passage.joined([each.passage for each in side]) for side in (article.source, article.output))
    changed = [term for pair in article.changed_outputs for term in pair.output.terms]
    is_native = any(term.kind == "function" for term in changed if len(term.text) > 2)
    code, expected = detect_language(output.text), article.output[0].language.code
    if code == expected or (is_native and len(changed) < _LEAST_FOR_LANGUAGE) or code == detect_language(source.text):
        return None
    message = f"the output seems to be in {code!r}, not {expected!r}"
    return Flag("wrong-language", message, source=(source.span,), output=(output.span,))


def _other_words(pair: SentencePair) -> Iterator[Flag]:
    """Names and figures have checks of their own."""
    terms = pair.output.terms
    other = [
        at
        for run in pair.reworded
        for at in run
        if terms[at].kind == "word" and not (terms[at].is_capitalised and is_name(pair.output, at))
    ]
    if other:
        message = (
            f"the source has no “{terms[other[0]].text}” here, and only the checker can tell whether the meaning is "
            f"kept. Install it with {INSTALL}"
        )
        yield pair.flag("unsupported", message, None, range(other[0], other[-1] + 1))


def _unlisted_words(pair: SentencePair) -> Iterator[Flag]:
    terms = pair.output.terms
    new = [at for run in pair.reworded for at in run if pair.is_new(terms[at])]
    if len(new) >= _LEAST_NEW or (len(new) > 1 and 2 * len(new) > len(pair.output.content)):
        yield pair.flag("unsupported", "these words are not in the source", None, range(new[0], new[-1] + 1))
