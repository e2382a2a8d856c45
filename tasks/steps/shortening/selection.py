"""Choosing the sentences that a reader needs most."""

import math
from collections import Counter
from collections.abc import Sequence

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.steps.shortening.references import Unit, content_stems, linked_units
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.sentences import SourceSentence

_LONGEST_CHAIN = 12  # units that one choice may bring with it
_FULL = 0.92  # of the budget. Filling it to the last word would only add stray short sentences
_LEAST_KNOWN = 0.25  # of the content words of a sentence that follows a gap
_TOPIC, _QUOTED = 0.5, 0.2  # weights beside position, from the training sets of news with simplified versions


def select(
    sentences: Sequence[SourceSentence], title: str, language: Language, profile: Profile, budget: float
) -> list[SourceSentence]:
    """About `budget` words of the sentences, in their order. The lead always stays."""
    content = [sentence for sentence in sentences if not _is_boilerplate(sentence.passage, language)]
    units = linked_units(content or sentences, language)
    sizes = [unit.words for unit in units]
    known = set(content_stems(title, language))
    scores = _scores(units, known, profile)
    candidates = [number for number, unit in enumerate(units) if not unit.is_heading]

    kept = _with_needs(candidates[0], units, set(), len(units))
    used = sum(sizes[number] for number in kept)
    known.update(*(units[number].stems for number in kept))
    enough = _FULL * budget if sum(sizes) > budget else budget

    def merit(number: int) -> float:
        """Of the unit with all that it brings along, each part weighing by its words."""
        chain = sorted(_with_needs(number, units, kept, _LONGEST_CHAIN)) or [number]
        return math.fsum(scores[part] * sizes[part] for part in chain) / (sum(sizes[part] for part in chain) or 1)

    # By merit first; then in order, which gets along chains of references that were too long to take at once.
    for candidate in [*sorted(candidates, key=merit, reverse=True), *candidates]:
        added = _with_needs(candidate, units, kept, _LONGEST_CHAIN)
        if used >= enough or not added or len(added) > _LONGEST_CHAIN:
            continue
        size, first = sum(sizes[number] for number in added), min(added)
        if first - 1 in kept:  # reading on is worth running over for, as long as that comes nearer to the budget
            fits = used + size / 2 <= budget
        else:
            fits = used + size <= budget and _can_follow_gap(units[first], units[first - 1], known, language)
        if fits:
            kept |= added
            used += size
            known.update(*(units[number].stems for number in added))
    return [sentence for number in sorted(kept) for sentence in units[number].sentences]


def _is_boilerplate(sentence: Passage, language: Language) -> bool:
    """Not where it runs into a quotation that goes on, as lines do in an export that has lost their ends."""
    opens_speech = any(end > sentence.origins[-1] + 1 for _, end in sentence.quotations)
    return bool(language.boilerplate.match(sentence.text)) and not opens_speech


def _can_follow_gap(unit: Unit, dropped: Unit, known: set[str], language: Language) -> bool:
    """Whether it goes on from what the reader has met, and from nothing that is new in the unit before it."""
    opening = unit.sentences[0].passage
    stems = content_stems(opening.text, language)
    met = [stem in known for stem in stems]
    is_on_topic = any(met) and (met[0] or sum(met) >= _LEAST_KNOWN * len(met))
    return unit.is_heading or (opening.is_finished and is_on_topic and dropped.stems.intersection(stems) <= known)


def _scores(units: Sequence[Unit], title: set[str], profile: Profile) -> list[float]:
    """News puts what matters first. The further down, the more it counts against a unit that it is hard to read."""
    recurrence = Counter(stem for stems in [*(unit.stems for unit in units), title] for stem in stems)
    on_topic = [math.fsum(math.log(recurrence[stem]) for stem in unit.stems) / (len(unit.stems) + 4) for unit in units]
    best, scores = max(on_topic) or 1, []
    for number, unit in enumerate(units):
        position = 1 / math.sqrt(1 + number)
        too_long = max(0, unit.words / len(unit.sentences) / profile.words_per_sentence - 1)
        is_quoted = bool(unit.sentences[0].passage.quotations)
        scores.append(position + _TOPIC * on_topic[number] / best - (1 - position) * too_long - _QUOTED * is_quoted)
    return scores


def _with_needs(number: int, units: Sequence[Unit], kept: set[int], most: int) -> set[int]:
    """The unit and all that it needs, less what is kept. The search stops once that is more than `most`."""
    added: set[int] = set()
    waiting = [number]
    while waiting and len(added) <= most:
        if (current := waiting.pop()) not in kept and current not in added:
            added.add(current)
            waiting += sorted(units[current].needs)
    return added
