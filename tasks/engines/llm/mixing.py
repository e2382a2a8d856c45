"""Puts the edit engine's sentences in the place of those that the model could not get right."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.draft import Draft
from plainpress.tasks.engines.llm.faults import Fault, by_sentence
from plainpress.tasks.engines.llm.lines import as_line
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.result import Flag
from plainpress.tasks.text.passage import LETTERS
from plainpress.tasks.text.rendering import Line

_OPENING = 3  # words of a sentence in which a pronoun points to the sentence before


@dataclass(frozen=True)
class FlaggedLine:
    line: Line
    flags: Sequence[Flag] = ()  # their `output` spans count from the start of the line
    is_fallback: bool = False


def with_fallback(
    draft: Draft, faults: Sequence[Fault], brief: Brief, edit: Callable[[], Candidate]
) -> list[FlaggedLine]:
    """`edit` gives the edit engine's checked text, with nothing dropped."""
    removed, redone = _to_replace(draft, faults, brief)
    edited = _by_source(edit()) if redone else {}
    waiting, lines = sorted(redone, reverse=True), []

    def put_in(up_to: float, paragraph: int) -> None:
        while waiting and waiting[-1] <= up_to:
            for each in edited[waiting.pop()]:
                position = replace(each.line.source, paragraph=paragraph, paragraph_break="\n\n")
                lines.append(replace(each, line=replace(each.line, source=position)))

    for at, sentence in enumerate(draft.sentences):
        put_in(sentence.place, sentence.paragraph)
        if at not in removed:
            lines.append(FlaggedLine(as_line(sentence, brief)))
    put_in(len(brief.texts), draft.sentences[-1].paragraph)
    return lines


def _to_replace(draft: Draft, faults: Sequence[Fault], brief: Brief) -> tuple[set[int], set[int]]:
    """The easy sentences that go, and the source sentences that come instead.

    Nothing may be told twice or not at all, no quotation may be halved, and no "he" may lose whom it meant.
    """
    telling, quoting = defaultdict(list), defaultdict(list)
    for at, sentence in enumerate(draft.sentences):
        for number in sentence.cites:
            telling[number].append(at)
    for source in brief.article.sentences:
        for quotation in source.passage.quotations:
            quoting[quotation].append(source.number)
    removed: set[int] = set()
    redone: set[int] = set()
    to_remove = [fault.at for fault in faults if fault.at is not None]
    to_redo = [fault.lost for fault in faults if fault.lost is not None]
    while to_remove or to_redo:
        if to_remove and (at := to_remove.pop()) not in removed:
            removed.add(at)
            to_redo += draft.sentences[at].cites
            to_remove += [at + 1] * any(_leans_back(each.text, brief) for each in draft.sentences[at + 1 : at + 2])
        if to_redo and (number := to_redo.pop()) not in redone:
            redone.add(number)
            to_remove += telling[number]
            passage = brief.article.sentences[number].passage
            to_redo += [other for quotation in passage.quotations for other in quoting.pop(quotation, ())]
            to_redo += [number - 1] * (number > 0 and (passage.opens_quoted or _leans_back(passage.text, brief)))
    return removed, redone


def _leans_back(text: str, brief: Brief) -> bool:
    pronouns = brief.article.language.grammar.cues.personal_pronouns
    return any(word.lower() in pronouns for word in LETTERS.findall(text)[:_OPENING])


def _by_source(edited: Candidate) -> dict[int, list[FlaggedLine]]:
    flags = defaultdict(list)
    for fault in by_sentence(edited.flags, edited.spans):
        flags[fault.at].append(fault.flag)
    lines = defaultdict(list)
    for at, line in enumerate(edited.lines):
        if line.piece:
            lines[line.source.number].append(FlaggedLine(line, flags[at], is_fallback=True))
    return lines
