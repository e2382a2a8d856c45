"""The rows of a glossary that an article holds. An engine gets no others, so no other row can bear on a result."""

import re
from collections import defaultdict
from functools import lru_cache

from plainpress.tasks.analysis.lemmas import lemma
from plainpress.tasks.article import Article
from plainpress.tasks.glossary import Glossary, Term
from plainpress.tasks.text.passage import LETTERS, Passage

_VERBATIM = re.compile(r"\b(?:\w*\d\w*|[A-Z]{2,}\b)")  # "A7" and "WHO" have no other forms


class HeldTerms:
    """It errs on the side of holding a row: first capitals, punctuation and the ends of sentences do not count."""

    def __init__(self, glossary: Glossary, code: str) -> None:
        self._code = code
        self._by_first_word: dict[str, list[tuple[Term, list[str]]]] = defaultdict(list)
        for term in glossary.terms_for(code):
            first, *rest = map(str.casefold, LETTERS.findall(term.term) or [""])
            self._by_first_word[first].append((term, rest))

    def of(self, article: Article) -> Glossary:
        if not self._by_first_word:
            return Glossary()
        whole = f"{article.title or ''}. {article.text}"
        text = Passage.cut_from(whole, (0, len(whole))).text  # as tidy as the engines get it
        words = [_forms(word, self._code) for word in LETTERS.findall(text)]
        held = {term for term, _ in self._by_first_word.get("", ()) if term.term in text}  # such as "9/11"
        for at, forms in enumerate(words):
            for form in forms:
                for term, rest in self._by_first_word.get(form, ()):
                    following = words[at + 1 : at + 1 + len(rest)]
                    is_whole = len(following) == len(rest) and all(map(tuple.__contains__, following, rest))
                    if is_whole and all(word in text for word in _VERBATIM.findall(term.term)):
                        held.add(term)
        return Glossary(held)


@lru_cache(maxsize=8)
def held_terms(glossary: Glossary, code: str) -> HeldTerms:
    return HeldTerms(glossary, code)


@lru_cache(maxsize=50_000)
def _forms(word: str, code: str) -> tuple[str, ...]:
    """All that `InflectedTerms` may take the word for."""
    forms = {word, word.removesuffix("s"), lemma(word, code), lemma(word.lower(), code)}
    return tuple({form.casefold() for form in forms if form})
