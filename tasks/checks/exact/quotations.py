"""Quoted words that the source does not quote."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LEAST_QUOTED = 4  # terms; a shorter quotation is probably a title or scare quotes


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_quotations)


def _changed_quotations(pair: SentencePair) -> Iterator[Flag]:
    output = pair.output
    quoted = " ".join(" ".join(pair.source.keys[at] for at in terms) for terms in _quotations(pair.source))
    for terms in _quotations(output):
        wording = f" {' '.join(output.keys[at] for at in terms)} "
        if wording not in f" {quoted} " and wording not in pair.article.wording:
            yield pair.flag("quotation", "the quoted words are not the source's", None, terms)
        elif len(terms) >= _LEAST_QUOTED and not quoted and wording in f" {' '.join(pair.source.keys)} ":
            yield pair.flag("quotation", "the source does not give these words as a quotation", None, terms)


def _quotations(sequence: TermSequence) -> Sequence[range]:
    found: dict[tuple[int, int], range] = {}
    for at, term in enumerate(sequence.terms):
        if span := sequence.passage.quotation_at(term.start):
            found[span] = range(found.get(span, one(at)).start, at + 1)
    return list(found.values())
