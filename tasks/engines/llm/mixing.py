"""A draft's lines, with the edit engine's in the place of the faulty ones."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from plainpress.tasks.engines.faults import Fault
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.draft import Draft
from plainpress.tasks.engines.llm.lines import as_line
from plainpress.tasks.engines.mixing import FlaggedLine, lines_by_source, to_replace
from plainpress.tasks.interfaces.engine import Candidate


def with_fallback(
    draft: Draft, faults: Sequence[Fault], brief: Brief, edit: Callable[[], Candidate]
) -> list[FlaggedLine]:
    """`edit` gives the edit engine's checked text, with nothing dropped. Its lines join the model's paragraphs."""
    written = [as_line(sentence, brief) for sentence in draft.sentences]
    removed, redone = to_replace(written, faults, brief.article)
    edited = lines_by_source(edit()) if redone else {}
    waiting, lines = sorted(redone, reverse=True), []

    def put_in(up_to: float, paragraph: int) -> None:
        while waiting and waiting[-1] <= up_to:
            for each in edited[waiting.pop()]:
                position = replace(each.line.source, paragraph=paragraph, paragraph_break="\n\n")
                lines.append(replace(each, line=replace(each.line, source=position)))

    for at, sentence in enumerate(draft.sentences):
        put_in(sentence.place, sentence.paragraph)
        if at not in removed:
            lines.append(FlaggedLine(written[at]))
    put_in(len(brief.texts), draft.sentences[-1].paragraph)
    return lines
