"""Hashes of what affects results, used to decide whether stored ones can be reused. They load no model."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from plainpress.tasks.analysis.held_terms import held_terms
from plainpress.tasks.article import Article
from plainpress.tasks.engines import engine_for, engines_of_job, uses_checker
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import checker_identity
from plainpress.tasks.settings import Settings

# Raise this with any change that can change a result: stored work is then redone.
RULES_VERSION = 5
# The languages whose results a version leaves as they were, such as {5: ("en", "pt")}. Their stored work stays.
UNCHANGED_LANGUAGES: dict[int, tuple[str, ...]] = {}
UNCHANGED_ENGINES: dict[int, tuple[str, ...]] = {5: ("split", "edit", "llm")}  # likewise

_HALF = 8  # hex digits of a result's signature: one half for the settings and the models, and one for the glossary


def signature(settings: Settings) -> str:
    """A job's signature. It also validates the settings against the models, since every job calls this first."""
    engine_for(settings).validate()
    if settings.uses_llm:  # even with `--task split`, an article may ask for it
        engine_for(replace(settings, task="simplify")).validate()
    elif settings.llm_model or settings.style:
        raise PlainpressError("--llm-model and --style need a language model: add --llm URL or --llm-batch DIR")
    models = {name: value for engine in engines_of_job(settings) for name, value in engine.fingerprint().items()}
    names = [engine.name for engine in engines_of_job(settings)]
    covered: dict[str, object] = {
        "rules": max(_rules_version(code, name) for code in supported_codes() for name in names),
        "options": settings.task_options(),
        "models": json.dumps(models, sort_keys=True),
        "pipelines": [get_language(code).pipeline.describe() for code in supported_codes()],
    }
    if uses_checker(settings):
        covered["checker"] = checker_identity()
    if settings.uses_llm and settings.house_rules:
        covered["style"] = settings.house_rules
    if settings.terms:
        covered["glossary"] = list(settings.terms)
    return _hashed(covered)[:16]


class Signer:
    """Makes each result's own signature, which covers only what bears on its article."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._of_setup = cache(self._hash_setup)
        self._finder = cache(self._make_finder)

    def sign(self, article: Article, detected: str | None = None) -> str:
        """`detected` is the language of an article for which none is given. Raises for an invalid level or task."""
        given = self.given_language(article)
        code = given or detected
        setup = self._of_setup(article.task, article.level, code, not given)
        return setup + _hashed([term[:3] for term in self.glossary_of(article, code)])[:_HALF]

    def given_language(self, article: Article) -> str | None:
        return language_code(article.lang or self.settings.lang or "") or None

    def glossary_of(self, article: Article, code: str | None) -> Glossary:
        """The rows that bear on the article."""
        return self._finder(article.task, code)(article) if code in supported_codes() else Glossary()

    def _make_finder(self, task: str | None, code: str) -> Callable[[Article], Glossary]:
        glossary = self.settings.terms
        if engine_for(self.settings.for_article(Article("", task=task))).needs_whole_glossary:
            whole = Glossary(glossary.terms_for(code))
            return lambda article: whole
        return held_terms(glossary, code).of

    def _hash_setup(self, task: str | None, level: str | None, code: str | None, is_detected: bool) -> str:
        settings = self.settings.for_article(Article("", task=task, level=level))
        engine, options = engine_for(settings), settings.task_options()
        others = set(supported_codes()) - {code}
        covered = {
            "rules": _rules_version(code, engine.name),
            "options": options | {"lang": code, "level": settings.level if settings.task == "simplify" else None},
            "is_detected": is_detected,
            "models": {name: value for name, value in engine.fingerprint().items() if name not in others},
            "pipeline": get_language(code).pipeline.describe() if code and code in supported_codes() else None,
        }
        if engine.rewrites_freely:
            covered |= {"checker": checker_identity(), "style": settings.house_rules}
        return _hashed(covered)[:_HALF]


def differ_by_glossary_alone(one: str, other: str) -> bool:
    return one != other and one[:_HALF] == other[:_HALF]


def _rules_version(code: str | None, engine: str) -> int:
    """The last one that changed this engine's results in this language."""
    return next(
        version
        for version in range(RULES_VERSION, 0, -1)
        if code not in UNCHANGED_LANGUAGES.get(version, ()) and engine not in UNCHANGED_ENGINES.get(version, ())
    )


def _hashed(covered: object) -> str:
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()
