"""The `generate` engine: it gives articles to a generator in sections, and has what comes back checked and mended."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.engines.fallback import FallbackEngine
from plainpress.tasks.engines.generate.caution import with_doubts
from plainpress.tasks.engines.generate.config import GeneratorConfig
from plainpress.tasks.engines.generate.draft import Draft, Output, WrittenSection
from plainpress.tasks.engines.generate.mending import mended
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Declined, Engine, Outcome, Resources
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.models.folders import read_manifest, suits_gpu
from plainpress.tasks.result import Flag
from plainpress.tasks.settings import Settings

if TYPE_CHECKING:
    from plainpress.tasks.engines.generate.generator import Generator

_SURE = 0.9  # a token with a lower probability counts as a guess
_THREADS = 4  # for each process, which holds its own copy of the weights
_TIME_FACTOR = 30  # on one core, it may need many minutes for a batch that the edit engine does in a second


def create(settings: Settings) -> Engine | None:
    if not settings.model:
        return None
    engine = GenerateEngine(Path(settings.model), settings)
    return FallbackEngine(engine, EditEngine(settings), settings.device) if settings.fallback == "edit" else engine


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
        config, code = self._generator().config, articles[0].language.code
        if not (prompt := config.prompt(code, profile.level)):
            kind = "unsupported-level" if code in config.prompts else "unsupported-language"
            return [Declined("skipped", (Flag(kind, str(config.lacks(code, str(profile.level)))),))] * len(articles)
        drafts = self._drafts(articles, profile, prompt)
        worded = [draft for draft in drafts if draft.has_words]
        is_mended = self._settings.fallback == "edit"
        done = iter(mended(worded, self._settings) if is_mended else map(with_doubts, worded))
        return [
            next(done) if draft.has_words else Declined("review", tuple(flag for _, flag in draft.faults_of_writing()))
            for draft in drafts
        ]

    def _drafts(self, articles: Sequence[Analysis], profile: Profile, prompt: list[int]) -> list[Draft]:
        from plainpress.tasks.engines.generate.generator import Request, text_of
        from plainpress.tasks.engines.generate.sections import sections

        generator, code = self._generator(), articles[0].language.code
        config, tokenizer, limit = generator.config, generator.tokenizer, generator.config.search.max_length
        cut = [sections(each.sentences, tokenizer, config.section_room(code), config.usual_pieces) for each in articles]
        requests = [Request(config.framed(section.pieces, code), prompt) for own in cut for section in own]

        def output(tokens: list[int], scores: list[float]) -> Output:
            chances = map(math.exp, scores if config.is_careful else ())  # each guess costs a pass over the tokens
            unsure = [(at, chance) for at, chance in enumerate(chances, 1) if chance < _SURE]
            guesses = [(len(text_of(tokens[:at], tokenizer)) - 1, chance) for at, chance in unsure]
            return Output(text_of(tokens, tokenizer), len(tokens) >= limit, guesses)

        outputs = (list(starmap(output, beams)) for beams in generator.ranked(requests, self._settings.beams))
        return [
            Draft(
                article,
                profile,
                [WrittenSection(section.sentences, next(outputs)) for section in own],
                limit,
                config.is_careful,
            )
            for article, own in zip(articles, cut, strict=True)
        ]

    def _generator(self) -> Generator:
        from plainpress.tasks.engines.generate.generator import load_generator  # late: it imports NumPy

        return load_generator(self._bundle, json.dumps(self.fingerprint()), self._settings.device)
