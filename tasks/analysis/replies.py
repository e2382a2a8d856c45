"""Finding the sentences that answer, deny, limit or correct another. Without them, an article would mislead.

Few replies say "denied". Most are a plain statement by the party that is criticised, so this also follows who speaks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.text.passage import COMPOUND, LETTERS, LONGEST_SENTENCE
from plainpress.tasks.text.sentences import SourceSentence

Kind = Literal["rebuttal", "correction", "limit", "party"]

_STEM = 6  # letters: enough to match most inflected forms of a word
_LOOK_BACK = 60  # sentences, among which the one that is denied is looked for
_SHARED_STEMS = 3  # between a denial and what it denies
_DISPUTE = 3  # accusing sentences. With so many, the article is about a dispute, and any speech may be a side's
_COMMON_NOUN = 4.2  # on the Zipf scale. Where all nouns have capitals, a commoner word is taken for no name
_SPEAKER_BEFORE, _SPEAKER_AFTER = 130, 45  # characters around a verb of saying
_CLAUSE_END = re.compile(r"[,;:\"“”„«»]")


@dataclass(frozen=True)
class Reply:
    number: int  # of the sentence
    kind: Kind
    answers: frozenset[int]  # the sentences that would mislead without it


def content_stems(text: str, language: Language) -> list[str]:
    return [word[:_STEM] for word in COMPOUND.findall(text.lower()) if word not in language.function_words]


def find_replies(sentences: Sequence[SourceSentence], language: Language) -> list[Reply]:
    """The sure ones, which shortening keeps."""
    cues = [_Cues(sentence, language) for sentence in sentences]
    return _sure_replies(cues)


def find_possible_replies(sentences: Sequence[SourceSentence], language: Language) -> list[Reply]:
    """The sure ones, and then those that may be replies. Keeping all these would keep most speech."""
    cues = [_Cues(sentence, language) for sentence in sentences]
    return [*_sure_replies(cues), *_doubtful_replies(cues)]


class _Cues:
    """What the words of one sentence say about a dispute."""

    def __init__(self, sentence: SourceSentence, language: Language) -> None:
        self.number, self._language = sentence.number, language
        self._text = sentence.passage.text[:LONGEST_SENTENCE]
        self._is_quoted = sentence.passage.opens_quoted
        self.words = language.disputes
        self.accuses = self.has(self.words.accusation)

    def has(self, cue: re.Pattern[str] | None) -> bool:
        return cue is not None and cue.search(self._text) is not None

    @cached_property
    def stems(self) -> set[str]:
        return set(content_stems(self._text, self._language))

    @cached_property
    def parties(self) -> set[str]:
        return self._parties_in(self._text)

    @cached_property
    def is_speech(self) -> bool:
        return bool(self._attributions) or self._is_quoted or self.has(self._language.facts.reported_mood)

    @property
    def is_negated(self) -> bool:
        return self.has(self._language.facts.negation)

    @cached_property
    def is_report(self) -> bool:
        """Also with a verb of asking, believing or wishing."""
        return self.is_speech or self.has(self._language.grammar.cues.reporting)

    @cached_property
    def speakers(self) -> set[str]:
        """The parties that are named beside a verb of saying or an "according to"."""
        found = set()
        for cue in self._attributions:
            before = self._text[max(0, cue.start() - _SPEAKER_BEFORE) : cue.start()]
            after = _CLAUSE_END.split(self._text[cue.end() : cue.end() + _SPEAKER_AFTER])[0]
            # In "…, said Ms Lee" and "according to Ms Lee", the speaker follows.
            own_clause = _CLAUSE_END.split(before)[-1]
            found |= self._parties_in(before) if own_clause.strip() or not after.strip() else self._parties_in(after)
            # In German it may also follow the verb: "Am Montag sagte Berg, …". After "kritisierte", the accused does.
            if self._language.capitalises_nouns and not self.words.accusation.match(self._text, cue.start()):
                found |= self._parties_in(after)
        return found

    @cached_property
    def _attributions(self) -> list[re.Match[str]]:
        cues = (self._language.facts.saying, self._language.grammar.cues.sourcing, self.words.response)
        return [match for cue in cues for match in cue.finditer(self._text)]

    def _parties_in(self, text: str) -> set[str]:
        language = self._language
        names = (word.lower() for word in LETTERS.findall(text) if word[0].isupper() and len(word) > 2)
        names = (
            name for name in names if name not in language.function_words and name.title() not in language.facts.days
        )
        if language.capitalises_nouns:
            names = (name for name in names if zipf(name, language.code) < _COMMON_NOUN)
        return {name.removesuffix("s") for name in (*names, *map(str.lower, self.words.party.findall(text)))}


def _sure_replies(sentences: Sequence[_Cues]) -> list[Reply]:
    replies = [*_by_wording(sentences), *_by_speaker(sentences)]
    return [*replies, *_continuations(replies, sentences)]


def _by_wording(sentences: Sequence[_Cues]) -> Iterator[Reply]:
    first_accusation = frozenset([each.number for each in sentences if each.accuses][:1])
    for at, each in enumerate(sentences[1:], 1):
        words, previous = each.words, sentences[at - 1].number
        if each.has(words.correction):
            yield Reply(each.number, "correction", frozenset({sentences[0].number, *_likest(sentences, at)}))
        elif each.has(words.rebuttal):
            yield Reply(each.number, "rebuttal", first_accusation | {previous, *_likest(sentences, at)})
        elif each.has(words.representative) and each.is_report and not each.has(words.accuser):
            yield Reply(each.number, "party", first_accusation)
        if each.has(words.contrast):
            yield Reply(each.number, "limit", frozenset({previous}))


def _likest(sentences: Sequence[_Cues], at: int) -> list[int]:
    """The earlier sentence that has most words in common with this one, if it has enough."""
    earlier = sentences[max(0, at - _LOOK_BACK) : at]
    shared, number = max((len(each.stems & sentences[at].stems), -each.number) for each in earlier)
    return [-number] if shared >= _SHARED_STEMS else []


def _by_speaker(sentences: Sequence[_Cues]) -> Iterator[Reply]:
    """The first thing that a party says after somebody else's accusation has named it."""
    accused_in: dict[str, int] = {}
    has_replied: set[str] = set()
    for each in sentences:
        for party in sorted(party for party in each.speakers if party in accused_in and party not in has_replied):
            yield Reply(each.number, "party", frozenset({accused_in[party]}))
            has_replied.add(party)
        if each.accuses:
            accused_in.update({party: each.number for party in each.parties - each.speakers if party not in accused_in})


def _continuations(replies: Sequence[Reply], sentences: Sequence[_Cues]) -> Iterator[Reply]:
    """Speech that follows a reply and names no speaker of its own. Often only this gives the reasons."""
    following = {each.number: after for each, after in pairwise(sentences)}
    for reply in replies:
        after = following.get(reply.number)
        if reply.kind != "limit" and after and after.is_speech and not after.speakers:
            yield Reply(after.number, reply.kind, frozenset({reply.number}))


def _doubtful_replies(sentences: Sequence[_Cues]) -> Iterator[Reply]:
    """Criticism often has no listed word, so most of these count as answers to the lead."""
    lead = frozenset(each.number for each in sentences[:1])
    named_at_start = {party for each in sentences[:2] for party in each.parties}
    accusations = [each.number for each in sentences if each.accuses]
    for each in sentences[1:]:
        if each.has(each.words.rebuttal) or each.has(each.words.response):
            yield Reply(each.number, "rebuttal", lead)
        elif each.is_speech and each.is_negated:
            is_party = each.speakers & named_at_start or any(map(each.words.party.fullmatch, each.speakers))
            yield Reply(each.number, "rebuttal", lead if is_party else frozenset(accusations[:1]))
        elif each.is_speech:
            yield Reply(each.number, "party", frozenset(accusations[_DISPUTE - 1 : _DISPUTE]))
