"""An HTML file: a whole page, of which the article is found, or a fragment, which is all article."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from typing import Any

import lxml.html

from plainpress.tasks.article import Article
from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import Entry
from plainpress.worker.input.readers.html_repair import with_text_escaped
from plainpress.worker.input.readers.layout import laid_out
from plainpress.worker.input.readers.markup import content_of, one_line
from plainpress.worker.input.readers.page_pictures import of_article
from plainpress.worker.input.readers.paragraphs import Paragraph
from plainpress.worker.input.readers.site_language import language_of_item

_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.I)
_SENTENCE_END = re.compile(r"[.!?…:][\"'”“»«’)\]]*$")
_LIKENESS = 25  # letters at either end, by which a paragraph is known in the extracted text


def read(document: Document) -> Iterator[Entry]:
    markup = document.whole_text(limits.MOST_PAGE_CHARACTERS)
    is_page = bool(_PAGE.search(markup))
    paragraphs, pictures = content_of(markup, is_page=is_page)
    if not paragraphs:
        yield Article("", id=document.own_id)
        return
    tree = lxml.html.document_fromstring(with_text_escaped(markup).encode(), lxml.html.HTMLParser(encoding="utf-8"))
    title = _first(
        tree, "//article//h1", "//main//h1", "//h1", "//meta[@property='og:title']/@content", "/html/head/title"
    )
    lang = _first(tree, "/html/@lang", "/html/@*[name()='xml:lang']")
    kept = _main_content(paragraphs, tree) if is_page else set(range(len(paragraphs)))
    headlines = {at for at, each in enumerate(paragraphs) if title and _letters(each.text) == _letters(title)}
    if is_page:  # a headline in the site's own header or in a breadcrumb does not make that part of the article
        regions = {paragraphs[at].place.region for at in kept - headlines}
        own_headlines = {at for at in headlines if paragraphs[at].place.region in regions}
        pictures = of_article(pictures, paragraphs, (kept - headlines) | own_headlines)
    body = laid_out({at: paragraphs[at] for at in sorted(kept - headlines)}, pictures)
    lang = language_of_item(body.text, lang)
    yield Article(body.text, id=document.own_id, title=title, lang=lang, blocks=body.article_blocks)


def _first(tree: Any, *paths: str) -> str | None:
    found = (each for path in paths for each in tree.xpath(path))
    return next(filter(None, (one_line(each if isinstance(each, str) else _text(each)) for each in found)), None)


def _text(element: Any) -> str:
    return " ".join(
        each.text for each in content_of(lxml.html.tostring(element, encoding=str, with_tail=False)).paragraphs
    ) or str(element.text_content())


def _main_content(paragraphs: list[Paragraph], tree: Any) -> set[int]:
    """trafilatura only says which paragraphs are the article. Its own text would lack superscripts and quotations."""
    with warnings.catch_warnings(action="ignore"):  # it warns of missing packages that only its downloads need
        from trafilatura import extract

    lines = list(map(_letters, re.split(r"[|\n]", extract(tree, include_comments=False) or "")))
    whole, runs = "".join(lines), {"".join(lines[at : at + size]) for at in range(len(lines)) for size in (1, 2, 3)}

    def is_there(letters: str) -> bool:
        ends = (letters[:_LIKENESS], letters[-_LIKENESS:]) if len(letters) >= _LIKENESS else ()
        return bool(letters) and (letters in runs or any(end in whole for end in ends))

    found = {at for at, each in enumerate(paragraphs) if is_there(_letters(each.text))}
    return _with_neighbours(paragraphs, found) if found else set(range(len(paragraphs)))


def _with_neighbours(paragraphs: list[Paragraph], found: set[int]) -> set[int]:
    """trafilatura drops or alters some paragraphs of an article, so those that stand with the found ones are kept."""
    containers = {paragraphs[at].place.container for at in found}
    first = {paragraphs[at].place.region: at for at in sorted(found, reverse=True)}
    last = {paragraphs[at].place.region: at for at in sorted(found)}

    def belongs(at: int, each: Paragraph) -> bool:
        region, region_tag, container = each.place
        if region not in first:
            return False
        is_between, is_beside = first[region] < at < last[region], container in containers
        if _SENTENCE_END.search(each.text[-10:]) or each.is_quoted:
            return is_beside or (not each.is_link and (is_between or bool(region_tag)))
        return not each.is_link and (is_between or (is_beside and at > last[region] and bool(region_tag)))

    return {at for at, each in enumerate(paragraphs) if at in found or belongs(at, each)}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
