"""WordPress's export, WXR. It is RSS with more fields. Readers' comments are left out."""

from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.database_values import SQL_NULLS
from plainpress.worker.input.readers.elements import Element, text_of
from plainpress.worker.input.readers.feeds import full_text, own, own_text
from plainpress.worker.input.readers.items import Item, present
from plainpress.worker.input.readers.markup import one_line, plain

NAMESPACE = "://wordpress.org/export/"  # after http or https, and before a version


def fields_of(item: Element) -> dict[str, str]:
    """The item's wp: fields. An item of an ordinary feed has none."""
    return {each.tag.rpartition("}")[2]: (each.text or "").strip() for each in item if NAMESPACE in each.tag}


def _own_language(item: Element) -> str | None:
    """The plug-in Polylang exports a post's language as a category."""
    return next((each.get("nicename") for each in own(item, "category") if each.get("domain") == "language"), None)


def item_from(item: Element, fields: dict[str, str], channel_language: str | None, post_types: str | None) -> Item:
    kind, status = fields.get("post_type") or "post", fields.get("status") or "publish"
    is_wanted = kind in (post_types or "post,page").replace(",", " ").split()
    return Item(
        id=fields.get("post_id") or own_text(item, "guid"),
        body=full_text(item) if is_wanted else Body(),
        title=plain(own_text(item, "title") or ""),
        lang=_own_language(item),
        site_lang=channel_language,
        medium=None if is_wanted else kind,
        status="usable" if status == "publish" else status,
        is_protected=fields.get("post_password", "") not in ("", *SQL_NULLS),  # here even "no" is a password
        meta=present(
            post_type=kind,
            link=own_text(item, "link"),
            published=fields.get("post_date"),
            updated=fields.get("post_modified"),
            byline=one_line(item.findtext("{*}creator")),
            categories=[one_line(text_of(each)) for each in own(item, "category")],
        ),
    )
