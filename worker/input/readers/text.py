"""Plain text: the whole file is one article, and its name is the id."""

from collections.abc import Iterator

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import Entry


def read(document: Document) -> Iterator[Entry]:
    yield Article(document.whole_text(MAX_ARTICLE_CHARACTERS), id=document.own_id)
