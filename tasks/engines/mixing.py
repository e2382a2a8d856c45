"""Puts the edit engine's sentences in the place of those that a model could not get right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.checks import checked
from plainpress.tasks.engines.edit import EditEngine
from plainpress.tasks.engines.faults import Fault, by_sentence, gravest
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.result import Flag, Span
from plainpress.tasks.settings import Settings
from plainpress.tasks.text.passage import LETTERS
from plainpress.tasks.text.rendering import Line

_OPENING = 3  # words of a sentence in which a pronoun points to the sentence before


@dataclass(frozen=True)
class FlaggedLine:
    line: Line
    flags: Sequence[Flag] = ()  # their `output` spans count from the start of the line
    is_fallback: bool = False


def edited(articles: Sequence[Analysis], profile: Profile, settings: Settings) -> list[Candidate]:
    """The edit engine's checked texts. `--split-style paper` is unguarded, so a fall-back never takes it."""
    style = "safe" if settings.split_style == "paper" else settings.split_style
    outcomes = checked(EditEngine(replace(settings, split_style=style)).rewrite(articles, profile))
    return [each for each in outcomes if isinstance(each, Candidate)]


def to_replace(lines: Sequence[Line], faults: Sequence[Fault], article: Analysis) -> tuple[set[int], set[int]]:
    """The model's lines that go, and the source sentences that come instead.

    Nothing may be told twice or not at all, no quotation may be halved, and no "he" may lose whom it meant.
    """
    telling, quoting = defaultdict(list), defaultdict(list)
    for at, line in enumerate(lines):
        for number in line.made_from:
            telling[number].append(at)
    for source in article.sentences:
        for quotation in source.passage.quotations:
            quoting[quotation].append(source.number)
    removed: set[int] = set()
    redone: set[int] = set()
    to_remove = [fault.at for fault in faults if fault.at is not None]
    to_redo = [fault.lost for fault in faults if fault.lost is not None]
    while to_remove or to_redo:
        if to_remove and (at := to_remove.pop()) not in removed:
            removed.add(at)
            to_redo += lines[at].made_from
            to_remove += [at + 1] * any(_leans_back(each.sentence.text, article) for each in lines[at + 1 : at + 2])
        if to_redo and (number := to_redo.pop()) not in redone:
            redone.add(number)
            to_remove += telling[number]
            passage = article.sentences[number].passage
            to_redo += [other for quotation in passage.quotations for other in quoting.pop(quotation, ())]
            to_redo += [number - 1] * (number > 0 and (passage.opens_quoted or _leans_back(passage.text, article)))
    return removed, redone


def lines_by_source(edit: Candidate) -> dict[int, list[FlaggedLine]]:
    flags = defaultdict(list)
    for fault in by_sentence(edit.flags, edit.spans):
        flags[fault.at].append(fault.flag)
    lines = defaultdict(list)
    for at, line in enumerate(edit.lines):
        if line.piece:
            lines[line.source.number].append(FlaggedLine(line, flags[at], is_fallback=True))
    return lines


def about_fallback(faults: Sequence[Fault], lines: Sequence[FlaggedLine], spans: Sequence[Span]) -> Flag:
    own = [(each.line.source.passage.span, span) for each, span in zip(lines, spans, strict=True) if each.is_fallback]
    done = "these sentences are the edit engine's" if own else "sentences were taken out"
    return Flag(
        "fallback",
        f"{done}, because the model's failed their checks {gravest(faults)}",
        source=tuple(dict.fromkeys(source for source, _ in own)),
        output=tuple(output for _, output in own),
        severity="note",
    )


def _leans_back(text: str, article: Analysis) -> bool:
    pronouns = article.language.grammar.cues.personal_pronouns
    return any(word.lower() in pronouns for word in LETTERS.findall(text)[:_OPENING])
