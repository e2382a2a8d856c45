"""Choosing the sentences that a reader needs most, without leaving one cut off from what it refers to."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from plainpress.tasks.languages.language import Language
from plainpress.tasks.text.sentences import SourceSentence

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_STEM = 6  # letters: enough to match most inflected forms of a word
_HEADING_WORDS = 14
_LONGEST_CHAIN = 12  # units that one choice may bring with it
_FULL = 0.92  # of the budget. Filling it to the last word would only add stray short sentences
_LEAST_SHARED_STEMS = 3


@dataclass
class _Unit:
    """Sentences that stay or go together: one, or a quotation of several, or a question with its answer."""

    sentences: list[SourceSentence]
    needs: set[int] = field(default_factory=set)

    @property
    def text(self) -> str:
        return " ".join(sentence.passage.text for sentence in self.sentences)


def select(sentences: Sequence[SourceSentence], title: str, language: Language, budget: float) -> list[SourceSentence]:
    """About `budget` words of the sentences, in their order. The lead always stays."""
    content = [sentence for sentence in sentences if not language.boilerplate.match(sentence.passage.text)]
    units = _units(content or sentences)
    headings = {number for number in range(len(units) - 1) if _is_heading(units[number], units[number + 1])}
    _link(units, headings, language)
    sizes = [sum(sentence.passage.words for sentence in unit.sentences) for unit in units]
    vocabularies = [_stems(unit.text, language) for unit in units]
    scores = _scores(vocabularies, _stems(title, language))
    candidates = [number for number in range(len(units)) if number not in headings]

    kept = _with_needs(candidates[0], units, set())
    used = sum(sizes[number] for number in kept)
    known = _stems(title, language).union(*(vocabularies[number] for number in kept))
    enough = _FULL * budget if sum(sizes) > budget else budget
    # By merit first; then in order, which gets along chains of references that were too long to take at once.
    for candidate in [*sorted(candidates, key=lambda number: -scores[number]), *candidates]:
        added = _with_needs(candidate, units, kept)
        if used >= enough or not added or len(added) > _LONGEST_CHAIN:
            continue
        size, first = sum(sizes[number] for number in added), min(added)
        if first - 1 in kept:  # reading on is worth running over for, as long as that comes nearer to the budget
            fits = used + size / 2 <= budget
        else:
            fits = used + size <= budget and (first in headings or _can_follow_gap(units[first], known, language))
        if fits:
            kept |= added
            used += size
            known.update(*(vocabularies[number] for number in added))
    return [sentence for number in sorted(kept) for sentence in units[number].sentences]


def _can_follow_gap(unit: _Unit, known: set[str], language: Language) -> bool:
    """Whether it opens with something that the reader has met, and so misses nothing that was dropped before it."""
    opening = unit.sentences[0].passage
    first = next((word for word in _WORD.findall(opening.text.lower()) if word not in language.function_words), "")
    is_on_topic = len(_stems(opening.text, language) & known) >= _LEAST_SHARED_STEMS
    return opening.is_finished and is_on_topic and first[:_STEM] in known


def _units(sentences: Sequence[SourceSentence]) -> list[_Unit]:
    units: list[_Unit] = []
    for sentence in sentences:
        previous = units[-1].sentences[-1].passage if units else None
        if previous and (previous.text.endswith((":", "?")) or {*previous.quotations} & {*sentence.passage.quotations}):
            units[-1].sentences.append(sentence)
        else:
            units.append(_Unit([sentence]))
    return units


def _is_heading(unit: _Unit, following: _Unit) -> bool:
    last = unit.sentences[-1]
    is_open = not last.passage.is_finished
    ends_paragraph = following.sentences[0].paragraph != last.paragraph
    return is_open and ends_paragraph and len(unit.sentences) == 1 and last.passage.words <= _HEADING_WORDS


def _link(units: Sequence[_Unit], headings: set[int], language: Language) -> None:
    introduced: dict[str, int] = {}  # a surname, and the unit that first gives the full name
    for number, unit in enumerate(units):
        opening = unit.sentences[0].passage
        leans = language.leans_back.search(opening.text) or opening.quotation_at(0) or number - 1 in headings
        if number and leans:
            unit.needs.add(number - 1)
        if number and number not in headings and language.denial.search(unit.text):
            unit.needs.add(number - 1)
            units[number - 1].needs.add(number)
        for run in _capitalised_runs(unit.text, language):
            if run[-1] in introduced:
                unit.needs.add(introduced[run[-1]])
            elif len(run) > 1 and number not in headings:
                introduced[run[-1]] = number


def _capitalised_runs(text: str, language: Language) -> list[list[str]]:
    runs: list[list[str]] = []
    previous_end = -2
    for match in _WORD.finditer(text):
        if match[0][0].isupper() and match[0].lower() not in language.function_words:
            if match.start() == previous_end + 1:
                runs[-1].append(match[0])
            else:
                runs.append([match[0]])
            previous_end = match.end()
    return runs


def _stems(text: str, language: Language) -> set[str]:
    return {word[:_STEM] for word in _WORD.findall(text.lower()) if word not in language.function_words}


def _scores(vocabularies: Sequence[set[str]], title: set[str]) -> list[float]:
    """News puts what matters first. After position counts how much of the story's recurring vocabulary a unit has."""
    recurrence = Counter(stem for vocabulary in [*vocabularies, title] for stem in vocabulary)
    on_topic = [
        math.fsum(math.log(recurrence[stem]) for stem in vocabulary) / (len(vocabulary) + 4)
        for vocabulary in vocabularies
    ]
    best = max(on_topic) or 1
    return [1 / math.sqrt(1 + number) + 0.3 * topic / best for number, topic in enumerate(on_topic)]


def _with_needs(number: int, units: Sequence[_Unit], kept: set[int]) -> set[int]:
    """The unit and all that it needs, less what is kept. The search stops once that is too much to take."""
    added: set[int] = set()
    waiting = [number]
    while waiting and len(added) <= _LONGEST_CHAIN:
        if (current := waiting.pop()) not in kept and current not in added:
            added.add(current)
            waiting += sorted(units[current].needs)
    return added
