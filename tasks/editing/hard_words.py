"""The words of a result that its reader may not know."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from plainpress.tasks.frequency import zipf
from plainpress.tasks.languages.language import Language
from plainpress.tasks.text.passage import COMPOUND

# On the Zipf scale: 3 is once in a million words.
_KNOWN_FROM = {"A1": 4.0, "A2": 3.5}
_KNOWN_OTHERWISE = 3.0
_SHORTEST = 5  # letters


def hard_words(
    sentences: Sequence[str], language: Language, level: str | None, explained: Collection[str]
) -> list[str]:
    """Each once, in order. Names are left out, as far as capitals show them."""
    known_from = _KNOWN_FROM.get(level or "", _KNOWN_OTHERWISE)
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
