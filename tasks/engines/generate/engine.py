"""The `generate` engine: it gives articles to a generator in sections, and aligns what comes back to the source."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plainpress.tasks.checks.alignment import align
from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.engines.fallback import FallbackEngine
from plainpress.tasks.engines.generate.config import GeneratorConfig
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate, Declined, Engine, Outcome, Resources
from plainpress.tasks.interfaces.profile import NO_LEVEL, Profile
from plainpress.tasks.models.folders import read_manifest, suits_gpu
from plainpress.tasks.result import Flag, Sentence
from plainpress.tasks.settings import Settings
from plainpress.tasks.steps.explanations import with_explanations_of_rewrite
from plainpress.tasks.steps.words import lexical_simplifier
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.rendering import Line
from plainpress.tasks.text.sentences import find_sentences

if TYPE_CHECKING:
    from plainpress.tasks.engines.generate.generator import Generator

_THREADS = 4  # for each process, which holds its own copy of the weights
_TIME_FACTOR = 30  # on one core, it may need many minutes for a batch that the edit engine does in a second


def create(settings: Settings) -> Engine | None:
    if not settings.model:
        return None
    engine = GenerateEngine(Path(settings.model), settings)
    return FallbackEngine(engine, EditEngine(settings)) if settings.fallback == "edit" else engine


class GenerateEngine(Engine):
    name = "generate"
    rewrites_freely = needs_whole_glossary = True

    def __init__(self, bundle: Path, settings: Settings) -> None:
        self._bundle, self._settings = bundle, settings

    def fingerprint(self) -> Mapping[str, Any]:
        manifest = read_manifest(self._bundle, "generator")
        return {"generator": {"files": manifest["checksums"], "card": manifest["card"]}}

    def resources(self) -> Resources:
        return Resources(
            device="cuda" if suits_gpu(self._bundle) else "cpu",
            threads=_THREADS,
            time_factor=_TIME_FACTOR,
            loads_at_start=True,
        )

    def validate(self) -> None:
        config = GeneratorConfig.from_manifest(read_manifest(self._bundle, "generator"))
        for level in self._settings.levels:
            if lack := config.lacks(self._settings.lang, level):
                raise PlainpressError(f"{self._settings.model}: {lack}. Choose with --level and --lang")

    def load(self) -> None:
        self._generator()

    def rewrite(self, articles: Sequence[Analysis], profile: Profile) -> list[Outcome]:
        from plainpress.tasks.engines.generate.generator import Request, text_of
        from plainpress.tasks.engines.generate.sections import sections

        generator, code = self._generator(), articles[0].language.code
        config, tokenizer = generator.config, generator.tokenizer
        if not (prompt := config.prompt(code, profile.level)):
            kind = "unsupported-level" if code in config.prompts else "unsupported-language"
            return [Declined("skipped", (Flag(kind, str(config.lacks(code, str(profile.level)))),))] * len(articles)
        cut = [sections(article.sentences, tokenizer, config.section_room(code)) for article in articles]
        requests = [Request(config.framed(section, code), prompt) for own in cut for section in own]
        outputs = iter(generator.generate(requests, self._settings.beams))
        outcomes = []
        for article, own in zip(articles, cut, strict=True):
            tokens = list(islice(outputs, len(own)))
            texts = [text_of(output, tokenizer) for output in tokens]
            faults = tuple(_faults_of_writing(tokens, texts, config.search.max_length))
            outcomes.append(self._outcome(article, profile, texts, faults))
        return outcomes

    def _generator(self) -> Generator:
        from plainpress.tasks.engines.generate.generator import load_generator  # late: it imports NumPy

        return load_generator(self._bundle, json.dumps(self.fingerprint()), self._settings.device)

    def _outcome(self, article: Analysis, profile: Profile, texts: Sequence[str], faults: tuple[Flag, ...]) -> Outcome:
        """Aligns the written sentences to the source's, and applies the glossary."""
        language = article.language
        made = [sentence.passage for text in texts for sentence in find_sentences(text, language.sentence_rules)]
        if not any(sentence.words for sentence in made):
            return Declined("review", faults)
        glossary = lexical_simplifier(language, NO_LEVEL, article.glossary)
        source, edited = (
            [glossary.simplify(each.passage) for each in article.sentences],
            list(map(glossary.simplify, made)),
        )
        lines = _lines(article, made, edited, align(article, source, edited))
        return Candidate(
            engine=self.name,
            source=article,
            profile=profile,
            lines=with_explanations_of_rewrite(lines, glossary, language),
            edited_source=source,
            is_free_rewrite=True,
            explained=glossary.explanations,
            statistics={"sections": len(texts)},
            flags=faults,
        )


def _lines(
    article: Analysis, made: Sequence[Passage], edited: Sequence[Passage], alignment: Sequence[Sequence[int]]
) -> list[Line]:
    """A sentence goes into the paragraph of its first source sentence, or else of the sentence before it."""
    lines, position = [], article.sentences[0]
    for piece, sentence, numbers in zip(made, edited, alignment, strict=True):
        position = article.sentences[numbers[0]] if numbers else position
        spans = tuple(article.sentences[number].passage.span for number in numbers)
        lines.append(Line(Sentence(sentence.text, spans), position, piece, tuple(numbers)))
    return lines


def _faults_of_writing(outputs: Sequence[list[int]], texts: Sequence[str], limit: int) -> Iterator[Flag]:
    for number, (output, text) in enumerate(zip(outputs, texts, strict=True), 1):
        subject = f"the output for section {number} of {len(texts)}" if len(texts) > 1 else "the output"
        if len(output) >= limit:
            yield Flag("length-limit", f"{subject} was cut off at the model's limit of {limit:,} tokens")
        if not any(map(str.isalpha, text)):
            yield Flag("empty-output", f"{subject} has no words")
        if "\ufffd" in text:
            yield Flag("unknown-character", f"{subject} has a character that the model cannot write")
