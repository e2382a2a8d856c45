"""Which sentences need one another, so that none is left without what it refers to, or a claim without its reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from plainpress.tasks.analysis.replies import content_stems, find_replies
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.passage import COMPOUND, LONGEST_SENTENCE
from plainpress.tasks.text.sentences import SourceSentence

_HEADING_WORDS = 14


@dataclass
class Unit:
    """Sentences that stay or go together: one, or a quotation with its speech tag, or a question with its answer."""

    sentences: list[SourceSentence]
    text: str
    stems: set[str]
    is_heading: bool = False
    needs: set[int] = field(default_factory=set)

    @property
    def words(self) -> int:
        return sum(sentence.passage.words for sentence in self.sentences)


def linked_units(sentences: Sequence[SourceSentence], language: Language) -> list[Unit]:
    units = []
    for group in _inseparable(sentences, language):
        text = " ".join(sentence.passage.text for sentence in group)
        units.append(Unit(group, text, set(content_stems(text, language))))
    for number, unit in enumerate(units[1:], 1):
        previous, opening = units[number - 1], unit.sentences[0].passage
        previous.is_heading = _is_heading(previous, unit)
        if language.cohesion.leans_back.search(opening.text) or opening.opens_quoted or previous.is_heading:
            unit.needs.add(number - 1)
        if previous.is_heading or language.cohesion.leads_on.search(previous.text[-LONGEST_SENTENCE:]):
            previous.needs.add(number)
        if language.cohesion.names_source.match(opening.text):
            unit.needs.add(number - 1)
            previous.needs.add(number)
    _link_definites(units, language)
    _link_replies(units, language)
    _link_names(units, language)
    return units


def _inseparable(sentences: Sequence[SourceSentence], language: Language) -> list[list[SourceSentence]]:
    groups: list[list[SourceSentence]] = []
    for sentence in sentences:
        if groups and _goes_on(groups[-1][-1], sentence, language):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def _goes_on(previous: SourceSentence, sentence: SourceSentence, language: Language) -> bool:
    before, own = previous.passage, sentence.passage
    if before.text.endswith((":", "?")) or {*before.quotations} & {*own.quotations}:
        return True
    # A sentence that is all quotation may have its speaker after it: in a tag, or on a line of its own.
    is_quoted = before.opens_quoted and before.quotation_at(len(before.text) - 1) == before.quotation_at(0)
    is_tag = sentence.paragraph == previous.paragraph and language.facts.saying.search(own.text)
    return is_quoted and bool(is_tag or (not own.is_finished and own.words <= _HEADING_WORDS))


def _is_heading(unit: Unit, following: Unit) -> bool:
    last = unit.sentences[-1]
    ends_paragraph = following.sentences[0].paragraph != last.paragraph
    return ends_paragraph and not last.passage.is_finished and len(unit.sentences) == 1 and unit.words <= _HEADING_WORDS


def _link_definites(units: Sequence[Unit], language: Language) -> None:
    """A unit that opens with "The film" needs the first one that mentions a film, or else the one before it."""
    introduced: dict[str, int] = {}
    for number, unit in enumerate(units):
        if number and (opening := language.cohesion.definite.match(unit.text)):
            stems = content_stems(opening[0], language)
            unit.needs.add(introduced.get(stems[-1], number - 1) if stems else number - 1)
        if not unit.is_heading:
            introduced.update({stem: number for stem in unit.stems if stem not in introduced})


def _link_replies(units: Sequence[Unit], language: Language) -> None:
    sentences = [sentence for unit in units for sentence in unit.sentences]
    unit_of = {sentence.number: number for number, unit in enumerate(units) for sentence in unit.sentences}
    for reply in find_replies(sentences, language):
        for claim in reply.answers:
            units[unit_of[claim]].needs.add(unit_of[reply.number])


def _link_names(units: Sequence[Unit], language: Language) -> None:
    introduced: dict[str, int] = {}  # a surname or an acronym, and the unit that first gives the full name
    for number, unit in enumerate(units):
        for run in _capitalised_runs(unit.text, language):
            if run[-1] in introduced:
                unit.needs.add(introduced[run[-1]])
            elif (len(run) > 1 or f"({run[0]})" in unit.text) and not unit.is_heading:
                introduced[run[-1]] = number


def _capitalised_runs(text: str, language: Language) -> list[list[str]]:
    runs: list[list[str]] = []
    previous_end = -2
    for match in COMPOUND.finditer(text):
        if match[0][0].isupper() and match[0].lower() not in language.function_words:
            if match.start() == previous_end + 1:
                runs[-1].append(match[0])
            else:
                runs.append([match[0]])
            previous_end = match.end()
    return runs
