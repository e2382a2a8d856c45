"""XML, one item at a time. No DTD and no external entity is ever loaded."""

import re
from collections.abc import Iterator
from itertools import chain

from lxml import etree

from plainpress.worker.input.readers import feeds, limits, newsml, nitf, wordpress
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.elements import Element, name_of, text_of
from plainpress.worker.input.readers.entries import BrokenError, Entry, Unreadable
from plainpress.worker.input.readers.items import Item
from plainpress.worker.input.readers.xml_repair import mended_chunks

_FEEDS = {"rss": ("item",), "RDF": ("item",), "feed": ("entry", "deleted-entry"), "entry": ("entry",)}
_AGENCY_ITEMS = (*newsml.ITEMS, "nitf")  # under any root: agencies wrap them as they like
_PASSED_OVER = ("category", "tag", "term", "author")  # WordPress lists all of a site's before its first item
_ROOT = re.compile(r"""<!--.*?(?:-->|$)|<!ENTITY(?:[^>"]|"[^"]*")*+|<(?:[\w.-]+:)?([A-Za-z_][\w.-]*)""", re.S)


def read(document: Document) -> Iterator[Entry]:
    root = next((match[1] for match in _ROOT.finditer(document.head) if match[1]), "")
    if root == "html":
        from plainpress.worker.input.readers import pages

        yield from pages.read(document)
        return
    if root == "NewsML":  # its stories could be read, but not their status, so a withdrawn one would be published
        raise BrokenError("this is NewsML 1; plainpress reads NewsML-G2")
    language, position = None, 0
    for element in _outermost(document, _FEEDS.get(root, _AGENCY_ITEMS)):
        if name_of(element) == "language":
            language = text_of(element) if root in _FEEDS else None
            continue
        position += 1
        try:
            yield _item(element, language, document).entry(document.id_of(position))
        except ValueError as error:
            yield Unreadable(str(error), element.sourceline, id=element.get("guid", ""))
    if not position and root not in _FEEDS and root != "newsMessage":
        raise BrokenError(f"<{root[:100]}> is not RSS, Atom or a WordPress export, and holds no NewsML-G2 or NITF")


def _item(element: Element, language: str | None, document: Document) -> Item:
    match name_of(element):
        case "item" if fields := wordpress.fields_of(element):
            return wordpress.item_from(element, fields, language, document.options.post_types)
        case "item":
            return feeds.rss_item(element, language)
        case "entry":
            return feeds.atom_entry(element)
        case "deleted-entry":
            return feeds.deleted_entry(element)
        case "nitf":
            return nitf.item_from(element)
    return newsml.item_from(element)


def _outermost(document: Document, names: tuple[str, ...]) -> Iterator[Element]:
    """The items, and any <language> between them. Each is dropped from the tree once it has been used."""
    parser = etree.XMLPullParser(
        ("start", "end"),
        tag=[f"{{*}}{name}" for name in (*names, *_PASSED_OVER, "language")],
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    current: Element = None
    size = 0
    for chunk in chain(mended_chunks(document), [None]):
        fault = _fed(parser, chunk)
        for event, element in (
            () if fault and chunk is None else parser.read_events()
        ):  # at a fault, lxml closes cut-off items
            if event == "start" and current is None:
                current = element
            elif event == "end" and element is current:
                if name_of(element) not in _PASSED_OVER:
                    yield element
                current, size = None, 0
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
        if fault:
            raise fault
        if (size := size + len(chunk or "")) > limits.MOST_RECORD_CHARACTERS:
            line = None if current is None else current.sourceline
            raise BrokenError(f"an item is longer than {limits.MOST_RECORD_CHARACTERS:,} characters", line)


def _fed(parser: Element, chunk: str | None) -> BrokenError | None:
    """The fault is raised only after the items before it."""
    try:
        parser.close() if chunk is None else parser.feed(chunk.encode(errors="surrogateescape"))
    except etree.XMLSyntaxError as error:
        hint = ". Give its encoding with --encoding" if re.search("encoding|UTF-8|0x0", error.msg) else ""
        return BrokenError(f"not well-formed XML ({error.msg}){hint}", error.lineno)
    return None
