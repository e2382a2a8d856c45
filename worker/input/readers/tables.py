"""CSV and TSV."""

import contextlib
import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers import format_of, limits
from plainpress.worker.input.readers.database_values import SQL_NULLS, has_escapes, unescaped
from plainpress.worker.input.readers.dialects import Layout, layout_of
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import BrokenError, Entry, Unreadable
from plainpress.worker.input.readers.records import check_fields, chosen, entry_from, listed, own_id

_WAY_OUT = "If the table was misread, give --delimiter or --quote"
_JSON = re.compile(r'\s*[\[{][\s\[{]*"')

csv.field_size_limit(max(csv.field_size_limit(), limits.MOST_RECORD_CHARACTERS))


def read(document: Document) -> Iterator[Entry]:
    likeliest = "\t" if (document.options.format or format_of(document.name)) == "tsv" else ","
    if flaw := document.head.count("\0", 0, 20) > 5 and document.flaw(document.head[:100]):
        raise BrokenError(flaw, 1)
    layout = layout_of(document.head, document.options, is_whole=document.stream.is_short, likeliest=likeliest)
    rows = _Rows(document, layout)
    if not document.head.strip(f" \n{layout.dialect.delimiter}"):
        yield from (row for row in rows if isinstance(row, Unreadable))
        return
    names = _names(layout, document)
    options = _with_names_for_numbers(document.options, names)
    check_fields([dict.fromkeys(names)], options, document.name)
    for position, row in enumerate(rows, 1):
        if isinstance(row, Unreadable):
            yield row
        elif row != layout.header:  # files that were joined repeat their header
            yield _entry(row, names, options, rows, document.id_of(position))


def _names(layout: Layout, document: Document) -> list[str]:
    """A column with no name of its own has its number."""
    if not layout.header and not (document.options.text_field or "").isdigit():
        first = next(cells for cells in _first_rows(layout, document) if len(cells) >= layout.width)
        wanted = repr(document.options.text_field) if document.options.text_field else "with a usual name for the body"
        raise PlainpressError(
            f"{document.name} has no field {wanted}; its first row is {listed(first)}. Name the body's with "
            "--text-field, or give its column's number if there is no header"
        )
    names: dict[str, None] = {}
    for number, cell in enumerate(layout.header or [""] * layout.width, 1):
        name = cell.strip() or str(number)
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def _first_rows(layout: Layout, document: Document) -> Iterator[list[str]]:
    with contextlib.suppress(csv.Error):
        yield from layout.dialect.reader(document.head.splitlines(keepends=True))
    yield [document.head.strip()[:40], *[""] * layout.width]


def _with_names_for_numbers(options: InputOptions, names: list[str]) -> InputOptions:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    given = {f"{role}_field": chosen(options, role) or "" for role in ("text", "id", "title", "lang")}
    named: dict[str, Any] = {key: numbered[each] for key, each in given.items() if each in numbered.keys() - names}
    return replace(options, **named)


def _entry(cells: list[str], names: list[str], options: InputOptions, rows: "_Rows", spare_id: str) -> Entry:
    filled = zip(names, map(str.strip, cells), strict=False)
    record = {
        name: None if cell in SQL_NULLS else rows.meaning_of(cell)
        for name, cell in filled
        if cell or not name.isdigit() or name == options.text_field
    }
    try:
        if any(map(str.strip, cells[len(names) :])):
            raise ValueError(f"the row has {len(cells)} cells, and the table {len(names)} columns. {rows.way_out}")
        if len(cells) < len(names) and not rows.written.endswith("\n"):
            raise BrokenError(f"the last row has only {len(cells)} of {len(names)} cells", rows.line)
        return entry_from(record, options, spare_id)
    except BrokenError:
        raise
    except ValueError as error:
        reason = f"the row has only {len(cells)} of {len(names)} cells" if len(cells) < len(names) else str(error)
        return Unreadable(reason, rows.line, rows.written.strip(), own_id(record, options))


class _Rows:
    """The rows that are not empty. `line` and `written` are those of the last one given."""

    def __init__(self, document: Document, layout: Layout) -> None:
        self._document, self._layout = document, layout
        self._taken: list[str] = []
        self._size, self.line = 0, layout.skipped_lines + 1
        self._has_escapes = has_escapes(document.head.replace('\\"', ""))  # a cell may end in a backslash

    @property
    def written(self) -> str:
        return "".join(self._taken)

    @property
    def way_out(self) -> str:
        if '\\"' in self.written and not self._layout.dialect.has_backslashes:
            return 'It writes a quote as \\", unlike the first rows: export the table with its quotes doubled ("")'
        return _WAY_OUT

    def meaning_of(self, cell: str) -> str:
        """Without a database's escapes. Those of JSON in a cell are JSON's own."""
        if self._layout.dialect.has_backslashes:
            return unescaped(cell).strip()
        is_escaped = has_escapes(cell, is_expected=self._has_escapes) and "\n" not in cell and not _JSON.match(cell)
        return unescaped(cell).strip() if is_escaped else cell

    def __iter__(self) -> Iterator[list[str] | Unreadable]:
        reader = self._layout.dialect.reader(self._lines())
        while True:
            self.line, self._taken, self._size = self.line + len(self._taken), [], 0
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:  # an open quote may have swallowed rows
                reason = f"the quotes of this row do not pair up ({error}). {self.way_out}"
                yield Unreadable(reason, self.line, self.written.strip(), ends_source=True)
                continue
            if flaw := self._document.flaw(self.written):
                yield Unreadable(flaw, self.line, self.written.strip())
            elif any(map(str.strip, cells)):
                yield cells

    def _lines(self) -> Iterator[str]:
        file, most = self._document.text(), limits.MOST_RECORD_CHARACTERS
        lines = self._layout.dialect.whole_lines(iter(lambda: file.readline(most + 1), ""))
        for line in islice(lines, self._layout.skipped_lines, None):
            self._taken.append(line := line.removeprefix("\ufeff"))
            self._size += len(line)
            if self._size > most:
                raise BrokenError(f"a row is longer than {most:,} characters", self.line)
            yield line
