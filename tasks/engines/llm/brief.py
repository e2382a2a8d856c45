"""What the model is told about one article: its numbered sentences, its sections, and what these share."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.analysis.hard_words import hard_words
from plainpress.tasks.engines.llm.prompting import instructions
from plainpress.tasks.glossary import Term
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.profile import NO_LEVEL, Profile
from plainpress.tasks.settings import Settings
from plainpress.tasks.steps.shortening.cutting import word_budget
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.passage import COMPOUND, Passage

_SECTION = 12_000  # characters. Models begin to summarise a longer text, and few articles are longer
_LONGEST_TITLE = 500  # characters
_SENTENCES_BEFORE, _MOST_INTRODUCTIONS, _MOST_SHARED_WORDS = 2, 6, 15


class Brief:
    """Sentences have their numbers from 0, as everywhere. The model counts from 1."""

    def __init__(self, article: Analysis, profile: Profile, settings: Settings) -> None:
        self.article, self.profile, self.settings = article, profile, settings
        self.texts = [sentence.passage.text for sentence in article.sentences]
        self.glossary = lexical_simplifier(article.language, NO_LEVEL, article.glossary)
        self.title = tidy((article.article.title or "")[:_LONGEST_TITLE])
        words = self.words(range(len(self.texts)))
        self.share = min(1, word_budget(words, settings.keep, profile) / words)  # of the words, to keep

    @property
    def shortens(self) -> bool:
        return self.share < 1

    @cached_property
    def statements(self) -> list[int]:
        return [sentence.number for sentence in statements(self.article.sentences, self.article.language)]

    @cached_property
    def edited_source(self) -> list[Passage]:
        return [self.glossary.simplify(sentence.passage) for sentence in self.article.sentences]

    @cached_property
    def sections(self) -> list[range]:
        """Of about equal length. One ends with a paragraph, if that is near."""
        total = sum(map(len, self.texts))
        count = math.ceil(total / _SECTION)
        size, starts, done = total / count, [0], 0
        for previous, sentence in pairwise(self.article.sentences):
            done += len(previous.passage.text)
            past = done - size * len(starts)
            is_due = past >= size / 10 or (past >= -size / 10 and sentence.paragraph != previous.paragraph)
            if is_due and len(starts) < count:
                starts.append(sentence.number)
        return [range(*ends) for ends in pairwise([*starts, len(self.texts)])]

    def words(self, numbers: Iterable[int]) -> int:
        return sum(self.article.sentences[number].passage.words for number in numbers)

    def instructions(self, purpose: str) -> str:
        code, style = self.article.language.code, self.settings.house_rules
        return instructions(purpose, code, self.profile, style, shortens=self.shortens)

    def numbered(self, numbers: Iterable[int]) -> dict[str, str]:
        return {str(number + 1): self.texts[number] for number in sorted(set(numbers))}

    def about(self, section: Sequence[int], also: Iterable[int] = ()) -> dict[str, Any]:
        """The part of a request that holds the source. `also` are other sentences that the reader needs."""
        paragraphs = groupby(section, lambda number: self.article.sentences[number].paragraph)
        data = {
            "headline": self.title,
            "context": self.numbered({*self._context(section), *also} - {*section}),
            "source": [self.numbered(numbers) for _, numbers in paragraphs],
            "terms": self.term_rows(section),
        }
        return {name: value for name, value in data.items() if value}

    def terms(self, numbers: Iterable[int]) -> list[Term]:
        """The glossary's rows that these sentences hold. No other row is sent, or bears on a request."""
        passages = (self.article.sentences[number].passage for number in numbers)
        found = dict.fromkeys(term for passage in passages for _, _, term in self.glossary.terms_in(passage))
        return [self._glossary_rows[term] for term in found]

    def term_rows(self, numbers: Iterable[int]) -> dict[str, str]:
        return {term.term: term.replacement or term.term for term in self.terms(numbers)}

    def shared_words(self, section: Sequence[int]) -> list[str]:
        """Its hard words that recur in other sections. Sections are written at once, so all must keep these."""
        if len(section) == len(self.texts):
            return []
        hard = hard_words([self.texts[number] for number in section], self.article.language, self.profile, ())
        shared = (word for word in hard if self._places[word][0] < section[0] or self._places[word][-1] > section[-1])
        return sorted(shared, key=lambda word: -len(self._places[word]))[:_MOST_SHARED_WORDS]

    def is_person(self, word: str) -> bool:
        """Whether the article has it as a person's name. The tagger and the entity recogniser seldom err together."""
        passages = [self.article.sentences[number].passage for number in self._places.get(word, ())[:2]]
        tokens = (token for sentence in self.article.parse(passages) for token in sentence.doc if token.text == word)
        return any(token.pos_ == "PROPN" and token.ent_type_ in ("PER", "PERSON") for token in tokens)

    def _context(self, section: Sequence[int]) -> list[int]:
        """The lead, the sentences just before, and those that introduce the section's commonest names."""
        if not (first := section[0]):
            return []
        language, mentions = self.article.language, defaultdict[int, int](int)
        for number in section:
            for previous, word in pairwise(COMPOUND.findall(self.texts[number])):
                is_name = word[0].isupper() and not language.wording.is_common_noun(previous, word)
                if is_name and self._places[word][0] < first:
                    mentions[self._places[word][0]] += 1
        introductions = sorted(mentions, key=lambda number: -mentions[number])[:_MOST_INTRODUCTIONS]
        return [0, *introductions, *range(max(0, first - _SENTENCES_BEFORE), first)]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for number, text in enumerate(self.texts):
            for word in COMPOUND.findall(text):
                places[word].append(number)
        return places

    @cached_property
    def _glossary_rows(self) -> dict[str, Term]:
        return {term.term: term for term in self.article.glossary}


def tidy(text: str) -> str:
    """On one line, with nothing invisible."""
    printable = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return Passage.cut_from(printable, (0, len(printable))).text
