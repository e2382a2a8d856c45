"""The edition as an RSS 2.0 feed, the newest article first."""

from collections.abc import Iterator
from datetime import UTC
from email.utils import format_datetime
from pathlib import Path

from plainpress.worker.edition.origin import byline, newest_first, original_link, published_at
from plainpress.worker.publishing.files import FileTarget
from plainpress.worker.publishing.markup import body, headline, xml_text
from plainpress.worker.publishing.target import Published
from plainpress.worker.revisions import hash_of


class Feed(FileTarget):
    tail = b"</channel>\n</rss>\n"

    def __init__(self, path: Path, title: str, link: str) -> None:
        super().__init__(path)
        self.head = (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" '
            'xmlns:dc="http://purl.org/dc/elements/1.1/">\n<channel>\n'
            f"<title>{xml_text(title)}</title>\n<link>{xml_text(link)}</link>\n"
            f"<description>{xml_text(title)}</description>\n<generator>plainpress</generator>\n"
        ).encode()
        self.options = self.head.decode()

    def order(self, article: Published) -> str:
        return newest_first(article.result)

    def entry(self, article: Published) -> bytes:
        elements = "".join(f"<{name}>{xml_text(text)}</{name}>" for name, text in _fields(article) if text)
        return f'<item><guid isPermaLink="false">plainpress-{hash_of(article.key)}</guid>{elements}</item>\n'.encode()


def _fields(article: Published) -> Iterator[tuple[str, str | None]]:
    result, time = article.result, published_at(article.result)
    # Feed readers differ on whether these are text or HTML. With other brackets, they are text for all.
    yield "title", headline(result).replace("<", "‹").replace(">", "›")
    yield "dc:creator", (byline(result) or "").replace("<", "‹").replace(">", "›")
    yield "link", original_link(result)
    yield "pubDate", format_datetime(time.replace(tzinfo=time.tzinfo or UTC)) if time else None
    yield "category", result.level
    yield "dc:language", result.lang
    yield "description", xml_text(result.sentences[0].text) if result.sentences else None
    yield "content:encoded", body(article)
