"""A run of items as HTML lists. Each keeps its number, because the text may speak of "step 2"."""

import re
from collections.abc import Callable

from plainpress.tasks.result import Block
from plainpress.worker.edition.lines import BULLET, Line
from plainpress.worker.publishing.layout import Part

_NUMBER = re.compile(r"\d+[.)] ")
_DEEPEST = 6
_OF_THE_ENGINE = Block("item")


def as_lists(items: list[Part], as_html: Callable[[list[Line]], str]) -> str:
    written: list[str] = []
    opened: list[tuple[str, int | None]] = []  # for each open list, its tag and the number of its open item
    for item in items:
        block, first = item.block or _OF_THE_ENGINE, item.lines[0]
        text = as_html([first._replace(text=first.text.removeprefix(BULLET)), *item.lines[1:]])
        depth = min(block.level or 1, len(opened) + 1, _DEEPEST)
        tag = "ol" if block.ordered and not _NUMBER.match(first.text) else "ul"  # Markdown's has its number in the text
        while len(opened) > depth or (len(opened) == depth and opened[-1][0] != tag):
            written.append(f"</li></{opened.pop()[0]}>")
        if len(opened) == depth and block.number is not None and opened[-1][1] == block.number:
            written.append(f"<br>{text}")
            continue
        written.append("</li>" if len(opened) == depth else f"<{tag}>")
        opened[depth - 1 :] = [(tag, block.number)]
        written.append(
            f'<li value="{block.number:d}">{text}' if tag == "ol" and block.number is not None else f"<li>{text}"
        )
    return "".join([*written, *(f"</li></{tag}>" for tag, _ in reversed(opened))])
