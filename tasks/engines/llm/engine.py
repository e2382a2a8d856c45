"""The `llm` engine, as the pipeline sees it. Its work is in `rewriting.py`, which is imported late."""

from collections.abc import Mapping, Sequence
from typing import Any

from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.engines.llm.prompting import prompts_checksum
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Engine, Outcome, Resources
from plainpress.tasks.interfaces.llm import Known
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.models.checker import checker_suits_gpu
from plainpress.tasks.settings import Settings

_TIME_FACTOR = 10  # for the checker. No process of the pool waits for the language model


def create(settings: Settings) -> "LlmEngine | None":
    return LlmEngine(settings) if settings.uses_llm else None


class LlmEngine(Engine):
    name = "llm"
    rewrites_freely = True

    def __init__(self, settings: Settings, known: Known | None = None) -> None:
        self._settings, self._known = settings, known or Known()

    def fingerprint(self) -> Mapping[str, Any]:
        return {**EditEngine(self._settings).fingerprint(), "prompts": prompts_checksum()}

    def resources(self) -> Resources:
        return Resources(device="cuda" if checker_suits_gpu() else "cpu", time_factor=_TIME_FACTOR)

    def validate(self) -> None:
        if not self._settings.llm_model:
            raise PlainpressError("--llm and --llm-batch need --llm-model, the name of the model")

    def knowing(self, known: Known) -> Engine:
        return LlmEngine(self._settings, known)

    def rewrite(self, articles: Sequence[Analysis], profile: Profile) -> list[Outcome]:
        from plainpress.tasks.engines.llm.rewriting import rewrite_article

        return [rewrite_article(article, profile, self._settings, self._known) for article in articles]
