"""Cutting an article from the end, as a sub-editor does. News puts what matters most first."""

from collections.abc import Sequence

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.steps.shortening.references import Unit, linked_units
from plainpress.tasks.text.sentences import SourceSentence

_LEAST_DEFAULT_WORDS = 33  # the share of `simple` alone would leave almost nothing of a short item


def word_budget(words: int, keep: float | None, profile: Profile) -> float:
    """How many of an article's words to keep. `keep` is the user's share, if any."""
    return keep * words if keep else max(profile.keep * words, _LEAST_DEFAULT_WORDS)


def cut_to(budget: float, sentences: Sequence[SourceSentence], language: Language) -> list[SourceSentence]:
    """The article's beginning with the replies to it, as near to `budget` words as possible. The lead always stays."""
    units = linked_units(sentences, language)
    kept: set[int] = set()
    used = 0
    for number in range(len(units)):
        added = _with_needs(number, units, kept)
        size = sum(units[each].words for each in added)
        if kept and used + size / 2 > budget:
            break
        kept |= added
        used += size
    return [sentence for number in sorted(kept) for sentence in units[number].sentences]


def _with_needs(number: int, units: Sequence[Unit], kept: set[int]) -> set[int]:
    """The unit and all that it needs, less what is kept already."""
    added: set[int] = set()
    waiting = [number]
    while waiting:
        if (current := waiting.pop()) not in kept and current not in added:
            added.add(current)
            waiting += units[current].needs
    return added
