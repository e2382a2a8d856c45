"""The one call from articles to results, which the Python API and every worker make."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeGuard

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.assignment import Assignment
from plainpress.tasks.detection import detect_language
from plainpress.tasks.draft import Draft
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language, language_code, supported_codes
from plainpress.tasks.result import Flag, Result, Status
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.tasks.splitting.splitter import Cutting, load_splitter

log = logging.getLogger(__name__)


def process_batch(articles: Sequence[Article], settings: Settings) -> list[Result]:
    """One result for each article, in order. Only a fault of the set-up, such as a missing model, raises."""
    signed = signature(settings)
    if not articles:  # a way to see whether the models load
        load_splitter(settings)
        if settings.model:
            _generated([], settings)
        return []
    try:
        prepared = [_prepare(article, settings, signed) for article in articles]
        if any(map(_is_for_the_generator, prepared)):
            prepared = _generated(prepared, settings)
        drafts = [Draft(each) if isinstance(each, Assignment) else each for each in prepared]
        _split([draft for draft in drafts if isinstance(draft, Draft)], settings)
        return [draft.finish() if isinstance(draft, Draft) else draft for draft in drafts]
    except PlainpressError:
        raise
    except Exception as error:
        if len(articles) > 1:  # one article's fault must not cost its neighbours their results
            return [result for article in articles for result in process_batch([article], settings)]
        log.exception("Article %r failed", articles[0].id)
        return [failure(articles[0], settings, signed, Flag("error", f"{type(error).__name__}: {error}"))]


def failure(article: Article, settings: Settings, signed: str, cause: Flag) -> Result:
    return _ended(_blank(article, settings, signed), "failed", cause)


def _blank(article: Article, settings: Settings, signed: str) -> Result:
    simplifies = settings.task == "simplify"
    return Result(
        id=article.id,
        status="ok",
        task=settings.task,
        lang=language_code(article.lang or settings.lang or "") or None,
        level=settings.level if simplifies else None,
        title=article.title,
        original=article.text,
        engine=("generate" if settings.model else "edit") if simplifies else "split",
        signature=signed,
        meta=article.meta,
        html="" if settings.html else None,
    )


def _ended(blank: Result, status: Status, cause: Flag) -> Result:
    return replace(blank, status=status, flags=(cause,))


def _prepare(article: Article, settings: Settings, signed: str) -> Assignment | Result:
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

    return Assignment(replace(blank, lang=code), get_language(code), settings)


def _is_for_the_generator(prepared: Assignment | Result) -> TypeGuard[Assignment]:
    return isinstance(prepared, Assignment) and prepared.blank.engine == "generate"


def _generated(prepared: Sequence[Assignment | Result], settings: Settings) -> list[Assignment | Result]:
    from plainpress.tasks.generation.rewrite import rewrite  # late: a job with nothing left to do needs no NumPy

    outcomes = iter(rewrite(list(filter(_is_for_the_generator, prepared)), settings))
    return [next(outcomes) if _is_for_the_generator(each) else each for each in prepared]


def _split(drafts: Sequence[Draft], settings: Settings) -> None:
    by_language: dict[str, list[Cutting]] = defaultdict(list)
    for draft in drafts:
        by_language[draft.language.code] += draft.cuttings
    for code, cuttings in by_language.items():
        load_splitter(settings).split(cuttings, get_language(code), settings.split_style)
