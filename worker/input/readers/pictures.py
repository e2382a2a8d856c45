"""The pictures in markup, and which caption belongs to which."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from plainpress.worker.input.readers import limits, tags
from plainpress.worker.input.readers.paragraphs import Paragraph, Place
from plainpress.worker.input.readers.roles import Frame
from plainpress.worker.input.readers.safe_urls import picture_url

_SOURCES = ("data-src", "data-lazy-src", "data-original", "src")  # with lazy loading, `src` is a stand-in
_EMOJI_CLASS = re.compile(r"emoji|emoticon|smil(?:ey|ie)", re.I)
_EMOJI_FOLDER = re.compile(r"/(?:(?:tw)?emojis?|emoticons|smilies)/", re.I)
_TINY_SIZE = re.compile(r"\s*[01](?:px)?\s*", re.I)
_TINY_STYLE = re.compile(r"(?<![\w-])(?:width|height)\s*+:\s*+1px", re.I)
_TAG = re.compile(r"</?[a-zA-Z!][^<>]*+>")


@dataclass
class Picture:
    url: str | None  # None if it may not be kept. Its caption must still not go to another picture
    alt: str | None
    frame: Frame | None
    place: Place
    is_furniture: bool  # in a whole page, it would be a logo, a teaser or an advertisement
    before: int = 0  # the index of the paragraph that follows it
    caption: list[int] = field(default_factory=list)  # indexes of paragraphs


def described(tag: str, attributes: tags.Attributes) -> tuple[str | None, str | None] | None:
    """The address and the description, if the element is a picture for the reader to look at."""
    if tag == "media-reference":
        is_image = attributes.get("mime-type", "image").lower().startswith("image")
        url = picture_url(attributes.get("source", ""))
        return (url, _alt(attributes.get("alternate-text", ""))) if is_image and url else None
    url = next(filter(None, (picture_url(attributes.get(name, "")) for name in _SOURCES)), None)
    is_emoji = _EMOJI_CLASS.search(attributes.get("class", "")) or _EMOJI_FOLDER.search(url or "")
    is_tiny = any(_TINY_SIZE.fullmatch(attributes.get(side, "")) for side in ("width", "height"))
    if is_emoji or is_tiny or _TINY_STYLE.search(attributes.get("style", "")):
        return None
    return url, _alt(attributes.get("alt", ""))


def attach_captions(pictures: Sequence[Picture], paragraphs: Sequence[Paragraph]) -> None:
    """A caption goes to the last picture before it in its frame, or else to the frame's first.

    A caption that stands alone goes to the picture straight before it, unless that has one of its own.
    """
    owners = {each.frame: each for each in reversed(pictures) if each.frame}
    last_before = {each.before: each for each in pictures}
    upcoming = list(reversed(pictures))
    adjacent = None
    for index, paragraph in enumerate(paragraphs):
        while upcoming and upcoming[-1].before <= index:
            if (passed := upcoming.pop()).frame:
                owners[passed.frame] = passed
        adjacent = last_before.get(index, adjacent)
        frame = paragraph.role.frame if paragraph.role.is_caption else None
        if frame and frame in owners:
            owners[frame].caption.append(index)
            adjacent = None
        elif frame and not frame.is_figure and adjacent:
            adjacent.caption.append(index)
        else:
            adjacent = None


def _alt(given: str) -> str | None:
    """Some systems copy a caption into it, with its tags."""
    text, count = given[: 4 * limits.MOST_ALT_CHARACTERS], 1
    while count:  # taking one tag out may join the halves of another
        text, count = _TAG.subn("", text)
    return " ".join(text.split())[: limits.MOST_ALT_CHARACTERS].rstrip() or None
