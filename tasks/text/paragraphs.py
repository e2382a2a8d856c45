"""Paragraph breaks: every line end is one, except inside hard-wrapped text."""

import re
from itertools import pairwise

from plainpress.tasks.result import Span

_LINE = re.compile(r"\S(?:[^\r\n\x0b\x0c\x85\u2028\u2029]*\S)?")
_LIST_ITEM = re.compile(r"[-–—•*] |\d{1,2}[.)] [A-Z]\w* [a-z]")
_WRAP_WIDTHS = range(40, 121)
_FULL_LINE = 0.85  # of the longest line; wrapping by eye or by a proportional font leaves ragged ends


def find_paragraphs(text: str) -> list[Span]:
    lines = [match.span() for match in _LINE.finditer(text)]
    wraps = _wrapped_lines(text, lines)
    paragraphs: list[Span] = []
    for start, end in lines:
        if start in wraps:
            paragraphs[-1] = (paragraphs[-1][0], end)
        else:
            paragraphs.append((start, end))
    return paragraphs


def break_between(text: str, end: int, start: int) -> str:
    """The break between two paragraphs as it is written out: a line end, or an empty line."""
    return "\n\n" if len(f"a{text[end:start]}a".splitlines()) > 2 else "\n"


def _wrapped_lines(text: str, lines: list[Span]) -> set[int]:
    """The starts of the lines that only continue the one before."""
    width = max((end - start for start, end in lines), default=0)
    if width not in _WRAP_WIDTHS:
        return set()
    wraps, inside_sentence = set(), False
    for (start, end), (next_start, next_end) in pairwise(lines):
        line, following = text[start:end], text[next_start:next_end]
        is_full = len(line) + 1 + len(following.split()[0]) >= _FULL_LINE * width
        if is_full and break_between(text, end, next_start) == "\n" and not _LIST_ITEM.match(following):
            wraps.add(next_start)
            # A break in mid-sentence shows that the text is hard-wrapped, and not just headings and short paragraphs.
            inside_sentence |= following[0].islower() or line.endswith(",") or _ends_in_small_word(line)
    return wraps if inside_sentence else set()


def _ends_in_small_word(line: str) -> bool:
    last = line.split()[-1]
    return last.isalpha() and last.islower() and len(last) <= 3
