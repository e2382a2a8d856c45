"""The other forms in which a text may hold a name: an alias, its initials, an abbreviation or an adjective."""

import re
import unicodedata

from plainpress.tasks.interfaces.language import Language

_ROOT = 4  # letters, which "Syria" shares with "Syrian"
_WORD = re.compile(r"[^\W\d_]+")
_DOTTED = re.compile(r"\b(?:[A-Z]\.)+[A-Z]\b")  # "U.N"


class NameForms:
    def __init__(self, text: str, language: Language) -> None:
        text = _DOTTED.sub(lambda letters: letters[0].replace(".", ""), text)
        words, rules = _WORD.findall(text), language.sentence_rules
        self._groups = [group for group in language.facts.aliases if group.search(text)]
        self._acronyms = {word for word in words if word.isupper() and len(word) > 1}
        self._initials = "".join(word[0] if word[0].isupper() else " " * (len(word) > 3) for word in words)
        folded = set(map(_folded, words))
        self._roots, self._words = {word[:_ROOT] for word in folded}, " ".join(folded)
        # "Gov." and "Oct." are shorter than a root.
        self._short = {each for each in rules.abbreviations | rules.leading_abbreviations if len(each) == _ROOT - 1}

    def has_alias(self, name: str) -> bool:
        """Whether the text has another name for the same thing, or spells out the name's letters, or abbreviates it."""
        letters = name.replace(".", "")
        return (
            any(group.search(name) for group in self._groups)
            or (letters.isupper() and len(letters) > 1 and letters in self._initials)
            or "".join(word[0] for word in _WORD.findall(name)) in self._acronyms
        )

    def has_kindred(self, word: str) -> bool:
        """Whether one of its words begins as this one does, or is a compound with it."""
        folded = _folded(word)
        if folded in self._short:
            return any(root.startswith(folded) for root in self._roots)
        if (short := folded[: _ROOT - 1]) in self._short and short in self._roots:
            return True
        return folded[:_ROOT] in self._roots or (len(folded) >= _ROOT and folded in self._words)


def _folded(word: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.casefold())))
