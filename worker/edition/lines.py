"""Where a result's sentences stand in its text."""

from itertools import pairwise
from typing import NamedTuple

from plainpress.tasks.result import Result, Sentence, Span

BULLET = "- "


class Line(NamedTuple):
    gap: str  # the white space before it
    text: str  # with its bullet, if it has one
    span: Span  # in `Result.text`
    sentence: Sentence


def lines_of(result: Result) -> list[Line]:
    """They hold all of the text. A sentence that is not found in it goes with the one before."""
    text, starts, end = result.text, dict[int, Sentence](), 0
    for sentence in result.sentences:
        if sentence.text and (start := text.find(sentence.text, end)) >= 0:
            end = start + len(sentence.text)
            has_bullet = f"\n{text[max(0, start - 3) : start]}".endswith(f"\n{BULLET}")
            starts[start - len(BULLET) * has_bullet] = sentence
    if text[: (first := min(starts, default=len(text)))].strip():
        starts = {0: Sentence(text[:first], ())} | starts
    lines, end = [], 0
    for start, following in pairwise([*starts, len(text)]):
        own = text[start:following].rstrip()
        lines.append(Line(text[end:start], own, (start, start + len(own)), starts[start]))
        end = start + len(own)
    return lines
