"""A publisher's own replacements, explanations and terms that must never change."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import language_code, supported_codes

MAX_BYTES = 500_000

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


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
        """A language's own entry comes before one for every language."""
        chosen = {term.term: term for lang in ("", code) for term in self if term.lang == lang}
        return list(chosen.values())


def _terms(text: str) -> Iterator[Term]:
    first_line = next(iter(text.strip().splitlines()), "")
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=max(",;\t", key=first_line.count), skipinitialspace=True, strict=True
    )
    rows = filter(any, ([_tidy(cell) for cell in row] for row in reader))
    header = [name.lower() for name in next(rows, [])]
    named = [name for name in header if name]
    if "term" not in named or len(set(named) & set(Term._fields)) != len(named):
        raise ValueError(
            f"its first row must name the columns, `term` and any of `replacement`, `explanation` and `lang`, "
            f"but it has {', '.join(named)[:200] or 'none'}"
        )
    seen: dict[tuple[str, str], Term] = {}
    for row in rows:
        cells = {name: cell for name, cell in zip(header, row, strict=False) if name and cell}
        if len(cells) < sum(map(bool, row)):
            raise ValueError(f"line {reader.line_num} has a cell under no column: put text with commas in quotes")
        term = Term(**{"term": "", **cells, "lang": language_code(cells.get("lang", ""))})
        if not any(map(str.isalnum, term.term)):
            raise ValueError(f"line {reader.line_num} has no term")
        if term.lang not in ("", *supported_codes()):
            raise ValueError(f"line {reader.line_num}: lang must be empty or one of {', '.join(supported_codes())}")
        if seen.setdefault((term.term, term.lang), term) != term:
            raise ValueError(f"line {reader.line_num} gives {term.term!r} a second, different entry")
        yield term


def _tidy(cell: str) -> str:
    """As articles are tidied, so that the two match."""
    return " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
