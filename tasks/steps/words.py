"""Easier words, from the language's lists and the publisher's glossary. Quoted words stay as they were said."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from plainpress.tasks.glossary import Glossary
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.text.passage import LETTERS, LONGEST_SENTENCE, Passage, Replacement
from plainpress.tasks.text.phrases import Found, Phrases, capitalised

_LAST_WORD = re.compile(r"(\w+) $")
_NAME_GOES_ON = re.compile(r" [A-ZÀ-Ý]|['’]")  # another capitalised word, or a possessive apostrophe


@lru_cache(maxsize=32)
def lexical_simplifier(language: Language, profile: Profile, glossary: Glossary) -> "LexicalSimplifier":
    return LexicalSimplifier(language, profile, glossary)


class LexicalSimplifier:
    def __init__(self, language: Language, profile: Profile, glossary: Glossary) -> None:
        self._wording, self._profile = language.wording, profile
        terms = glossary.terms_for(language.code)
        self.explanations = {term.term: term.explanation for term in terms if term.explanation}
        self._own = {term.term: term.replacement for term in terms}
        self._listed = {**self._wording.rare, **(self._wording.formal if profile.replaces_formal_words else {})}
        self._own_phrases = Phrases(self._own)
        self._listed_phrases = Phrases([*self._listed, *self._wording.exceptions])

    def terms_in(self, sentence: Passage) -> Iterator[Found]:
        return self._own_phrases.find(sentence.text)

    def protect(self, sentence: Passage) -> Passage:
        """Marks the terms that must never change as quoted, which keeps every later step away from them."""
        return sentence.quoting((start, end) for start, end, term in self.terms_in(sentence) if not self._own[term])

    def simplify(self, sentence: Passage) -> Passage:
        """Where edits overlap, the glossary comes before the lists, and the lists before the hyphens."""
        edits = [*self._replacements(sentence, self._own_phrases, self._own)]
        if self._profile.replaces_rare_words and len(sentence.text) <= LONGEST_SENTENCE:
            edits += self._replacements(sentence, self._listed_phrases, self._listed)
            edits += self._rewrites(sentence)
        if self._profile.hyphenates_compounds:
            words = LETTERS.finditer(sentence.text)
            edits += [(*word.span(), new) for word in words if (new := self._wording.hyphenate(word[0])) != word[0]]
        return sentence.edited(edit for edit in edits if not any(map(sentence.quotation_at, range(*edit[:2]))))

    def _replacements(self, sentence: Passage, phrases: Phrases, easier: Mapping[str, str]) -> Iterator[Replacement]:
        text = sentence.text
        for start, end, phrase in phrases.find(text):
            is_capital = text[start].isupper()
            may_be_name = (is_capital and phrase[-1] != ",") or text[end : end + 1] != " "
            if not (new := easier.get(phrase)) or (
                easier is self._listed and may_be_name and _NAME_GOES_ON.match(text, end)
            ):
                continue
            if is_capital and not LETTERS.search(text, 0, start):
                new = capitalised(new)
            if before := _LAST_WORD.search(text, max(0, start - 30), start):
                article = self._wording.article_before(before[1], new)
                if article != before[1]:
                    start, new = before.start(), f"{article} {new}"
            yield start, end, _with_full_stop(new, text, end)

    def _rewrites(self, sentence: Passage) -> Iterator[Replacement]:
        for pattern, template in self._wording.rewrites:
            for match in pattern.finditer(sentence.text):
                yield match.start(), match.end(), _with_full_stop(match.expand(template), sentence.text, match.end())


def _with_full_stop(new: str, text: str, end: int) -> str:
    """An abbreviation's full stop may end the sentence too."""
    return f"{new.removesuffix('.')}." if end == len(text) and text.endswith(".") else new
