"""One or a few sentences of an output, beside the source sentences that they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.checks.exact.name_forms import NameForms
from plainpress.tasks.checks.exact.rounding import Figures
from plainpress.tasks.checks.exact.terms import Term, TermSequence
from plainpress.tasks.result import Flag, Severity
from plainpress.tasks.text.passage import LONGEST_SENTENCE

_SHORTEST_PART = 4  # letters. A word of this length counts as known if it is part of a longer one in the source
_LEAST_FOR_LANGUAGE = 5  # terms
_MOST_SEAMS = 4  # two swapped words make four


class ArticleTerms:
    """The whole article's terms, computed lazily: they are needed only for a word that its source sentence lacks."""

    def __init__(self, sentences: Sequence[TermSequence]) -> None:
        self._sentences = sentences

    @cached_property
    def keys(self) -> set[str]:
        return {key for sentence in self._sentences for key in sentence.keys}

    @cached_property
    def parts(self) -> set[str]:
        """All its words, split at hyphens."""
        terms = (term for sentence in self._sentences for term in sentence.terms)
        return {part for term in terms for part in term.text.casefold().split("-")}

    @cached_property
    def figures(self) -> Figures:
        return Figures(term.amount for sentence in self._sentences for term in sentence.terms if term.amount)

    @cached_property
    def names(self) -> NameForms:
        text = " ".join(sentence.passage.text for sentence in self._sentences)
        return NameForms(text, self._sentences[0].language)

    @cached_property
    def wording(self) -> str:
        return f" {' '.join(key for sentence in self._sentences for key in sentence.keys)} "


@dataclass(frozen=True)
class SentencePair:
    source: TermSequence
    output: TermSequence
    article: ArticleTerms
    is_free_rewrite: bool
    is_introduced: bool  # an earlier "The mayor says:" covers it
    is_judged: bool  # by the checker

    @property
    def is_copy(self) -> bool:
        return self.source.passage.text == self.output.passage.text

    @property
    def is_too_long(self) -> bool:
        return max(len(self.source.passage.text), len(self.output.passage.text)) > LONGEST_SENTENCE

    @cached_property
    def is_close(self) -> bool:
        """Whether the output is its source's wording with a word or two changed.

        Only then does a word's place tell what it has replaced.
        """
        given = set(pairwise(self.source.keys))
        seams = sum(bigram not in given for bigram in pairwise(self.output.keys))
        is_swap_only = len(self.output.keys) == len(self.source.keys) and len(self.reworded) <= 1
        return seams <= _MOST_SEAMS and (is_swap_only or 2 * seams < len(self.output.keys))

    @cached_property
    def reworded(self) -> list[range]:
        """The runs of content terms that the source sentences lack."""
        is_other = [term.is_content and not self._is_nearby(term) for term in self.output.terms]
        runs = (list(run) for is_run, run in groupby(range(len(is_other)), is_other.__getitem__) if is_run)
        return [range(run[0], run[-1] + 1) for run in runs]

    @cached_property
    def other_language(self) -> str | None:
        """Detection errs on a short sentence, so it is asked only if most of the words are new."""
        content = [term for term in self.output.terms if term.kind == "word"]
        if len(self.output.terms) < _LEAST_FOR_LANGUAGE or 2 * sum(map(self.is_new, content)) <= len(content):
            return None
        code = detect_language(self.output.passage.text)
        return None if code == self.output.language.code else code

    def is_new(self, term: Term) -> bool:
        """Whether a term of the output is nowhere in the article, not even as a part of a compound nearby."""
        if not term.is_content or term.key in self.source.content or term.key in self.article.keys:
            return False
        parts = term.text.casefold().split("-")
        is_compound = term.kind == "word" and all(part in self.article.parts or self._holds(part) for part in parts)
        return not is_compound and not self._is_nearby(term)

    def displaced(self, own: range, rivals: Sequence[range]) -> range | None:
        """Which of the source's `rivals` the output's terms `own` have replaced, if any.

        They have replaced a rival if they now stand between its neighbouring words, and these match better than their
        own neighbours in the source do. For "Ann beat Bob" and "Bob beat Ann", the first "Bob" has replaced "Ann".
        """
        keys = self.output.keys[own.start : own.stop]
        if any(self._places(self.output.keys)):  # an unchanged stretch of the source
            return None
        homes = [self._fit(own, place) for place in self._places(keys)]

        def is_taken(rival: range) -> bool:
            theirs, (before, after) = self.source.keys[rival.start : rival.stop], self._fit(own, rival)
            is_better = all(before >= home[0] and after >= home[1] and (before, after) != home for home in homes)
            return bool(set(keys) - set(theirs) and set(theirs) - set(keys) and before and after and is_better)

        # `own` also has these neighbours in the source: "It was so under A, it was so under B".
        if any(map(all, homes)) or any(self._only_gains_a_pronoun(own, place) for place in self._places(keys)):
            return None
        return max(filter(is_taken, rivals), key=lambda rival: sum(self._fit(own, rival)), default=None)

    def flag(
        self,
        kind: str,
        message: str,
        source: range | None = None,
        output: range | None = None,
        severity: Severity = "doubt",
    ) -> Flag:
        """Where no terms are given, it points at the whole sentence."""
        spans = (self.source.span(source),) if self.source.passage.text else ()
        return Flag(kind, message, source=spans, output=(self.output.span(output),), severity=severity)

    def _is_nearby(self, term: Term) -> bool:
        if term.key in self.source.content or term.kind != "word":
            return term.key in self.source.content
        parts = term.text.casefold().split("-")
        return (not term.is_capitalised and self._holds(term.key)) or (len(parts) > 1 and all(map(self._holds, parts)))

    def _holds(self, part: str) -> bool:
        return len(part) >= _SHORTEST_PART and part in self.source.passage.text.casefold()

    def _fit(self, own: range, theirs: range) -> tuple[int, int]:
        return self.output.fit(own, self.source, theirs)

    def _only_gains_a_pronoun(self, own: range, place: range) -> bool:
        """As the year does when "and in 1986 won" becomes "In 1986 he won"."""
        following = self.output.terms[own.stop : own.stop + 1]
        is_pronoun = any(term.text.lower() in self.output.language.grammar.cues.personal_pronouns for term in following)
        return is_pronoun and all(self._fit(range(own.start, own.stop + 1), place))

    def _places(self, keys: list[str]) -> Iterator[range]:
        for at in range(len(self.source.keys)):
            if self.source.keys[at : at + len(keys)] == keys:
                yield range(at, at + len(keys))
