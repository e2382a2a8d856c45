"""A source and its output, split into terms once and shared by all exact checks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from weakref import WeakKeyDictionary

from plainpress.tasks.checks.exact.pair import ArticleTerms, SentencePair
from plainpress.tasks.checks.exact.speech import introduced_speech, set_apart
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
        self.alignment, self.is_free_rewrite = pair.alignment, pair.is_free_rewrite
        self.judged = pair.entailment.verdicts.keys() if pair.entailment else ()  # by the checker
        title = (pair.source.article.title or "") if pair.is_free_rewrite else ""  # a free rewrite may draw on it
        self._article = ArticleTerms(
            [TermSequence(Passage.cut_from(title, (0, len(title))), pair.source), *self.source]
        )
        self._nothing = TermSequence(Passage("", ()), pair.source)

    def sentence(self, at: int) -> SentencePair:
        """One output sentence, paired with all its source sentences."""
        return self._sentences[at]

    @cached_property
    def changed_outputs(self) -> list[SentencePair]:
        return [pair for pair in self._sentences if not pair.is_copy]

    @cached_property
    def changed_sources(self) -> list[SentencePair]:
        """Each source sentence that was rewritten, paired with all output sentences made from it."""
        made_from: dict[int, list[int]] = defaultdict(list)
        for at, numbers in enumerate(self.alignment):
            for number in numbers:
                made_from[number].append(at)
        pairs = (self._paired([number], places) for number, places in made_from.items())
        return [pair for pair in pairs if not pair.is_copy and not pair.is_too_long]

    @cached_property
    def _sentences(self) -> list[SentencePair]:
        return [self._paired(numbers, [at]) for at, numbers in enumerate(self.alignment)]

    @cached_property
    def _introduced(self) -> set[int]:
        if self.is_free_rewrite:
            return introduced_speech(self.source, self.output, self.alignment)
        return set_apart(self.output, self.alignment)

    def _paired(self, numbers: Sequence[int], places: Sequence[int]) -> SentencePair:
        return SentencePair(
            TermSequence.joined([self.source[number] for number in numbers] or [self._nothing]),
            TermSequence.joined([self.output[at] for at in places]),
            self._article,
            self.is_free_rewrite,
            is_introduced=self._introduced.issuperset(places),
            is_judged=all(at in self.judged for at in places),
        )


_article_pairs: WeakKeyDictionary[AlignedPair, ArticlePair] = WeakKeyDictionary()


def article_pair(pair: AlignedPair) -> ArticlePair:
    if pair not in _article_pairs:
        _article_pairs[pair] = ArticlePair(pair)
    return _article_pairs[pair]


def for_each_article(pairs: Sequence[AlignedPair], find: Callable[[ArticlePair], Iterable[Flag]]) -> list[list[Flag]]:
    return [list(find(article_pair(pair))) for pair in pairs]


def for_each_sentence(pairs: Sequence[AlignedPair], find: Callable[[SentencePair], Iterable[Flag]]) -> list[list[Flag]]:
    """Runs `find` on each changed output sentence, except those that are too long or in another language."""

    def in_article(article: ArticlePair) -> Iterable[Flag]:
        sentences = (each for each in article.changed_outputs if not each.is_too_long and not each.other_language)
        return (flag for sentence in sentences for flag in find(sentence))

    return for_each_article(pairs, in_article)
