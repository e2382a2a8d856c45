"""The shapes in which the model must answer, and reading them from what it really writes."""

import json
import re
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, Field

FaultKind = Literal[
    "name", "number", "roles", "hedge", "attribution", "negation", "noun", "quotation", "unsupported", "garbled"
]

_REASONING_END = re.compile(r"</think(?:ing)?>|\[/THINK\]")
_REASONING_START = re.compile(r"\s*(?:<think(?:ing)?>|\[THINK\])")
_OBJECT = re.compile(r'\{\s*"')
_MOST_TRIES = 200  # at places where an object may begin, which bounds the time for a broken answer


def _known_kind(kind: object) -> object:
    """A server without schemas lets the judge coin a kind. The fault counts all the same."""
    return kind if kind in get_args(FaultKind) else "unsupported"


class Written(BaseModel):
    cites: list[int] = Field(alias="from")
    text: str


class Explained(BaseModel):
    term: str
    text: str


class DraftReply(BaseModel):
    paragraphs: list[list[Written]]
    left_out: list[int] = []
    headline: Written | None = None
    explanations: list[Explained] = []


class FoundFault(BaseModel):
    id: str = Field(coerce_numbers_to_str=True)
    why: str
    kind: Annotated[FaultKind, BeforeValidator(_known_kind)]


class FoundLoss(BaseModel):
    source: int
    why: str


class JudgeReply(BaseModel):
    faults: list[FoundFault]
    lost: list[FoundLoss]
    right: list[Annotated[str, Field(coerce_numbers_to_str=True)]]


class Mended(BaseModel):
    id: int
    sentences: list[Written]


class RepairReply(BaseModel):
    passages: list[Mended]


Reply = TypeVar("Reply", bound=BaseModel)


@cache
def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """In the subset that OpenAI's strict mode takes, and with no reference, which some servers do not follow.

    It is part of a request's key, so it keeps only what no version of pydantic would write differently.
    """
    whole = shape.model_json_schema()

    def plain(node: dict[str, Any]) -> dict[str, Any]:
        if "$ref" in node:
            return plain(whole["$defs"][node["$ref"].rpartition("/")[2]])
        if "anyOf" in node:  # a field that we can do without is asked for all the same
            return plain(node["anyOf"][0])
        if node["type"] == "object":
            fields = {name: plain(each) for name, each in node["properties"].items()}
            return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        if node["type"] == "array":
            return {"type": "array", "items": plain(node["items"])}
        return {name: node[name] for name in ("type", "enum") if name in node}

    return plain(whole)


def read_reply(text: str, shape: type[Reply]) -> Reply | None:
    """The last object of this shape, whatever reasoning, chat or code fences surround it."""
    if not text.lstrip().startswith("{"):
        text = _REASONING_END.split(text, maxsplit=1)[-1]
    if _REASONING_START.match(text):  # it never ended, so any object in it is only a thought
        return None
    decoder, found, at = json.JSONDecoder(strict=False), None, 0
    for _ in range(_MOST_TRIES):
        if not (start := _OBJECT.search(text, at)):
            break
        at = start.end()
        try:
            fields, at = decoder.raw_decode(text, start.start())
            found = shape.model_validate(fields)
        except (ValueError, RecursionError):
            continue
    return found
