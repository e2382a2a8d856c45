"""Turns the last draft, and what is still wrong with it, into an engine's candidate."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from plainpress.tasks.checks.risk import assess
from plainpress.tasks.engines.faults import HEADLINE, Fault, gravest, joined, placed
from plainpress.tasks.engines.llm.brief import Brief
from plainpress.tasks.engines.llm.lines import as_candidate, as_line
from plainpress.tasks.engines.llm.mixing import with_fallback
from plainpress.tasks.engines.llm.revision import Revision
from plainpress.tasks.engines.llm.rules import holds
from plainpress.tasks.engines.mixing import FlaggedLine, about_fallback
from plainpress.tasks.glossary import Glossary, Term
from plainpress.tasks.interfaces.engine import Candidate
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.result import REVIEW_FROM, Flag, risk_of
from plainpress.tasks.steps.explanations import with_explanations_of_rewrite
from plainpress.tasks.steps.words import lexical_simplifier


def assemble(revision: Revision, brief: Brief, edit: Callable[[], Candidate] | None) -> Candidate | None:
    """With `edit`, faulty text falls back to that candidate's. None if nothing of the model's would be left."""
    draft = revision.draft
    in_text = [fault for fault in revision.faults if fault.at != HEADLINE]
    lines = with_fallback(draft, in_text, brief, edit) if edit and in_text else _flagged(revision, in_text, brief)
    if all(each.is_fallback for each in lines):
        return None
    terms = [term for term in brief.terms(range(len(brief.texts))) if term.explanation]
    as_written = Glossary(Term(term.replacement or term.term, "", term.explanation) for term in terms)
    glossary = lexical_simplifier(brief.article.language, NO_LEVEL, as_written)
    explained = with_explanations_of_rewrite([each.line for each in lines], glossary, brief.article.language)
    candidate = as_candidate(explained, brief)
    spans = [span for line, span in zip(explained, candidate.spans, strict=True) if line.piece]

    in_headline = [fault for fault in revision.faults if fault.at == HEADLINE]
    headline = draft.headline.text if draft.headline and not (edit and in_headline) else None
    found = [
        *_about_headline(in_headline, is_dropped=edit is not None),
        *([about_fallback(in_text, lines, spans)] if edit and in_text else ()),
        *joined([placed(flag, span) for each, span in zip(lines, spans, strict=True) for flag in each.flags]),
        *_about_explanations(revision),
    ]
    flags, risk = assess(found)
    text = f"{headline or ''} {candidate.text}"
    explanations = tuple(each for each, fault in revision.explanations.items() if not fault and holds(text, each.term))
    return replace(
        candidate,
        easy_title=headline,
        explanations=explanations,
        explained={*glossary.explanations, *(each.term for each in explanations)},
        statistics={"sections": len(brief.sections), "left_out": _left_out(lines, brief)},
        flags=flags,
        risk=max(risk, revision.faint_risk),
        is_checked=True,
    )


def _flagged(revision: Revision, faults: Sequence[Fault], brief: Brief) -> list[FlaggedLine]:
    """What is lost is marked on the sentence after which it should have come."""
    sentences, flags = revision.draft.sentences, defaultdict(list)
    for fault in faults:
        before = (at for at, each in enumerate(sentences) if each.place <= (fault.lost or 0))
        # A fault that a repair has failed to mend must reach an editor, however slight it seems.
        flag = fault.flag if risk_of([fault.flag]) >= REVIEW_FROM else replace(fault.flag, risk=None)
        flags[max(before, default=0) if fault.at is None else fault.at].append(flag)
    return [FlaggedLine(as_line(sentence, brief), flags[at]) for at, sentence in enumerate(sentences)]


def _about_headline(faults: Sequence[Fault], *, is_dropped: bool) -> Iterator[Flag]:
    if faults and is_dropped:
        yield Flag(
            "fallback", f"there is no easy headline, because it failed its checks {gravest(faults)}", severity="note"
        )
        return
    for fault in faults:
        yield replace(fault.flag, message=f"in the easy headline, {fault.flag.message}", output=None, risk=None)


def _about_explanations(revision: Revision) -> Iterator[Flag]:
    for explanation, fault in revision.explanations.items():
        if fault:
            yield Flag("explanation-dropped", f"“{explanation.term}” is not explained: {fault}", severity="note")


def _left_out(lines: Sequence[FlaggedLine], brief: Brief) -> list[list[int]]:
    told = {number for each in lines for number in each.line.made_from}
    return [list(sentence.passage.span) for sentence in brief.article.sentences if sentence.number not in told]
