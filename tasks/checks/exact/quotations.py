"""Quoted words that the source does not quote."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag, Span

_LEAST_QUOTED = 4  # terms; a shorter quotation is probably a title or scare quotes
_MOST_IN_TERM = 2
_GAP = re.compile(r"\.\.\.|…")


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_quotations)


def _changed_quotations(pair: SentencePair) -> Iterator[Flag]:
    output = pair.output
    quoted = " ".join(" ".join(pair.source.keys[at] for at in terms) for terms in _quotations(pair.source))
    for terms in _quotations(output):
        wording = f" {' '.join(output.keys[at] for at in terms)} "
        if wording not in f" {quoted} " and wording not in pair.article.wording:
            # A word or two in marks may only be a term that is explained.
            is_error = len(terms) > _MOST_IN_TERM or bool(quoted)
            message = f"the source does not have the quoted words “{output.words(terms)}”"
            yield pair.flag("quotation", message, None, terms, "error" if is_error else "doubt")
        elif len(terms) >= _LEAST_QUOTED and not quoted and wording in f" {' '.join(pair.source.keys)} ":
            yield pair.flag("quotation", "the source does not give these words as a quotation", None, terms)


def _quotations(sequence: TermSequence) -> Sequence[range]:
    """One that marks a gap with dots counts as several."""
    found: dict[tuple[Span, int], range] = {}
    gaps = [gap.start() for gap in _GAP.finditer(sequence.passage.text)]
    for at, term in enumerate(sequence.terms):
        if span := sequence.passage.quotation_at(term.start):
            part = (span, bisect(gaps, term.start))
            found[part] = range(found.get(part, one(at)).start, at + 1)
    return list(found.values())
