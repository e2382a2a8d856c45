"""A hash of everything that affects results, used to decide whether stored ones can be reused. Loads no model."""

import hashlib
import json
from dataclasses import replace

from plainpress.tasks.engines import engine_for, engines_of_job, uses_checker
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import checker_identity
from plainpress.tasks.settings import Settings

# Raise this with any change that can change a result: stored work is then redone.
RULES_VERSION = 4


def signature(settings: Settings) -> str:
    """Also validates the settings against the models, since every job calls this first."""
    engine_for(settings).validate()
    if settings.uses_llm:  # even with `--task split`, an article may ask for it
        engine_for(replace(settings, task="simplify")).validate()
    elif settings.llm_model or settings.style:
        raise PlainpressError("--llm-model and --style need a language model: add --llm URL or --llm-batch DIR")
    models = {name: value for engine in engines_of_job(settings) for name, value in engine.fingerprint().items()}
    covered: dict[str, object] = {
        "rules": RULES_VERSION,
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
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()[:16]
