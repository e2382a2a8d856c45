"""Checking another system's output, which comes as plain text."""

from collections.abc import Collection

from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.article import Article
from plainpress.tasks.checks import run_checks
from plainpress.tasks.checks.alignment import align
from plainpress.tasks.checks.risk import assess
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.result import REVIEW_FROM, Comparison, Flag, Sentence
from plainpress.tasks.text.sentences import find_sentences


def compare(source: str, output: str, title: str, language: Language, ignoring: Collection[str] = ()) -> Comparison:
    """`ignoring` names kinds of flag."""
    [article] = analyse([Article(source, title=title)], language)
    given = [sentence.passage for sentence in article.sentences]
    made = [sentence.passage for sentence in find_sentences(output, language.sentence_rules)]
    if not any(map(str.isalnum, output)):
        empty = Flag("unsupported", "the output is empty", source=((0, len(source)),), output=(), severity="error")
        return _comparison((), [empty])
    [found] = run_checks([AlignedPair(article, given, made, align(article, given, made), is_free_rewrite=True)])
    sentences = (
        Sentence(passage.text, tuple(given[number].span for number in numbers))
        for passage, numbers in zip(made, found.alignment, strict=True)
    )
    return _comparison(tuple(sentences), [flag for flag in found.flags if flag.kind not in ignoring])


def _comparison(sentences: tuple[Sentence, ...], found: list[Flag]) -> Comparison:
    flags, risk = assess(found)
    return Comparison(sentences, flags, "review" if risk >= REVIEW_FROM else "ok", risk)
