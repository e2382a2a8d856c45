"""Plain text: the whole file is one article, and its name is the id."""

from collections.abc import Iterator
from typing import TextIO

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.worker.readers.entries import NOT_UTF8, STANDARD_INPUT, Entry, Unreadable, first_foreign_character


def read_text(file: TextIO, name: str) -> Iterator[Entry]:
    text = file.read(MAX_ARTICLE_CHARACTERS + 1)
    article_id = "" if name == STANDARD_INPUT else name
    if len(text) > MAX_ARTICLE_CHARACTERS:
        yield Unreadable(f"the text is longer than {MAX_ARTICLE_CHARACTERS:,} characters", 1, text[:1000], article_id)
    elif (offset := first_foreign_character(text)) is not None:
        line = text.count("\n", 0, offset) + 1
        yield Unreadable(NOT_UTF8, line, text, article_id, ends_source=True)
    else:
        yield Article(text, id=article_id)
