"""The `split` engine: the edit engine without a level, which leaves only its splitting and the glossary."""

from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.settings import Settings


def create(settings: Settings) -> "SplitEngine | None":
    return SplitEngine(settings) if settings.task == "split" else None


class SplitEngine(EditEngine):
    name = "split"
