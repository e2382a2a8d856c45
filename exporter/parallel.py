"""Reading parallel sets: our JSON Lines of splits or of documents, and WikiSplit and MinWikiSplit as published."""

import gzip
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import language_code, supported_codes

Item = TypeVar("Item")

_COLUMNS = re.compile(r"<#####>|\t")  # MinWikiSplit's and WikiSplit's
_BETWEEN_SENTENCES = "<::::>"
_TOKENISED_SENTENCE_END = re.compile(r"(?<= [.!?]) +(?=[^\s'\")])")


@dataclass(frozen=True)
class Row:
    source: str
    references: tuple[tuple[str, ...], ...]  # each answer as its sentences; a document is one string
    lang: str | None = None
    is_document: bool = False
    id: str | None = None
    level: str | None = None
    title: str | None = None
    story: str | None = None  # shared by the sections and levels of one article


def read_lines(path: Path, decode: Callable[[str], Item], *, skip_empty: bool = True) -> Iterator[Item]:
    """A ValueError from `decode` becomes an error that names the file and the line."""
    number = 0
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):  # noqa: B007
                if line.strip() or not skip_empty:
                    yield decode(line.strip())
    except UnicodeError as error:
        raise PlainpressError(f"{path} is not UTF-8 text: save it as UTF-8") from error
    except (OSError, EOFError) as error:
        raise PlainpressError(f"cannot read {path}: {error}") from error
    except json.JSONDecodeError as error:
        raise PlainpressError(f"{path}, line {number}: not one whole row in JSON ({error.msg})") from error
    except ValueError as error:
        raise PlainpressError(f"{path}, line {number}: {error}") from error


def is_json_lines(path: Path) -> bool:
    return bool({".json", ".jsonl", ".ndjson"} & set(map(str.lower, path.suffixes)))


def language_in_name(path: Path) -> str | None:
    """`pt` for `news.pt.jsonl`."""
    return next((part for part in path.name.split(".")[1:] if part in supported_codes()), None)


def read_rows(path: Path, default_lang: str | None) -> Iterator[Row]:
    """The language is a row's `lang`, else the one in the file's name, else the default."""

    def decode(line: str) -> Row:
        row = _from_json(line) if is_json_lines(path) else _from_columns(line)
        lang = language_code(row.lang or language_in_name(path) or default_lang or "") or None
        if lang and lang not in supported_codes():
            raise ValueError(f"the language {lang!r} is not one of {', '.join(supported_codes())}")
        return replace(row, lang=lang)

    return read_lines(path, decode)


def _from_json(line: str) -> Row:
    match fields := json.loads(line):
        case {"source": str(source), "references": [_, *_] as references} if all(map(_is_sentences, references)):
            row = Row(_tidy(source), tuple(map(_sentences, references)))
        case {"source": str(source), "target": str(target)}:
            row = Row(source, ((target,),), is_document=True)
        case _:
            raise ValueError("expected `source`, and either `references` (lists of sentences) or `target`")
    own = {
        name: str(fields[name]) for name in ("lang", "id", "level", "title", "story") if fields.get(name) is not None
    }
    return replace(row, **own)  # type: ignore[arg-type]


def _is_sentences(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(sentence, str) for sentence in value)


def _from_columns(line: str) -> Row:
    columns = [column for column in _COLUMNS.split(line) if column.strip()]
    if len(columns) != 2:
        raise ValueError("expected a sentence and its pieces, parted by one tab or by <#####>")
    if all(len(column) > 1 and column[0] == column[-1] == '"' for column in columns):  # as a spreadsheet saves it
        columns = [column[1:-1].replace('""', '"') for column in columns]
    source, target = columns
    if _BETWEEN_SENTENCES in source:
        raise ValueError("the pieces are in the first column; the whole sentence must come first")
    pieces = target.split(_BETWEEN_SENTENCES) if _BETWEEN_SENTENCES in target else _TOKENISED_SENTENCE_END.split(target)
    return Row(_tidy(source), (_sentences(pieces),))


def _sentences(pieces: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(_tidy, pieces)))


def _tidy(text: str) -> str:
    return " ".join(text.split())
