"""The `edit` engine: it shortens, splits and replaces words. Each word comes from the source or from a listed edit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate, Engine, Outcome
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Flag, Sentence
from plainpress.tasks.settings import Settings
from plainpress.tasks.steps.explanations import with_explanations
from plainpress.tasks.steps.shortening.asides import Asides
from plainpress.tasks.steps.shortening.selection import select
from plainpress.tasks.steps.splitting.splitter import load_splitter, splitter_checksums
from plainpress.tasks.steps.splitting.state import SplitRequest, SplitState
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.rendering import Line

_LEAST_DEFAULT_WORDS = 33  # the minimum budget, or a short article would be cut to almost nothing

_UNGUARDED = Flag("unguarded", "the paper style splits without the guard, and may have changed the meaning")


def create(settings: Settings) -> "EditEngine":
    return EditEngine(settings)


class EditEngine(Engine):
    name = "edit"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def fingerprint(self) -> Mapping[str, Any]:
        return splitter_checksums(self._settings)

    def load(self) -> None:
        load_splitter(self._settings)

    def rewrite(self, articles: Sequence[Analysis], profile: Profile) -> list[Outcome]:
        drafts = [_Draft(article, profile, self._settings) for article in articles]
        requests = [request for draft in drafts for request in draft.requests]
        language, style, parse = articles[0].language, self._settings.split_style, articles[0].parse
        states = iter(load_splitter(self._settings).split(requests, language, profile, style, parse))
        return [draft.candidate(self.name, list(islice(states, len(draft.requests)))) for draft in drafts]


class _Draft:
    """Holds one article between the steps before and after splitting, which is batched across all articles."""

    def __init__(self, article: Analysis, profile: Profile, settings: Settings) -> None:
        self._article, self._profile, self._settings = article, profile, settings
        self._words = lexical_simplifier(article.language, profile, settings.terms)
        self._source = [replace(each, passage=self._words.protect(each.passage)) for each in article.sentences]
        self._kept, may_drop = self._source, None
        if profile.level and settings.keep != 1:
            asides = Asides([sentence.passage for sentence in self._source], article.language)
            shortened = [replace(each, passage=asides.without_marked(each.passage)) for each in self._source]
            self._kept = select(shortened, article.article.title or "", article.language, profile, self._budget())
            may_drop = asides.may_go if profile.drops_relative_clauses else None
        lead, *rest = self._kept  # no clause of the lead is dropped: it may be the news itself
        self.requests = [SplitRequest(lead.passage), *(SplitRequest(each.passage, may_drop) for each in rest)]

    def candidate(self, engine: str, states: Sequence[SplitState]) -> Candidate:
        words, original = self._words, self._article.article.text
        lines = [
            Line(Sentence(words.simplify(piece).text, piece.source_spans(original)), source, piece, (source.number,))
            for source, state in zip(self._kept, states, strict=True)
            for piece in state.sentences
        ]
        splits, kept = len(lines) - len(self._kept), {sentence.number for sentence in self._kept}
        refusals = Counter(reason for state in states for reason in state.refusals)
        return Candidate(
            engine=engine,
            source=self._article,
            profile=self._profile,
            lines=with_explanations(lines, words, self._article.language),
            edited_source=[
                words.simplify(each.passage) if each.number in kept else each.passage for each in self._source
            ],
            explained=words.explanations,
            statistics={"splits": splits, "refusals": dict(sorted(refusals.items()))},
            doubts=(_UNGUARDED,) if splits and self._settings.split_style == "paper" else (),
        )

    def _budget(self) -> float:
        words, keep = sum(sentence.passage.words for sentence in self._source), self._settings.keep
        return keep * words if keep else max(self._profile.keep * words, _LEAST_DEFAULT_WORDS)
