"""Typing a result's sentences out as paragraphs."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from plainpress.tasks.editing.easing import Easer
from plainpress.tasks.languages.language import Language
from plainpress.tasks.result import Sentence
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.quotations import find_quotations
from plainpress.tasks.text.sentences import SourceSentence


@dataclass(frozen=True)
class Line:
    """One sentence of a result."""

    sentence: Sentence
    source: SourceSentence
    piece: Passage | None  # its text before the words were eased; None for the glossary's explanation


def with_explanations(lines: Sequence[Line], easer: Easer, language: Language) -> list[Line]:
    """Explains each term once: after its first sentence, or as soon after as that breaks no thread."""
    unexplained, waiting, explained = dict(easer.explanations), [], []
    for line, following in pairwise([*lines, None]):
        assert line is not None and line.piece is not None
        explained.append(line)
        for start, end, term in easer.terms_in(line.piece) if unexplained else ():
            if explanation := unexplained.pop(term, None):
                span = line.piece.span_of(start, end)
                waiting.append(
                    Sentence(explanation if Passage(explanation, ()).is_finished else f"{explanation}.", (span,))
                )
        if waiting and not (following and _goes_on(line, following, language)):
            explained += [Line(sentence, line.source, None) for sentence in waiting]
            waiting = []
    return explained


def _goes_on(line: Line, following: Line, language: Language) -> bool:
    if following.source.paragraph != line.source.paragraph:
        return False
    is_same_speech = {*line.source.passage.quotations} & {*following.source.passage.quotations}
    return following.source is line.source or bool(
        is_same_speech or language.leans_back.search(following.sentence.text)
    )


def typed(lines: Sequence[Line], *, one_on_each_line: bool) -> tuple[str, list[Passage]]:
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
    """What `typed` gave. Brackets are escaped too, which a CMS would take for a shortcode."""
    escaped = html.escape(text).replace("[", "&#91;")
    paragraphs = re.split("\n\n" if one_on_each_line else "\n+", escaped)
    return "\n".join("<p>{}</p>".format(paragraph.replace("\n", "<br>")) for paragraph in paragraphs)
