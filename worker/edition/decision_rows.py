"""Reading the rows of `plainpress decide`: JSON Lines, or our CSV as a spreadsheet has saved it."""

import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.dialects import layout_of
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.limits import MOST_RECORD_CHARACTERS
from plainpress.worker.input.readers.records import listed, simplified
from plainpress.worker.input.readers.streams import Allowance, Stream

_FIELDS = ("id", "level", "decision", "by", "revision", "text", "easytitle")
_COLUMNS = (*_FIELDS, "title", "explanations")

csv.field_size_limit(max(csv.field_size_limit(), MOST_RECORD_CHARACTERS))


@dataclass(frozen=True)
class Row:
    where: str
    fields: dict[str, str]  # by simplified name
    encoding: str | None = None  # of the table that it is a row of
    fault: str | None = None


def rows_in(file: IO[bytes], name: str) -> Iterator[Row]:
    document = Document(name, Stream(file, Allowance(0), is_unpacked=False), InputOptions(text_field="decision"))
    if document.stream.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise PlainpressError(f"{name} is a workbook or an archive: save it as CSV UTF-8")
    if document.head.lstrip().startswith("["):
        raise PlainpressError(f"{name} is a JSON array: give one object on each line")
    if name.lower().endswith((".jsonl", ".ndjson", ".json")) or document.head.lstrip().startswith("{"):
        return _json_rows(document)
    return _table_rows(document) if document.head.strip() else iter(())


def _json_rows(document: Document) -> Iterator[Row]:
    for number, line in enumerate(document.text(), 1):
        if line := line.lstrip("\ufeff").strip():
            try:
                yield Row(f"line {number}", _fields(json.loads(line)), fault=document.flaw(line))
            except (ValueError, RecursionError) as error:
                yield Row(f"line {number}", {}, fault=f"this is no decision in JSON: {error}")


def _fields(record: Any) -> dict[str, str]:
    if not isinstance(record, dict):
        raise ValueError("it must be an object")
    fields = {name: value for given, value in record.items() if (name := simplified(given)) in _FIELDS}
    if wrong := [name for name, value in fields.items() if type(value) not in (str, int, type(None))]:
        raise ValueError(f"`{wrong[0]}` must be a string")
    removes = {"easytitle": ""} if fields.get("easytitle", "") is None else {}
    return {name: str(value) for name, value in fields.items() if value is not None} | removes


def _table_rows(document: Document) -> Iterator[Row]:
    head = document.head.replace("\\", "")  # a spreadsheet escapes nothing with them
    layout = layout_of(head, document.options, is_whole=document.stream.is_short, likeliest=",")
    names = list(map(simplified, layout.header or ()))
    if "decision" not in names or not {"id", "revision"} & set(names):
        found = listed(layout.header or head.strip().splitlines()[:1])
        raise PlainpressError(f"{document.name} needs the columns `id` and `decision`; it has {found}")
    file = document.text()
    for _ in range(layout.skipped_lines):
        file.readline()
    reader, number = csv.reader(file, delimiter=layout.dialect.delimiter, strict=True), layout.skipped_lines
    while True:
        where = f"row {(number := number + 1)}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield Row(where, {}, fault=f"its quotes do not pair up ({error})")
            continue
        fields = {name: cell for name, cell in zip(names, cells, strict=False) if name in _COLUMNS}
        fault = "it has more cells than the table has columns" if any(map(str.strip, cells[len(names) :])) else None
        if any(map(str.strip, cells)) and list(map(simplified, cells)) != names:
            yield Row(where, fields, document.encoding, fault or document.flaw("".join(fields.values())))
