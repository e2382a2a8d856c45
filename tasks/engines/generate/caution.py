"""Stricter tests for a bundle that was exported with `--careful`.

A small model's errors stay so close to the source's words that the checker misses most of them. They show better in how
sure the model was, and in what it has lost. docs/student.md has the figures.
"""

import math
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import normalised_terms
from plainpress.tasks.engines.faults import Fault
from plainpress.tasks.engines.generate.draft import Draft
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.result import Flag
from plainpress.tasks.steps.splitting.guard import judge_pieces
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import DOUBLE_MARKS

_LEAST_FOR_TOKEN, _LEAST_FOR_REWRITE = 0.4, 0.05  # probabilities
_MOST_GROWTH = 1.5  # in words
_MOST_LOST = 1  # words with a meaning of their own, and never a name or a figure


def faults_of_care(draft: Draft, candidate: Candidate) -> Iterator[Fault]:
    article, told = draft.article, set[int]()
    for lines, numbers in _rewrites(candidate):
        told |= numbers
        source = [article.sentences[number].passage for number in sorted(numbers)]
        guesses = [chance for at in lines for chance in draft.guesses(at)]
        if cause := _cause(source, [draft.written[at][1] for at in lines], guesses, article):
            yield from (Fault(Flag("careful", cause), at) for at in lines)
    for number in sorted(set(range(len(article.sentences))) - told):
        yield Fault(Flag("careful", "the model has dropped a sentence"), lost=number)


def _rewrites(candidate: Candidate) -> list[tuple[list[int], set[int]]]:
    """The runs of lines that share source sentences, each with those."""
    rewrites: list[tuple[list[int], set[int]]] = []
    for at, line in enumerate(candidate.lines):
        if not rewrites or rewrites[-1][1].isdisjoint(line.made_from):
            rewrites.append(([], set()))
        rewrites[-1][0].append(at)
        rewrites[-1][1].update(line.made_from)
    return rewrites


def _cause(
    source: Sequence[Passage], made: Sequence[Passage], guesses: Sequence[float], article: Analysis
) -> str | None:
    if [each.text for each in source] == [each.text for each in made]:
        return None
    if min(guesses, default=1) < _LEAST_FOR_TOKEN or math.prod(guesses) < _LEAST_FOR_REWRITE:
        return "the model was not sure of its words"
    # The model sees no line ends, so it runs a heading or the items of a list together.
    if len(made) < len(source) or sum(each.words for each in made) > _MOST_GROWTH * sum(each.words for each in source):
        return "the model has joined sentences, or added to one"
    kept = {term.key for each in made for term in normalised_terms(each, article).terms}
    given = (term for each in source for term in normalised_terms(each, article).terms)
    lost = {term.key: term for term in given if term.is_content and term.key not in kept}
    if len(lost) > _MOST_LOST or any(term.kind != "word" or term.is_capitalised for term in lost.values()):
        return f"the source's “{next(iter(lost.values())).text}” is lost"
    if _quotation_marks(source) != _quotation_marks(made):
        return "a quotation mark is lost or added"
    if len(made) > len(source) and judge_pieces(article.parse(made)):
        return "a piece may be no whole sentence"
    return None


def _quotation_marks(passages: Sequence[Passage]) -> int:
    return sum(each in DOUBLE_MARKS for passage in passages for each in passage.text)
