"""The engines, and which of them a job's settings ask for."""

from dataclasses import replace
from typing import Protocol, get_args

from plainpress.tasks.interfaces.engine import Engine, Resources
from plainpress.tasks.registry import load_modules
from plainpress.tasks.settings import Settings, Task


class EngineModule(Protocol):
    def create(self, settings: Settings) -> Engine | None:
        """The module's engine, if these settings ask for it."""


# The first one that the settings ask for does the work.
ENGINES: list[EngineModule] = load_modules(
    __name__,
    ".split",
    ".llm.engine",
    ".generate.engine",
    ".edit",
)


def engine_for(settings: Settings) -> Engine:
    return next(filter(None, (module.create(settings) for module in ENGINES)))


def engines_of_job(settings: Settings) -> list[Engine]:
    """One for each task, because an article may name another task than its job."""
    return [engine_for(replace(settings, task=task)) for task in get_args(Task)]


def resources(settings: Settings) -> Resources:
    """What a job needs, which is what its slowest engine needs."""
    return max((engine.resources() for engine in engines_of_job(settings)), key=lambda needs: needs.time_factor)


def uses_checker(settings: Settings) -> bool:
    """Whether the job's results depend on the checker, or on its absence."""
    return any(engine.rewrites_freely for engine in engines_of_job(settings))
