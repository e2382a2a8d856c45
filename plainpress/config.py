"""Settings from options, then PLAINPRESS_* variables, then a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import PositiveInt, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.settings import Settings

_DEFAULT_FILE = Path("plainpress.toml")


class Config(BaseSettings):
    """Only types are checked here. `Settings` holds the defaults and checks the values."""

    model_config = SettingsConfigDict(env_prefix="PLAINPRESS_", env_ignore_empty=True, extra="forbid")

    task: str | None = None
    level: str | None = None
    lang: str | None = None
    keep: float | None = None
    split_style: str | None = None
    splitter: Path | None = None
    device: str | None = None
    jobs: PositiveInt | None = None

    def settings(self) -> Settings:
        return Settings(**self.model_dump(exclude={"jobs"}, exclude_none=True))


def load_config(file: Path | None, **options: Any) -> Config:
    file = file or (_DEFAULT_FILE if _DEFAULT_FILE.is_file() else None)
    try:
        stored = tomllib.loads(file.read_text(encoding="utf-8-sig")) if file else {}
    except ValueError as error:
        raise PlainpressError(f"{file} is not valid TOML: {error}") from error
    from_file = {name.replace("-", "_"): value for name, value in stored.items()}
    from_options = {name: value for name, value in options.items() if value is not None}
    try:
        return Config(**from_file | EnvSettingsSource(Config)() | from_options)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "extra_forbidden":
            raise PlainpressError(f"{file} has an unknown setting, {problem['loc'][0]}") from error
        raise PlainpressError(f"{problem['loc'][0]} cannot be {problem['input']!r}: {problem['msg']}") from error
