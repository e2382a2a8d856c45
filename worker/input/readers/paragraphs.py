"""The paragraphs that were found in markup, and how each is written out."""

import re
from typing import NamedTuple

from plainpress.tasks.text.quotations import DOUBLE_MARKS, find_quotations
from plainpress.worker.input.readers.links import Link
from plainpress.worker.input.readers.roles import Role

_SINGLE = dict(zip('"“”„«»', "'‘’‚‹›", strict=True))
_END_OF_SPEECH = re.compile(r"[.,!?…].|.\s?[.,!?—–(-]")  # the two characters before and after where a quotation ends


class Place(NamedTuple):
    """Where a paragraph stands in its page. Elements are known by their number."""

    region: int = 0  # the article, list of comments or sidebar that it belongs to
    region_tag: str = ""  # "article", "main", or empty for any other region
    container: int = 0  # the nearest <div> or the like


class Paragraph(NamedTuple):
    text: str
    is_aside: bool  # a caption or a footnote
    is_quoted: bool
    is_link: bool  # all of its words are
    place: Place
    role: Role
    links: tuple[Link, ...]  # in ink

    def written(self) -> str:
        return "\n".join(map(_in_marks, self.text.split("\n"))) if self.is_quoted else self.text


def _in_marks(line: str) -> str:
    """A line of a block quotation gets marks, so that it stays somebody else's words."""
    if line[0] in "—–―" or (line[0] == "-" and not line[1:2].isdigit()):  # dialogue, or the speaker's name
        return line
    quotations = find_quotations(line, (0, len(line)))
    if quotations and quotations[0][0] == 0:
        end = quotations[0][1]
        if end == len(line) or _END_OF_SPEECH.fullmatch(line[end - 2 : end]) or _END_OF_SPEECH.match(line, end - 1):
            return line
    characters = list(line)
    for start, end in quotations:  # inner double marks would end the outer quotation
        if line[start] in DOUBLE_MARKS and line[end - 1] in DOUBLE_MARKS:
            characters[start], characters[end - 1] = _SINGLE[line[start]], _SINGLE[line[end - 1]]
    return f'"{"".join(characters)}"'
