"""Which sentences need one another, so that none is left without what it refers to, or a claim without its denial."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.passage import COMPOUND, LONGEST_SENTENCE
from plainpress.tasks.text.sentences import SourceSentence

_STEM = 6  # letters: enough to match most inflected forms of a word
_HEADING_WORDS = 14
_CLAIMS_BACK = 60  # units before a denial, among which its claim is looked for
_CLAIM_STEMS = 2  # that a denial shares with its claim


@dataclass
class Unit:
    """Sentences that stay or go together: one, or a quotation of several, or a question with its answer."""

    sentences: list[SourceSentence]
    text: str
    stems: set[str]
    is_heading: bool = False
    needs: set[int] = field(default_factory=set)

    @property
    def words(self) -> int:
        return sum(sentence.passage.words for sentence in self.sentences)


def content_stems(text: str, language: Language) -> list[str]:
    return [word[:_STEM] for word in COMPOUND.findall(text.lower()) if word not in language.function_words]


def linked_units(sentences: Sequence[SourceSentence], language: Language) -> list[Unit]:
    units = []
    for group in _inseparable(sentences):
        text = " ".join(sentence.passage.text for sentence in group)
        units.append(Unit(group, text, set(content_stems(text, language))))
    for number, unit in enumerate(units[1:], 1):
        previous, opening = units[number - 1], unit.sentences[0].passage
        previous.is_heading = _is_heading(previous, unit)
        if language.leans_back.search(opening.text) or opening.opens_quoted or previous.is_heading:
            unit.needs.add(number - 1)
        if language.leads_on.search(previous.text[-LONGEST_SENTENCE:]):
            previous.needs.add(number)
        if language.names_source.match(opening.text):
            unit.needs.add(number - 1)
            previous.needs.add(number)
    _link_definites(units, language)
    _link_denials(units, language)
    _link_names(units, language)
    return units


def _inseparable(sentences: Sequence[SourceSentence]) -> list[list[SourceSentence]]:
    groups: list[list[SourceSentence]] = []
    for sentence in sentences:
        previous = groups[-1][-1].passage if groups else None
        if previous and (previous.text.endswith((":", "?")) or {*previous.quotations} & {*sentence.passage.quotations}):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return groups


def _is_heading(unit: Unit, following: Unit) -> bool:
    last = unit.sentences[-1]
    ends_paragraph = following.sentences[0].paragraph != last.paragraph
    return ends_paragraph and not last.passage.is_finished and len(unit.sentences) == 1 and unit.words <= _HEADING_WORDS


def _link_definites(units: Sequence[Unit], language: Language) -> None:
    """ "The film" needs the first unit with a film in it, or else the one before, which may call it something else."""
    introduced: dict[str, int] = {}
    for number, unit in enumerate(units):
        if number and (opening := language.definite.match(unit.text)):
            stems = content_stems(opening[0], language)
            unit.needs.add(introduced.get(stems[-1], number - 1) if stems else number - 1)
        if not unit.is_heading:
            introduced.update({stem: number for stem in unit.stems if stem not in introduced})


def _link_denials(units: Sequence[Unit], language: Language) -> None:
    """A denial answers the unit before it, the one most like it, and each accusation since the last denial."""
    unanswered: list[int] = []
    for number, unit in enumerate(units):
        if number and not unit.is_heading and language.denial.search(unit.text):
            earlier = range(max(0, number - _CLAIMS_BACK), number)
            shared, likest = max((len(units[other].stems & unit.stems), other) for other in earlier)
            for claim in (number - 1, *unanswered, *([likest] if shared >= _CLAIM_STEMS else [])):
                units[claim].needs.add(number)
            # The denial itself needs only one claim to answer.
            unit.needs.add(unanswered[0] if unanswered else number - 1)
            unanswered = []
        elif language.accusation.search(unit.text):
            unanswered.append(number)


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
