"""Quotations and attribution: what somebody said stays theirs, in their words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from plainpress.tasks.checks.pair import Pair
from plainpress.tasks.checks.reading import Reading, one
from plainpress.tasks.result import Flag

_LEAST_CLAIM = 2  # content words
_LEAST_QUOTED = 4  # terms: less is a title or a borrowed word


def changed_quotations(pair: Pair) -> Iterator[Flag]:
    output = pair.output
    quoted = " ".join(" ".join(pair.source.keys[at] for at in terms) for terms in _quotations(pair.source))
    for terms in _quotations(output):
        wording = f" {' '.join(output.keys[at] for at in terms)} "
        if wording not in f" {quoted} " and wording not in pair.article.wording:
            yield pair.flag("quotation", "the quoted words are not the source's", None, terms)
        elif len(terms) >= _LEAST_QUOTED and not quoted and wording in f" {' '.join(pair.source.keys)} ":
            yield pair.flag("quotation", "the source does not give these words as a quotation", None, terms)


def lost_attribution(pair: Pair) -> Iterator[Flag]:
    source, output = pair.source, pair.output
    claims = [cue for cue in attributions(source) if len(_claim(source, cue) & output.content) >= _LEAST_CLAIM]
    kept = attributions(output)
    fewer = Counter(source.keys) - Counter(output.keys)
    lost = [cue for cue in claims if any(source.keys[at] in fewer for at in cue)]
    is_only_shortened = output.content <= source.content
    if lost and (not kept or is_only_shortened):
        yield pair.flag("attribution", f"“{source.words(lost[0])}” is lost, and with it who says so", lost[0])
    elif not kept and not output.find(source.language.facts.reported_mood):
        moods = source.find(source.language.facts.reported_mood)
        if moods and len(source.content & output.content) >= _LEAST_CLAIM:
            yield pair.flag("attribution", "reported speech has become the publisher's own claim", moods[0])


def claim_cut_loose(pair: Pair) -> Iterator[Flag]:
    """ "She said that A and B" must not become "She said that A. B."."""
    source, output = pair.source, pair.output
    verbs = source.find(source.language.facts.saying)
    if not verbs or is_speech(output) or attributions(output) or len(output.content) < _LEAST_CLAIM:
        return
    for verb in verbs:
        if output.content.isdisjoint(source.keys[verb.start : verb.stop]):
            after = range(verb.stop, len(source.terms))
            if output.content <= {source.keys[at] for at in after}:
                said = {source.keys[at] for at in after if _is_in_complement(source, at, verb.start)}
                if output.content <= said:
                    yield pair.flag("attribution", f"this has left the scope of “{source.words(verb)}”", verb)
                    return


def attributions(reading: Reading) -> list[range]:
    language = reading.language
    return reading.find(language.facts.saying, language.grammar.cues.sourcing)


def is_speech(reading: Reading) -> bool:
    """Whether it is quoted from its first word, or in the mood of reported speech."""
    return reading.passage.opens_quoted or bool(reading.find(reading.language.facts.reported_mood))


def _quotations(reading: Reading) -> Sequence[range]:
    found: dict[tuple[int, int], range] = {}
    for at, term in enumerate(reading.terms):
        if span := reading.passage.quotation_at(term.start):
            found[span] = range(found.get(span, one(at)).start, at + 1)
    return list(found.values())


def _claim(source: Reading, cue: range) -> set[str]:
    """What follows the cue, and what comes before its clause too, unless "and" or "who" opens that."""
    cues, clause = source.language.grammar.cues, source.terms[cue.start].clause
    opening = next(at for at, term in enumerate(source.terms) if term.clause == clause)
    is_tag = source.terms[opening].text.lower() not in cues.coordinators | cues.relatives
    is_tag |= cue.stop == len(source.terms)
    covers_all = bool(cues.sourcing.match(source.passage.text, source.terms[cue.start].start))
    before = source.keys[: cue.start if covers_all else opening if is_tag else 0]
    return {*before, *source.keys[cue.stop :]} & source.content


def _is_in_complement(source: Reading, at: int, verb: int) -> bool:
    for _ in source.terms:  # terms of several tokens can make a loop
        if (role := source.roles[at]).head in (verb, -1):
            return role.head == verb and role.role == "complement"
        at = role.head
    return False
