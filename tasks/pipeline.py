"""The one call from articles to results, which the Python API and every worker make."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.analysis.measure import measure, missed_level
from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.checks import checked
from plainpress.tasks.engines import engine_for, engines_of_job, uses_checker
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.engine import Declined, Outcome
from plainpress.tasks.interfaces.llm import Known, Pending
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.language_codes import language_code, supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import load_checker
from plainpress.tasks.result import Flag, Result, Status, risk_of
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.tasks.text.rendering import as_html

log = logging.getLogger(__name__)

Step: TypeAlias = Result | Pending


def process_batch(articles: Sequence[Article], settings: Settings, known: Known | None = None) -> list[Step]:
    """One result for each article, in order. Only a fault of the set-up, such as a missing model, raises.

    An article is `Pending` while `known` lacks a language model's answers for it. An empty batch only loads the models.
    """
    if not articles:
        for engine in engines_of_job(settings):
            engine.load()
        if uses_checker(settings):
            load_checker()
        return []
    signed = signature(settings)
    try:
        return _process_in_groups(articles, settings, signed, known or Known())
    except PlainpressError:
        raise
    except Exception as error:
        if len(articles) > 1:  # one article's fault must not cost its neighbours their results
            return [result for article in articles for result in process_batch([article], settings, known)]
        log.exception("Article %r failed", articles[0].id)
        return [failure(articles[0], settings, signed, Flag("error", f"{type(error).__name__}: {error}"))]


def failure(article: Article, settings: Settings, signed: str, cause: Flag) -> Result:
    return _ended(_blank(article, settings, signed), "failed", cause)


def _process(articles: Sequence[Article], blanks: Sequence[Result], settings: Settings, known: Known) -> list[Step]:
    """Analyse, rewrite, check, and then measure and render. The articles have one task, level and language."""
    language, level = get_language(str(blanks[0].lang)), blanks[0].level
    analyses = analyse(articles, language)
    outcomes = engine_for(settings).knowing(known).rewrite(analyses, language.profiles[level] if level else NO_LEVEL)
    return [_render(outcome, blank, settings) for outcome, blank in zip(checked(outcomes), blanks, strict=True)]


def _render(outcome: Outcome, blank: Result, settings: Settings) -> Step:
    if isinstance(outcome, Pending):
        return outcome
    if isinstance(outcome, Declined):
        return _ended(blank, outcome.status, *outcome.causes)
    measured = measure(outcome)
    missed = missed_level(measured["after"]["level"], outcome.profile)
    return replace(
        blank,
        status="review" if outcome.needs_review or (missed and settings.require_level) else "ok",
        easy_title=outcome.easy_title,
        text=outcome.text,
        explanations=outcome.explanations,
        html=as_html(outcome.lines, one_on_each_line=outcome.profile.one_sentence_per_line) if settings.html else None,
        sentences=tuple(line.sentence for line in outcome.lines),
        measured=measured,
        flags=(*outcome.flags, *missed),
        risk=outcome.risk,
        engine=outcome.engine,
    )


def _process_in_groups(articles: Sequence[Article], settings: Settings, signed: str, known: Known) -> list[Step]:
    blanks = [_admit(article, settings, signed) for article in articles]
    results: list[Step] = [*blanks]
    groups = defaultdict(list)
    for at, blank in enumerate(blanks):
        if blank.status == "ok":
            groups[blank.task, blank.level, blank.lang].append(at)
    for group in groups.values():
        own = [articles[at] for at in group]
        done = _process(own, [blanks[at] for at in group], settings.for_article(own[0]), known)
        for at, result in zip(group, done, strict=True):
            results[at] = result
    return results


def _admit(article: Article, settings: Settings, signed: str) -> Result:
    """A blank result with the article's task, level and language, or the final result if it cannot be done."""
    try:
        settings = settings.for_article(article)
    except PlainpressError as error:
        return failure(article, settings, signed, Flag("invalid-option", f"the article's {error}"))
    blank = _blank(article, settings, signed)
    if len(article.text) > MAX_ARTICLE_CHARACTERS:
        message = f"the text has {len(article.text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}"
        return _ended(blank, "failed", Flag("too-long", message))
    if not any(map(str.isalpha, article.text)):
        return _ended(blank, "skipped", Flag("no-text", "the article has no words"))
    code = blank.lang or detect_language(article.text)
    if code not in supported_codes():
        how = "given" if blank.lang else "detected"
        message = f"the language was {how} as {code!r}; plainpress supports {', '.join(supported_codes())}"
        return _ended(replace(blank, lang=code), "skipped", Flag("unsupported-language", message))
    return replace(blank, lang=code)


def _blank(article: Article, settings: Settings, signed: str) -> Result:
    """The fields that are known before any work is done."""
    return Result(
        id=article.id,
        status="ok",
        task=settings.task,
        lang=language_code(article.lang or settings.lang or "") or None,
        level=settings.level if settings.task == "simplify" else None,
        title=article.title,
        original=article.text,
        engine=engine_for(settings).name,
        signature=signed,
        meta=article.meta,
        blocks=tuple(article.blocks or ()),
        html="" if settings.html else None,
    )


def _ended(blank: Result, status: Status, *causes: Flag) -> Result:
    if status == "review":
        return replace(blank, status=status, flags=causes, risk=risk_of(causes))
    return replace(blank, status=status, flags=tuple(replace(cause, severity="note") for cause in causes))
