"""Numbers, units and dates."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.rounding import stands_for
from plainpress.tasks.checks.exact.terms import Term, TermSequence, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag, Severity

_TODAY = "day 9"
_MOST_COUNTED = 12
_WHOLES = ("10", "100", "1000")
_COUNTED_UNITS = (None, "d", "weeks", "months", "years", "am", "pm")
_BETWEEN_PAIR = re.compile(r" ?[-–:/.x×] ?| (?:zu|a|to) ")


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_figures)


def _changed_figures(pair: SentencePair) -> Iterator[Flag]:
    yield from _reversed_pairs(pair)
    for at, term in enumerate(pair.output.terms):
        if term.kind in ("number", "date") and (flag := _changed_figure(pair, at)):
            yield flag


def _changed_figure(pair: SentencePair, at: int) -> Flag | None:
    source, output, term = pair.source, pair.output, pair.output.terms[at]
    kind = "date" if not term.amount or term.amount.is_year else "number"
    alike = [one(place) for place, other in enumerate(source.terms) if other.kind == term.kind]
    rival = pair.displaced(one(at), alike)
    if rival and not _agrees(term, source.terms[rival.start]):
        is_error = (pair.is_close and not _is_worked_out(pair, at)) or _is_invented(pair, at, rival)
        message = f"“{term.text}” stands where the source has “{source.words(rival)}”"
        return pair.flag(kind, message, rival, one(at), "error" if is_error else "doubt")
    if same := [place for place in alike if _agrees(term, source.terms[place.start])]:
        return _lost_bound(pair, at, same)
    if same := [place for place in alike if source.keys[place.start] == term.key]:
        return _changed_measure(pair, at, max(same, key=lambda place: sum(output.fit(one(at), source, place))))
    if _is_vouched_for(term, pair):
        return None
    left_out = [place for place in alike if source.keys[place.start] not in output.content]
    rivals = (place for place in left_out if _is_same_measure(term, source.terms[place.start]))
    was = max(rivals, key=lambda place: sum(output.fit(one(at), source, place)), default=None)
    # Where one is gone, a figure from elsewhere may have replaced it. "The first half" is no figure.
    if not was and (_is_in_article(term, pair) or (term.amount and term.amount.is_fraction)):
        return None
    # A count of the writer's own has replaced nothing, so the editor is not pointed to some other number.
    is_count = term.amount and not term.amount.unit and term.amount.number <= _MOST_COUNTED
    named = was if was and (not is_count or any(output.fit(one(at), source, was))) else None
    message = f"the source does not have “{term.text}” here" + (f", but “{source.words(named)}”" if named else "")
    return pair.flag(kind, message, named, one(at), "error" if _is_invented(pair, at, was) else "doubt")


def _agrees(now: Term, was: Term) -> bool:
    return stands_for(now.amount, was.amount) if now.amount and was.amount else now.key == was.key


def _is_in_article(term: Term, pair: SentencePair, *, with_unit: bool = False) -> bool:
    if not (now := term.amount):
        return term.key in pair.article.keys
    given = (was for was in pair.article.figures.near(now) if was.unit or not (with_unit and now.unit))
    return any(stands_for(now, was) for was in given)


def _is_same_measure(now: Term, was: Term) -> bool:
    if now.amount and was.amount:
        return (now.amount.unit, now.amount.is_year) == (was.amount.unit, was.amount.is_year)
    return now.key.split()[0] == was.key.split()[0]


def _is_invented(pair: SentencePair, at: int, was: range | None) -> bool:
    """Whether the article cannot have given it. `was` is the figure of its source sentence that is gone, if any.

    A writer may count the things that the source lists, work out a span of years, or say "today" for "nowadays".
    """
    term = pair.output.terms[at]
    if _is_worked_out(pair, at):
        return False
    if _is_in_article(term, pair, with_unit=was is not None):
        # It may come from a sentence that the alignment has missed, unless it is a small count, as most articles have.
        return _counts_otherwise(pair, at) and bool(term.amount and term.amount.number <= _MOST_COUNTED)
    if _counts_otherwise(pair, at):
        return True
    is_in_its_place = was is not None and sum(pair.output.fit(one(at), pair.source, was)) > 1
    if not (now := term.amount):
        is_shortened = term.text.lower().partition("-")[0] in pair.article.parts  # "sexta" for "sexta-feira"
        return is_in_its_place or not (term.key == _TODAY or is_shortened)
    if now.value in _WHOLES and any(each.amount and each.amount.unit == "%" for each in pair.source.terms):
        return is_in_its_place  # "one in 100"
    others = (each for each in pair.article.figures.near(now) if each.value != now.value)
    if not pair.is_close and any(stands_for(now._replace(is_rough=True), each) for each in others):
        return False  # rounded, without saying so
    is_countable = 0 < now.number <= _MOST_COUNTED and now.number % 1 == 0 and now.unit in _COUNTED_UNITS
    return is_in_its_place or not is_countable or bool(was and now.unit)


def _is_worked_out(pair: SentencePair, at: int) -> bool:
    """Whether it is a sum or a difference, as in "won by seven votes" for "won by 19 votes to 12"."""
    now, given = pair.output.terms[at], [term.amount.number for term in pair.source.terms if term.amount]
    if not now.amount or now.key in pair.source.content or len(pair.output.keys) == len(pair.source.keys):
        return False
    return any(now.amount.number in (a + b, abs(a - b)) for a, b in combinations(given, 2))


def _counts_otherwise(pair: SentencePair, at: int) -> bool:
    """Whether the source sentence has another number of the very same things: "four Bond films" for "five films"."""
    source, output = pair.source, pair.output
    if not (now := output.terms[at].amount) or now.is_year or now.is_rough or now.bound or now.unit:
        return False
    if output.key(at + 1) not in output.content:
        return False
    counts = [
        term.amount
        for place, term in enumerate(source.terms)
        if term.amount and output.keys[at + 1] in source.keys[place + 1 : place + 3]
    ]
    # With two, the output may have their sum.
    return len(counts) == 1 and not counts[0].unit and not stands_for(now._replace(is_rough=True), counts[0])


def _reversed_pairs(pair: SentencePair) -> Iterator[Flag]:
    """Two numbers that belong together and have changed places: a score, or a day and a month."""
    given = _number_pairs(pair.source)
    for (first, second), terms in _number_pairs(pair.output).items():
        if (first, second) not in given and (was := given.get((second, first))):
            message = f"“{pair.output.words(terms)}” stands where the source has “{pair.source.words(was)}”"
            yield pair.flag("number", message, was, terms, "error" if pair.is_close else "doubt")


def _number_pairs(sequence: TermSequence) -> dict[tuple[str, str], range]:
    numbers = ((at, term) for at, term in enumerate(sequence.terms) if term.kind == "number")
    return {
        (first.key, second.key): range(start, last + 1)
        for (start, first), (last, second) in pairwise(numbers)
        if _BETWEEN_PAIR.fullmatch(sequence.passage.text, first.end, second.start)
    }


def _lost_bound(pair: SentencePair, at: int, same: Sequence[range]) -> Flag | None:
    now, given = pair.output.terms[at].amount, [pair.source.terms[place.start].amount for place in same]
    if not now or now.bound or now.is_rough or not all(was and was.bound for was in given):
        return None
    return pair.flag("number", f"the source {_bounded(pair, same[0])}", same[0], one(at))


def _changed_measure(pair: SentencePair, at: int, place: range) -> Flag:
    """For the same number with another unit, or on the other side of a "more than"."""
    term, was = pair.output.terms[at], pair.source.terms[place.start].amount
    assert term.amount and was
    severity: Severity = "doubt" if _is_in_article(term, pair, with_unit=True) and not pair.is_close else "error"
    if term.amount.unit and was.unit and term.amount.unit != was.unit:
        message = f"“{term.text}” has another unit than “{pair.source.words(place)}”"
        return pair.flag("unit", message, place, one(at), severity)
    return pair.flag(
        "number", f"the source {_bounded(pair, place)}", place, one(at), severity if was.bound else "doubt"
    )


def _bounded(pair: SentencePair, place: range) -> str:
    was = pair.source.terms[place.start]
    return (
        f"says {was.amount.bound} than “{was.text}”" if was.amount and was.amount.bound else f"says just “{was.text}”"
    )


def _is_vouched_for(term: Term, pair: SentencePair) -> bool:
    """Whether the source has it in another form: "one" for 1, "9.5.2020" for May, "sexta" for "sexta-feira"."""
    text = pair.source.passage.text
    if term.key.startswith("month"):
        return bool(re.search(rf"\d[./]0?{term.key.split()[1]}[./]", text))
    if term.kind == "date":
        return term.text.lower().partition("-")[0] in text.lower()
    weak = pair.source.language.facts.weak_numbers
    spelled = (at for at, other in enumerate(pair.source.terms) if weak.get(other.text.lower()) == term.key)
    return any(pair.source.key(at + 1) in pair.output.content for at in spelled)
