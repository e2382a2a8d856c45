"""A source and its output, split into terms once and shared by all exact checks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

from plainpress.tasks.checks.exact.pair import ArticleTerms, SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.passage import Passage


def normalised_terms(sentence: Passage, article: Analysis) -> TermSequence:
    """With all the language's easier words put in, so that "purchased" and "bought" are the same term."""
    words = lexical_simplifier(article.language, article.language.profiles["A2"], Glossary())
    return TermSequence(words.simplify(sentence), article)


class ArticlePair:
    def __init__(self, pair: AlignedPair) -> None:
        terms = normalised_terms if pair.is_free_rewrite else TermSequence
        self.source = [terms(sentence, pair.source) for sentence in pair.edited_source]
        self.output = [terms(sentence, pair.source) for sentence in pair.output]
        self.alignment = pair.alignment
        title = (pair.source.article.title or "") if pair.is_free_rewrite else ""  # a free rewrite may draw on it
        self._article = ArticleTerms(
            [TermSequence(Passage.cut_from(title, (0, len(title))), pair.source), *self.source]
        )
        self._nothing = TermSequence(Passage("", ()), pair.source)

    @cached_property
    def changed_outputs(self) -> list[SentencePair]:
        """Each changed output sentence, paired with all its source sentences."""
        sources = ([self.source[number] for number in numbers] or [self._nothing] for numbers in self.alignment)
        pairs = (
            SentencePair(TermSequence.joined(source), output, self._article)
            for source, output in zip(sources, self.output, strict=True)
        )
        return [pair for pair in pairs if not pair.is_copy]

    @cached_property
    def changed_sources(self) -> list[SentencePair]:
        """Each source sentence that was rewritten, paired with all output sentences made from it."""
        made_from: dict[int, list[TermSequence]] = defaultdict(list)
        for sentence, numbers in zip(self.output, self.alignment, strict=True):
            for number in numbers:
                made_from[number].append(sentence)
        pairs = (
            SentencePair(self.source[number], TermSequence.joined(made), self._article)
            for number, made in made_from.items()
        )
        return [pair for pair in pairs if not pair.is_copy and not pair.is_too_long]


_article_pairs: WeakKeyDictionary[AlignedPair, ArticlePair] = WeakKeyDictionary()


def for_each_article(pairs: Sequence[AlignedPair], find: Callable[[ArticlePair], Iterable[Flag]]) -> list[list[Flag]]:
    for pair in pairs:
        if pair not in _article_pairs:
            _article_pairs[pair] = ArticlePair(pair)
    return [list(find(_article_pairs[pair])) for pair in pairs]


def for_each_sentence(pairs: Sequence[AlignedPair], find: Callable[[SentencePair], Iterable[Flag]]) -> list[list[Flag]]:
    """Runs `find` on each changed output sentence, except those that `support` already flags as a whole."""

    def in_article(article: ArticlePair) -> Iterable[Flag]:
        sentences = (each for each in article.changed_outputs if not each.is_too_long and not each.invented)
        return (flag for sentence in sentences for flag in find(sentence))

    return for_each_article(pairs, in_article)
