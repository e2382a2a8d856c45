"""One string for everything that changes results. It is known without loading a model."""

import hashlib
import json
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.generation.card import Card
from plainpress.tasks.languages import get_language, supported_codes
from plainpress.tasks.model_folder import SHIPPED_SPLITTER, filler_folder, read_manifest
from plainpress.tasks.settings import Settings

# Raise this with any change to tasks/ that can change a result: stored work is then redone.
RULES_VERSION = 1


def splitter_folder(settings: Settings) -> Path:
    return Path(settings.splitter or SHIPPED_SPLITTER)


def model_identity(settings: Settings) -> str:
    """The checksums of the models that these settings use. Only the GRU's own drafts have gaps to fill."""
    checksums = {"splitter": read_manifest(splitter_folder(settings), "splitter")["checksums"]}
    for code in supported_codes():
        if settings.split_style == "paper" and filler_folder(code).exists():
            checksums[code] = read_manifest(filler_folder(code), "filler")["checksums"]
    if settings.model:
        manifest = read_manifest(Path(settings.model), "generator")
        checksums["generator"] = {"files": manifest["checksums"], "card": manifest["card"]}
    return json.dumps(checksums, sort_keys=True)


def _check_model(settings: Settings) -> None:
    """Refuses a job whose language or level its generator lacks."""
    if settings.model and settings.task == "simplify":
        card = Card.from_manifest(read_manifest(Path(settings.model), "generator"))
        if lack := card.lacks(settings.lang, settings.level):
            raise PlainpressError(f"{settings.model}: {lack}. Choose with --level and --lang")


def signature(settings: Settings) -> str:
    """Every job begins by asking for this, so settings that do not suit the models are refused here."""
    _check_model(settings)
    covered: dict[str, object] = {
        "rules": RULES_VERSION,
        "options": settings.task_options(),
        "models": model_identity(settings),
        "pipelines": [get_language(code).pipeline.describe() for code in supported_codes()],
    }
    if settings.terms:
        covered["glossary"] = list(settings.terms)
    return hashlib.sha256(json.dumps(covered, sort_keys=True).encode()).hexdigest()[:16]
