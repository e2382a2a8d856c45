"""The short notations in which the languages write their word lists."""

import re
from collections.abc import Iterable, Mapping

from plainpress.tasks.interfaces.language import Words
from plainpress.tasks.interfaces.lexicon import Rewrite


def words(text: str) -> Words:
    return frozenset(text.split())


def phrases(text: str) -> re.Pattern[str]:
    """Compiles a list of regexes, separated by ", ", into one case-insensitive pattern that matches whole words."""
    choices = "|".join(
        " ".join(phrase.split()).replace(" |", "|") for phrase in re.split(r",\s", text) if phrase.strip()
    )
    return re.compile(rf"(?<![\w-])(?:{choices})(?![\w-])", re.IGNORECASE)


def alias_groups(text: str) -> list[re.Pattern[str]]:
    """Reads `Dutch|Holland; UK|Britain`. A name matches at the start of a word, and so in its inflected forms too."""
    return [re.compile(rf"(?<!\w)(?:{' '.join(group.split())})") for group in text.split(";") if group.strip()]


def word_map(text: str) -> dict[str, str]:
    """Reads `und=and aber=but`."""
    return dict(pair.split("=") for pair in text.split())


def links(text: str) -> dict[str, Words]:
    """Reads `although=but,however while=meanwhile`."""
    return {word: frozenset(others.split(",")) for word, others in word_map(text).items()}


def synonyms(text: str) -> dict[str, str]:
    """Reads `km=km,kilometres EUR=€,euros`, and maps each form to its group's name."""
    groups = (group.split("=") for group in text.split())
    return {form.replace("_", " "): name for name, forms in groups for form in forms.split(",")}


def counting(text: str, start: int, step: int = 1) -> dict[str, str]:
    """Reads `two,second three,third` as the values from `start` on."""
    return {form: str(start + step * at) for at, forms in enumerate(text.split()) for form in forms.split(",")}


def replacements(text: str) -> dict[str, str]:
    """Reads `prior to=before; whilst=while`."""
    return dict(" ".join(pair.split()).split("=") for pair in text.split(";") if pair.strip())


def rewrites(*pairs: tuple[str, str]) -> list[Rewrite]:
    return [(re.compile(pattern), template) for pattern, template in pairs]


def contexts(patterns: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    """Reads `{"permitted, prohibited": "⟧ to "}`: the hard words, and the context in which they may be replaced."""
    return {word: re.compile(pattern) for listed, pattern in patterns.items() for word in re.split(r",\s+", listed)}


def any_of(choices: Iterable[str]) -> str:
    """A pattern for any of these words, in any letter case."""
    return rf"(?i:\b(?:{'|'.join(sorted(choices))})\b)"


# A run of names, as in a credit: "Ann Lee/Getty Images", "Max Berg und dpa".
NAMES = r"(?:[ ,/|&()]*+(?:(?-i:[A-ZÀ-Ý])[\w.'’-]*+|(?:dpa|afp|epa|imago|and|und|e|d[aeo]s?|v[ao]n|via)\b)){1,12}\)?\.?"
