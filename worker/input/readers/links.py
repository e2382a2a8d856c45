"""Where the words of a link stand in a paragraph.

Until the text is final, a place is given in *ink*: the number of characters before it that are no white space.
Collapsing spaces and joining lines do not change that.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from plainpress.worker.input.readers.roles import Anchor

_WORD = re.compile(r"\S+")


class Link(NamedTuple):
    start: int
    end: int
    anchor: Anchor


def ink_of(text: str) -> int:
    return sum(map(len, text.split()))


def divided(links: Sequence[Link], texts: Iterable[str]) -> Iterator[tuple[Link, ...]]:
    """The links of a text that was cut into these, for each of them. All are in ink."""
    start, first = 0, 0
    for text in texts:
        end, own = start + (ink_of(text) if first < len(links) else 0), []
        while first < len(links) and (link := links[first]).start < end:
            own.append(Link(max(link.start, start) - start, min(link.end, end) - start, link.anchor))
            if link.end > end:
                break
            first += 1
        yield tuple(own)
        start = end


def located(links: Iterable[Link], text: str) -> Iterator[Link]:
    """From ink to offsets in the text."""
    words, ink, offset = _WORD.finditer(text), 0, 0  # both at the end of the last word that was read

    def offset_after(wanted: int) -> int:
        nonlocal ink, offset
        while ink < wanted:
            word = next(words)
            ink, offset = ink + len(word[0]), word.end()
        return offset - (ink - wanted)

    for link in links:
        yield Link(offset_after(link.start + 1) - 1, offset_after(link.end), link.anchor)
