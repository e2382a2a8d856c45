"""Text in a spreadsheet's cell, where it must never become a formula."""

import re

LONGEST_CELL = 32_767  # in UTF-16 units. Excel spills a longer one into rows of its own
CUT = " [cut at a spreadsheet's limit]"

_AT_START = r"(?=\s*+[=+\-@＝＋－＠]|[\t\r])"
# A spreadsheet that expects semicolons or tabs starts a new cell after one, whatever the quotes.
_FURTHER_IN = r"(?=[ \"]*+(?:=|[-+@][^;\t\r\n(|!]*+[(|!]))"
_FORMULA = re.compile(rf"^{_AT_START}|(?<=[;\t\r\n]){_FURTHER_IN}")
_GUARD = re.compile(rf"^'{_AT_START}|(?<=[;\t\r\n])'{_FURTHER_IN}")


def guarded(text: str) -> str:
    return _FORMULA.sub("'", text.replace("\0", ""))


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def fitted(cell: str) -> str:
    if len(units := cell.encode("utf-16-le", "replace")) <= 2 * LONGEST_CELL:
        return cell
    return units[: 2 * (LONGEST_CELL - len(CUT))].decode("utf-16-le", "ignore") + CUT
