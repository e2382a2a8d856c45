"""IPTC's ninjs, versions 1 to 3. No item states its version, so keys are read in any letter case."""

import re
from collections.abc import Mapping
from typing import Any

from plainpress.worker.input.readers import tags
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.items import Item
from plainpress.worker.input.readers.markup import from_field, from_html, is_markup, plain

_MEDIA = ("picture", "graphic", "audio", "video", "event", "planning")
_SHORT_ROLES = ("summary", "teaser", "abstract", "lead", "caption")
_LEAST_SHARE = 0.8  # of the longest body's words. With fewer, a body is not the same story in another form
_MOST_CODE_WORDS = 50  # how many words an agency's codes may add to a short story
_FIRST_TAG = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*+<([\w:.-]+)")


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


def _body(bodies: list[tuple[str, str, str]]) -> Body:
    """Several are one story in several forms, and the plain one has often lost its paragraphs."""
    whole = [each for each in bodies if each[0] not in _SHORT_ROLES] or bodies
    read = [(_rank(kind, text), from_html(text) if "html" in kind else from_field(text)) for _, kind, text in whole]
    ranked = [(rank, len(body.text.split()), body) for rank, body in read]
    longest = max((words for rank, words, _ in ranked if rank), default=0)
    # An agency's own format counts only if it holds far more, which means that the others are teasers.
    usable = [(rank, words, body) for rank, words, body in ranked if rank or words > 2 * longest + _MOST_CODE_WORDS]
    least = _LEAST_SHARE * max((words for _, words, _ in usable), default=0)
    return max(usable or ranked, key=lambda each: (each[1] >= least, each[0]), default=(0, 0, Body()))[2]


def _rank(kind: str, text: str) -> int:
    """HTML is best, then other markup such as NITF, then plain text. 0 is an agency's own format, with its codes."""
    if "html" in kind:
        return 3
    first = _FIRST_TAG.match(text)
    is_known = "nitf" in kind or (first[1].lower() in {*tags.KNOWN, "nitf"} if first else "json" not in kind)
    is_own_xml = "xml" in kind and "nitf" not in kind
    return 0 if not is_known else 1 if is_own_xml or not is_markup(text) else 2


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | int) else ""
