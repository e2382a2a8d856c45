"""IPTC's ninjs, versions 1 to 3. No item states its version, so keys are read in any letter case."""

from collections.abc import Mapping
from typing import Any

from plainpress.worker.input.readers.items import Item
from plainpress.worker.input.readers.markup import from_html, is_markup, plain

_MEDIA = ("picture", "graphic", "audio", "video", "event", "planning")
_SHORT_ROLES = ("summary", "teaser", "abstract", "lead", "caption")
_LEAST_SHARE = 0.8  # of the longest body's words. With fewer, a body is not the same story in another form


def is_ninjs(record: Mapping[str, Any]) -> bool:
    keys = set(map(str.lower, record))
    if keys & {"text", "body", "content"}:
        return False
    if "bodies" in keys or {"pubstatus", "versioncreated", "headlines"} & keys:
        return bool({"bodies", "uri", "guid", "type"} & keys)
    return "uri" in keys and any(key.startswith(("body_", "headline", "type")) for key in keys)


def item_from(record: Mapping[str, Any]) -> Item:
    fields = {name.lower(): value for name, value in record.items()}
    medium = _text(fields.get("type")).lower()
    headlines = _variants(fields, "headline", "headlines")
    title = min(headlines, key=lambda each: each[0] not in ("", "main"), default=None)
    # Associations are other items, which have a status of their own.
    taken = ("uri", "language", "headline", "bodies", "associations")
    return Item(
        id=_text(fields.get("uri") or fields.get("guid")),
        body=_body(_variants(fields, "body", "bodies")),
        title=title and plain(title[2]),
        lang=_text(fields.get("language")),
        medium=medium if medium in _MEDIA else None,
        status=str(fields.get("pubstatus") or "").removeprefix("stat:"),
        version=fields.get("version"),
        embargo=fields.get("embargoeduntil") or fields.get("embargoed"),
        meta={name: value for name, value in record.items() if name.lower() not in taken and name[:5] != "body_"},
    )


def _variants(fields: Mapping[str, Any], singular: str, plural: str) -> list[tuple[str, str, str]]:
    """Each as its role, its content type and its text. Version 1 has the first two in a suffix of the key."""
    found = [
        (suffix, suffix, _text(value))
        for name, value in fields.items()
        for stem, _, suffix in [name.partition("_")]
        if stem == singular
    ]
    listed = fields.get(plural) or []
    if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise ValueError(f"`{plural}` must be a list of objects")
    for each in listed:
        inner = {name.lower(): _text(value) for name, value in each.items()}
        found.append((inner.get("role", "").lower(), inner.get("contenttype", "").lower(), inner.get("value", "")))
    return [each for each in found if each[2].strip()]


def _body(bodies: list[tuple[str, str, str]]) -> str:
    """Several are one story in several forms, and the plain one has often lost its paragraphs."""
    whole = [each for each in bodies if each[0] not in _SHORT_ROLES] or bodies
    marked = [(is_markup(text) or "html" in kind, text) for _, kind, text in whole]
    texts = [(has_markup, from_html(text) if has_markup else plain(text)) for has_markup, text in marked]
    least = _LEAST_SHARE * max((len(text.split()) for _, text in texts), default=0)
    return max(texts, key=lambda each: (len(each[1].split()) >= least, each[0]), default=(False, ""))[1]


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | int) else ""
