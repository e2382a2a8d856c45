"""One string for everything that changes results. It is known without loading a model."""

import hashlib
import json

from plainpress.tasks.engines import engine_for, engines_of_job
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.settings import Settings

# Raise this with any change that can change a result: stored work is then redone.
RULES_VERSION = 1


def signature(settings: Settings) -> str:
    """Every job begins by asking for this, so settings that do not suit the models are refused here."""
    engine_for(settings).validate()
    models = {name: value for engine in engines_of_job(settings) for name, value in engine.fingerprint().items()}
    covered: dict[str, object] = {
        "rules": RULES_VERSION,
        "options": settings.task_options(),
        "models": json.dumps(models, sort_keys=True),
        "pipelines": [get_language(code).pipeline.describe() for code in supported_codes()],
    }
    if settings.terms:
        covered["glossary"] = list(settings.terms)
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()[:16]
