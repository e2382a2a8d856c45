"""Analyses each article once, for all later steps to share."""

from collections.abc import Sequence
from functools import cache

from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.article import Article
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.sentences import find_sentences


def analyse(articles: Sequence[Article], language: Language) -> list[Analysis]:
    """Finds each article's sentences. A sentence is parsed later, and only if a rule or a check needs it."""
    parse = Parser(language).parse
    sentences = cache(lambda text: find_sentences(text, language.sentence_rules))  # an article comes once a level
    return [Analysis(each, language, sentences(each.text), parse) for each in articles]
