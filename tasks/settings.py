"""What to do to an article."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Self, get_args

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.llm_options import base_url, request_options
from plainpress.tasks.style import Style

Task = Literal["simplify", "split"]
Level = Literal["A1", "A2", "B1", "simple"]
SplitStyle = Literal["safe", "paper", "many"]
Device = Literal["auto", "cpu", "cuda"]
Fallback = Literal["edit", "none"]

MOST_BEAMS = 16
MOST_REQUESTS = 1000  # in flight; the client keeps no more connections

_CHOICES = {"task": Task, "split_style": SplitStyle, "device": Device, "fallback": Fallback}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of a job. Each is checked here, and may be written in any letter case."""

    task: Task = "simplify"  # `split` drops nothing
    level: Level | str = "B1"  # or several, as in "A2,B1", for one result at each
    lang: str | None = None  # for articles that name no language; None detects it
    keep: float | None = None  # share of the source's words to keep; None drops no statement, except at `simple`
    split_style: SplitStyle = "safe"
    splitter: str | Path | None = None  # a folder made by `model train-splitter`; None is the shipped one
    device: Device = "auto"
    glossary: str | Path | Glossary | None = None  # a CSV file, which is read at once
    require_level: bool = False  # a result that misses its level goes to `review`
    model: str | Path | None = None  # a bundle made by `model export`; None is the edit engine
    beams: int = 6  # 1 is greedy
    fallback: Fallback = "edit"  # `none` keeps generated text that fails its checks, for review
    html: bool = False  # results also hold their text as HTML paragraphs
    llm: str | None = None  # the base URL of an OpenAI-compatible server. Its key is PLAINPRESS_LLM_API_KEY
    llm_batch: str | Path | None = None  # instead of `llm`: a folder for OpenAI's Batch files
    llm_model: str | None = None
    llm_judge: str | None = None  # another model at the same server; None is `llm_model`
    llm_options: str | None = None  # a JSON object of further fields for each request
    llm_cache: str | Path | None = None  # a folder or S3 prefix for the answers; None is beside the parts
    llm_concurrency: int = 16  # the most requests in flight
    llm_timeout: float = 300  # seconds, for one answer
    llm_patience: float = 600  # seconds for which a job waits out an outage, before it stops
    llm_budget: int | None = None  # the tokens that one run may pay for
    style: str | Path | Style | None = None  # a text file of house rules, which is read at once

    def __post_init__(self) -> None:
        for name, literal in _CHOICES.items():
            object.__setattr__(self, name, _choice(name, literal, getattr(self, name)))
        levels = self.level if isinstance(self.level, list | tuple) and self.level else str(self.level).split(",")
        object.__setattr__(self, "level", ",".join(sorted({_choice("level", Level, each) for each in levels})))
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
        if self.style is not None:
            style = Style.read(self.style) if isinstance(self.style, str | Path) else Style(self.style)
            object.__setattr__(self, "style", style)
        self._check_llm()

    def _check_llm(self) -> None:
        if self.llm is not None:
            object.__setattr__(self, "llm", base_url(self.llm))
        if self.llm_options is not None:
            object.__setattr__(self, "llm_options", request_options(self.llm_options))
        if (
            len(
                engines := [
                    f"--{name}" for name in ("llm", "llm-batch", "model") if getattr(self, name.replace("-", "_"))
                ]
            )
            > 1
        ):
            raise PlainpressError(f"{' and '.join(engines)} cannot be used together")
        if not 1 <= self.llm_concurrency <= MOST_REQUESTS:
            raise PlainpressError(f"llm_concurrency must be from 1 to {MOST_REQUESTS}, not {self.llm_concurrency}")
        for name in ("llm_timeout", "llm_patience", "llm_budget"):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise PlainpressError(f"{name} must be above 0, not {value}")

    @property
    def levels(self) -> list[str]:
        return self.level.split(",")

    @property
    def uses_llm(self) -> bool:
        return bool(self.llm or self.llm_batch)

    @property
    def house_rules(self) -> Style:
        return self.style if isinstance(self.style, Style) else Style()

    @property
    def terms(self) -> Glossary:
        return self.glossary if isinstance(self.glossary, Glossary) else Glossary()

    def for_article(self, article: Article) -> Self:
        """These settings with the article's own task and level."""
        level = _choice("level", Level, article.level) if article.level else self.level
        own: dict[str, Any] = {"task": article.task or self.task, "level": level}
        return replace(self, **own)

    def at_each_level(self, article: Article) -> list[Article]:
        """The article once for each of its results. One that names its own level, or is only split, has one."""
        if "," not in self.level or article.level or str(article.task or self.task).strip().lower() == "split":
            return [article]
        return [replace(article, level=level) for level in self.levels]

    def check_one_level(self, what: str) -> None:
        if len(self.levels) > 1:
            raise PlainpressError(f"{what} takes one level, not {self.level}")

    def model_folders(self) -> dict[str, str | Path]:
        """The settings that name a model's folder, as far as they are set."""
        return {name: path for name in ("splitter", "model") if (path := getattr(self, name))}

    def task_options(self) -> dict[str, Any]:
        """The options that affect results. Unset ones are omitted, so that a new option keeps old signatures valid."""
        names = ("task", "level", "lang", "keep", "split_style", "require_level", "html")
        options = {name: value for name in names if (value := getattr(self, name))}
        if self.uses_llm:  # which server or files the answers come through is no part of it
            own = ("llm_model", "llm_judge", "llm_options", "fallback")
            return options | {name: value for name in own if (value := getattr(self, name))}
        return options | ({"model": "set", "beams": self.beams, "fallback": self.fallback} if self.model else {})


def _choice(name: str, literal: Any, given: object) -> str:
    choices: dict[str, str] = {choice.lower(): choice for choice in get_args(literal)}
    if (choice := choices.get(str(given).strip().lower())) is None:
        raise PlainpressError(f"{name} must be one of {', '.join(choices.values())}, not {given!r}")
    return choice
