"""JSON Lines: one article on each line."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, TextIO

from plainpress.tasks.article import Article
from plainpress.worker.readers.entries import NOT_UTF8, Entry, Unreadable, first_foreign_character

MAX_LINE_CHARACTERS = 16_000_000
MAX_NESTING = 100

_OWN_FIELDS = ("id", "title", "lang", "level", "task")


def read_jsonl(file: TextIO, name: str) -> Iterator[Entry]:
    for number in count(1):
        line = file.readline(MAX_LINE_CHARACTERS + 1)
        if not line:
            return
        if len(line.rstrip("\n")) > MAX_LINE_CHARACTERS:
            beginning = line[:1000]
            while line and not line.endswith("\n"):
                line = file.readline(MAX_LINE_CHARACTERS)
            yield Unreadable(f"the line is longer than {MAX_LINE_CHARACTERS:,} characters", number, beginning)
        elif line := line.strip().removeprefix("\ufeff"):  # files joined with `cat` bring their marks along
            yield entry_from(line, number)


def entry_from(line: str, number: int | None) -> Entry:
    unreadable = Unreadable("", number, line)
    try:
        row = _decode(line)
        if isinstance(row.get("id"), str | int):
            unreadable = replace(unreadable, id=str(row["id"]))
        return article_from(row)
    except ValueError as error:
        return replace(unreadable, reason=str(error))


def _decode(line: str) -> dict[str, Any]:
    if first_foreign_character(line) is not None:
        raise ValueError(NOT_UTF8)
    too_deep = f"the JSON is nested more than {MAX_NESTING} deep"
    try:
        row = json.loads(line, strict=False, parse_constant=lambda _: None)  # pandas writes NaN for an empty cell
    except json.JSONDecodeError as error:
        raise ValueError(f"not one whole article in JSON ({error.msg}: column {error.colno})") from error
    except RecursionError as error:
        raise ValueError(too_deep) from error
    if not isinstance(row, dict):
        raise ValueError(f"expected one JSON object on the line, found a {type(row).__name__}")
    if _is_deeper(row, MAX_NESTING):
        raise ValueError(too_deep)
    return row


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner)


def article_from(row: dict[str, Any]) -> Article:
    if "text" not in row:
        raise ValueError(f"no `text` field; the fields are {', '.join(list(row)[:20]) or 'none'}")
    text = row.pop("text")
    if not isinstance(text, str | None):
        raise ValueError(f"`text` must be a string, not a {type(text).__name__}")
    own = {name: value for name in _OWN_FIELDS if (value := row.pop(name, None)) is not None}
    for name, value in own.items():
        if isinstance(value, dict | list | bool):
            raise ValueError(f"`{name}` must be a string, not a {type(value).__name__}")
    return Article(text or "", meta=row, **{name: str(value) for name, value in own.items()})
