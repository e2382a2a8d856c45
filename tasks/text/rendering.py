"""Joins a result's sentences into paragraphs, as text or HTML."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from plainpress.tasks.result import Sentence
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import find_quotations
from plainpress.tasks.text.sentences import SourceSentence

Layout = Literal[
    "text",
    "opening",  # it ends in a colon, and its line with it
    "statement",  # what somebody said, without quotation marks
    "item",  # of a list
]


@dataclass(frozen=True)
class Line:
    """One sentence of a result."""

    sentence: Sentence
    source: SourceSentence  # in whose paragraph it stands
    piece: Passage | None = None  # its text before words were replaced. None for an explanation, which is not checked
    made_from: tuple[int, ...] = ()  # the numbers of the source sentences that it is checked against
    layout: Layout = "text"


def as_text(lines: Sequence[Line], *, one_on_each_line: bool) -> tuple[str, list[Passage]]:
    """The text, and each line as a passage of it."""
    parts, spans, size = [], [], 0
    for previous, line in pairwise([None, *lines]):
        assert line is not None
        gap = (_gap(previous, line, one_on_each_line) if previous else "") + "- " * (line.layout == "item")
        parts += [gap, line.sentence.text]
        start = size + len(gap)
        size = start + len(line.sentence.text)
        spans.append((start, size))
    text = "".join(parts)
    return text, [Passage(text[a:b], range(a, b), tuple(find_quotations(text, (a, b)))) for a, b in spans]


def as_html(lines: Sequence[Line], *, one_on_each_line: bool) -> str:
    """Paragraphs, with a statement as a block quotation and a list as a list."""
    blocks: list[list[Line]] = []
    for previous, line in pairwise([None, *lines]):
        assert line is not None
        if previous and previous.source.paragraph == line.source.paragraph and _block(previous) == _block(line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return "\n".join(_html_block(block, one_on_each_line) for block in blocks)


def _gap(previous: Line, line: Line, one_on_each_line: bool) -> str:
    """An empty line shows where a statement or a list ends."""
    if _block(previous) and _block(line) != _block(previous):
        return "\n\n"
    if previous.source.paragraph != line.source.paragraph:
        return "\n\n" if one_on_each_line else line.source.paragraph_break
    return "\n" if one_on_each_line or previous.layout in ("opening", "item") else " "


def _block(line: Line) -> Layout | None:
    return line.layout if line.layout in ("statement", "item") else None


def _html_block(lines: Sequence[Line], one_on_each_line: bool) -> str:
    if lines[0].layout == "item":
        return f"<ul>{''.join(f'<li>{_escaped(line.sentence.text)}</li>' for line in lines)}</ul>"
    text, _ = as_text(lines, one_on_each_line=one_on_each_line)
    paragraph = "<p>{}</p>".format(_escaped(text).replace("\n", "<br>"))
    return f"<blockquote>{paragraph}</blockquote>" if lines[0].layout == "statement" else paragraph


def _escaped(text: str) -> str:
    """Square brackets too: a CMS would take them for a shortcode."""
    return html.escape(text).replace("[", "&#91;")
