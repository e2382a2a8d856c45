"""Joins a result's sentences into paragraphs, as text or HTML."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from plainpress.tasks.result import Sentence
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import find_quotations
from plainpress.tasks.text.sentences import SourceSentence


@dataclass(frozen=True)
class Line:
    """One sentence of a result."""

    sentence: Sentence
    source: SourceSentence  # in whose paragraph it stands
    piece: Passage | None = None  # its text before words were replaced. None for an explanation, which is not checked
    made_from: tuple[int, ...] = ()  # the numbers of the source sentences that it is checked against


def as_text(lines: Sequence[Line], *, one_on_each_line: bool) -> tuple[str, list[Passage]]:
    """The text, and each line as a passage of it."""
    parts, spans, size = [], [], 0
    for previous, line in pairwise([None, *lines]):
        assert line is not None
        if previous is None:
            gap = ""
        elif previous.source.paragraph == line.source.paragraph:
            gap = "\n" if one_on_each_line else " "
        else:
            gap = "\n\n" if one_on_each_line else line.source.paragraph_break
        parts += [gap, line.sentence.text]
        start = size + len(gap)
        size = start + len(line.sentence.text)
        spans.append((start, size))
    text = "".join(parts)
    return text, [Passage(text[a:b], range(a, b), tuple(find_quotations(text, (a, b)))) for a, b in spans]


def as_html(text: str, *, one_on_each_line: bool) -> str:
    """The text of `as_text` as paragraphs. Square brackets are escaped too: a CMS would take them for a shortcode."""
    escaped = html.escape(text).replace("[", "&#91;")
    paragraphs = re.split("\n\n" if one_on_each_line else "\n+", escaped)
    return "\n".join("<p>{}</p>".format(paragraph.replace("\n", "<br>")) for paragraph in paragraphs)
