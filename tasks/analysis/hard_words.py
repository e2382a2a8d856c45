"""The words of a result that its reader may not know."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.text.passage import COMPOUND

_SHORTEST = 5  # letters


def hard_words(sentences: Sequence[str], language: Language, profile: Profile, explained: Collection[str]) -> list[str]:
    """The rare words, in order and without duplicates. Capitalised words that look like names are skipped."""
    known_from = profile.known_from_zipf
    seen = {word.lower() for term in explained for word in COMPOUND.findall(term)}
    found = []
    for sentence in sentences:
        for previous, word in pairwise(["", *COMPOUND.findall(sentence)]):
            parts = (part for part in word.split("-") if len(part) >= _SHORTEST)
            is_rare = word.lower() not in seen and any(zipf(part, language.code) < known_from for part in parts)
            if is_rare and (word.islower() or language.wording.is_common_noun(previous, word)):
                seen.add(word.lower())
                found.append(word)
    return found
