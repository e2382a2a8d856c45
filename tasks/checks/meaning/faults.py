"""Turns the checker's verdicts into flags."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import article_pair
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.risk import chance
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

# By the checker's fault: the flag's kind and message.
_FLAGS = {
    "name": ("name", "this may name another person, place or body than the source does"),
    "figure": ("number", "a figure, its direction or a date may differ from the source's"),
    "quotation": ("quotation", "the quoted words may differ from the source's"),
    "roles": ("roles", "who does what to whom may be the other way round in the source"),
    "certainty": ("hedge", "this may tell as a fact what the source gives as a suspicion, plan, demand or possibility"),
    "speaker": ("attribution", "this claim may have lost its speaker, or have another speaker than in the source"),
    "noun": ("noun", "this may speak of another thing than the source does"),
    "opposite": ("negation", "this may say the opposite of the source"),
    "invention": ("unsupported", "the source does not seem to say this"),
}
_MOST_NAMED = 5  # words


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return [list(_faults(pair)) for pair in pairs]


def _faults(pair: AlignedPair) -> Iterator[Flag]:
    for at, verdict in pair.entailment.verdicts.items() if pair.entailment else ():
        kind, message = _FLAGS[verdict.fault]
        yield Flag(
            kind,
            message + _new_words(article_pair(pair).sentence(at)),
            source=tuple(pair.source.sentences[number].passage.span for number in pair.alignment[at]),
            output=(pair.output[at].span,),
            risk=chance(verdict.odds),
        )


def _new_words(pair: SentencePair) -> str:
    """Where few words differ, they show the editor where to look."""
    words = list(dict.fromkeys(pair.output.words(run) for run in pair.reworded))
    if not words or len(" ".join(words).split()) > _MOST_NAMED:
        return ""
    return f". Its source does not have {' or '.join(f'“{each}”' for each in words)}"
