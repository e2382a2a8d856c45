"""IPTC's NITF."""

from plainpress.worker.input.readers.body import concatenated
from plainpress.worker.input.readers.elements import Element, all_at, language_of, text_at
from plainpress.worker.input.readers.items import Item, present
from plainpress.worker.input.readers.markup import from_element


def item_from(nitf: Element) -> Item:
    """A `body.content` deeper in the tree belongs to a note or a table."""
    bodies = all_at(nitf, "body/body.content")
    status = text_at(nitf, "head/docdata/@management-status")
    # A kill may be a message of its own, which names the story that it cancels.
    cancelled = (status or "").lower().startswith("cancel") and text_at(nitf, "head/docdata/@management-doc-idref")
    return Item(
        id=cancelled or text_at(nitf, "head/docdata/doc-id/@id-string"),
        body=concatenated(map(from_element, bodies), "\n\n"),
        title=text_at(nitf, "body/body.head/hedline/hl1") or text_at(nitf, "head/title"),
        lang=language_of(bodies[0] if bodies else nitf),
        status=status,
        version=None if cancelled else text_at(nitf, "head/docdata/du-key/@version"),
        embargo=text_at(nitf, "head/docdata/date.release/@norm"),
        meta=present(
            published=text_at(nitf, "head/docdata/date.issue/@norm"),
            byline=next(
                (" ".join(" ".join(each.itertext()).split()) for each in all_at(nitf, "body/body.head/byline")), None
            ),
            abstract=text_at(nitf, "body/body.head/abstract"),
        ),
    )
