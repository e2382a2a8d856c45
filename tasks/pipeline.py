"""The one call from articles to results, which the Python API and every worker make."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.analysis.detection import detect_language
from plainpress.tasks.analysis.measure import measure, missed_level
from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.checks import checked
from plainpress.tasks.engines import engine_for, engines_of_job, uses_checker
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.analysis import Analysis
from plainpress.tasks.interfaces.engine import Declined, Outcome
from plainpress.tasks.interfaces.llm import Known, Pending
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.models.checker import load_checker
from plainpress.tasks.result import Flag, Result, Status, risk_of
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer, signature
from plainpress.tasks.text.rendering import as_html

log = logging.getLogger(__name__)

Step: TypeAlias = Result | Pending


def process_batch(articles: Sequence[Article], settings: Settings, known: Known | None = None) -> list[Step]:
    """One result for each article, in order. Only a fault of the set-up, such as a missing model, raises.

    An article is `Pending` while `known` lacks a language model's answers for it. An empty batch only loads the models.
    With several levels, the articles are those of `Settings.at_each_level`.
    """
    if not articles:
        for engine in engines_of_job(settings):
            engine.load()
        if uses_checker(settings):
            load_checker(settings.device)
        return []
    signature(settings)  # raises if the settings do not fit the models
    try:
        return _process_in_groups(articles, Signer(settings), known or Known())
    except PlainpressError:
        raise
    except Exception as error:
        if len(articles) > 1:  # one article's fault must not cost its neighbours their results
            return [result for article in articles for result in process_batch([article], settings, known)]
        log.exception("Article %r failed", articles[0].id)
        return [failure(articles[0], Signer(settings), Flag("error", f"{type(error).__name__}: {error}"))]


def failure(article: Article, signer: Signer, cause: Flag) -> Result:
    try:
        blank = _blank(article, signer)
    except PlainpressError:  # its own task or level is invalid
        levels = signer.settings.levels
        level = article.level if article.level in levels else levels[0]
        blank = _blank(replace(article, task=None, level=level), signer)
    return _ended(blank, "failed", cause)


def _process(analyses: Sequence[Analysis], blanks: Sequence[Result], settings: Settings, known: Known) -> list[Step]:
    """Rewrite, check, and then measure and render. The articles have one task, level and language."""
    language, level = analyses[0].language, blanks[0].level
    outcomes = engine_for(settings).knowing(known).rewrite(analyses, language.profiles[level] if level else NO_LEVEL)
    outcomes = checked(outcomes, settings.device)
    return [_render(outcome, blank, settings) for outcome, blank in zip(outcomes, blanks, strict=True)]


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


def _process_in_groups(articles: Sequence[Article], signer: Signer, known: Known) -> list[Step]:
    detect = cache(detect_language)  # an article comes once for each level
    blanks = [_admit(article, signer, detect) for article in articles]
    results: list[Step] = [*blanks]
    for code in dict.fromkeys(str(blank.lang) for blank in blanks if blank.status == "ok"):
        places = [at for at, blank in enumerate(blanks) if blank.status == "ok" and blank.lang == code]
        groups: dict[tuple[str, str | None], dict[int, Analysis]] = defaultdict(dict)
        for at, analysis in zip(places, analyse([articles[at] for at in places], get_language(code)), strict=True):
            glossary = signer.glossary_of(articles[at], code)
            groups[blanks[at].task, blanks[at].level][at] = replace(analysis, glossary=glossary)
        for group in groups.values():
            settings = signer.settings.for_article(articles[min(group)])
            done = _process(list(group.values()), [blanks[at] for at in group], settings, known)
            for at, result in zip(group, done, strict=True):
                results[at] = result
    return results


def _admit(article: Article, signer: Signer, detect: Callable[[str], str]) -> Result:
    """A blank result with the article's task, level and language, or the final result if it cannot be done."""
    try:
        signer.settings.for_article(article)
    except PlainpressError as error:
        return failure(article, signer, Flag("invalid-option", f"the article's {error}"))
    if len(article.text) > MAX_ARTICLE_CHARACTERS:
        message = f"the text has {len(article.text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}"
        return _ended(_blank(article, signer), "failed", Flag("too-long", message))
    if not any(map(str.isalpha, article.text)):
        return _ended(_blank(article, signer), "skipped", Flag("no-text", "the article has no words"))
    detected = None if signer.given_language(article) else detect(article.text)
    blank = _blank(article, signer, detected)
    if blank.lang not in supported_codes():
        how = "detected" if detected else "given"
        message = f"the language was {how} as {blank.lang!r}; plainpress supports {', '.join(supported_codes())}"
        return _ended(blank, "skipped", Flag("unsupported-language", message))
    return blank


def _blank(article: Article, signer: Signer, detected: str | None = None) -> Result:
    """The fields that are known before any work is done."""
    settings = signer.settings.for_article(article)
    return Result(
        id=article.id,
        status="ok",
        task=settings.task,
        lang=signer.given_language(article) or detected,
        level=settings.level if settings.task == "simplify" else None,
        title=article.title,
        original=article.text,
        engine=engine_for(settings).name,
        signature=signer.sign(article, detected),
        meta=article.meta,
        blocks=tuple(article.blocks or ()),
        html="" if settings.html else None,
    )


def _ended(blank: Result, status: Status, *causes: Flag) -> Result:
    if status == "review":
        return replace(blank, status=status, flags=causes, risk=risk_of(causes))
    return replace(blank, status=status, flags=tuple(replace(cause, severity="note") for cause in causes))
