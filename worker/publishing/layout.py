"""A result's text as paragraphs, headings, lists and pictures.

Blocks point into the source, and so do sentences. That is how a text keeps its blocks, however it was rewritten.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from plainpress.tasks.result import Block, Result
from plainpress.tasks.text.quotations import MARKS
from plainpress.worker.edition.lines import BULLET, Line, lines_of

Kind = Literal["text", "statement", "heading", "item", "picture"]


@dataclass
class Part:
    kind: Kind
    block: Block | None
    lines: list[Line] = field(default_factory=list)  # a picture's are its caption


def parts_of(result: Result) -> list[Part]:
    pictures = {block: Part("picture", block) for block in result.blocks if block.kind == "picture"}
    running: list[Part] = []
    for part in _running(result):
        if part.block in pictures:
            pictures[part.block].lines += part.lines
        else:
            running.append(part)
    # A picture comes after all that stood before it, even if that was moved.
    origins = [origin if (origin := _origin(part.lines[0])) >= 0 else len(result.original) for part in running]
    earliest_from = list(accumulate(reversed(origins), min))[::-1]
    places = [(bisect_left(earliest_from, block.at or 0), part) for block, part in pictures.items()]
    return [part for _, part in sorted([*places, *enumerate(running)], key=lambda each: each[0])]


def _running(result: Result) -> Iterator[Part]:
    """In the order of the text, where captions come last."""
    spans = [(span, block) for block in result.blocks if block.kind != "link" for span in block.source]
    spans.sort(key=lambda each: each[0])
    part: Part | None = None
    for line in lines_of(result):
        origin = _origin(line)
        at = bisect_right(spans, origin, key=lambda each: each[0][0]) - 1
        block = spans[at][1] if at >= 0 and origin < spans[at][0][1] else None
        if part and "\n" not in line.gap:  # whatever its source, it goes on in the same paragraph
            block = part.block
        kind: Kind = block.kind if block and block.kind != "link" else "text"
        is_bullet = line.text.startswith(BULLET) and (not part or "\n" in line.gap)
        if kind == "text" and is_bullet:
            kind = "item"
        goes_on = part is not None and part.block == block and not _is_apart(part.lines[-1], line, result)
        if part and goes_on and kind == "text":
            kind = "statement" if _opens_statement(part.lines[-1], line) else part.kind
        if not (part and goes_on and part.kind == kind and not (is_bullet and not block)):
            yield from filter(None, [part])
            part = Part(kind, block)
        part.lines.append(line)
    yield from filter(None, [part])


def _origin(line: Line) -> int:
    """Where most of it stands in the source. A repeated subject has a short span of its own."""
    return max(line.sentence.source, key=lambda span: span[1] - span[0], default=(-1, -1))[0]


def _is_apart(previous: Line, line: Line, result: Result) -> bool:
    """At A1 each sentence has a line of its own, and after a colon a line goes on."""
    breaks = line.gap.count("\n")
    return breaks > 1 or (breaks == 1 and result.level != "A1" and not previous.text.endswith(":"))


def _opens_statement(previous: Line, line: Line) -> bool:
    return previous.text.endswith(":") and bool(line.sentence.speaker) and line.text[0] not in MARKS
