"""Easy sentences in the form that the checks and the pipeline take."""

from collections.abc import Sequence
from dataclasses import replace

from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.draft import EasySentence
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.result import Sentence
from plainpress.tasks.text.passage import Passage
from plainpress.tasks.text.rendering import Line


def as_line(sentence: EasySentence, brief: Brief) -> Line:
    """The paragraphs are the model's own: an easy text needs them even where the source has none."""
    source = brief.article.sentences
    spans = tuple(source[number].passage.span for number in sentence.cites)
    position = replace(source[sentence.place], paragraph=sentence.paragraph, paragraph_break="\n\n")
    piece = Passage(sentence.text, range(len(sentence.text)))
    return Line(Sentence(sentence.text, spans), position, piece, sentence.cites)


def as_candidate(lines: Sequence[Line], brief: Brief) -> Candidate:
    return Candidate(
        engine="llm",
        source=brief.article,
        profile=brief.profile,
        lines=lines,
        edited_source=brief.edited_source,
        is_free_rewrite=True,
    )
