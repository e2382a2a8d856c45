"""HTML, XHTML and NITF as clean paragraphs, with their blocks."""

import re
from typing import Any

from lxml import etree

from plainpress.worker.input.readers import html_repair, shortcodes, tags
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.collector import SPACES, Collector, Content
from plainpress.worker.input.readers.layout import laid_out

_UNSEEN_IN_BODY = tags.UNSEEN | {"form"}  # not in a page: some systems wrap all of it in a form
_STRUCK_CHARACTERS = re.compile("(?:.[\u0335\u0336])+")  # as they are pasted from social media


def content_of(markup: str, *, is_page: bool = False) -> Content:
    markup = _without_struck_characters(markup if is_page else html_repair.unescaped(markup))
    markup = html_repair.with_text_escaped(shortcodes.from_wordpress(markup))
    collector = Collector(tags.UNSEEN if is_page else _UNSEEN_IN_BODY, tags.struck_classes(markup))
    parser = etree.HTMLParser(target=collector, huge_tree=True)
    parser.feed((markup if is_page else f"<body>{markup}").encode(errors="replace").decode())
    content: Content = parser.close()
    return content


def from_html(markup: str) -> Body:
    return _whole(content_of(shortcodes.without_embedded_addresses(markup)))


def from_element(element: Any) -> Body:
    collector = Collector(_UNSEEN_IN_BODY)
    collector.start("div", {})
    for event, inner in etree.iterwalk(element, ("start", "end")):
        if event == "start":
            collector.start(inner.tag, inner.attrib)
            collector.data(inner.text or "")
        else:
            collector.end(inner.tag)
            collector.data("" if inner is element else inner.tail or "")
    return _whole(collector.close())


def is_markup(text: str) -> bool:
    return html_repair.has_tags(html_repair.unescaped(text)) or shortcodes.from_wordpress(text) != text


def from_field(body: str) -> Body:
    """A field that may be text or HTML. Text stays as it is, but for entities that an export has left in it."""
    if is_markup(body):
        return from_html(body)
    return Body(_without_struck_characters(html_repair.with_characters(html_repair.unescaped(body))))


def plain(field: str) -> str:
    """Only the text, as for a title."""
    return from_field(field).text


def one_line(text: str | None) -> str | None:
    """A title or an id, without its file's line breaks and indents."""
    return SPACES.sub(" ", text or "").strip() or None


def _whole(content: Content) -> Body:
    return laid_out(dict(enumerate(content.paragraphs)), content.pictures)


def _without_struck_characters(text: str) -> str:
    return _STRUCK_CHARACTERS.sub("", text) if "\u0335" in text or "\u0336" in text else text
