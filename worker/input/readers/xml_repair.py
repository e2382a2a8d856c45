"""Mending what XML forbids and exports hold all the same: HTML's entities, a bare &, and control characters."""

import re
from collections.abc import Iterator
from html.entities import html5

from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import BrokenError

_CONTROL = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f]")
_MARKS = re.compile(r"<!\[CDATA\[|\]\]>|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)(?:([\w.-]+);)?")
_DECLARED = re.compile(r"<!ENTITY\s+([\w.-]+)")


def mended_chunks(document: Document) -> Iterator[str]:
    """An entity that only an external DTD could define stays as it was written. The parser would drop it."""
    declared, is_in_cdata = set(_DECLARED.findall(document.head)), False

    def mended(mark: re.Match[str]) -> str:
        nonlocal is_in_cdata
        if mark[0][0] != "&":
            is_in_cdata = mark[0][0] == "<"
        if mark[0][0] != "&" or is_in_cdata or mark[1] in declared:
            return mark[0]
        return "".join(f"&#{ord(character)};" for character in html5.get(f"{mark[1]};", mark[0]))

    for text in _cut_between_marks(document):
        if document.encoding == "cp1252" and (flaw := document.flaw(text)):
            raise BrokenError(flaw)
        yield _MARKS.sub(mended, _CONTROL.sub(" ", text))


def _cut_between_marks(document: Document) -> Iterator[str]:
    held = ""
    for number, text in enumerate(document.chunks()):
        text = held + text if number else text.lstrip("\ufeff \t\n")
        cut = max(text.rfind(">"), text.rfind(" ")) + 1 or len(text)
        yield text[:cut]
        held = text[cut:]
    yield held
