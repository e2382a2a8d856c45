"""Items of RSS 1 and 2, and entries of Atom."""

from plainpress.worker.input.readers.body import Body, concatenated
from plainpress.worker.input.readers.elements import Element, all_at, language_of, own_language, text_at, text_of
from plainpress.worker.input.readers.items import Item, present
from plainpress.worker.input.readers.markup import from_element, from_html, one_line, plain

_ABOUT = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"


def own(item: Element, name: str) -> list[Element]:
    """In the item's namespace: `media:title` and `itunes:summary` are something else."""
    return list(item.iterchildren(item.tag.rpartition("}")[0] + "}" * ("}" in item.tag) + name))


def own_text(item: Element, name: str) -> str | None:
    return one_line(text_of(next(iter(own(item, name)), None)))


def full_text(item: Element) -> Body:
    """content:encoded. WordPress has an excerpt:encoded too."""
    return concatenated(_html_in(each) for each in all_at(item, "encoded") if "/excerpt/" not in each.tag)


def rss_item(item: Element, channel_language: str | None) -> Item:
    full = full_text(item)
    return Item(
        id=own_text(item, "guid") or item.get(_ABOUT) or own_text(item, "link"),
        body=full if full.text else concatenated(map(_html_in, own(item, "description"))),
        title=plain(own_text(item, "title") or ""),
        lang=text_at(item, "language") or own_language(item),
        site_lang=language_of(item) or channel_language,
        meta=present(
            body_field="content:encoded" if full.text else "description",  # which is often only a teaser
            link=own_text(item, "link"),
            published=own_text(item, "pubDate") or text_at(item, "date"),
            byline=text_at(item, "creator") or own_text(item, "author"),
            categories=[one_line(text_of(each)) for each in own(item, "category")],
        ),
    )


def atom_entry(entry: Element) -> Item:
    bodies = [(name, each, _construct(each)) for name in ("content", "summary") for each in own(entry, name)]
    name, element, body = next((each for each in bodies if each[2].text.strip()), (None, entry, Body()))
    links = [each.get("href") for each in own(entry, "link") if each.get("rel", "alternate") == "alternate"]
    return Item(
        id=own_text(entry, "id") or next(iter(links), None),
        body=body,
        title=next((_construct(each).text for each in own(entry, "title")), None),
        lang=own_language(element, entry),
        site_lang=language_of(entry),
        status="draft" if text_at(entry, "control/draft") == "yes" else None,
        meta=present(
            body_field=name,
            link=next(iter(links), None),
            published=own_text(entry, "published"),
            updated=own_text(entry, "updated"),
            byline=text_at(entry, "author/name"),
            categories=[each.get("term") for each in own(entry, "category")],
        ),
    )


def deleted_entry(entry: Element) -> Item:
    """RFC 6721."""
    return Item(id=entry.get("ref"), body=Body(), status="deleted")


def _html_in(element: Element) -> Body:
    """A feed should hold its HTML as escaped text, but some hold it as XML elements."""
    return from_element(element) if len(element) else from_html(text_of(element))


def _construct(element: Element) -> Body:
    kind = element.get("type", "text").lower()
    if "html" in kind or len(element):
        return _html_in(element)
    lines = text_of(element).strip().split("\n") if kind.startswith("text") else []
    return Body("\n".join(map(str.strip, lines)))
