"""Matching cue words, such as negations and hedges, between a source and its output."""

from plainpress.tasks.checks.exact.terms import TermSequence


def unmatched_negation(side: TermSequence, other: TermSequence) -> range | None:
    """A negation that the other side lacks, where "denied" may stand for "not".

    A lost "denied" counts only if the sentences are otherwise nearly the same, as it has many paraphrases.
    """
    negation, denial = side.language.facts.negation, side.language.denial
    is_close = min(len(side.content - other.content), len(other.content - side.content)) <= 1
    return unmatched(side, side.find(negation, denial if is_close else None), other, other.find(negation, denial))


def unmatched(side: TermSequence, own: list[range], other: TermSequence, theirs: list[range]) -> range | None:
    """A cue (such as "not") in `side` that `other` lacks, although `other` has the words that it applies to."""
    if side.content < other.content:  # `side` is a shortened `other`: ignore cues in the dropped part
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
    cued = {other.terms[cue.start].clause for cue in theirs}  # equal counts can hide a cue that moved to another clause
    gaps = [range(at + 1, at + 1) for at, term in enumerate(other.terms) if term.clause not in cued]
    for cue in own:
        if any(all(fit := side.fit(cue, other, gap)) and sum(fit) > max(2, best_fit(cue)) for gap in gaps):
            return cue
    return None


def _is_carried(cue: range, side: TermSequence, other: TermSequence) -> bool:
    """Whether `other` has what the cue applies to: the next content word, or else that word's two neighbours."""
    clause = side.terms[cue.start].clause
    before = [term.key for term in side.terms[: cue.start] if term.is_content][-1:]
    after = [term.key for term in side.terms[cue.stop :] if term.is_content and term.clause == clause][:2]
    around = {*before, *after[1:]}
    return bool(other.content.intersection(after[:1])) or (bool(around) and around <= other.content)
