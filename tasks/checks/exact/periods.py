"""A period that has changed where no number shows it: "next month" to "next year", or "an hour" to "a day"."""

from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_PERIODS = ("min", "h", "d", "weeks", "months", "years", "decades")


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_period)


def _changed_period(pair: SentencePair) -> Iterator[Flag]:
    given, made = _periods(pair.source), _periods(pair.output)
    new = [at for period, at in made.items() if period not in given and not pair.output.terms[at].amount]
    gone = [at for period, at in given.items() if period not in made]
    if new and gone:
        now, was = one(new[0]), one(gone[0])
        message = f"“{pair.output.words(now)}” is another period than the source's “{pair.source.words(was)}”"
        yield pair.flag("unit", message, was, now)


def _periods(sequence: TermSequence) -> dict[str, int]:
    """A term for each period that it names."""
    units = sequence.language.facts.units
    named = (term.amount.unit if term.amount else units.get(term.text.lower()) for term in sequence.terms)
    return {unit: at for at, unit in enumerate(named) if unit and unit in _PERIODS}
