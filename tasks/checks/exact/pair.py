"""One or a few sentences of an output, beside the source sentences that they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

from plainpress.tasks.checks.exact.terms import Term, TermSequence
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import LONGEST_SENTENCE

_SHORTEST_PART = 4  # letters. A word of this length counts as known if it is part of a longer one in the source
_LEAST_NEW = 2  # content words
_LEAST_NEW_IN_A_ROW = 4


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
    def wording(self) -> str:
        return f" {' '.join(key for sentence in self._sentences for key in sentence.keys)} "


@dataclass(frozen=True)
class SentencePair:
    source: TermSequence
    output: TermSequence
    article: ArticleTerms

    @property
    def is_copy(self) -> bool:
        return self.source.passage.text == self.output.passage.text

    @property
    def is_too_long(self) -> bool:
        return max(len(self.source.passage.text), len(self.output.passage.text)) > LONGEST_SENTENCE

    @cached_property
    def invented(self) -> Literal["mostly"] | range | None:
        """Content that is not in the article: "mostly" if over half is new, else a long run of new terms, else None."""
        terms = self.output.terms
        content = [at for at, term in enumerate(terms) if term.is_content]
        runs = [list(run) for is_new, run in groupby(content, lambda at: self.is_new(terms[at])) if is_new]
        new, longest = sum(map(len, runs)), max(runs, key=len, default=[])
        if new >= _LEAST_NEW and 2 * new > len(content):
            return "mostly"
        return range(longest[0], longest[-1] + 1) if len(longest) >= _LEAST_NEW_IN_A_ROW else None

    def is_new(self, term: Term) -> bool:
        """Whether a term of the output is nowhere in the article, not even as a part of a compound nearby."""
        if not term.is_content or term.key in self.source.content or term.key in self.article.keys:
            return False
        if term.kind != "word":
            return True
        nearby = self.source.passage.text.casefold()
        parts = term.text.casefold().split("-")
        is_part = len(term.key) >= _SHORTEST_PART and not term.is_capitalised and term.key in nearby
        return not is_part and not all(
            part in self.article.parts or (len(part) >= _SHORTEST_PART and part in nearby) for part in parts
        )

    def displaced(self, own: range, rivals: Sequence[range]) -> range | None:
        """Which of the source's `rivals` the output's terms `own` have replaced, if any.

        They have replaced a rival if they now stand between its neighbouring words, and these match better than their
        own neighbours in the source do. For "Ann beat Bob" and "Bob beat Ann", the first "Bob" has replaced "Ann".
        """
        keys = self.output.keys[own.start : own.stop]
        homes = [self._fit(own, place) for place in self._places(keys)]

        def is_taken(rival: range) -> bool:
            theirs, (before, after) = self.source.keys[rival.start : rival.stop], self._fit(own, rival)
            is_better = all(before >= home[0] and after >= home[1] and (before, after) != home for home in homes)
            return bool(set(keys) - set(theirs) and set(theirs) - set(keys) and before and after and is_better)

        # `own` also has these neighbours in the source: "It was so under A, it was so under B".
        if any(map(all, homes)):
            return None
        return max(filter(is_taken, rivals), key=lambda rival: sum(self._fit(own, rival)), default=None)

    def flag(self, kind: str, message: str, source: range | None = None, output: range | None = None) -> Flag:
        """Where no terms are given, it points at the whole sentence."""
        spans = (self.source.span(source),) if self.source.passage.text else ()
        return Flag(kind, message, source=spans, output=(self.output.span(output),))

    def _fit(self, own: range, theirs: range) -> tuple[int, int]:
        return self.output.fit(own, self.source, theirs)

    def _places(self, keys: list[str]) -> Iterator[range]:
        for at in range(len(self.source.keys)):
            if self.source.keys[at : at + len(keys)] == keys:
                yield range(at, at + len(keys))
