"""What each level means in every language. A language adds its own sentence lengths."""

from collections.abc import Mapping
from dataclasses import replace

from plainpress.tasks.interfaces.profile import NO_LEVEL, Profile
from plainpress.tasks.settings import Level

_B1 = replace(NO_LEVEL, level="B1", aim="B1", replaces_rare_words=True, explains_below_zipf=4.0)
_A2 = replace(_B1, level="A2", aim="A2", replaces_formal_words=True, known_from_zipf=3.5, explains_below_zipf=5.5)
_A1 = replace(_A2, level="A1", aim="A1", hyphenates_compounds=True, one_sentence_per_line=True, known_from_zipf=4.0)


def profiles(words_per_sentence: Mapping[Level, float], summary_share: float) -> dict[str, Profile]:
    """Only `simple`, which is a summary, keeps less than the whole article."""
    simple = replace(_B1, level="simple", keep=summary_share)
    return {
        each.level: replace(each, words_per_sentence=words_per_sentence[each.level])
        for each in (_A1, _A2, _B1, simple)
        if each.level
    }
