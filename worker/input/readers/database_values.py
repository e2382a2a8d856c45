"""How databases, spreadsheets and pandas write a missing value, true and false, and special characters."""

import re
from typing import Any

SQL_NULLS = ("NULL", r"\N")

_NULLS = (
    *SQL_NULLS,
    "null",
    "(null)",
    "(NULL)",
    "[NULL]",
    "<null>",
    "nan",
    "NaN",
    "NaT",
    "<NA>",
    "#N/A",
    "#NV",
    "#N/D",
)
_NULL_WORDS = ("none", "null", "na", "n/a", "nil", "undefined", "~")  # a title may be one of these, in earnest
_TRUE = ("true", "t", "yes", "y", "on", "1", "-1", "wahr", "ja", "j", "verdadeiro", "sim", "s", "b'1'", "0x01")
_FALSE = ("false", "f", "no", "n", "off", "0", "falsch", "nein", "falso", "não", "nao", "b'0'", "0x00")
_DECIMALS = re.compile(r"(?<=\d)(?:[.,]0+)?(?:e[+-]?0+)?$")  # of 1.0 and 0,00E+00

_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "f": "\n", "v": "\n", "b": "", "0": "", "Z": ""} | {
    character: character for character in "\\\"'"
}
_MAY_FOLLOW = {*_ESCAPED, *"N\n\t,;|"}
_SURE_ESCAPE = re.compile(r"\\[\\\"'\n]|\\N\b|\S\\[nrt]|\\[nr](?:\\|[A-Z])")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\[nrtbfv][a-z]")


def is_null(value: Any, *, may_be_a_word: bool = False) -> bool:
    if not isinstance(value, str) or len(value) > 20:
        return value is None
    return value.strip() in _NULLS or (not may_be_a_word and value.strip().lower() in _NULL_WORDS)


def truth_of(value: Any) -> bool | None:
    """None for a value that says neither, such as a date."""
    word = _DECIMALS.sub("", str(value).strip().lower())
    return True if word in _TRUE else False if word in _FALSE else None


def is_password(value: Any) -> bool:
    return bool(value and str(value).strip()) and not is_null(value) and truth_of(value) is not False


def has_escapes(text: str, *, is_expected: bool = False) -> bool:
    """Whether its backslashes are escapes. One that cannot be, as in a Windows path, shows that none is."""
    if "\\" not in text or _WINDOWS_PATH.search(text) or not _MAY_FOLLOW.issuperset(_ESCAPE.findall(text)):
        return False
    return is_expected or bool(_SURE_ESCAPE.search(text))


def unescaped(cell: str) -> str:
    """As MySQL's LOAD DATA and PostgreSQL's COPY read it."""
    return re.sub(r"\\r(?:\\n|\n)|\\(.)", lambda escape: _ESCAPED.get(escape[1] or "n", escape[0]), cell)
