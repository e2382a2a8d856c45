"""The Python API. Models load on first use, and then stay loaded."""

from collections.abc import Iterable, Iterator

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Comparison, Result
from plainpress.tasks.settings import Level, Settings, SplitStyle

_BATCH_CHARACTERS = 64_000
_BATCH_ARTICLES = 256
_ARTICLES_FOR_REQUEST = 4


def simplify(
    text: str,
    *,
    level: Level = "B1",
    lang: str | None = None,
    keep: float | None = None,
    llm: str | None = None,
    llm_model: str | None = None,
) -> Result:
    """Splits the text's sentences and eases their words, toward the level. `keep` below 1 also shortens it.

    With `llm`, the URL of a language model's server, that model rewrites it instead.
    """
    settings = Settings(task="simplify", level=level, lang=lang, keep=keep, llm=llm, llm_model=llm_model)
    settings.check_one_level("simplify")
    [result] = stream([text], settings)
    return result


def split(text: str, *, lang: str | None = None, split_style: SplitStyle = "safe") -> Result:
    """Splits the text's long sentences, and drops nothing."""
    return next(stream([text], Settings(task="split", lang=lang, split_style=split_style)))


def check(source: str, output: str, *, lang: str | None = None, title: str = "") -> Comparison:
    """Runs the fact checks on any simplification of the source, and aligns its sentences to the source's."""
    from plainpress.tasks.analysis.detection import detect_language
    from plainpress.tasks.checks.comparison import compare
    from plainpress.tasks.languages import get_language

    if max(len(source), len(output)) > MAX_ARTICLE_CHARACTERS:
        raise PlainpressError(f"a text may have at most {MAX_ARTICLE_CHARACTERS:,} characters")
    code = Settings(lang=lang or detect_language(source)).lang
    return compare(source, output, title, get_language(str(code)))


def stream(articles: Iterable[Article | str], settings: Settings | None = None) -> Iterator[Result]:
    """One result for each article and level, in order. It reads one batch ahead, so the articles may be endless.

    An article that cannot be done gives a `skipped` or `failed` result. A fault of the set-up raises PlainpressError.
    """
    from plainpress.worker.llm import driver_for  # late, to keep `import plainpress` and `--help` quick

    if isinstance(articles, str):
        raise TypeError("stream takes many texts; for one, call simplify or split")
    settings = settings or Settings()
    given = (item if isinstance(item, Article) else Article(item) for item in articles)
    given = (each for article in given for each in settings.at_each_level(article))
    with driver_for(settings) as driver:
        yield from driver.stream(_batches(given, settings.llm_concurrency if settings.llm else 0))


def _batches(articles: Iterable[Article], requests: int) -> Iterator[list[Article]]:
    """A batch is large enough to keep that many requests in flight."""
    batch: list[Article] = []
    size = 0
    for article in articles:
        batch.append(article)
        size += len(article.text)
        if (size >= _BATCH_CHARACTERS or len(batch) >= _BATCH_ARTICLES) and len(
            batch
        ) >= _ARTICLES_FOR_REQUEST * requests:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
