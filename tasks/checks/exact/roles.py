"""Who did what to whom."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product

from plainpress.tasks.checks.exact.article_pair import for_each_sentence
from plainpress.tasks.checks.exact.pair import SentencePair
from plainpress.tasks.checks.exact.terms import TermSequence, one
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.result import Flag

_LONGEST_PHRASE = 4  # terms between a noun and its preposition


def check(pairs: Sequence[AlignedPair]) -> list[list[Flag]]:
    return for_each_sentence(pairs, _swapped_roles)


def _swapped_roles(pair: SentencePair) -> Iterator[Flag]:
    source, output, places = pair.source, pair.output, _places(pair)
    if _may_differ(pair, places) and (found := next(chain(_exchanged(pair, places), _reversed(pair, places)), None)):
        first, second = sorted(found)
        yield Flag(
            "roles",
            f"“{source.terms[first].text}” and “{source.terms[second].text}” have changed roles",
            source=(source.span(one(first)), source.span(one(second))),
            output=tuple(sorted(output.span(one(places[at])) for at in found)),
        )


def _exchanged(pair: SentencePair, places: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Two words that each stand in the other's place, and are not merely listed together."""
    source, coordinators = pair.source, pair.source.language.grammar.cues.coordinators
    for first, second in combinations(sorted(places), 2):
        is_list = {term.text for term in source.terms[first + 1 : second]} <= coordinators
        is_list |= source.lists_together({source.keys[first], source.keys[second]})
        in_its_place = (pair.displaced(one(places[a]), [one(b)]) for a, b in ((first, second), (second, first)))
        if places[first] > places[second] and not is_list and all(in_its_place):
            yield first, second


def _reversed(pair: SentencePair, places: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Pairs of nouns that have swapped agent and patient: "Ann beat Bob" becomes "Ann was beaten by Bob".

    The pairs come from the parse of either sentence. The agent is decided by word order, prepositions and case.
    """
    source, output = pair.source, pair.output
    is_reworded = any(term.text.lower() not in source.passage.text.lower() for term in output.terms if term.is_content)
    origins = {place: at for at, place in places.items()}
    found = chain(
        _participants(source), ((origins.get(a, -1), origins.get(b, -1), verb) for a, b, verb in _participants(output))
    )
    for subject, other, verb in found:
        if subject not in places or other not in places or verb not in source.keys or verb not in output.keys:
            continue
        if (is_reworded or not pair.is_free_rewrite) and source.terms[subject].clause != source.terms[other].clause:
            continue  # order tells nothing across a comma
        keeps_its_mark = _mark(source, other, verb) == _mark(output, places[other], verb) != ""
        if (
            not keeps_its_mark
            and _agent(output, places[subject], places[other], verb) != places[_agent(source, subject, other, verb)]
        ):
            yield subject, other


def _places(pair: SentencePair) -> dict[int, int]:
    """Maps each content word's index in the source to the occurrence in the output whose context matches best."""
    source, output = pair.source, pair.output
    twins = [
        (-sum(source.fit(one(at), output, one(place))), at, place)
        for at, term in enumerate(source.terms)
        if term.is_content and not (source.language.capitalises_nouns and term.text.islower())
        for place, key in enumerate(output.keys)
        if key == term.key
    ]
    places: dict[int, int] = {}
    for _, at, place in sorted(twins):
        if at not in places and place not in places.values():
            places[at] = place
    return places


def _may_differ(pair: SentencePair, places: dict[int, int]) -> bool:
    """A cheap test before parsing: roles can only change if the word order does, or which words follow "by"."""
    order = [places[at] for at in sorted(places)]
    marks = pair.source.language.facts.agent_marks
    return order != sorted(order) or any(
        (_mark(pair.source, at, "") in marks) != (_mark(pair.output, place, "") in marks)
        for at, place in places.items()
    )


def _participants(sequence: TermSequence) -> Iterator[tuple[int, int, str]]:
    """A subject, another noun of its clause, and the key of that clause's verb."""
    roles, keys = sequence.roles, sequence.keys
    nouns = [at for at, role in enumerate(roles) if role.pos in ("NOUN", "PROPN")]
    for subject, other in product((at for at in nouns if roles[at].role == "subject"), nouns):
        verbs = _verbs_above(sequence, other)
        if roles[subject].head in verbs and keys[other] != keys[subject]:
            yield subject, other, keys[next((verb for verb in verbs if sequence.terms[verb].is_content), verbs[0])]


def _verbs_above(sequence: TermSequence, noun: int) -> list[int]:
    """The verbs that govern the noun, directly or through prepositions and verb chains ("wants to meet Bob")."""
    roles, verbs, at = sequence.roles, [], noun
    if roles[noun].role in ("subject", "predicate", "conjunct", "apposition"):
        return []
    for _ in range(_LONGEST_PHRASE):
        is_object, at = roles[at].role == "object", roles[at].head
        if at < 0 or not (is_object or roles[at].pos in ("ADP", "VERB", "AUX")):
            break
        if roles[at].pos != "ADP":
            verbs.append(at)
            has_subject = any(role.head == at and role.role == "subject" for role in roles)
            if has_subject or roles[at].role not in ("complement", "infinitive", "predicate"):
                break
    return verbs


def _agent(sequence: TermSequence, first: int, second: int, verb: str) -> int:
    facts = sequence.language.facts

    def rank(at: int) -> tuple[int, int]:
        mark = _mark(sequence, at, verb)
        return 0 if mark in facts.agent_marks else 2 if mark else 1, at

    return min(first, second, key=rank)


def _mark(sequence: TermSequence, noun: int, verb: str) -> str:
    """The preposition or case-marking article (German "dem") that opens the noun's phrase, or "" if none does."""
    facts, found, is_past_article = sequence.language.facts, "", False
    for term in reversed(sequence.terms[max(0, noun - _LONGEST_PHRASE) : noun]):
        word = term.text.lower()
        if term.key == verb or term.kind == "date" or term.clause != sequence.terms[noun].clause:
            break
        if word in facts.agent_marks:
            return word
        if word in facts.object_marks:
            found = word
        elif is_past_article:
            break
        is_past_article |= not term.is_content
    return found
