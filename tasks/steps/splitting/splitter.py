"""Splitting many sentences at once: the rules propose, the guard refuses what is unsafe, and the GRU chooses."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.parsed_sentence import Parse, ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, proposals
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.models.folders import SHIPPED_SPLITTER, filler_folder, read_manifest
from plainpress.tasks.settings import Settings, SplitStyle
from plainpress.tasks.steps.splitting import guard
from plainpress.tasks.steps.splitting.state import SplitRequest, SplitState
from plainpress.tasks.steps.splitting.typesetting import typeset
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from plainpress.tasks.steps.splitting.filler import Filler

_SHORTEST_SPLIT_WORDS = 6  # in the styles `many` and `paper`, which ignore the level's sentence length
_LONGEST_SENTENCE = 600  # characters. A longer one is a list or a table, and stays as it is
_SENTENCES_AT_ONCE = 250  # bounds the memory of the GRU's inputs
_MOST_ROUNDS = 4
_LEAST_PROBABILITY = 0.5  # the GRU's minimum probability for a sentence break


@dataclass(frozen=True)
class Proposal:
    sentence: ParsedSentence
    edit: Edit
    refusal: str | None = None
    probability: float = 0.0
    pieces: Sequence[ParsedSentence] = ()


def splitter_folder(settings: Settings) -> Path:
    return Path(settings.splitter or SHIPPED_SPLITTER)


def splitter_checksums(settings: Settings) -> dict[str, Any]:
    """Of the GRU and, in the `paper` style, of each language's model for filling gaps."""
    checksums = {"splitter": read_manifest(splitter_folder(settings), "splitter")["checksums"]}
    for code in supported_codes():
        if settings.split_style == "paper" and filler_folder(code).exists():
            checksums[code] = read_manifest(filler_folder(code), "filler")["checksums"]
    return checksums


def load_splitter(settings: Settings) -> Splitter:
    # Cached by checksums as well as by path, so that a model that was trained or added meanwhile is taken up.
    checksums = json.dumps(splitter_checksums(settings))
    return _load_splitter(splitter_folder(settings), checksums, settings.device == "cuda")


@lru_cache(maxsize=4)
def _load_splitter(folder: Path, checksums: str, cuda: bool) -> Splitter:
    return Splitter(folder, cuda=cuda)


class Splitter:
    def __init__(self, folder: Path, *, cuda: bool = False) -> None:
        from plainpress.tasks.steps.splitting.gru import Gru  # late: a job with nothing left to do needs no NumPy

        self.gru = Gru(folder, cuda=cuda)
        self._cuda = cuda
        self._fillers: dict[str, Filler | None] = {}

    def split(
        self, requests: Sequence[SplitRequest], language: Language, profile: Profile, style: SplitStyle, parse: Parse
    ) -> list[SplitState]:
        """Splits the long sentences, and then their long pieces."""
        long_above = profile.words_per_sentence if style == "safe" else _SHORTEST_SPLIT_WORDS

        def is_long(sentence: Passage) -> bool:
            return sentence.words > long_above and len(sentence.text) <= _LONGEST_SENTENCE

        states = [SplitState.of(request.sentence) for request in requests]
        waiting = [(number, state.pieces[0]) for number, state in enumerate(states) if is_long(state.pieces[0])]
        waiting.sort(key=lambda each: len(each[1].text))
        if style == "paper":
            for number, pieces in self._unguarded(waiting, language, parse):
                states[number] = replace(states[number], pieces=pieces)
            return states
        for _ in range(_MOST_ROUNDS):
            chosen = [
                best
                for start in range(0, len(waiting), _SENTENCES_AT_ONCE)
                for best in self._best(waiting[start : start + _SENTENCES_AT_ONCE], states, language, profile, parse)
            ]
            waiting = []
            for number, best in chosen:
                if best.refusal:
                    states[number] = states[number].with_refusal(best.refusal)
                else:
                    pieces = _pieces_of(best, requests[number])
                    states[number] = states[number].with_split(best.sentence.passage, best.edit, pieces)
                    waiting += [(number, piece) for piece in pieces if is_long(piece)]
        return states

    def draft(self, sentences: Sequence[ParsedSentence], language: Language) -> list[Edit]:
        """The published method: the GRU's own splits, with their gaps filled if the language has a model for it."""
        from plainpress.tasks.steps.splitting.filler import Filler

        if language.code not in self._fillers:
            folder = filler_folder(language.code)
            self._fillers[language.code] = Filler(folder, cuda=self._cuda) if folder.exists() else None
        docs = [sentence.doc for sentence in sentences]
        drafts = self.gru.draft(docs, language, "one")
        if filler := self._fillers[language.code]:
            drafts = filler.fill(drafts, docs, language.grammar.cues.personal_pronouns)
        written = ([tuple(word for word in piece if word.text) for piece in draft.pieces] for draft in drafts)
        return [Edit(tuple(filter(None, pieces))) for pieces in written]

    def weigh(self, proposed: Sequence[Proposal], language: Language, parse: Parse) -> list[Proposal]:
        """Each proposal with its probability and parsed pieces, or a refusal. The cheapest tests come first."""
        weighed = [replace(each, refusal=guard.judge(each.sentence, each.edit)) for each in proposed]

        left = {at: each for at, each in enumerate(weighed) if not each.refusal}
        docs, edits = [each.sentence.doc for each in left.values()], [each.edit for each in left.values()]
        for at, probability in zip(left, self.gru.break_probabilities(docs, edits, language), strict=True):
            weighed[at] = replace(
                weighed[at], probability=probability, refusal="unlikely" if probability < _LEAST_PROBABILITY else None
            )

        left = {at: each for at, each in enumerate(weighed) if not each.refusal}
        parsed = iter(parse([piece for each in left.values() for piece in _typed(each.edit, each.sentence, language)]))
        for at, each in left.items():
            pieces = list(islice(parsed, len(each.edit.pieces)))
            weighed[at] = replace(each, pieces=pieces, refusal=guard.judge_pieces(pieces))
        return weighed

    def _best(
        self,
        waiting: Sequence[tuple[int, Passage]],
        states: Sequence[SplitState],
        language: Language,
        profile: Profile,
        parse: Parse,
    ) -> list[tuple[int, Proposal]]:
        """The best proposal for each waiting piece that has any. It is a refused one only if all are refused."""
        offered = [
            [
                Proposal(sentence, edit)
                for edit in proposals(language.rules, sentence, profile)
                if states[number].allows(passage, edit)
            ]
            for (number, passage), sentence in zip(waiting, parse([passage for _, passage in waiting]), strict=True)
        ]
        weighed = iter(self.weigh([proposal for own in offered for proposal in own], language, parse))
        return [
            (number, max(islice(weighed, len(own)), key=lambda proposal: (not proposal.refusal, proposal.probability)))
            for (number, _), own in zip(waiting, offered, strict=True)
            if own
        ]

    def _unguarded(
        self, waiting: Sequence[tuple[int, Passage]], language: Language, parse: Parse
    ) -> list[tuple[int, tuple[Passage, ...]]]:
        sentences = parse([passage for _, passage in waiting])
        return [
            (number, _typed(draft, sentence, language))
            for (number, _), sentence, draft in zip(waiting, sentences, self.draft(sentences, language), strict=True)
            if len(draft.pieces) > 1
        ]


def _typed(edit: Edit, sentence: ParsedSentence, language: Language) -> tuple[Passage, ...]:
    return tuple(typeset(piece, sentence, language.function_words) for piece in edit.pieces)


def _pieces_of(proposal: Proposal, request: SplitRequest) -> tuple[Passage, ...]:
    whole, clause = proposal.sentence.passage, proposal.edit.optional_clause
    if clause and request.may_drop and request.may_drop(whole, *clause):
        return (whole.edited([(*clause, "")]),)
    return tuple(piece.passage for piece in proposal.pieces)
