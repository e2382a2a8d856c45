"""Splitting many sentences at once: rules propose, the guard and the ranker refuse, and the GRU chooses."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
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
from plainpress.tasks.steps.splitting import guard, ranker
from plainpress.tasks.steps.splitting.proposal import Proposal
from plainpress.tasks.steps.splitting.state import Clause, SplitState
from plainpress.tasks.steps.splitting.typesetting import typeset_edit
from plainpress.tasks.steps.splitting.verbatim import as_verbatim, unquoted
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from plainpress.tasks.steps.splitting.filler import Filler

_SHORTEST_SPLIT_WORDS = 6  # in the styles `many` and `paper`, which ignore the level's sentence length
_LONGEST_SENTENCE = 600  # characters. A longer one is a list or a table, and stays as it is
_SENTENCES_AT_ONCE = 250  # bounds the memory of the GRU's inputs
_MOST_ROUNDS = 6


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
        self.on_proposals: Callable[[Sequence[Proposal]], None] | None = None  # for training and benchmarks
        self.least_chance: float = ranker.stored_ranker()["least"]
        self._cuda = cuda
        self._fillers: dict[str, Filler | None] = {}

    def split(
        self, sentences: Sequence[Passage], language: Language, profile: Profile, style: SplitStyle, parse: Parse
    ) -> list[SplitState]:
        """Splits the long sentences, and then their long pieces."""
        long_above = profile.words_per_sentence if style == "safe" else _SHORTEST_SPLIT_WORDS

        def is_long(sentence: Passage) -> bool:
            return sentence.words > long_above and len(sentence.text) <= _LONGEST_SENTENCE

        def waits(clause: Clause) -> bool:
            return not clause.is_final and is_long(clause.passage)

        states = list(map(SplitState.of, sentences))
        waiting = [(number, state.clauses[0]) for number, state in enumerate(states) if waits(state.clauses[0])]
        waiting.sort(key=lambda each: len(each[1].passage.text))
        if style == "paper":
            for (number, clause), edit, pieces in self._unguarded(waiting, language, parse):
                states[number] = states[number].with_split(clause, edit, pieces, None)
            return states
        for _ in range(_MOST_ROUNDS):
            earlier, waiting = waiting, []
            for start in range(0, len(earlier), _SENTENCES_AT_ONCE):
                some = earlier[start : start + _SENTENCES_AT_ONCE]
                chosen = self._best(some, states, language, profile, parse)
                for (number, clause), best in zip(some, chosen, strict=True):
                    known, states[number] = states[number].clauses, _advanced(states[number], clause, best)
                    waiting += [(number, new) for new in states[number].clauses if new not in known and waits(new)]
        return [state.if_worthwhile() for state in states]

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

    def _best(
        self,
        waiting: Sequence[tuple[int, Clause]],
        states: Sequence[SplitState],
        language: Language,
        profile: Profile,
        parse: Parse,
    ) -> list[Proposal | None]:
        """For each clause, its first proposal that passes, or else a refused one. The cheapest tests come first."""
        asked = [clause for _, clause in waiting if not _is_only_quotation(clause.passage)]
        parsed = dict(zip(asked, parse([clause.passage for clause in asked]), strict=True))
        offered = [
            list(_judged(parsed[clause], clause, states[number], language, profile)) if clause in parsed else []
            for number, clause in waiting
        ]
        passed = [each for own in offered for each in own if not each.refusal]
        docs, edits = [each.sentence.doc for each in passed], [each.edit for each in passed]
        for each, probability in zip(passed, self.gru.break_probabilities(docs, edits, language), strict=True):
            each.probability = probability
        # From the outside in: first who said it, and then where the GRU would break.
        for own in offered:
            own.sort(key=lambda each: (bool(each.refusal), -2 if each.sets_speech_apart else -each.probability))
        trying = [iter(own) for own in offered]
        while tried := [(best, rest) for rest in trying if (best := next(rest, None)) and not best.refusal]:
            self._read_pieces([each for each, _ in tried], language, parse)
            trying = [rest for each, rest in tried if each.refusal]
        if self.on_proposals:
            self.on_proposals([each for own in offered for each in own])
        return [next((each for each in own if not each.refusal), own[0]) if own else None for own in offered]

    def _read_pieces(self, proposed: Sequence[Proposal], language: Language, parse: Parse) -> None:
        """Refuses a proposal if a piece is no whole sentence when it is parsed alone, or if the ranker doubts it."""
        for each in proposed:
            each.pieces = typeset_edit(each.edit, each.sentence, language.function_words)
        sentences = [_to_read(each) for each in proposed]
        parsed = iter(parse([passage for own in sentences for passage in own]))
        for each, own in zip(proposed, sentences, strict=True):
            each.reread = list(islice(parsed, len(own)))
            each.refusal = guard.judge_pieces(each.reread)
            if not each.refusal and each.edit.form != "colon":  # which changes no word
                each.chance = ranker.chance(each)
                each.refusal = "unlikely" if each.chance < self.least_chance else None

    def _unguarded(
        self, waiting: Sequence[tuple[int, Clause]], language: Language, parse: Parse
    ) -> list[tuple[tuple[int, Clause], Edit, list[Passage]]]:
        sentences = parse([clause.passage for _, clause in waiting])
        return [
            (each, draft, typeset_edit(draft, sentence, language.function_words))
            for each, sentence, draft in zip(waiting, sentences, self.draft(sentences, language), strict=True)
            if len(draft.pieces) > 1
        ]


def _is_only_quotation(passage: Passage) -> bool:
    """No rule may touch it as it stands, so it need not be parsed before its marks are off."""
    return passage.opens_quoted and passage.quotation_at(0) == passage.quotation_at(len(passage.text) - 2)


def _judged(
    sentence: ParsedSentence, clause: Clause, state: SplitState, language: Language, profile: Profile
) -> Iterator[Proposal]:
    for edit in proposals(language.rules, sentence, profile):
        if state.allows(clause, edit):
            refusal = guard.judge(sentence, edit, is_opening=clause.layout == "opening")
            verbatim = as_verbatim(edit, sentence) if clause.is_verbatim else edit
            yield Proposal(sentence, verbatim or edit, refusal if verbatim else "quotation")


def _to_read(proposal: Proposal) -> Sequence[Passage]:
    """The pieces that must be whole sentences. A quotation may be a fragment, as the speaker left it."""
    if proposal.edit.form == "sentences":
        return proposal.pieces
    is_reported = proposal.edit.form == "statement" and not _is_only_quotation(proposal.pieces[1])
    return proposal.pieces[1:] if is_reported else ()


def _advanced(state: SplitState, clause: Clause, best: Proposal | None) -> SplitState:
    if best and not best.refusal:
        named = best.edit.speaker
        speaker = best.sentence.passage.span_of(named[0].idx, named[-1].idx + len(named[-1])) if named else None
        return state.with_split(clause, best.edit, best.pieces, speaker)
    if inner := unquoted(clause):
        return state.with_clauses(clause, [inner])
    return state.with_refusal(best.refusal) if best and best.refusal else state
