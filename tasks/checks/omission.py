"""Dropped text that may answer, deny, limit or correct what stays."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.analysis.replies import find_possible_replies
from plainpress.tasks.checks.meaning.evidence import TITLE
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_MESSAGES = {
    "rebuttal": "dropped text may deny or contest what stays",
    "correction": "dropped text may correct what stays",
    "limit": "dropped text may limit the sentence before it, which stays",
    "party": "dropped text may be the reply of a party that is criticised",
    "reply": "the source seems to have a denial, reply, condition or correction that the output lacks",
}
# The checker's log odds from which a reply counts as lost. The plainer the words that mark it, the less is needed.
_LOST_FROM = {"rebuttal": -4.0, "correction": -4.0, "limit": -2.6, "party": -2.6, "reply": -1.2}


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return [list(_omissions(pair)) for pair in pairs]


def _omissions(pair: AlignedPair) -> Iterator[Flag]:
    """One flag for each kind of reply, with all its dropped sentences. In the output it marks what they may answer."""
    article = pair.source
    output_of = {number: made for made, numbers in zip(pair.output, pair.alignment, strict=True) for number in numbers}
    lost: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for number, (kind, answered) in _lost_replies(pair, sorted(output_of)).items():
        lost[kind].append((number, answered))
    for kind, replies in lost.items():
        source = tuple(article.sentences[number].passage.span for number, _ in sorted(replies))
        output = tuple(sorted({output_of[answered].span for _, answered in replies}))
        yield Flag("omission", _MESSAGES[kind], source=source, output=output)


def _lost_replies(pair: AlignedPair, kept: Sequence[int]) -> dict[int, tuple[str, int]]:
    """By source sentence: the kind of reply, and a kept sentence that it answers.

    The checker also sees a reply that is lost from a partly kept sentence, and one that is told in other words.
    """
    by_cues = _dropped_replies(pair.source, set(kept))
    losses = pair.entailment.losses if pair.entailment else {}
    found = {number: each for number, each in by_cues.items() if losses.get(number, math.inf) >= _LOST_FROM[each[0]]}
    for number, odds in losses.items():
        if odds >= _LOST_FROM["reply"] and number != TITLE:
            found.setdefault(number, ("reply", kept[max(0, bisect_left(kept, number) - 1)]))
    return found


def _dropped_replies(article: Analysis, kept: set[int]) -> dict[int, tuple[str, int]]:
    found: dict[int, tuple[str, int]] = {}
    if len(kept) < len(article.sentences):
        for reply in find_possible_replies(statements(article.sentences, article.language), article.language):
            if reply.number not in kept and (answered := reply.answers & kept):
                found.setdefault(reply.number, (reply.kind, min(answered)))
    return found
