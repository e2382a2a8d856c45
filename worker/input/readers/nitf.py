"""IPTC's NITF."""

from plainpress.worker.input.readers.body import concatenated
from plainpress.worker.input.readers.elements import Element, all_at, language_of, text_at
from plainpress.worker.input.readers.items import Item, present
from plainpress.worker.input.readers.markup import from_element


def item_from(nitf: Element) -> Item:
    """A `body.content` deeper in the tree belongs to a note or a table."""
    bodies = all_at(nitf, "body/body.content")
    return Item(
        id=text_at(nitf, "head/docdata/doc-id/@id-string"),
        body=concatenated(map(from_element, bodies), "\n\n"),
        title=text_at(nitf, "body/body.head/hedline/hl1") or text_at(nitf, "head/title"),
        lang=language_of(bodies[0] if bodies else nitf),
        status=text_at(nitf, "head/docdata/@management-status"),
        version=text_at(nitf, "head/docdata/du-key/@version"),
        embargo=text_at(nitf, "head/docdata/date.release/@norm"),
        meta=present(
            published=text_at(nitf, "head/docdata/date.issue/@norm"),
            byline=next(
                (" ".join(" ".join(each.itertext()).split()) for each in all_at(nitf, "body/body.head/byline")), None
            ),
            abstract=text_at(nitf, "body/body.head/abstract"),
        ),
    )
