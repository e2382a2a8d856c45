"""Checking another system's output, which comes as plain text."""

from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.article import Article
from plainpress.tasks.checks import run_checks
from plainpress.tasks.checks.alignment import align
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.result import Comparison, Flag, Sentence
from plainpress.tasks.text.sentences import find_sentences


def compare(source: str, output: str, title: str, language: Language) -> Comparison:
    [article] = analyse([Article(source, title=title)], language)
    given = [sentence.passage for sentence in article.sentences]
    made = [sentence.passage for sentence in find_sentences(output, language.sentence_rules)]
    if given and not made:
        return Comparison((), (Flag("unsupported", "the output is empty", source=((0, len(source)),), output=()),))
    alignment = align(article, given, made)
    sentences = (
        Sentence(passage.text, tuple(given[number].span for number in numbers))
        for passage, numbers in zip(made, alignment, strict=True)
    )
    [flags] = run_checks([AlignedPair(article, given, made, alignment, is_free_rewrite=True)])
    return Comparison(tuple(sentences), tuple(flags))
