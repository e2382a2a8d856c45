"""JSON: an object on each line, an array, or objects one after another. The content decides, not the name."""

import json
import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers import format_of, limits, ninjs
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import BrokenError, Entry, Unreadable
from plainpress.worker.input.readers.records import NoBodyError, check_fields, entry_from, own_id

Found = tuple[Any, int | None, str]  # a value, its line, and what stood there

_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # pandas writes NaN for an empty cell
_SPREAD = re.compile(r"\s*(\[\s*[{\]]|\{\s*\n)")
_FIRST_LINE_IS_OPEN = re.compile(r"\s*\{(?![^\n]*\}[ \t]*\n)")
_BETWEEN = re.compile(r"[\s,\ufeff]*")
_LISTS = ("articles", "items", "posts", "stories", "entries", "records", "documents", "docs", "results", "rows", "data")
_NESTED = (dict, list)
_CHUNK = 8192
_RECORDS_CHECKED = 100


def read(document: Document) -> Iterator[Entry]:
    options, head = document.options, document.head
    says_json = (options.format or format_of(document.name)) in ("json", "ninjs")
    is_spread = _SPREAD.match(head) or (says_json and _FIRST_LINE_IS_OPEN.match(head))
    values = (_values if is_spread else _lines)(document)
    entries = (
        pair
        for position, found in enumerate(values, 1)
        for pair in ([(None, found)] if isinstance(found, Unreadable) else _entries(found, document, position))
    )
    yield from _with_fields_checked(entries, document)


def entry_of_json(text: str, options: InputOptions) -> Entry:
    found = _decoded(text, None)
    return found if isinstance(found, Unreadable) else _entry(found, options, "")


def _with_fields_checked(entries: Iterator[tuple[Any, Entry]], document: Document) -> Iterator[Entry]:
    """Stops the job if the first records have no body. A file with a single such object only fails by itself."""
    first: list[tuple[Any, Entry]] = []
    size = 0
    try:
        for record, entry in islice(entries, _RECORDS_CHECKED):
            first.append((record, entry))
            if (size := size + len(getattr(entry, "text", ""))) > limits.MOST_RECORD_CHARACTERS:
                break
    except Exception:
        yield from (entry for _, entry in first)
        raise
    records = [record for record, _ in first if isinstance(record, dict)]
    if len(records) > 1 and not any(_is_ninjs(record, document.options) for record in records):
        check_fields(records, document.options, document.name)
    yield from (entry for _, entry in chain(first, entries))


def _entries(found: Found, document: Document, position: int) -> Iterator[tuple[Any, Entry]]:
    """An object that is no article may hold a list of them."""
    value, line, _ = found
    spare_id = document.id_of(position)
    entry = _entry(found, document.options, spare_id)
    if not isinstance(entry, Unreadable) or entry.reason.startswith("the JSON is") or not (listed := _listed(value)):
        yield value, entry
        return
    for number, each in enumerate(listed, 1):
        yield each, _entry((each, line, json.dumps(each, ensure_ascii=False)), document.options, f"{spare_id}.{number}")


def _listed(value: Any) -> list[Any] | None:
    inner = [each for name, each in value.items() if name.lower() in _LISTS] if isinstance(value, dict) else [value]
    lists = (each if isinstance(each, list) else _listed(each) if isinstance(each, dict) else None for each in inner)
    return next((each for each in lists if each and isinstance(each[0], dict)), None)


def _is_ninjs(record: dict[str, Any], options: InputOptions) -> bool:
    return not options.text_field and (options.format == "ninjs" or ninjs.is_ninjs(record))


def _entry(found: Found, options: InputOptions, spare_id: str) -> Entry:
    value, line, written = found
    if _is_deeper(value, limits.MOST_JSON_NESTING):
        return Unreadable(_too_deep(), line, written)
    if not isinstance(value, dict):
        return Unreadable(f"expected a JSON object, found a {type(value).__name__}", line, written)
    try:
        return (
            ninjs.item_from(value).entry(spare_id)
            if _is_ninjs(value, options)
            else entry_from(value, options, spare_id)
        )
    except ValueError as error:
        return Unreadable(str(error), line, written, own_id(value, options), lacks_body=isinstance(error, NoBodyError))


def _lines(document: Document) -> Iterator[Found | Unreadable]:
    file, most = document.text(), limits.MOST_RECORD_CHARACTERS
    for number in count(1):
        if not (line := file.readline(most + 1)):
            return
        if len(line.rstrip("\n")) > most:
            beginning = line[:1000]
            while line and not line.endswith("\n"):
                line = file.readline(most)
            yield Unreadable(f"the line is longer than {most:,} characters", number, beginning)
        elif line := line.strip().removeprefix("\ufeff"):  # files joined with `cat` keep their byte order marks
            yield Unreadable(flaw, number, line) if (flaw := document.flaw(line)) else _decoded(line, number)


def _decoded(text: str, line: int | None) -> Found | Unreadable:
    try:
        return _DECODER.decode(text.removesuffix(",")), line, text
    except json.JSONDecodeError as error:
        return Unreadable(f"not one whole article in JSON ({error.msg}: column {error.colno})", line, text)
    except (RecursionError, ValueError) as error:
        return Unreadable(_too_deep() if isinstance(error, RecursionError) else str(error), line, text)


def _values(document: Document) -> Iterator[Found | Unreadable]:
    """The values in a file, or in its arrays. Only one is in memory at a time."""
    buffer, is_in_array = _Buffer(document.chunks()), False
    while following := buffer.next_character():
        if following == ("]" if is_in_array else "["):
            is_in_array = not is_in_array
            buffer.take(1)
            continue
        line = buffer.line
        value, written = buffer.value()
        yield Unreadable(flaw, line, written) if (flaw := document.flaw(written)) else (value, line, written)
    if is_in_array:
        raise BrokenError("the array has no end", buffer.line)


class _Buffer:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._text, self._at, self.line = chunks, "", 0, 1

    def next_character(self) -> str:
        """Past spaces and commas. Empty at the end of the file."""
        while True:
            self.take(len(_BETWEEN.match(self._text, self._at)[0]))  # type: ignore[index]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, length: int) -> str:
        taken = self._text[self._at : self._at + length]
        self._at, self.line = self._at + length, self.line + taken.count("\n")
        return taken

    def value(self) -> tuple[Any, str]:
        most = limits.MOST_RECORD_CHARACTERS
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                return value, self.take(end - self._at)
            except RecursionError:
                raise BrokenError(_too_deep(), self.line) from None
            except json.JSONDecodeError as error:
                may_go_on = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                if may_go_on and len(self._text) - self._at > most:
                    raise BrokenError(f"one JSON value is longer than {most:,} characters", self.line) from None
                line = self.line + self._text.count("\n", self._at, error.pos)
                if not may_go_on or not self._read_more():
                    raise BrokenError(f"not valid JSON ({error.msg.removesuffix(' starting at')})", line) from None

    def _read_more(self) -> bool:
        """Doubles the unread text, so that a long value is parsed only a few times."""
        waiting = self._text[self._at :]
        more = "".join(islice(self._chunks, 1 + len(waiting) // _CHUNK))
        self._text, self._at = waiting + more, 0
        return bool(more)


def _too_deep() -> str:
    return f"the JSON is nested more than {limits.MOST_JSON_NESTING} deep"


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, _NESTED):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in inner if isinstance(item, _NESTED))
