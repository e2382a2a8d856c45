"""Dropped text that may answer, deny, limit or correct what stays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.analysis.replies import find_possible_replies
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_MESSAGES = {
    "rebuttal": "dropped text may deny or contest what stays",
    "correction": "dropped text may correct what stays",
    "limit": "dropped text may limit the sentence before it, which stays",
    "party": "dropped text may be the reply of a party that is criticised",
}


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return [list(_omissions(pair)) for pair in pairs]


def _omissions(pair: AlignedPair) -> Iterator[Flag]:
    """One flag for each kind of reply, with all its dropped sentences. In the output it marks what they may answer."""
    article = pair.source
    output_of = {number: made for made, numbers in zip(pair.output, pair.alignment, strict=True) for number in numbers}
    if len(output_of) == len(article.sentences):
        return
    sentences = statements(article.sentences, article.language)
    dropped = {sentence.number for sentence in sentences} - output_of.keys()
    lost: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for reply in find_possible_replies(sentences, article.language) if dropped else ():
        answered = [number for number in reply.answers if number in output_of]
        if reply.number in dropped and answered:
            dropped.remove(reply.number)
            lost[reply.kind].append((reply.number, min(answered)))
    for kind, replies in lost.items():
        source = tuple(article.sentences[number].passage.span for number, _ in sorted(replies))
        output = tuple(sorted({output_of[answered].span for _, answered in replies}))
        yield Flag("omission", _MESSAGES[kind], source=source, output=output)
