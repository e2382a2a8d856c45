"""The `edit` engine: it shortens, splits and replaces words. Each word comes from the source or from a listed edit."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, starmap
from typing import Any

from plainpress.tasks.analysis.extras import statements
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate, Engine, Outcome
from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Explanation, Flag, Sentence, Span
from plainpress.tasks.settings import Settings
from plainpress.tasks.steps.easing import easer, easy_title, needs_lexicon
from plainpress.tasks.steps.explanations import with_explanations
from plainpress.tasks.steps.glossary_terms import shipped_explanations
from plainpress.tasks.steps.shortening.asides import without_asides
from plainpress.tasks.steps.shortening.cutting import cut_to, word_budget
from plainpress.tasks.steps.splitting.splitter import load_splitter, splitter_checksums
from plainpress.tasks.steps.splitting.state import SplitState
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.rendering import Line
from plainpress.tasks.text.sentences import SourceSentence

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
        """Each step takes all articles at once where a model is faster so."""
        language, parse, style = articles[0].language, articles[0].parse, self._settings.split_style
        simplifiers = [lexical_simplifier(language, profile, article.glossary) for article in articles]
        sources = [
            [replace(each, passage=words.protect(each.passage)) for each in article.sentences]
            for article, words in zip(articles, simplifiers, strict=True)
        ]
        kept = [self._kept(source, language, profile) for source in sources]
        sentences = [sentence.passage for own in kept for sentence in own]
        states = load_splitter(self._settings).split(sentences, language, profile, style, parse)
        parse([piece for state in states for piece in state.sentences if simplifiers[0].needs_parse(piece)])
        parse([sentence for sentence in sentences if needs_lexicon(sentence, language, profile)])
        remaining = iter(states)
        return [
            self._candidate(article, profile, source, list(zip(own, islice(remaining, len(own)), strict=True)))
            for article, source, own in zip(articles, sources, kept, strict=True)
        ]

    def _kept(self, source: list[SourceSentence], language: Language, profile: Profile) -> list[SourceSentence]:
        keep = self._settings.keep
        if not profile.level or keep == 1:
            return source
        kept = [replace(each, passage=without_asides(each.passage, language)) for each in statements(source, language)]
        if not keep and profile.keep == 1:
            return kept
        words = sum(sentence.passage.words for sentence in source)
        return cut_to(word_budget(words, keep, profile), kept, language)

    def _candidate(
        self,
        article: Analysis,
        profile: Profile,
        source: Sequence[SourceSentence],
        split: Sequence[tuple[SourceSentence, SplitState]],
    ) -> Candidate:
        words, code = lexical_simplifier(article.language, profile, article.glossary), article.language.code
        lines, edited_source = [], [sentence.passage for sentence in source]
        speakers: dict[Span, Span | None] = {}  # by quotation
        for sentence, state in split:
            eased = easer(sentence.passage, words, article, profile)
            edited_source[sentence.number] = eased(sentence.passage)
            for clause, piece in zip(state.clauses, state.sentences, strict=True):
                # A quotation may go on for several sentences, of which only the first names its speaker.
                quotation = piece.quotation_at(0) if piece.opens_quoted else None
                speaker = speakers.setdefault(quotation, clause.speaker) if quotation else clause.speaker
                made = Sentence(eased(piece, article.parse).text, piece.source_spans(article.article.text), speaker)
                lines.append(Line(made, sentence, piece, (sentence.number,), clause.layout))
        splits = len(lines) - len(split)
        refusals = Counter(reason for _, state in split for reason in state.refusals)
        own = {
            term: text
            for line in lines
            if line.piece
            for _, _, term in words.terms_in(line.piece)
            if (text := words.explanations.get(term))
        }
        shipped = shipped_explanations((line.sentence.text for line in lines), code, profile, words.explanations)
        return Candidate(
            engine=self.name,
            source=article,
            profile=profile,
            lines=with_explanations(lines, words, article.language),
            edited_source=edited_source,
            easy_title=easy_title(words, article, profile),
            explanations=(*starmap(Explanation, own.items()), *dict.fromkeys(shipped.values())),
            explained={*words.explanations, *shipped},
            statistics={"splits": splits, "refusals": dict(sorted(refusals.items()))},
            flags=(_UNGUARDED,) if splits and self._settings.split_style == "paper" else (),
        )
