"""The words of a result that its reader may not know."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.analysis.lemmas import lemma
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.text.passage import COMPOUND

_SHORTEST = 5  # letters
_BASIC = 0.5  # on the Zipf scale, above the level's limit. A form or a compound of such words is understood too
_NO_WORD = re.compile(r"\b\w+n['’]t\b|\S*(?:://|@|\w\.[a-z]{2})\S*")  # "wouldn't", and addresses


def hard_words(sentences: Sequence[str], language: Language, profile: Profile, explained: Collection[str]) -> list[str]:
    """The rare words, in order and without duplicates. Capitalised words that look like names are skipped."""
    seen = {word.lower() for term in explained for word in COMPOUND.findall(term)}
    found = []
    for sentence in sentences:
        words = COMPOUND.findall(" ".join(word for word in sentence.split() if not _NO_WORD.search(word[:100])))
        for previous, word in pairwise(["", *words]):
            parts = (part for part in word.split("-") if len(part) >= _SHORTEST and part.lower() not in seen)
            is_rare = word.lower() not in seen and any(_is_rare(part, language, profile) for part in parts)
            if is_rare and (word.islower() or language.wording.is_common_noun(previous, word)):
                seen.add(word.lower())
                found.append(word)
    return found


def _is_rare(word: str, language: Language, profile: Profile) -> bool:
    def is_basic(form: str) -> bool:
        return max(zipf(form, code), zipf(lemma(form, code), code)) >= profile.known_from_zipf + _BASIC

    code = language.code
    if zipf(word, code) >= profile.known_from_zipf or is_basic(word):
        return False
    return not any(all(map(is_basic, parts)) for parts in language.wording.compound_parts(word))
