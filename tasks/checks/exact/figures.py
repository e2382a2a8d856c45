"""Numbers, units and dates."""

import re
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import Term, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_YEAR = re.compile(r"(?:19|20)\d\d")


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _changed_figures)


def _changed_figures(pair: SentencePair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    for at, term in enumerate(output.terms):
        if term.kind not in ("number", "date"):
            continue
        kind = "date" if term.kind == "date" or _YEAR.fullmatch(term.text) else "number"
        alike = [one(place) for place, other in enumerate(source.terms) if other.kind == term.kind]
        same = [place for place in alike if source.keys[place.start] == term.key]
        if rival := pair.displaced(one(at), alike):
            message = f"“{term.text}” stands where the source has “{source.words(rival)}”"
            yield pair.flag(kind, message, rival, one(at))
        elif same:
            yield from _changed_measure(pair, at, max(same, key=lambda place: sum(output.fit(one(at), source, place))))
        elif not _is_vouched_for(term, pair):
            left_out = [place for place in alike if source.keys[place.start] not in output.content]
            if pair.is_new(term) or left_out:  # a figure from another sentence may have replaced this one's
                message = f"the source does not have “{term.text}” here"
                yield pair.flag(kind, message, left_out[0] if left_out else None, one(at))


def _changed_measure(pair: SentencePair, at: int, place: range) -> Iterator[Flag]:
    now, was = pair.output.terms[at].amount, pair.source.terms[place.start].amount
    if now is None or was is None:
        return
    if now.unit and was.unit and now.unit != was.unit:
        message = f"“{pair.output.words(one(at))}” has another unit than “{pair.source.words(place)}”"
        yield pair.flag("unit", message, place, one(at))
    elif was.bound and now.bound != was.bound:
        message = f"the source says {was.bound} than “{pair.source.words(place)}”"
        yield pair.flag("number", message, place, one(at))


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
