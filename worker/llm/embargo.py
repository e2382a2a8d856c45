"""An article under an embargo must not leave the machine. This is the one place where a result depends on the clock."""

import time
from dataclasses import replace

from plainpress.tasks.article import Article
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer
from plainpress.worker import metadata


def embargo_of(article: Article) -> str | None:
    """The end of an embargo that has not surely ended, as the article gives it."""
    given, end = metadata.embargo_of(article.meta)
    return given if end > time.time() else None


def held_back(article: Article, end: str, settings: Settings) -> Result:
    """Like other skipped results, it holds nothing of the text. Unlike them, the next run looks at it again."""
    carried = {
        name: value
        for name, value in article.meta.items()
        if metadata.plain_name(name) == "version" or metadata.names_embargo(name)
    }
    cause = Flag("embargoed", f"it is not sent to the language model before its embargo ({end[:100]}) has ended")
    bare = Article("", id=article.id, level=article.level, meta=carried)
    return replace(failure(bare, Signer(settings), cause), status="skipped")
