"""A result's text as paragraphs, headings, lists and pictures.

Blocks point into the source, and so do sentences. That is how a text keeps its blocks, however it was rewritten.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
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
    waiting = sorted(pictures, key=lambda block: block.at or 0, reverse=True)
    parts: list[Part] = []
    for part in _running(result):
        if part.block in pictures:
            pictures[part.block].lines += part.lines
            continue
        while waiting and (waiting[-1].at or 0) <= _origin(part.lines[0]):
            parts.append(pictures[waiting.pop()])
        parts.append(part)
    return parts + [pictures[block] for block in reversed(waiting)]


def _running(result: Result) -> Iterator[Part]:
    """In the order of the text, where captions come last."""
    spans = [(span, block) for block in result.blocks if block.kind != "link" for span in block.source]
    spans.sort(key=lambda each: each[0])
    part: Part | None = None
    for line in lines_of(result):
        origin = _origin(line)
        at = bisect_right(spans, origin, key=lambda each: each[0][0]) - 1
        block = spans[at][1] if at >= 0 and origin < spans[at][0][1] else None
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
