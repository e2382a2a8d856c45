"""Stricter tests for a bundle that was exported with `--careful`.

A small model's errors stay so close to the source's words that the checker misses most of them. They show better in how
sure the model was, and in what it has lost. docs/student.md has the figures.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plainpress.tasks.checks.exact.article_pair import normalised_terms
from plainpress.tasks.checks.exact.speech import attributions
from plainpress.tasks.engines.faults import Fault, joined, placed
from plainpress.tasks.engines.generate.draft import Draft, explained
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.result import Flag
from plainpress.tasks.steps.splitting.guard import judge_pieces
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import DOUBLE_MARKS

_LEAST_FOR_TOKEN, _LEAST_FOR_REWRITE = 0.4, 0.05  # probabilities
_MOST_GROWTH = 1.5  # in words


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


def with_doubts(draft: Draft) -> Candidate:
    """For a job without a fall-back: the text as it is, with flags on what would have been replaced."""
    plain = draft.candidate()
    candidate, flags = explained(plain), []
    spans = [span for line, span in zip(candidate.lines, candidate.spans, strict=True) if line.piece]
    for fault in faults_of_care(draft, plain) if draft.is_careful else ():
        numbers = plain.lines[fault.at].made_from if fault.at is not None else (fault.lost or 0,)
        flag = replace(fault.flag, source=tuple(draft.article.sentences[number].passage.span for number in numbers))
        flags.append(flag if fault.at is None else placed(flag, spans[fault.at]))
    return replace(candidate, flags=(*candidate.flags, *joined(flags)))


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
    given, written = ([normalised_terms(each, article) for each in side] for side in (source, made))
    kept = {key for each in written for key in each.keys}  # an easier word from the lexicon has its hard word's key
    if lost := [term.text for each in given for term in each.terms if term.is_content and term.key not in kept]:
        return f"the source's “{lost[0]}” is lost"
    speakers = sum(len(attributions(each)) for each in given)
    if speakers and not all(0 < len(attributions(each)) <= speakers for each in written):
        return "a claim may have lost its speaker, or gained one"
    if _quotation_marks(source) != _quotation_marks(made):
        return "a quotation mark is lost or added"
    lacks_capital = _small_starts(made) > _small_starts(source)
    if lacks_capital or (len(made) > len(source) and judge_pieces(article.parse(made))):
        return "a piece may be no whole sentence"
    return None


def _small_starts(passages: Sequence[Passage]) -> int:
    """Full stops before a small letter, at which no sentence is taken to end."""
    return sum(letter.islower() for passage in passages for letter in re.findall(r"\. (\w)", passage.text))


def _quotation_marks(passages: Sequence[Passage]) -> int:
    return sum(each in DOUBLE_MARKS for passage in passages for each in passage.text)
