"""IPTC's NewsML-G2. Catalogues and remote content are never fetched."""

import base64
import re

from plainpress.worker.input.readers import nitf
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.elements import Element, all_at, language_of, name_of, text_at, text_of
from plainpress.worker.input.readers.items import Item, present
from plainpress.worker.input.readers.markup import from_element, from_html, is_markup, plain

ITEMS = ("newsItem", "packageItem", "planningItem", "conceptItem", "knowledgeItem", "catalogItem")

_MEDIA = ("picture", "graphic", "audio", "video", "animation", "interactive")


def item_from(item: Element) -> Item:
    inner = [nitf.item_from(each) for each in all_at(item, "contentSet/inlineXML/nitf")]
    others = [each for each in all_at(item, "contentSet/inlineXML") if not all_at(each, "nitf")]
    xhtml = [each for each in others if "html" in each.get("contenttype", "") or all_at(each, "html")]
    bodies = [*(each.body for each in inner), *map(from_element, xhtml)]
    if not any(each.text for each in bodies):  # only then, because an agency's own XML has codes among its text
        bodies = list(map(from_element, others))
    if not any(each.text for each in bodies):
        bodies = list(map(_inline_data, all_at(item, "contentSet/inlineData")))
    embargo = text_at(item, "itemMeta/embargoed") or next((each.embargo for each in inner), None)
    statuses = [_code(item, "itemMeta/pubStatus"), *(each.status for each in inner)]
    if all_at(item, "itemMeta/embargoed") and not text_at(item, "itemMeta/embargoed"):
        statuses, embargo = [*statuses, "embargoed"], None
    headlines = sorted(all_at(item, "contentMeta/headline"), key=lambda each: each.get("role", "main")[-4:] != "main")
    medium = _code(item, "itemMeta/itemClass")
    return Item(
        id=item.get("guid"),
        body=max(bodies, key=lambda each: len(each.text), default=Body()),
        title=next(filter(None, [*map(text_of, headlines), *(each.title for each in inner)]), None),
        lang=text_at(item, "contentMeta/language/@tag") or language_of(item),
        medium=name_of(item) if name_of(item) != "newsItem" else medium if medium in _MEDIA else None,
        status=min(filter(None, statuses), key=lambda each: (each == "usable", each == "embargoed"), default=None),
        version=item.get("version"),
        embargo=embargo,
        meta=present(
            published=text_at(item, "itemMeta/versionCreated"),
            byline=text_at(item, "contentMeta/by"),
            note=text_at(item, "itemMeta/edNote"),
            usage_terms=text_at(item, "rightsInfo/usageTerms"),
        ),
    )


def _code(item: Element, path: str) -> str | None:
    """`usable` of `stat:usable`, or of the same as a URI."""
    given = text_at(item, f"{path}/@qcode") or text_at(item, f"{path}/@uri")
    return given and re.split("[:/]", given.rstrip("/"))[-1].lower()


def _inline_data(data: Element) -> Body:
    text, kind = text_of(data), data.get("contenttype", "text/plain").lower()
    if not re.search("text|xml|html", kind):
        return Body()
    if encoding := data.get("encoding") or data.get("encodinguri"):
        if not encoding.lower().endswith("base64"):
            raise ValueError(f"its inlineData has the encoding {encoding}; only base64 is read")
        text = base64.b64decode(text).decode("utf-8-sig")
    return from_html(text) if "html" in kind or is_markup(text) else Body(plain(text).strip())
