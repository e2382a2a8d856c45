"""A publisher's own replacements, explanations and terms that must never change."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.text.passage import Passage

MAX_BYTES = 500_000

_HEADER = re.compile(r'(?:^|[,;\t])[\s"]*term[\s"]*(?:$|[,;\t])', re.IGNORECASE)


class Term(NamedTuple):
    """A term with no replacement never changes."""

    term: str
    replacement: str = ""
    explanation: str = ""
    lang: str = ""  # empty for every language


class Glossary(tuple[Term, ...]):
    """It is plain data, so that a job carries it to workers that cannot reach its file."""

    def __new__(cls, terms: Iterable[Sequence[str]] = ()) -> Self:
        return super().__new__(cls, sorted({Term(*term) for term in terms}))

    @classmethod
    def read(cls, path: str | Path) -> Self:
        """From a CSV file whose header names `term`, and any of `replacement`, `explanation` and `lang`."""
        try:
            with Path(path).expanduser().open("rb") as file:
                stored = file.read(MAX_BYTES + 1)
            if len(stored) > MAX_BYTES:
                raise ValueError(f"it is larger than {MAX_BYTES:,} bytes")
            return cls(_terms(stored.decode("utf-8-sig")))
        except UnicodeError:
            raise PlainpressError(f"the glossary {path} is not UTF-8 text: save it as CSV UTF-8") from None
        except (OSError, ValueError, csv.Error) as error:
            raise PlainpressError(f"the glossary {path}: {getattr(error, 'strerror', None) or error}") from None

    def terms_for(self, code: str) -> list[Term]:
        """The terms for this language. A language-specific entry overrides one that is for all languages."""
        chosen = {term.term: term for lang in ("", code) for term in self if term.lang == lang}
        return list(chosen.values())


def _terms(text: str) -> Iterator[Term]:
    header_line = next((line for line in text.splitlines() if _HEADER.search(line)), "")
    delimiter = max(",;\t", key=header_line.count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows = filter(any, ([_tidy(cell) for cell in row] for row in reader))
    header = _header(rows)
    seen: dict[tuple[str, str], Term] = {}
    for row in rows:
        if any(cell and not name for name, cell in zip_longest(header, row)):
            raise ValueError(f"line {reader.line_num} has a cell under no column: put text with commas in quotes")
        cells = {name: cell for name, cell in zip(header, row, strict=False) if name in Term._fields}
        term = Term(**{"term": "", **cells, "lang": language_code(cells.get("lang", ""))})
        if not any(map(str.isalnum, term.term)):
            raise ValueError(f"line {reader.line_num} has no term")
        if term.lang not in ("", *supported_codes()):
            raise ValueError(f"line {reader.line_num}: lang must be empty or one of {', '.join(supported_codes())}")
        if seen.setdefault((term.term, term.lang), term) != term:
            raise ValueError(f"line {reader.line_num} gives {term.term!r} a second, different entry")
        yield term


def _header(rows: Iterator[list[str]]) -> list[str]:
    """Finds the header row, skipping any titles above it.

    Unknown columns, such as notes, are ignored, unless they may be a misnamed `replacement` or other known column.
    """
    header = next((names for row in rows if "term" in (names := [cell.lower() for cell in row])), [])
    ours, others = [name for name in header if name in Term._fields], {*header} - {*Term._fields, ""}
    is_doubtful = others and not {"replacement", "explanation"} & {*ours}
    if (
        not ours
        or len(ours) > len({*ours})
        or is_doubtful
        or any(get_close_matches(name, Term._fields) for name in others)
    ):
        found = f", but it has {', '.join(header)[:200]}" if header else ""
        raise ValueError(
            f"a row must name the columns, `term` and any of `replacement`, `explanation` and `lang`{found}"
        )
    return header


def _tidy(cell: str) -> str:
    """Normalises a cell in the same way as article text, so that terms match."""
    return Passage.cut_from(cell, (0, len(cell))).text.strip(" \0")
