"""What comes out: the result record."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from plainpress.tasks.stored import check_version, known_fields

SCHEMA = 1

Status = Literal["ok", "review", "skipped", "failed"]
Span = tuple[int, int]  # half-open, in code points


@dataclass(frozen=True)
class Sentence:
    """A sentence of the result, and the spans of `Result.original` that it was made from."""

    text: str
    source: tuple[Span, ...]


@dataclass(frozen=True)
class Flag:
    """Something that an editor should know. Unreadable input also names its file and line.

    What a fact check found has spans on both sides: `source` into `Result.original`, and `output` into `Result.text`.
    """

    kind: str
    message: str
    file: str | None = None
    line: int | None = None
    source: tuple[Span, ...] | None = None
    output: tuple[Span, ...] | None = None


@dataclass(frozen=True)
class Comparison:
    """An output's sentences with the source spans that they seem to come from, and what the fact checks found."""

    sentences: tuple[Sentence, ...]
    flags: tuple[Flag, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    """The one result of one article."""

    schema: int = SCHEMA
    id: str
    status: Status
    task: str
    lang: str | None = None
    level: str | None = None
    title: str | None = None
    text: str = ""
    original: str = ""
    sentences: tuple[Sentence, ...] = ()
    measured: Mapping[str, Any] = field(default_factory=dict)
    flags: tuple[Flag, ...] = ()
    engine: str
    signature: str
    meta: Mapping[str, Any] = field(default_factory=dict)
    html: str | None = None  # only if it was asked for

    def to_json(self) -> str:
        """The record as one line of JSON."""
        record = vars(self) | {
            "sentences": [vars(sentence) for sentence in self.sentences],
            "flags": [{name: value for name, value in vars(flag).items() if value is not None} for flag in self.flags],
            "meta": dict(self.meta),
        }
        if self.html is None:
            del record["html"]
        line = json.dumps(record, ensure_ascii=False)
        # Many readers take these three for line ends, and a lone surrogate has no UTF-8 form.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        return line.encode(errors="backslashreplace").decode()

    @classmethod
    def from_json(cls, line: str | bytes) -> Self:
        """The result that `to_json` wrote. Fields that a later release has added are passed over."""
        record = json.loads(line)
        check_version(record["schema"], SCHEMA, "this result", "schema")
        record["sentences"] = tuple(Sentence(**_with_spans(Sentence, each)) for each in record["sentences"])
        record["flags"] = tuple(Flag(**_with_spans(Flag, each)) for each in record["flags"])
        return cls(**known_fields(cls, record))


def _with_spans(kind: type[Sentence | Flag], stored: dict[str, Any]) -> dict[str, Any]:
    fields = known_fields(kind, stored)
    sides = (side for side in ("source", "output") if side in fields)
    return fields | {side: tuple((start, end) for start, end in fields[side]) for side in sides}
