"""Finding a glossary's terms in a text, in any inflected form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.analysis.lemmas import lemma
from plainpress.tasks.text.passage import LETTERS
from plainpress.tasks.text.phrases import Found

_EVERYDAY = 5.3  # on the Zipf scale. Such a word is not taken for a form of a rare one: "pela" is not of "pelar"


class InflectedTerms:
    """A capital shows a name or a German noun, so the first letters must agree, except at a sentence's start."""

    def __init__(self, terms: Iterable[str], code: str, *, capitalises_nouns: bool) -> None:
        self._code, self._capitalises_nouns = code, capitalises_nouns
        self._by_first_word: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for term in sorted(terms, key=len, reverse=True):
            if (words := LETTERS.findall(term)) and term.replace("-", " ") == " ".join(words):
                self._by_first_word[words[0]].append((term, words))

    def find(self, text: str) -> Iterator[Found]:
        """The leftmost and longest matches."""
        words, end = list(LETTERS.finditer(text)) if self._by_first_word else [], 0
        for at, word in enumerate(words):
            opens = at == 0 and not (words[1:] and words[1][0].istitle() and not self._capitalises_nouns)
            for form in self._forms(word[0], opens=opens) if word.start() >= end else ():
                for term, parts in self._by_first_word.get(form, ()):
                    rest = words[at + 1 : at + len(parts)]
                    if (
                        word.start() >= end
                        and len(rest) == len(parts) - 1
                        and all(part in self._forms(each[0]) for part, each in zip(parts[1:], rest, strict=True))
                    ):
                        end = words[at + len(parts) - 1].end()
                        yield Found(word.start(), end, term)

    def _forms(self, word: str, *, opens: bool = False) -> list[str]:
        """What the word may be in a dictionary."""
        forms = []
        for spelling in (word, word.lower()) if opens and word.istitle() else (word,):
            forms.append(spelling)
            if zipf(spelling, self._code) < _EVERYDAY:
                base = lemma(spelling, self._code)
                forms += [base] * (base[0].isupper() == spelling[0].isupper())
                # Where a noun looks like a verb, the lists give only the verb.
                forms += [spelling[:-1]] * (spelling.endswith("s") and base == lemma(spelling[:-1], self._code))
        return forms
