"""Replaces the generated sentences that fail their checks: by another beam's, or else by the edit engine's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.checks import realigned, run_checks
from plainpress.tasks.checks.risk import assess
from plainpress.tasks.engines.faults import Fault, by_sentence, joined, placed
from plainpress.tasks.engines.generate.caution import faults_of_care
from plainpress.tasks.engines.generate.draft import Draft, explained
from plainpress.tasks.engines.mixing import FlaggedLine, about_fallback, edited, lines_by_source, to_replace
from plainpress.tasks.interfaces.engine import Candidate, Declined, Outcome
from plainpress.tasks.result import Flag, risk_of
from plainpress.tasks.settings import Device, Settings

# The risk from which a sentence is replaced. It is far below the one for a review, since replacing costs no editor's
# time. docs/student.md says how it was chosen.
_REPLACED_FROM = 0.1

Edits = dict[int, list[FlaggedLine]]  # the edit engine's lines, by source sentence


@dataclass(frozen=True)
class _Checked:
    draft: Draft
    candidate: Candidate
    faults: list[Fault]
    doubts: list[Fault]  # those that are too faint to count
    removed: set[int]  # of the candidate's lines
    redone: set[int]  # of the source's sentences

    @property
    def is_lost(self) -> bool:
        return len(self.removed) == len(self.candidate.lines)


def mended(drafts: Sequence[Draft], settings: Settings) -> list[Outcome]:
    """An article is declined if nothing of the generator's would be left."""
    checks = [_best_of_beams(_check(draft, settings.device), settings.device) for draft in drafts]
    needy = {at: each for at, each in enumerate(checks) if (each.redone or each.draft.is_careful) and not each.is_lost}
    articles = [each.draft.article for each in needy.values()]
    edits = edited(articles, drafts[0].profile, replace(settings, keep=1)) if needy else []
    by_source = dict(zip(needy, map(lines_by_source, edits), strict=True))
    return [
        Declined("review", tuple(fault.flag for fault in each.faults))
        if each.is_lost
        else _mixed(_with_faults(each, _copies_to_ease(each, by_source.get(at, {}))), by_source.get(at, {}))
        for at, each in enumerate(checks)
    ]


def _check(draft: Draft, device: Device) -> _Checked:
    candidate = draft.candidate()
    [findings] = run_checks([candidate.aligned_pair()], device=device)
    candidate = replace(candidate, lines=realigned(candidate, findings.alignment))
    faults, doubts = list(_faults_of_sections(draft)), list[Fault]()
    for fault in _by_sentence(findings.flags, candidate):
        (faults if risk_of([fault.flag]) >= _REPLACED_FROM else doubts).append(fault)
    faults += faults_of_care(draft, candidate) if draft.is_careful else ()
    return _Checked(draft, candidate, faults, doubts, *to_replace(candidate.lines, faults, draft.article))


def _faults_of_sections(draft: Draft) -> Iterator[Fault]:
    for number, flag in draft.faults_of_writing():
        yield from (Fault(flag, at) for at, (section, _) in enumerate(draft.written) if section == number)
        yield from (Fault(flag, lost=sentence) for sentence in draft.sections[number].sentences)


def _by_sentence(flags: Sequence[Flag], candidate: Candidate) -> Iterator[Fault]:
    """An omission is mended by what it lacks, and any other flag by replacing what it marks."""
    numbers = {sentence.passage.span: sentence.number for sentence in candidate.source.sentences}
    for flag in flags:
        if flag.kind == "omission":
            yield from (Fault(flag, lost=numbers[span]) for span in flag.source or ())
        else:
            yield from by_sentence(
                [flag if flag.output else replace(flag, output=(*candidate.spans,))], candidate.spans
            )


def _best_of_beams(first: _Checked, device: Device) -> _Checked:
    """Each section takes its best beam without the failed sentences.

    There is one such try. With more, the text that passes would more often be one that has fooled the checker.
    """
    draft, failed = first.draft, defaultdict(set)
    for fault in first.faults:
        if fault.at is not None:
            section, sentence = draft.written[fault.at]
            failed[section].add(sentence.text)
    sections = list(draft.sections)
    for number, texts in failed.items():
        if others := [each for each in sections[number].outputs if not any(text in each.text for text in texts)]:
            sections[number] = replace(sections[number], outputs=others)
    if sections == list(draft.sections) or not (other := replace(draft, sections=sections)).has_words:
        return first
    # A beam must not win by leaving out the sentence that was hard.
    second = _check(other, device)
    dropped = _told(first.candidate) - _told(second.candidate)
    second = _with_faults(second, [Fault(first.faults[0].flag, lost=number) for number in sorted(dropped)])
    return min(first, second, key=lambda each: (each.is_lost, len(each.redone), len(each.removed)))


def _told(candidate: Candidate) -> set[int]:
    return {number for line in candidate.lines for number in line.made_from}


def _with_faults(check: _Checked, more: Sequence[Fault]) -> _Checked:
    faults = [*check.faults, *more]
    removed, redone = to_replace(check.candidate.lines, faults, check.draft.article)
    return replace(check, faults=faults, removed=removed, redone=redone)


def _copies_to_ease(check: _Checked, by_source: Edits) -> list[Fault]:
    """A small model copies much that the edit engine can make easier."""
    if not check.draft.is_careful:
        return []
    source, flag = check.candidate.edited_source, Flag("careful", "the model has only copied them", severity="note")
    return [
        Fault(flag, at)
        for at, line in enumerate(check.candidate.lines)
        for number in line.made_from[:1]
        if line.sentence.text == source[number].text != " ".join(each.line.sentence.text for each in by_source[number])
    ]


def _mixed(check: _Checked, by_source: Edits) -> Candidate:
    lines = _interleaved(check, by_source)
    candidate = explained(replace(check.candidate, lines=[each.line for each in lines]))
    spans = [span for line, span in zip(candidate.lines, candidate.spans, strict=True) if line.piece]
    found = joined([placed(flag, span) for each, span in zip(lines, spans, strict=True) for flag in each.flags])
    flags, risk = assess([about_fallback(check.faults, lines, spans), *found] if check.faults else found)
    faint = (risk_of([doubt.flag]) for doubt in check.doubts if doubt.at not in check.removed)
    return replace(candidate, flags=flags, risk=max([risk, *faint]), is_checked=True)


def _interleaved(check: _Checked, by_source: Edits) -> list[FlaggedLine]:
    """The edit engine's lines go where the model told their source sentence, or else after the one before it.

    One that is the same as the model's own is not marked as a fall-back.
    """
    places, follows, kept = [], dict[int, int](), -1  # a place is the kept line that goes before, and a source number
    for at, line in enumerate(check.candidate.lines):
        if at not in check.removed:
            places.append(((kept := at, -1), FlaggedLine(line)))
        follows |= dict.fromkeys(line.made_from, kept)
    own, kept = {line.sentence.text for line in check.candidate.lines}, -1
    for number in range(len(check.draft.article.sentences)):
        kept = follows.get(number, kept)
        for each in by_source[number] if number in check.redone else ():
            places.append(((kept, number), replace(each, is_fallback=each.line.sentence.text not in own)))
    lines = [line for _, line in sorted(places, key=lambda each: each[0])]
    # A small model changes the order only by mistake.
    return sorted(lines, key=lambda each: each.line.made_from[:1]) if check.draft.is_careful else lines
