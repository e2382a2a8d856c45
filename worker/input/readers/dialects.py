"""How a table is written: its delimiter, its quote and its header, by which of them fit its first rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.database_values import has_escapes
from plainpress.worker.input.readers.records import USUAL_NAMES, chosen, simplified

_ROWS_TRIED, _TITLE_ROWS = 200, 30
_LONGEST_NAME = 100
_ANNOUNCED = re.compile(r'"?sep=(.)"?\n', re.I)  # as Excel reads it
_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPED_STRUCTURE = re.compile(r"""\\["'\n\t,;|]""")
_ESCAPED_QUOTE = re.compile(r'\\"[^"\n\t,;|]')  # in a table that doubles its quotes, no quoted cell can hold this


class Dialect(NamedTuple):
    delimiter: str
    quote: str
    has_backslashes: bool  # before a quote, a delimiter or a line end that is part of a cell, as MySQL writes them

    def reader(self, lines: Iterable[str]) -> Any:
        shared: dict[str, Any] = {"delimiter": self.delimiter}
        if self.has_backslashes:
            lines, shared["escapechar"] = (_ESCAPE.sub(self._protected, line) for line in lines), "\\"
        if self.quote == "none":
            return csv.reader(lines, quoting=csv.QUOTE_NONE, **shared)
        return csv.reader(lines, quotechar=self.quote, skipinitialspace=True, strict=True, **shared)

    def whole_lines(self, lines: Iterable[str]) -> Iterator[str]:
        """MySQL escapes only the LF of a CR LF. The bare CR before the backslash must not end the row."""
        if not self.has_backslashes:
            yield from lines
            return
        held = ""
        for line in lines:
            if line == "\\\n" and held and not held.endswith("\\\n"):
                line = held[:-1] + line
            elif held:
                yield held
            held = line
        yield from filter(None, [held])

    def _protected(self, escape: re.Match[str]) -> str:
        """`csv` would make "n" of \\n. Escapes that do not bear on the table's structure pass through it unchanged."""
        return escape[0] if escape[1] in (self.delimiter, self.quote, "\n") else escape[0].replace("\\", "\\\\")


class Layout(NamedTuple):
    dialect: Dialect
    header: list[str] | None
    skipped_lines: int  # down to the header's last
    width: int


def layout_of(head: str, options: InputOptions, *, is_whole: bool, likeliest: str) -> Layout:
    announced = _ANNOUNCED.match(head)
    delimiters = options.delimiter or (announced[1] if announced else dict.fromkeys(f"{likeliest},;\t|"))
    quotes = [options.quote] if options.quote else ['"', "'", "none"]
    backslashes = [False, True] if _ESCAPED_STRUCTURE.search(head) else [False]
    if _ESCAPED_QUOTE.search(head) and has_escapes(head):
        backslashes.reverse()  # of those that fit equally well, the first is taken
    tried = (_tried(Dialect(*each), head, options, is_whole) for each in product(delimiters, quotes, backslashes))
    layout = max(tried, key=lambda each: each[0])[1]
    return layout._replace(skipped_lines=max(layout.skipped_lines, bool(announced)))


def _tried(dialect: Dialect, head: str, options: InputOptions, is_whole: bool) -> tuple[tuple[float, ...], Layout]:
    """How well it fits, and what it makes of the table."""
    rows = list(islice(_rows(dialect, head), _ROWS_TRIED))
    rows = rows if is_whole or len(rows) == 1 else rows[:-1]
    at = _header_position([cells or [] for cells, _ in rows[:_TITLE_ROWS]], options)
    header, skipped = (None, 0) if at is None else rows[at]
    body = [cells for cells, _ in rows[0 if at is None else at + 1 :]]
    widths = Counter(len(cells) for cells in body if cells)
    width = len(header) if header else max(widths, key=lambda each: (widths[each], each), default=1)
    fitting = sum(cells is not None and len(cells) >= width and not any(cells[width:]) for cells in body)
    cells = [cell.strip() for row in [header, *body] for cell in row or () if cell.strip()]
    still_quoted = sum(cell[0] in "\"'" and (cell[0] == cell[-1] or dialect.quote == "none") for cell in cells)
    share = fitting / len(body) if body else 1
    fit = (bool(header), width > 1, share - still_quoted / (2 * len(cells) + 1), width)
    return fit, Layout(dialect, header, skipped, width)


def _rows(dialect: Dialect, head: str) -> Iterator[tuple[list[str] | None, int]]:
    """The rows that are not empty, each with its last line's number. None stands for one that cannot be read."""
    reader = dialect.reader(dialect.whole_lines(io.StringIO(head)))
    while True:
        try:
            if any(map(str.strip, cells := next(reader))):
                yield cells, reader.line_num
        except csv.Error as error:
            if "end of data" not in str(error):  # a file that was cut off says nothing against the dialect
                yield None, reader.line_num
        except StopIteration:
            return


def _header_position(rows: list[list[str]], options: InputOptions) -> int | None:
    """The row with most of the usual or chosen names, the body's above all. Titles may stand above it."""
    names = {
        role: {simplified(chosen(options, role) or ""), *each.split()} - {""} for role, each in USUAL_NAMES.items()
    }

    def weight(cells: list[str]) -> tuple[bool, int]:
        given = {simplified(cell) for cell in cells if not cell.strip().isdigit() and len(cell) <= _LONGEST_NAME}
        is_short = all(len(cell) <= _LONGEST_NAME for cell in cells)
        return is_short and bool(given & names["text"]), is_short * sum(bool(given & each) for each in names.values())

    best = max(range(len(rows)), key=lambda at: weight(rows[at]), default=None)
    return best if best is not None and weight(rows[best])[1] else None
