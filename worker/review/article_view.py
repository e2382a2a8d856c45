"""What the desk and the static report show of one article."""

from collections.abc import Sequence
from typing import NamedTuple

from plainpress.tasks.result import Flag, Result, Span
from plainpress.worker.review.marking import Marker, Stretch
from plainpress.worker.review.rows import Row, rows_of
from plainpress.worker.revisions import hash_of

_LONGEST_QUOTE = 120
_GRAVITY = ("error", "doubt", "note")


class MarkedRow(NamedTuple):
    row: Row
    source: list[list[Stretch]]
    output: list[Stretch]
    flags: list[int]  # those whose first mark is in it


class Finding(NamedTuple):
    number: int
    key: str  # stays the same while other words are edited
    flag: Flag
    source: str  # the words that it points at
    output: str
    source_row: int | None  # where its first mark is
    output_row: int | None


class ArticleView:
    def __init__(self, result: Result, rows: Sequence[Row] | None = None, spans: Sequence[Span] = ()) -> None:
        """An editor's `rows` come with their `spans` in the text."""
        if rows is None:
            rows = rows_of(result)
            spans = _spans(rows, result.text)
        marker = Marker(result)
        self.result = result
        self.rows = [
            MarkedRow(row, list(map(marker.source, row.source)), _padded(row, marker.output(span)), [])
            for row, span in zip(rows, spans, strict=True)
        ]
        in_source = _first_rows([[each for part in row.source for each in part] for row in self.rows])
        in_output = _first_rows([row.output for row in self.rows])
        self.findings = [
            Finding(
                number,
                key_of(flag),
                flag,
                _quote(result.original, flag.source),
                _quote(result.text, flag.output),
                in_source.get(number),
                in_output.get(number),
            )
            for number, flag in sorted(enumerate(result.flags), key=lambda each: _GRAVITY.index(each[1].severity))
        ]
        for number, row in (in_source | in_output).items():
            is_gap = result.flags[number].kind == "omission"
            self.rows[in_source.get(number, row) if is_gap else row].flags.append(number)


def key_of(flag: Flag) -> str:
    return hash_of([flag.kind, flag.message, flag.source])


def _spans(rows: Sequence[Row], text: str) -> list[Span]:
    spans, end = [], 0
    for row in rows:
        end = text.index(row.text, end) + len(row.text)
        spans.append((end - len(row.text), end))
    return spans


def _padded(row: Row, stretches: list[Stretch]) -> list[Stretch]:
    """The marks lie behind the editor's text box, so they need its white space too."""
    before, _, after = row.text.partition(row.text.strip()) if row.text.strip() else (row.text, "", "")
    return [Stretch(before), *stretches, Stretch(after)]


def _first_rows(rows: list[list[Stretch]]) -> dict[int, int]:
    return {flag: at for at, row in reversed(list(enumerate(rows))) for each in row for flag in each.flags}


def _quote(text: str, spans: Sequence[Span] | None) -> str:
    words = " … ".join(" ".join(text[start:end].split()) for start, end in spans or ())
    return words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]} …"
