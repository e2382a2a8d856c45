"""What the text inside an element is part of: a heading, a list's item, a caption or a link."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from plainpress.worker.input.readers import tags
from plainpress.worker.input.readers.safe_urls import link_url

_LEVELS = {f"h{level}": level for level in range(1, 7)} | {"hl1": 1, "hl2": 2}


class Frame(NamedTuple):
    """The element that holds a picture and its caption together."""

    number: int
    is_figure: bool  # or else a caption that stands alone, or has the picture inside it
    is_for_pictures: bool = True  # NITF's <media> also holds sound and video


class Anchor(NamedTuple):
    number: int  # tells it from the next link to the same address
    url: str


@dataclass
class _List:
    is_ordered: bool
    depth: int
    next: int


class Role(NamedTuple):
    level: int | None = None  # of a heading
    item: int | None = None  # its number
    within: "_List | None" = None  # the nearest list
    is_caption: bool = False
    frame: Frame | None = None
    anchor: Anchor | None = None

    def inside(self, tag: str, attributes: tags.Attributes, number: int, *, is_caption: bool, is_note: bool) -> "Role":
        """The role within a child element. A caption or a footnote leaves the heading or the item that it stands in."""
        role = Role() if is_note else self
        if is_caption:
            role = Role(is_caption=True, frame=role.frame or Frame(number, is_figure=False), anchor=role.anchor)
        if tag in ("figure", "media"):
            return role._replace(frame=Frame(number, True, attributes.get("media-type", "image") in ("image", "photo")))
        if tag == "a":
            url = link_url(attributes.get("href", ""))
            return role._replace(anchor=Anchor(number, url) if url else None)
        if tag in ("ol", "ul"):
            # A countdown, or letters, must not come back as 1, 2, 3.
            is_ordered = tag == "ol" and "reversed" not in attributes and attributes.get("type", "1") == "1"
            depth = role.within.depth + 1 if role.within else 1
            return role._replace(within=_List(is_ordered, depth, _number(attributes, "start", 1)))
        if tag == "li":
            within = role.within or _List(False, 1, 1)
            item = _number(attributes, "value", within.next)
            within.next = item + 1
            return role._replace(item=item, within=within)
        return role._replace(level=_LEVELS[tag]) if tag in _LEVELS else role


def _number(attributes: tags.Attributes, name: str, otherwise: int) -> int:
    return int(given) if re.fullmatch("-?[0-9]{1,9}", given := attributes.get(name, "").strip()) else otherwise
