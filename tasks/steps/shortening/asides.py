"""Dropping what a sentence only says in passing."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.steps.shortening.references import content_stems
from plainpress.tasks.text.passage import COMPOUND, LONGEST_SENTENCE, Passage

# In brackets after a name: an acronym, a party or an age. Other brackets may qualify a fact: "profit (before tax)".
_TAG = re.compile(r" \((?:[A-ZÀ-Ý][A-ZÀ-Ý&/-]{1,9}|\d\d)\)")
_LONGEST = 200  # characters
_COMMON = 5  # on the Zipf scale: a later sentence needs no introduction to such a word


class Asides:
    """Judges the asides of one article's sentences."""

    def __init__(self, sentences: Sequence[Passage], language: Language) -> None:
        self._sentences, self._language = sentences, language

    def without_marked(self, sentence: Passage) -> Passage:
        """The sentence less the asides that its brackets, dashes and cue words show."""
        if len(sentence.text) > LONGEST_SENTENCE:
            return sentence
        tags = (tag for tag in _TAG.finditer(sentence.text) if _follows_name(tag))
        spans = [match.span() for match in (*tags, *self._language.wording.asides.finditer(sentence.text))]
        return sentence.edited((start, end, "") for start, end in spans if self.may_go(sentence, start, end))

    def may_go(self, sentence: Passage, start: int, end: int) -> bool:
        """Not if it is quoted or protected, holds a hedge, source or denial, or introduces what comes up again."""
        aside, language = sentence[start:end], self._language
        cues, facts = language.grammar.cues, language.facts
        qualifiers = (facts.hedge, facts.negation, language.denial, cues.reporting, cues.sourcing, cues.condition)
        if end - start > _LONGEST or any(cue.search(aside.text) for cue in qualifiers):
            return False
        if any(map(sentence.quotation_at, range(start, end))):
            return False
        first, after = sentence.span_of(start, end)
        for word in COMPOUND.findall(aside.text):
            is_measure = word.lower() in facts.multipliers or word.lower() in facts.units
            if not is_measure and (word[0].isupper() or zipf(word, language.code) < _COMMON):
                for stem in content_stems(word, language):
                    places = self._places[stem]
                    if places and places[0] >= first and places[-1] >= after:
                        return False
        return True

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        """Where each stem stands in the article."""
        places = defaultdict(list)
        for sentence in self._sentences:
            for match in COMPOUND.finditer(sentence.text):
                for stem in content_stems(match[0], self._language):
                    places[stem].append(sentence.origins[match.start()])
        return places


def _follows_name(tag: re.Match[str]) -> bool:
    """Two capitalised words: after one, "(23)" may be a count and "(AI)" the better-known name."""
    before = tag.string[max(0, tag.start() - 60) : tag.start()].split()[-2:]
    return len(before) == 2 and all(word[0].isupper() and word[-1].isalpha() for word in before)
