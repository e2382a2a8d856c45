"""Negations and hedges: small words that decide whether a sentence is true."""

from collections.abc import Iterator

from plainpress.tasks.checks.pair import Pair
from plainpress.tasks.checks.reading import Reading
from plainpress.tasks.result import Flag


def added_negations(pair: Pair) -> Iterator[Flag]:
    if added := _unmatched_negation(pair.output, pair.source):
        yield pair.flag("negation", f"the source has no “{pair.output.words(added)}” here", None, added)


def lost_qualifiers(pair: Pair) -> Iterator[Flag]:
    source, output, hedge = pair.source, pair.output, pair.source.language.facts.hedge
    if lost := _unmatched_negation(source, output):
        yield pair.flag("negation", f"“{source.words(lost)}” is lost", lost)
    if lost := _unmatched(source, source.find(hedge), output, output.find(hedge)):
        yield pair.flag("hedge", f"“{source.words(lost)}” is lost, so what was uncertain reads as certain", lost)


def _unmatched_negation(side: Reading, other: Reading) -> range | None:
    """ "denied" may stand for "not". It must have a match itself only where little else is reworded."""
    negation, denial = side.language.facts.negation, side.language.denial
    is_close = min(len(side.content - other.content), len(other.content - side.content)) <= 1
    return _unmatched(side, side.find(negation, denial if is_close else None), other, other.find(negation, denial))


def _unmatched(side: Reading, own: list[range], other: Reading, theirs: list[range]) -> range | None:
    """A cue of one side that the other lacks, although it has the words that the cue bears on."""
    if side.content < other.content:  # a cue in the part that was cut away matches nothing
        theirs = [
            cue
            for cue in theirs
            if _is_carried(cue, other, side) or any(any(side.fit(mine, other, cue)) for mine in own)
        ]
    carried = [cue for cue in own if _is_carried(cue, side, other)]

    def best_fit(cue: range) -> int:
        return max((sum(side.fit(cue, other, place)) for place in theirs), default=0)

    if len(carried) > len(theirs):
        return min(carried, key=best_fit)
    cued = {other.terms[cue.start].clause for cue in theirs}  # each side may have as many, in different clauses
    gaps = [range(at + 1, at + 1) for at, term in enumerate(other.terms) if term.clause not in cued]
    for cue in own:
        if any(all(fit := side.fit(cue, other, gap)) and sum(fit) > max(2, best_fit(cue)) for gap in gaps):
            return cue
    return None


def _is_carried(cue: range, side: Reading, other: Reading) -> bool:
    """Whether the other side has the next content word, or those on both sides of it."""
    clause = side.terms[cue.start].clause
    before = [term.key for term in side.terms[: cue.start] if term.is_content][-1:]
    after = [term.key for term in side.terms[cue.stop :] if term.is_content and term.clause == clause][:2]
    around = {*before, *after[1:]}
    return bool(other.content.intersection(after[:1])) or (bool(around) and around <= other.content)
