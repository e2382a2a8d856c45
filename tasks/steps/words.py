"""Easier words, from the language's lists and the publisher's glossary. Quoted words stay as they were said."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from plainpress.tasks.analysis.terms import InflectedTerms
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.interfaces.parsed_sentence import Parse
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.languages.word_lists import words
from plainpress.tasks.steps.lexicon import Swap
from plainpress.tasks.text.passage import LETTERS, LONGEST_SENTENCE, Passage, Replacement
from plainpress.tasks.text.phrases import Found, Phrases, capitalised

_LAST_WORD = re.compile(r"(\w+) $")
_WORD = re.compile(r"\S+")
# Shows a web or mail address, a path, a file name, a hashtag or a handle. "km/h" and "z.B." are none.
_ADDRESS = re.compile(r"[@#_\\]\w|://|[\w-]{2}\.[a-z]{2}|(?<!\w)/\w|\w/[\w-]+/|[^\W\d]{3}/[^\W\d]{3}")
_NAME_GOES_ON = re.compile(r" [A-ZÀ-Ý]|['’]")  # another capitalised word, or a possessive apostrophe
# English turns up unquoted in other languages' news, as in an embedded post.
_ENGLISH = words("the and of to with when we you is are this that have has from by our it they at than")
_NEAR = 6  # words on each side


@lru_cache(maxsize=32)
def lexical_simplifier(language: Language, profile: Profile, glossary: Glossary) -> "LexicalSimplifier":
    return LexicalSimplifier(language, profile, glossary)


class LexicalSimplifier:
    def __init__(self, language: Language, profile: Profile, glossary: Glossary) -> None:
        self._wording, self._profile = language.wording, profile
        self._function_words = language.function_words
        terms = glossary.terms_for(language.code)
        self.explanations = {term.term: term.explanation for term in terms if term.explanation}
        self._own = {term.term: term.replacement for term in terms}
        self._listed = {**self._wording.rare, **(self._wording.formal if profile.replaces_formal_words else {})}
        self._own_phrases = Phrases(self._own)
        self._inflected = InflectedTerms(self._own, language.code, capitalises_nouns=language.capitalises_nouns)
        self._listed_phrases = Phrases([*self._listed, *self._wording.exceptions])

    def terms_in(self, sentence: Passage) -> Iterator[Found]:
        """The glossary's terms, as they are written there and then in other forms."""
        exact = list(self._own_phrases.find(sentence.text))
        taken = {at for start, end, _ in exact for at in range(start, end)}
        text = sentence.text[:LONGEST_SENTENCE]
        inflected = (
            found
            for found in self._inflected.find(text)
            if taken.isdisjoint(range(found.start, found.end))
            and "-" not in text[max(0, found.start - 1) : found.end + 1]
        )
        return iter(sorted([*exact, *inflected]))

    def protect(self, sentence: Passage) -> Passage:
        """Marks the terms that must never change as quoted, which keeps every later step away from them."""
        return sentence.quoting((start, end) for start, end, term in self.terms_in(sentence) if not self._own[term])

    def needs_parse(self, sentence: Passage) -> bool:
        return bool(self._compounds(sentence))

    def simplify(
        self, sentence: Passage, parse: Parse | None = None, swaps: Mapping[int, Swap] | None = None
    ) -> Passage:
        """Compounds get hyphens only with `parse`, which tells them from names.

        `swaps` are the lexicon's, by their offsets in the article. Where edits overlap, the glossary comes first, then
        the lists, the lexicon and the hyphens.
        """
        edits = list(self._own_words(sentence))
        if self._profile.replaces_rare_words and len(sentence.text) <= LONGEST_SENTENCE:
            found = [*self._listed_words(sentence), *self._rewrites(sentence), *self._swapped(sentence, swaps or {})]
            edits += [edit for edit in found if not self._is_foreign(sentence.text, *edit[:2])]
        if parse and (compounds := self._compounds(sentence)):
            doc = parse([sentence])[0].doc
            spans = (doc.char_span(start, end, alignment_mode="expand") for start, end, _ in compounds)
            edits += [
                edit
                for edit, word in zip(compounds, spans, strict=True)
                if word and not self._wording.may_be_name(word[0])
            ]
        if not edits:
            return sentence
        addresses = {
            at for word in _WORD.finditer(sentence.text) if _ADDRESS.search(word[0]) for at in range(*word.span())
        }
        return sentence.edited(
            (start, end, new)
            for start, end, new in edits
            if not any(at in addresses or sentence.quotation_at(at) for at in range(start, end))
        )

    def _is_foreign(self, text: str, start: int, end: int) -> bool:
        """Whether the words around this stretch are English, in an article that is not."""
        near = [*LETTERS.findall(text[:start])[-_NEAR:], *LETTERS.findall(text[end:])[:_NEAR]]
        own = sum(word.lower() in self._function_words for word in near)
        return sum(word in _ENGLISH and word not in self._function_words for word in near) > own

    def _own_words(self, sentence: Passage) -> Iterator[Replacement]:
        """A form whose replacement cannot be inflected replaces itself, which keeps the later edits away from it."""
        for start, end, term in self.terms_in(sentence):
            form, new = sentence.text[start:end], self._own[term]
            if new and form.casefold() != term.casefold():
                new = self._wording.inflect_like(form, term, new) or form
            if new:
                yield _fitted(sentence, self._wording, start, end, new)

    def _swapped(self, sentence: Passage, swaps: Mapping[int, Swap]) -> Iterator[Replacement]:
        for word in LETTERS.finditer(sentence.text) if swaps else ():
            swap = swaps.get(sentence.origins[word.start()])
            if swap and swap.hard.lower() == word[0].lower():
                yield _fitted(sentence, self._wording, *word.span(), swap.easy)

    def _listed_words(self, sentence: Passage) -> Iterator[Replacement]:
        text = sentence.text
        for start, end, phrase in self._listed_phrases.find(text):
            may_be_name = (text[start].isupper() and phrase[-1] != ",") or text[end : end + 1] != " "
            is_in_name = may_be_name and _NAME_GOES_ON.match(text, end)
            context = self._wording.contexts.get(phrase)
            fits = not context or context.search(f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}")
            if phrase in self._listed and fits and not is_in_name:
                yield _fitted(sentence, self._wording, start, end, self._listed[phrase])

    def _rewrites(self, sentence: Passage) -> Iterator[Replacement]:
        for pattern, template in self._wording.rewrites:
            for match in pattern.finditer(sentence.text):
                yield match.start(), match.end(), _with_full_stop(match.expand(template), sentence.text, match.end())

    def _compounds(self, sentence: Passage) -> list[Replacement]:
        if not self._profile.hyphenates_compounds or len(sentence.text) > LONGEST_SENTENCE:
            return []
        found = LETTERS.finditer(sentence.text)
        return [(*word.span(), new) for word in found if (new := self._wording.hyphenate(word[0])) != word[0]]


def _fitted(sentence: Passage, wording: Wording, start: int, end: int, new: str) -> Replacement:
    """The replacement with the capital, the article and the full stop that its position calls for."""
    text = sentence.text
    if text[start].isupper() and not LETTERS.search(text, 0, start):
        new = capitalised(new)
    if before := _LAST_WORD.search(text, max(0, start - 30), start):
        article = wording.article_before(before[1], new)
        if article != before[1]:
            start, new = before.start(), f"{article} {new}"
    return start, end, _with_full_stop(new, text, end)


def _with_full_stop(new: str, text: str, end: int) -> str:
    """An abbreviation's full stop may end the sentence too."""
    return f"{new.removesuffix('.')}." if end == len(text) and text.endswith(".") else new
