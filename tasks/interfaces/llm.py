"""What an engine asks of a language model, and what it gets back. The engine itself makes no call."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

Ending = Literal["complete", "cut", "filtered", "too-long"]  # "too-long" is said of the request

_TOKEN = re.compile(r"(?P<word>[^\W\d_]+)|\d{1,3}|[^\w\s]+")
_LETTERS_IN_TOKEN, _MOST_IN_WORD = 7, 4


def estimate_tokens(text: str) -> int:
    """Servers do not tell their tokeniser. This is near to OpenAI's, and errs low for text that is not prose."""
    return sum(
        min(_MOST_IN_WORD, 1 + len(piece["word"]) // _LETTERS_IN_TOKEN) if piece["word"] else 1
        for piece in _TOKEN.finditer(text)
    )


@dataclass(frozen=True)
class Usage:
    calls: float = 0  # only a forecast has fractions
    prompt_tokens: float = 0
    completion_tokens: float = 0

    @property
    def tokens(self) -> float:
        return self.prompt_tokens + self.completion_tokens

    def __add__(self, other: Self) -> Self:
        return type(self)(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, factor: float) -> Self:
        return type(self)(*(factor * count for count in astuple(self)))


@dataclass(frozen=True, kw_only=True)
class Request:
    model: str
    purpose: str  # the name of the answer's schema
    instructions: str  # the same for many articles, so that servers can cache it
    data: str
    schema: Mapping[str, Any]
    attempt: int = 1
    options: str | None = None  # the user's further fields of the request, as a JSON object
    expected_tokens: int = 0  # of the answer
    can_shrink: bool = False  # the engine can ask in smaller pieces, if this is too long for the server

    @cached_property
    def key(self) -> str:
        """Stored answers are found by it, so what goes into it must never change."""
        asked = [self.model, self.instructions, self.data, self.schema, self.attempt, self.options]
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:32]

    @cached_property
    def expected_usage(self) -> Usage:
        return Usage(1, estimate_tokens(self.instructions) + estimate_tokens(self.data), self.expected_tokens)


@dataclass(frozen=True, kw_only=True)
class Answer:
    text: str = ""
    ending: Ending = "complete"
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @property
    def usage(self) -> Usage:
        return Usage(1, self.prompt_tokens, self.completion_tokens)


@dataclass(frozen=True)
class Known:
    """What an engine is handed about its articles. Both are keyed by content, so those of several can be merged."""

    answers: dict[str, Answer] = field(default_factory=dict)  # by `Request.key`
    memo: dict[str, str] = field(default_factory=dict)  # what it has worked out before, and need not again


@dataclass(frozen=True)
class Pending:
    """An engine needs these answers for an article. It is then given the article again, and goes on from the start."""

    requests: tuple[Request, ...]
    memo: Mapping[str, str]
    forecast: Usage  # all that the article is still likely to cost, these requests included
    core_seconds: float  # and the time that its checks are likely to take
