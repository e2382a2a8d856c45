"""A result with an editor's changes, checked and measured again."""

import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import chain
from typing import Any

from plainpress.tasks.analysis.hard_words import hard_words
from plainpress.tasks.analysis.measure import figures, missed_level
from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS
from plainpress.tasks.checks.comparison import compare
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import INSTALL
from plainpress.tasks.result import REVIEW_FROM, Comparison, Flag, Result, Sentence, Span, Status, risk_of
from plainpress.tasks.text.sentences import find_sentences
from plainpress.worker.edition.lines import BULLET, Line, lines_of

LONGEST_HEADLINE = 500

Beside = Sequence[
    tuple[Span, tuple[Span, ...]]
]  # stretches of a new text, each with the source that it was typed beside

_SPACES = re.compile(" +")
_ONE_AT_A_TIME = threading.Lock()  # spaCy's memory zones are not for threads
_FOUND_ANEW = ("omission", "level-not-reached", "headline", "empty-output")


class CorrectionError(PlainpressError):
    """An editor's text cannot be used."""


def corrected(base: Result, text: str, easy_title: str | None, beside: Beside = ()) -> Result:
    """Sentences that the editor has not touched keep their flags and their sources."""
    if _SPACES.sub(" ", text) == _SPACES.sub(" ", base.text):
        text = base.text
    easy_title = " ".join((easy_title or "").split()) or None
    if (text, easy_title) == (base.text, base.easy_title):
        return base
    if base.lang not in supported_codes() or not any(map(str.isalpha, base.original)):
        raise CorrectionError("the article has no source in a known language, so it cannot be given a text")
    if len(text) > MAX_ARTICLE_CHARACTERS or len(easy_title or "") > LONGEST_HEADLINE:
        raise CorrectionError(
            f"a text may have {MAX_ARTICLE_CHARACTERS:,} characters at most, and a headline {LONGEST_HEADLINE}"
        )
    if not any(map(str.isalnum, text)):
        raise CorrectionError("the text is empty")
    result = base if text == base.text else _with_text(base, text, beside)
    flags = [flag for flag in result.flags if flag.kind != "headline"]
    if easy_title == base.easy_title:
        flags += [flag for flag in base.flags if flag.kind == "headline"]
    elif easy_title:
        flags += _headline_errors(base, easy_title)
    risk = risk_of(flags)
    status: Status = "review" if risk >= REVIEW_FROM else "ok"
    return replace(result, easy_title=easy_title, flags=tuple(flags), risk=risk, status=status)


def flags_of_untouched(base: Result) -> tuple[Flag, ...]:
    """The checks take any text for a free rewrite. What they would say of it before any correction is no news."""
    return _compared(base.original, base.text, base.title or "", str(base.lang)).flags if base.text else ()


def _with_text(base: Result, text: str, beside: Beside) -> Result:
    found = _compared(base.original, text, base.title or "", str(base.lang))
    old = {_bare(line): line for line in reversed(lines_of(base))}
    lines = lines_of(replace(base, text=text, sentences=found.sentences))
    kept = [(old[_bare(line)], line) for line in lines if _bare(line) in old]
    changed = [line.span for line in lines if _bare(line) not in old]
    sentences = tuple(_sentences(lines, old, beside or list(_replaced(lines_of(base), lines))))
    explanations = tuple(each for each in base.explanations if _has(text, each.term) or not _has(base.text, each.term))
    carried = list(_carried(base, kept))
    no_news = set(map(_gist, flags_of_untouched(base))) - set(map(_gist, base.flags)) | set(map(_gist, carried))
    new = [flag for flag in found.flags if _gist(flag) not in no_news or _overlap(flag.output, changed)]
    new = [_for_editors(flag) for flag in new if not _repeats_error(flag, new)]
    return _measured(replace(base, text=text, sentences=sentences, explanations=explanations, flags=(*carried, *new)))


def _replaced(before: list[Line], after: list[Line]) -> Iterator[tuple[Span, tuple[Span, ...]]]:
    """A new sentence stands for the one whose place it takes, or for text that had been dropped."""
    told = [span for line in before for span in line.sentence.source]
    matcher = SequenceMatcher(None, list(map(_bare, before)), list(map(_bare, after)), autojunk=False)
    for _, start, end, first, last in (each for each in matcher.get_opcodes() if each[0] in ("replace", "insert")):
        gone = [line.sentence.source for line in before[start:end]]
        for at, line in enumerate(after[first:last]):
            found = line.sentence.source
            fitting = [span for span in found if _overlap([span], list(chain(*gone))) or not _overlap([span], told)]
            if len(gone) == last - first and (not fitting or _overlap(found, gone[at])):
                yield line.span, gone[at]
            else:
                yield line.span, tuple(fitting)


def _has(text: str, term: str) -> bool:
    """In any form that only changes its ending."""
    return term[: max(4, len(term) - 2)].casefold() in text.casefold()


def _sentences(lines: list[Line], old: dict[str, Line], beside: Beside) -> Iterator[Sentence]:
    """A corrected piece of a statement keeps its speaker."""
    said = [line.sentence for line in old.values() if line.sentence.speaker]
    previous = Sentence("", ())
    for line in lines:
        if _bare(line) in old:
            previous = old[_bare(line)].sentence
        else:
            goes_on = (previous.speaker or previous.text.endswith(":")) and "\n\n" not in line.gap
            source = next((own for span, own in beside if _overlap([span], [line.span])), line.sentence.source)
            speakers = (each.speaker for each in said if goes_on and _overlap(each.source, source))
            previous = Sentence(_bare(line), source, next(speakers, None))
        yield previous


def _measured(result: Result) -> Result:
    language, texts = get_language(str(result.lang)), [sentence.text for sentence in result.sentences]
    profile = language.profiles.get(result.level or "", NO_LEVEL)
    after, explained = figures(texts, language), [each.term for each in result.explanations]
    before = result.measured.get("before") or _source_figures(result)  # a failed result has none
    measured = {"splits": 0, "refusals": {}, **result.measured, "before": before, "after": after}
    measured["hard_words"] = hard_words(texts, language, profile, explained)
    return replace(result, measured=measured, flags=(*result.flags, *missed_level(after["level"], profile)), html=None)


def _source_figures(result: Result) -> dict[str, Any]:
    language = get_language(str(result.lang))
    return figures([each.passage.text for each in find_sentences(result.original, language.sentence_rules)], language)


def _carried(base: Result, kept: list[tuple[Line, Line]]) -> Iterator[Flag]:
    """The flags that still apply, at their new places."""

    def moved(start: int, end: int) -> Span | None:
        shifts = (new.span[1] - old.span[1] for old, new in kept if old.span[0] <= start and end <= old.span[1])
        return next(((start + shift, end + shift) for shift in shifts), None)

    for flag in base.flags if base.status != "failed" else ():
        spans = [moved(*span) for span in flag.output or ()]
        if flag.kind not in _FOUND_ANEW and all(spans):
            yield replace(flag, output=flag.output and tuple(filter(None, spans)))


def _headline_errors(base: Result, headline: str) -> list[Flag]:
    found = _compared(f"{base.title or ''}\n\n{base.original}", headline, base.title or "", str(base.lang))
    spans = (span for flag in found.flags if flag.severity == "error" for span in flag.output or ())
    return [Flag("headline", f"“{headline[slice(*span)]}” does not fit the source", severity="error") for span in spans]


def _for_editors(flag: Flag) -> Flag:
    """Without the checker, any new word is a doubt. An editor who has just typed it needs only a reminder."""
    if INSTALL not in flag.message:
        return flag
    return replace(flag, kind="new-words", message="these words are not in the source", severity="note")


@lru_cache(maxsize=16)
def _compared(source: str, text: str, title: str, code: str) -> Comparison:
    with _ONE_AT_A_TIME:
        return compare(source, text, title, get_language(code))


def _bare(line: Line) -> str:
    return line.text.removeprefix(BULLET)


def _gist(flag: Flag) -> tuple[object, ...]:
    return flag.kind, flag.message, flag.source


def _repeats_error(flag: Flag, flags: list[Flag]) -> bool:
    """The checker doubts the whole sentence in which a rule has found the wrong word."""
    errors = (each for each in flags if each.severity == "error" and each.kind == flag.kind)
    return flag.severity == "doubt" and any(_overlap(each.output, flag.output) for each in errors)


def _overlap(spans: Sequence[Span] | None, others: Sequence[Span] | None) -> bool:
    return any(start < last and first < end for start, end in spans or () for first, last in others or ())
