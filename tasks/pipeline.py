"""The one call from articles to results, which the Python API and every worker make."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.detection import detect_language
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.languages import get_language, language_code, supported_codes
from plainpress.tasks.languages.language import Language
from plainpress.tasks.measure import measure
from plainpress.tasks.result import Flag, Result, Sentence, Status
from plainpress.tasks.selection import select
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.tasks.splitting.splitter import Cutting, load_splitter
from plainpress.tasks.text.sentences import SourceSentence, find_sentences

log = logging.getLogger(__name__)

SPLIT_TASK_WORDS = 10  # `--task split` leaves a sentence of this length alone
_LEAST_DEFAULT_WORDS = 40  # a level's share alone would leave nothing of a short item

_UNGUARDED = Flag("unguarded", "the paper style splits without the guard, and may have changed the meaning")

_models_in_use = threading.Lock()  # spaCy's memory zones serve one thread at a time


@dataclass(frozen=True)
class _Draft:
    """An article whose sentences are chosen, and wait to be split."""

    blank: Result
    language: Language
    source: list[SourceSentence]
    kept: list[SourceSentence]
    cuttings: list[Cutting]  # one for each kept sentence
    is_guarded: bool


def process_batch(articles: Sequence[Article], settings: Settings) -> list[Result]:
    """One result for each article, in order. Only a fault of the set-up, such as a missing model, raises."""
    signed = signature(settings)
    if not articles:  # a way to see whether the models load
        load_splitter(settings)
        return []
    try:
        prepared = [_prepare(article, settings, signed) for article in articles]
        _split([draft for draft in prepared if isinstance(draft, _Draft)], settings)
        return [_finish(draft) if isinstance(draft, _Draft) else draft for draft in prepared]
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
        engine="edit" if simplifies else "split",
        signature=signed,
        meta=article.meta,
    )


def _ended(blank: Result, status: Status, cause: Flag) -> Result:
    return replace(blank, status=status, flags=(cause,))


def _prepare(article: Article, settings: Settings, signed: str) -> _Draft | Result:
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

    language = get_language(code)
    kept = source = find_sentences(article.text, language)
    long_above: float = SPLIT_TASK_WORDS
    if settings.task == "simplify":
        profile = language.profiles[settings.level]
        long_above = profile.words_per_sentence
        if settings.keep != 1:
            words = sum(sentence.passage.words for sentence in source)
            budget = settings.keep * words if settings.keep else max(profile.keep * words, _LEAST_DEFAULT_WORDS)
            kept = select(source, article.title or "", language, budget)
    cuttings = [Cutting(sentence.passage, long_above) for sentence in kept]
    return _Draft(replace(blank, lang=code), language, source, kept, cuttings, settings.split_style != "paper")


def _split(drafts: Sequence[_Draft], settings: Settings) -> None:
    by_language: dict[str, list[Cutting]] = defaultdict(list)
    for draft in drafts:
        by_language[draft.language.code] += draft.cuttings
    with _models_in_use:
        for code, cuttings in by_language.items():
            load_splitter(settings).split(cuttings, get_language(code), settings.split_style)


def _finish(draft: _Draft) -> Result:
    text = []
    paragraph = None
    for sentence, cutting in zip(draft.kept, draft.cuttings, strict=True):
        text.append(" " if sentence.paragraph == paragraph else sentence.paragraph_break)
        text.append(" ".join(piece.text for piece in cutting.sentences))
        paragraph = sentence.paragraph
    pieces = [piece for cutting in draft.cuttings for piece in cutting.sentences]
    refusals = Counter(reason for cutting in draft.cuttings for reason in cutting.refusals)
    after = measure(pieces)
    splits = len(pieces) - len(draft.kept)
    is_unchecked = splits and not draft.is_guarded
    return replace(
        draft.blank,
        status="review" if is_unchecked else "ok",
        text="".join(text[1:]),
        sentences=tuple(Sentence(piece.text, piece.source_spans(draft.blank.original)) for piece in pieces),
        measured={
            "before": measure([sentence.passage for sentence in draft.source]),
            "after": after,
            "splits": splits,
            "refusals": dict(sorted(refusals.items())),
        },
        flags=(*([_UNGUARDED] if is_unchecked else []), *_level_flags(after["words_per_sentence"], draft)),
    )


def _level_flags(words_per_sentence: float, draft: _Draft) -> tuple[Flag, ...]:
    level = draft.blank.level
    if level is None or words_per_sentence <= (aim := draft.language.profiles[level].words_per_sentence):
        return ()
    return (Flag("level-not-reached", f"sentences average {words_per_sentence} words; {level} aims at {aim}"),)
