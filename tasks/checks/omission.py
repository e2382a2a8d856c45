"""Dropped text that may answer, deny, limit or correct what stays."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.analysis.replies import find_replies
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_MESSAGES = {
    "rebuttal": "a dropped sentence may deny or contest what stays",
    "correction": "a dropped sentence may correct what stays",
    "limit": "a dropped sentence may limit the one before it, which stays",
    "party": "a dropped sentence may be the reply of a party that is criticised",
}


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return [list(_omissions(pair)) for pair in pairs]


def _omissions(pair: AlignedPair) -> Iterator[Flag]:
    """One flag for each such sentence. Its span in the output is what that sentence may answer."""
    article = pair.source
    output_of = {number: made for made, numbers in zip(pair.output, pair.alignment, strict=True) for number in numbers}
    if len(output_of) == len(article.sentences):
        return
    sentences = statements(article.sentences, article.language)
    dropped = {sentence.number for sentence in sentences} - output_of.keys()
    for reply in find_replies(sentences, article.language) if dropped else ():
        answered = sorted(number for number in reply.answers if number in output_of)
        if reply.number in dropped and answered and output_of.keys().isdisjoint(reply.same_party):
            dropped.remove(reply.number)
            source, output = article.sentences[reply.number].passage, output_of[answered[0]]
            yield Flag("omission", _MESSAGES[reply.kind], source=(source.span,), output=(output.span,))
