"""What to do to an article."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.language_codes import language_code, supported_codes

Task = Literal["simplify", "split"]
Level = Literal["A1", "A2", "B1", "simple"]
SplitStyle = Literal["safe", "paper", "many"]
Device = Literal["auto", "cpu", "cuda"]
Fallback = Literal["edit", "none"]

MOST_BEAMS = 16

_CHOICES = {"task": Task, "level": Level, "split_style": SplitStyle, "device": Device, "fallback": Fallback}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of a job. Each is checked here, and may be written in any letter case."""

    task: Task = "simplify"  # `split` drops nothing
    level: Level = "B1"
    lang: str | None = None  # for articles that name no language; None detects it
    keep: float | None = None  # share of the source's words to keep; None follows the level
    split_style: SplitStyle = "safe"
    splitter: str | Path | None = None  # a folder made by `model train-splitter`; None is the shipped one
    device: Device = "auto"
    glossary: str | Path | Glossary | None = None  # a CSV file, which is read at once
    require_level: bool = False  # a result that misses its level goes to `review`
    model: str | Path | None = None  # a bundle made by `model export`; None is the edit engine
    beams: int = 6  # 1 is greedy
    fallback: Fallback = "edit"  # `none` keeps generated text that fails its checks, for review
    html: bool = False  # results also hold their text as HTML paragraphs

    def __post_init__(self) -> None:
        for name, literal in _CHOICES.items():
            choices = {choice.lower(): choice for choice in get_args(literal)}
            given = getattr(self, name)
            if (choice := choices.get(str(given).strip().lower())) is None:
                raise PlainpressError(f"{name} must be one of {', '.join(choices.values())}, not {given!r}")
            object.__setattr__(self, name, choice)
        if self.keep is not None:
            if not 0 < self.keep <= 1:
                raise PlainpressError(f"keep must be above 0 and at most 1 (0.5 keeps half), not {self.keep}")
            object.__setattr__(self, "keep", float(self.keep))
        if not 1 <= self.beams <= MOST_BEAMS:
            raise PlainpressError(f"beams must be from 1 to {MOST_BEAMS}, not {self.beams}")
        if self.lang is not None:
            if language_code(self.lang) not in supported_codes():
                raise PlainpressError(f"lang must be one of {', '.join(supported_codes())}, not {self.lang!r}")
            object.__setattr__(self, "lang", language_code(self.lang))
        if isinstance(self.glossary, str | Path):
            object.__setattr__(self, "glossary", Glossary.read(self.glossary))
        elif self.glossary is not None and not isinstance(self.glossary, Glossary):  # plain lists, from a stored job
            object.__setattr__(self, "glossary", Glossary(self.glossary))

    @property
    def terms(self) -> Glossary:
        return self.glossary if isinstance(self.glossary, Glossary) else Glossary()

    def for_article(self, article: Article) -> Self:
        """These settings with the article's own task and level."""
        own: dict[str, Any] = {"task": article.task or self.task, "level": article.level or self.level}
        return replace(self, **own)

    def model_folders(self) -> dict[str, str | Path]:
        """The settings that name a model's folder, as far as they are set."""
        return {name: path for name in ("splitter", "model") if (path := getattr(self, name))}

    def task_options(self) -> dict[str, Any]:
        """The options that affect results. Unset ones are omitted, so that a new option keeps old signatures valid."""
        names = ("task", "level", "lang", "keep", "split_style", "require_level", "html")
        options = {name: value for name in names if (value := getattr(self, name))}
        return options | ({"model": "set", "beams": self.beams, "fallback": self.fallback} if self.model else {})
