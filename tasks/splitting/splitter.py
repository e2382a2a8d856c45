"""Splitting many sentences at once: a grammar proposes, the GRU chooses and the guard has the last word."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from plainpress.tasks.model_folder import filler_folder
from plainpress.tasks.parsing import Parsed, parse, parser_in_use
from plainpress.tasks.signature import model_identity, splitter_folder
from plainpress.tasks.splitting import guard
from plainpress.tasks.splitting.split import Split, typeset
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from plainpress.tasks.languages.language import Language
    from plainpress.tasks.settings import Settings, SplitStyle
    from plainpress.tasks.splitting.filler import Filler

_DATELINE = re.compile(r"[•*] |(?:[A-ZÀ-Ý][\w./-]* ){1,3}(?:\([\w/]+\) )?(?:[–—]|--?) (?=[A-ZÀ-Ý])(?!.* [–—-] )")
_SHORTEST_SPLIT_WORDS = 6
_LONGEST_SENTENCE = 600  # characters. A longer one is a list or a table, and stays as it is
_SENTENCES_AT_ONCE = 250  # so that a large batch needs no more memory than a usual one
_MOST_ROUNDS = 4
# After any other construction the second piece comments on the first, so nothing else may come between them.
_LEVEL_CONSTRUCTIONS = frozenset(
    ("clauses", "predicates", "participles", "semicolon", "side by side", "statement", "aside", "opening participle")
)
_LEAST_ODDS = 0.5  # the GRU must find a full stop likelier than all else together


class Cutting:
    """One source sentence on its way into pieces."""

    def __init__(
        self, sentence: Passage, long_above: float, may_go: Callable[[Passage, int, int], bool] | None = None
    ) -> None:
        """`may_go` says whether a clause that the grammar finds to be an aside is dropped, and not split off."""
        self.may_go = may_go
        dateline = _DATELINE.match(sentence.text)  # the parser would take it for the subject
        start = dateline.end() if dateline else 0
        self._dateline, self.pieces = sentence[:start], [sentence[start:]]
        self.long_above = long_above  # words
        self.refusals: list[str] = []
        self._commented: list[Passage] = []

    @property
    def sentences(self) -> list[Passage]:
        return [self._dateline + self.pieces[0], *self.pieces[1:]] if self._dateline.text else self.pieces

    def allows(self, whole: Passage, split: Split) -> bool:
        return split.construction in _LEVEL_CONSTRUCTIONS or whole not in self._commented

    def replace(self, whole: Passage, split: Split, pieces: Sequence[Passage]) -> None:
        position = self.pieces.index(whole)
        self.pieces[position : position + 1] = pieces
        if whole in self._commented:
            self._commented.append(pieces[-1])
        if split.construction not in _LEVEL_CONSTRUCTIONS:
            self._commented.append(pieces[0])


@dataclass
class Proposal:
    sentence: Parsed
    split: Split
    refusal: str | None = None
    odds: float = 0.0
    pieces: Sequence[Parsed] = ()


def load_splitter(settings: Settings) -> Splitter:
    # By identity as well as by path, so that a model that was trained or added meanwhile is taken up.
    return _load_splitter(splitter_folder(settings), model_identity(settings), settings.device == "cuda")


@lru_cache(maxsize=4)
def _load_splitter(folder: Path, identity: str, cuda: bool) -> Splitter:
    return Splitter(folder, cuda=cuda)


class Splitter:
    def __init__(self, folder: Path, *, cuda: bool = False) -> None:
        from plainpress.tasks.splitting.gru import Gru  # late: a job with nothing left to do needs no NumPy

        self.gru = Gru(folder, cuda=cuda)
        self._cuda = cuda
        self._fillers: dict[str, Filler | None] = {}

    def draft(self, sentences: Sequence[Parsed], language: Language) -> list[Split]:
        """The published method: the GRU's own splits, with their gaps filled if the language has a model for it."""
        from plainpress.tasks.splitting.filler import Filler

        if language.code not in self._fillers:
            folder = filler_folder(language.code)
            self._fillers[language.code] = Filler(folder, cuda=self._cuda) if folder.exists() else None
        docs = [sentence.doc for sentence in sentences]
        drafts = self.gru.draft(docs, language, "one")
        if filler := self._fillers[language.code]:
            drafts = filler.fill(drafts, docs, language.grammar.cues.personal_pronouns)
        written = ([tuple(word for word in piece if word.text) for piece in draft.pieces] for draft in drafts)
        return [Split("gru", tuple(filter(None, pieces))) for pieces in written]

    def split(self, cuttings: Sequence[Cutting], language: Language, style: SplitStyle) -> None:
        """Splits the cuttings' long sentences, in place."""
        waiting = [cutting for cutting in cuttings if _is_long(cutting.pieces[0], cutting, style)]
        waiting.sort(key=lambda cutting: len(cutting.pieces[0].text))
        for start in range(0, len(waiting), _SENTENCES_AT_ONCE):
            group = waiting[start : start + _SENTENCES_AT_ONCE]
            with parser_in_use(language.code):
                sentences = parse([cutting.pieces[0] for cutting in group], language.code)
                work = list(zip(group, sentences, strict=True))
                if style == "paper":
                    self._split_unguarded(work, language)
                else:
                    self._split_safely(work, language, style)

    def _split_unguarded(self, work: list[tuple[Cutting, Parsed]], language: Language) -> None:
        drafts = self.draft([sentence for _, sentence in work], language)
        for (cutting, sentence), draft in zip(work, drafts, strict=True):
            if len(draft.pieces) > 1:
                cutting.pieces = [typeset(piece, sentence, language.function_words) for piece in draft.pieces]

    def _split_safely(self, work: list[tuple[Cutting, Parsed]], language: Language, style: SplitStyle) -> None:
        for _ in range(_MOST_ROUNDS):
            choices = [
                [
                    Proposal(whole, split)
                    for split in language.grammar.propose(whole)
                    if cutting.allows(whole.passage, split)
                ]
                for cutting, whole in work
            ]
            self.weigh([proposal for proposals in choices for proposal in proposals], language)
            still_long = []
            for (cutting, sentence), proposals in zip(work, choices, strict=True):
                best = max(proposals, key=lambda proposal: (not proposal.refusal, proposal.odds), default=None)
                if best and best.refusal:
                    cutting.refusals.append(best.refusal)
                elif best:
                    pieces = _without_aside(best, cutting, language) or best.pieces
                    cutting.replace(sentence.passage, best.split, [piece.passage for piece in pieces])
                    still_long += [(cutting, piece) for piece in pieces if _is_long(piece.passage, cutting, style)]
            work = still_long

    def weigh(self, proposals: Sequence[Proposal], language: Language) -> None:
        """Gives each proposal its odds and its parsed pieces, or a refusal. The cheapest tests come first."""
        for proposal in proposals:
            proposal.refusal = guard.judge(proposal.sentence, proposal.split, language.grammar)

        proposals = [proposal for proposal in proposals if not proposal.refusal]
        docs = [proposal.sentence.doc for proposal in proposals]
        all_odds = self.gru.break_odds(docs, [proposal.split.pieces[0] for proposal in proposals], language)
        for proposal, odds in zip(proposals, all_odds, strict=True):
            proposal.odds, proposal.refusal = odds, "unlikely" if odds < _LEAST_ODDS else None

        proposals = [proposal for proposal in proposals if not proposal.refusal]
        passages = [
            typeset(piece, proposal.sentence, language.function_words)
            for proposal in proposals
            for piece in proposal.split.pieces
        ]
        pieces = iter(parse(passages, language.code))
        for proposal in proposals:
            proposal.pieces = [next(pieces) for _ in proposal.split.pieces]
            proposal.refusal = guard.judge_pieces(proposal.pieces, language.grammar)


def _without_aside(proposal: Proposal, cutting: Cutting, language: Language) -> list[Parsed]:
    whole, aside = proposal.sentence.passage, proposal.split.relative_aside
    if aside and cutting.may_go and cutting.may_go(whole, *aside):
        return parse([whole.edited([(*aside, "")])], language.code)
    return []


def _is_long(sentence: Passage, cutting: Cutting, style: SplitStyle) -> bool:
    long_above = cutting.long_above if style == "safe" else _SHORTEST_SPLIT_WORDS
    return sentence.words > long_above and len(sentence.text) <= _LONGEST_SENTENCE
