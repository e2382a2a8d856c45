"""What comes out: the result record."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from plainpress.tasks.stored import check_version, known_fields

SCHEMA = 1

Status = Literal["ok", "review", "skipped", "failed"]
Severity = Literal["error", "doubt", "note"]  # a fact is changed; it may be; no fact is in question
Span = tuple[int, int]  # half-open, in code points

REVIEW_FROM = 0.5  # a result with this risk goes to review
_RISKS: dict[Severity, float] = {"error": 0.95, "doubt": 0.6, "note": 0}  # of a flag that the checker has not weighed


@dataclass(frozen=True)
class Sentence:
    """A sentence of the result, and the spans of `Result.original` that it was made from."""

    text: str
    source: tuple[Span, ...]
    speaker: Span | None = None  # of a piece of what somebody said: where `Result.original` names them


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
    severity: Severity = "doubt"
    risk: float | None = None  # of a doubt that the checker has weighed: the chance that its sentence is wrong

    @classmethod
    def from_record(cls, stored: dict[str, Any]) -> Self:
        return cls(**_with_spans(cls, stored))


@dataclass(frozen=True)
class Explanation:
    """What a hard word of the result means."""

    term: str
    text: str


@dataclass(frozen=True)
class Block:
    """A heading, a list's item, a picture or a link of the source. Sentences that come from its span belong to it."""

    kind: Literal["heading", "item", "picture", "link"]
    source: tuple[Span, ...] = ()  # into `Result.original`. A picture's is its caption
    level: int | None = None  # of a heading, from 1 to 6; or how deep an item is nested, from 2
    ordered: bool | None = None  # whether an item's list is numbered
    number: int | None = None  # of an item in its list. Its paragraphs share it
    url: str | None = None  # of a picture or a link
    alt: str | None = None  # a picture's description
    at: int | None = None  # where in `Result.original` a picture stands

    @classmethod
    def from_record(cls, stored: dict[str, Any]) -> Self:
        return cls(**_with_spans(cls, stored))


@dataclass(frozen=True)
class Comparison:
    """An output's sentences with the source spans that they seem to come from, and what the fact checks found."""

    sentences: tuple[Sentence, ...]
    flags: tuple[Flag, ...]
    status: Literal["ok", "review"] = "ok"
    risk: float = 0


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
    easy_title: str | None = None
    text: str = ""
    explanations: tuple[Explanation, ...] = ()
    original: str = ""
    sentences: tuple[Sentence, ...] = ()
    measured: Mapping[str, Any] = field(default_factory=dict)
    flags: tuple[Flag, ...] = ()
    risk: float = 0  # the chance that a fact is changed
    engine: str
    signature: str
    meta: Mapping[str, Any] = field(default_factory=dict)
    html: str | None = None  # only if it was asked for
    blocks: tuple[Block, ...] = ()

    def to_json(self) -> str:
        """The record as one line of JSON."""
        record = as_record(self) | {"explanations": list(map(vars, self.explanations)), "meta": dict(self.meta)}
        if self.html is None:
            del record["html"]
        del record["blocks"]
        if self.blocks:
            record["blocks"] = list(map(_set_fields, self.blocks))
        return as_line(record)

    @classmethod
    def from_json(cls, line: str | bytes) -> Self:
        """The result that `to_json` wrote. Fields that a later release has added are passed over."""
        record = json.loads(line)
        check_version(record["schema"], SCHEMA, "this result", "schema")
        record["sentences"] = tuple(Sentence(**_with_spans(Sentence, each)) for each in record["sentences"])
        for flag in record["flags"]:
            flag.setdefault("severity", _former_severity(flag["kind"], record["status"]))
        record["flags"] = tuple(map(Flag.from_record, record["flags"]))
        explained = record.get("explanations", ())
        record["explanations"] = tuple(Explanation(**known_fields(Explanation, each)) for each in explained)
        record["blocks"] = tuple(map(Block.from_record, record.get("blocks") or ()))
        record.setdefault("risk", risk_of(record["flags"]))
        return cls(**known_fields(cls, record))


def as_record(found: Result | Comparison) -> dict[str, Any]:
    return vars(found) | {
        "sentences": list(map(_set_fields, found.sentences)),
        "flags": list(map(_set_fields, found.flags)),
    }


def _set_fields(found: Sentence | Flag | Block) -> dict[str, Any]:
    return {name: value for name, value in vars(found).items() if value is not None}


def as_line(record: Mapping[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # Many readers take these three for line ends, and a lone surrogate has no UTF-8 form.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line.encode(errors="backslashreplace").decode()


def risk_of(flags: Iterable[Flag]) -> float:
    """The chance that at least one flag is right. Of several on the same words, the gravest counts."""
    weighed = [(flag.output[0] if flag.output else (0, 0), flag.risk or _RISKS[flag.severity]) for flag in flags]
    risks: list[float] = []
    reach = 0
    for (start, end), risk in sorted(weighed):
        risks.append(max(risk, risks.pop()) if start < reach else risk)
        reach = max(reach, end)
    return round(1 - math.prod((1 - risk for risk in risks), start=1.0), 4)


def _former_severity(kind: str, status: Status) -> Severity:
    """For records of releases that gave none."""
    return "doubt" if status == "review" and kind not in ("level-not-reached", "fallback") else "note"


def _with_spans(kind: type[Sentence | Flag | Block], stored: dict[str, Any]) -> dict[str, Any]:
    fields = known_fields(kind, stored)
    sides = (side for side in ("source", "output") if fields.get(side) is not None)
    if fields.get("speaker"):
        fields["speaker"] = tuple(fields["speaker"])
    return fields | {side: tuple((start, end) for start, end in fields[side]) for side in sides}
