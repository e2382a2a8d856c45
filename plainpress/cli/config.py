"""Settings from options, then PLAINPRESS_* variables, then a TOML file."""

import tomllib
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, SkipValidation, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Settings
from plainpress.worker.backends.lease import LEASE_S
from plainpress.worker.input.options import InputOptions
from plainpress.worker.jobs.pool import HANG_S
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.urls import DEFAULT_REDIS_URL

_DEFAULT_FILE = Path("plainpress.toml")
_OWN_LLM = {"llm", "llm_model", "llm_judge", "llm_options", "llm_concurrency"}


class JobOptions(BaseModel):
    """Only types are checked here. `Settings` holds the defaults and checks the values."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    task: str | None = None
    level: str | None = None
    lang: str | None = None
    keep: float | None = None
    split_style: str | None = None
    splitter: Path | None = None
    device: str | None = None
    glossary: Path | None = None
    require_level: bool | None = None
    model: Path | None = None
    beams: int | None = None
    fallback: str | None = None
    html: bool | None = None
    llm: str | None = None
    llm_batch: Path | None = None
    llm_model: str | None = None
    llm_judge: str | None = None
    llm_options: str | None = None
    llm_cache: str | None = None
    llm_concurrency: int | None = None
    llm_timeout: float | None = None
    llm_patience: float | None = None
    llm_budget: int | None = None
    style: Path | None = None

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None
    id_field: str | None = None
    title_field: str | None = None
    lang_field: str | None = None
    delimiter: str | None = None
    quote: str | None = None
    post_types: str | None = None
    limit: int | None = None

    update: bool | None = None
    keep_existing: bool | None = None
    reread: bool | None = None

    def settings(self, base: Settings | None = None) -> Settings:
        return replace(base or Settings(), **self._given(Settings))

    def reading(self, base: InputOptions | None = None) -> InputOptions:
        return replace(base or InputOptions(), **self._given(InputOptions))

    def rerun(self, base: Rerun | None = None) -> Rerun:
        return replace(base or Rerun(), **self._given(Rerun))

    def _given(self, kind: Any) -> dict[str, Any]:
        return self.model_dump(include={each.name for each in fields(kind)}, exclude_none=True)


class Scheduled(JobOptions):
    """A `[[schedule]]` table."""

    input: str | list[str]
    out: str
    cron: str | None = None
    every: PositiveFloat | None = None

    @property
    def inputs(self) -> list[str]:
        return [self.input] if isinstance(self.input, str) else self.input


class Config(JobOptions, BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PLAINPRESS_", env_ignore_empty=True, extra="forbid")

    jobs: PositiveInt | None = None
    redis_url: str = DEFAULT_REDIS_URL
    concurrency: PositiveInt | None = None
    queues: str | None = None
    metrics: str | int | None = None
    webhook: SkipValidation[str | None] = Field(None, repr=False)  # a secret, which a validation error would quote
    lease_seconds: float = Field(LEASE_S, ge=1)
    hang_seconds: PositiveFloat = HANG_S
    timezone: str = "UTC"
    schedule: list[Scheduled] = []

    def own_llm(self) -> Settings:
        """A worker may have both a generator and a language model, which no one job can."""
        return Settings(**self.model_dump(include=_OWN_LLM, exclude_none=True))

    def without_llm(self) -> Self:
        return self.model_copy(update=dict.fromkeys((*_OWN_LLM, "llm_batch", "style")))


def load_config(file: Path | None, **options: Any) -> Config:
    file = file or (_DEFAULT_FILE if _DEFAULT_FILE.is_file() else None)
    try:
        stored = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file else {}
    except ValueError as error:
        raise PlainpressError(f"{file} is not valid TOML: {error}") from error
    from_options = {name: value for name, value in options.items() if value is not None}
    try:
        return Config(**_with_underscores(stored) | EnvSettingsSource(Config)() | from_options)
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join(step for step in problem["loc"][:3:2] if isinstance(step, str))
        if problem["type"] == "extra_forbidden":
            raise PlainpressError(f"{file} has an unknown setting, {name}") from error
        if problem["type"] == "missing":
            raise PlainpressError(f"{file} lacks the setting {name}") from error
        raise PlainpressError(f"{name} cannot be {problem['input']!r}: {problem['msg']}") from error


def _with_underscores(stored: Any) -> Any:
    if isinstance(stored, dict):
        return {name.replace("-", "_"): _with_underscores(value) for name, value in stored.items()}
    return list(map(_with_underscores, stored)) if isinstance(stored, list) else stored
