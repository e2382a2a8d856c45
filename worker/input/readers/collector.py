"""From a parser's events to paragraphs and pictures."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from plainpress.worker.input.readers import limits, tags
from plainpress.worker.input.readers.links import Link, divided, ink_of
from plainpress.worker.input.readers.paragraphs import Paragraph, Place
from plainpress.worker.input.readers.pictures import Picture, attach_captions, described
from plainpress.worker.input.readers.roles import Role

SPACES = re.compile(r"[ \t\r\n\f]+")

_SHIFTED = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),  # or 10<sup>3</sup> would be 103
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_AROUND = {"q": ('"', '"'), "frac": (" ", ""), "denom": ("/", ""), "img": (" ", "")}
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_NOTE_MARK = re.compile(r"\W*+(?:\d{1,3}|[a-z]|[ivx]{2,4})?\W*+")  # 2, [a], *, or the arrow that leads back
_ADDRESS = re.compile(r"\s*https?://\S+\s*")
_WORD = re.compile(r"\w")
_DASHES = "—–―- \xa0"
_NEAR_PICTURE = 3  # elements around a picture whose names say what it is


class Content(NamedTuple):
    paragraphs: list[Paragraph]
    pictures: list[Picture]


class _Context(NamedTuple):
    """An open element, with what it inherits from those around it."""

    tag: str = ""
    is_block: bool = False
    is_unseen: bool = False
    is_running: bool = False
    is_aside: bool = False
    is_quoted: bool = False
    keeps_lines: bool = True  # as WordPress does outside of any block
    shift: Mapping[int, int] = {}
    interrupts: bool = False  # a footnote inside a paragraph, which goes on after it
    is_note_mark: bool = False
    is_speaker: bool = False
    is_embed: bool = False
    link: str | None = None
    place: Place = Place()
    role: Role = Role()
    attributes: Mapping[str, str] = {}
    is_in_box: bool = False  # an <aside>


@dataclass
class _Draft:
    """The paragraph that is being collected: its lines, each in pieces."""

    lines: list[list[str]] = field(default_factory=lambda: [[]])
    last: str = ""  # the last character that is no space
    has_unlinked_words: bool = False
    speaker_at: tuple[int, int] | None = None  # the line and the piece where a quotation's speaker begins
    ink: int = 0  # characters that are no space
    links: list[Link] = field(default_factory=list)
    pictures: list[tuple[int, Picture]] = field(default_factory=list)  # each after so much ink

    @property
    def is_between_words(self) -> bool:
        """After a word of an unfinished sentence, and the space that follows it."""
        has_space = bool(self.lines[-1]) and self.lines[-1][-1][-1:].isspace()
        return has_space and (self.last.isalnum() or self.last in (",", ":", ";"))


class Collector:
    """A target for lxml's parser. It builds no tree."""

    def __init__(self, unseen: frozenset[str], struck_classes: frozenset[str] = frozenset()) -> None:
        self._unseen, self._struck_classes = unseen, struck_classes
        self._open, self._drafts = [_Context()], [_Draft()]
        self._paragraphs: list[Paragraph] = []
        self._pictures: list[Picture] = []
        self._count = 0
        self._previous = ""  # the tag just before, such as "a" or "/blockquote". Empty after text

    def start(self, tag: str, attributes: tags.Attributes) -> None:
        if len(self._open) > limits.MOST_MARKUP_NESTING:
            raise ValueError(f"the markup is nested more than {limits.MOST_MARKUP_NESTING:,} deep")
        self._count += 1
        outer, inner = self._open[-1], self._context(tag.rpartition("}")[2], attributes)
        if inner.is_block and not outer.is_unseen:
            self._end_paragraph()
        elif inner.tag == "br" and not outer.is_unseen:
            self._drafts[-1].lines.append([])
        if inner.interrupts:
            self._drafts.append(_Draft())
        draft = self._drafts[-1]
        if (
            inner.is_speaker
            and (inner.is_block or not outer.is_speaker)
            and not draft.speaker_at
            and not draft.is_between_words
        ):
            draft.speaker_at = (len(draft.lines) - 1, len(draft.lines[-1]))
        self._open.append(inner)
        if inner.tag in ("img", "media-reference") and not inner.is_unseen:
            self._add_picture(inner)
        self.data(_AROUND.get(inner.tag, ("", ""))[0])
        self._previous = inner.tag

    def end(self, tag: str) -> None:
        inner = self._open[-1]
        self.data(_AROUND.get(inner.tag, ("", ""))[1])
        if (inner.is_block or inner.interrupts) and not inner.is_unseen:
            self._end_paragraph()
        if inner.interrupts:
            self._drafts.pop()
        self._open.pop()
        self._previous = f"/{inner.tag}"

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.is_unseen or not text or (context.is_embed and _ADDRESS.fullmatch(text)):
            return
        if context.is_note_mark and text.strip() and _NOTE_MARK.fullmatch(text):
            text = " " * text[-1].isspace()
        text = text.translate(context.shift) if context.shift else text
        for number, paragraph in enumerate([text] if context.is_running else _BLANK_LINE.split(text)):
            if number:
                self._end_paragraph()
            self._add(paragraph, context)

    def close(self) -> Content:
        self._end_paragraph()
        attach_captions(self._pictures, self._paragraphs)
        return Content(self._paragraphs, self._pictures)

    def _context(self, tag: str, attributes: tags.Attributes) -> _Context:
        outer = self._open[-1]
        # The <figcaption> of a quotation names its speaker, and has to stay beside it.
        is_credit = tag in ("footer", "credit") or (
            tag == "figcaption" and (outer.tag in tags.QUOTATIONS or self._previous == "/blockquote")
        )
        is_caption, is_note = tags.is_caption(tag, attributes) and not is_credit, tags.is_note(tag, attributes)
        is_block = is_caption or tag in tags.BLOCKS
        is_raised_link = (tag == "a" and outer.shift is _SHIFTED["sup"]) or (
            tag == "sup" and self._previous == "a" and "#" in (outer.link or "")
        )
        is_in_quotation = outer.is_quoted or tags.is_quotation(tag, attributes)
        is_quoted = is_in_quotation and not (is_credit or is_note or tag == "figcaption")
        return _Context(
            tag=tag,
            is_block=is_block,
            is_unseen=outer.is_unseen
            or tag in self._unseen
            or tags.is_struck_or_hidden(tag, attributes, self._struck_classes),
            is_running=tag in tags.RUNNING or (outer.is_running and not is_block),
            is_aside=outer.is_aside or is_caption or is_note,
            is_quoted=is_quoted,
            keeps_lines=tag in ("pre", "body") or (outer.keeps_lines and not is_block),
            shift={} if is_note else _SHIFTED.get(tag, outer.shift),
            interrupts=is_note and not is_block,
            is_note_mark=not (is_note or is_block)
            and (outer.is_note_mark or is_raised_link or tags.is_note_mark(tag, attributes)),
            is_speaker=is_quoted and (outer.is_speaker or tags.may_name_speaker(tag, attributes)),
            is_embed=(outer.is_embed or tags.is_embed(attributes)) and not (is_quoted or is_caption),
            link=attributes.get("href", "") if tag == "a" else outer.link,
            place=self._place(tag, attributes, outer.place) if is_block else outer.place,
            role=outer.role.inside(tag, attributes, self._count, is_caption=is_caption, is_note=is_note),
            attributes=attributes,
            is_in_box=outer.is_in_box or tag == "aside",
        )

    def _place(self, tag: str, attributes: tags.Attributes, outer: Place) -> Place:
        is_in_article = outer.region_tag == "article"
        if tags.is_boilerplate(tag, attributes) or (tag in ("aside", "header", "footer") and not is_in_article):
            return Place(self._count, "", self._count)
        if not is_in_article and (tag == "main" or tags.is_article(tag, attributes)):
            return Place(self._count, "main" if tag == "main" else "article", self._count)
        return outer if tag in tags.TEXT_STRUCTURE else outer._replace(container=self._count)

    def _add_picture(self, context: _Context) -> None:
        frame = context.role.frame
        if context.tag == "media-reference":
            is_another_size = bool(self._pictures) and self._pictures[-1].frame == frame
            if not frame or not frame.is_for_pictures or is_another_size:
                return
        if found := described(context.tag, context.attributes):
            near = self._open[-1 - _NEAR_PICTURE :]
            is_furniture = context.is_in_box or any(tags.is_furniture(each.tag, each.attributes) for each in near)
            self._pictures.append(Picture(*found, frame, context.place, is_furniture))
            draft = self._drafts[0]  # one in a footnote comes after the paragraph that the footnote interrupts
            draft.pictures.append((draft.ink, self._pictures[-1]))

    def _add(self, text: str, context: _Context) -> None:
        draft = self._drafts[-1]
        if visible := text.strip():
            self._previous, draft.last = "", visible[-1]
            draft.has_unlinked_words |= context.link is None and bool(_WORD.search(visible))
            if not context.is_speaker and visible[0].isalnum():  # the sentence goes on: <cite> held a work's title
                draft.speaker_at = None
            start, draft.ink = draft.ink, draft.ink + ink_of(visible)
            if anchor := context.role.anchor:
                if draft.links and draft.links[-1].anchor == anchor and draft.links[-1].end == start:
                    start = draft.links.pop().start
                draft.links.append(Link(start, draft.ink, anchor))
        first, *more = text.split("\n") if context.keeps_lines else [text]
        draft.lines[-1].append(first)
        if more and not any(map(str.strip, draft.lines[-1])):  # the line end that follows a <br>
            draft.lines.pop()
        draft.lines += [[line] for line in more]

    def _end_paragraph(self) -> None:
        context, draft = self._open[-1], self._drafts[-1]
        if not draft.ink and not draft.pictures:  # the space between two tags
            self._drafts[-1] = _Draft()
            return
        lines, speaker = ["".join(pieces) for pieces in draft.lines], list[str]()
        if draft.speaker_at and draft.speaker_at[0] < len(lines):
            line, piece = draft.speaker_at
            before = "".join(draft.lines[line][:piece]).rstrip(_DASHES)
            lines, speaker = [*lines[:line], before], [lines[line][len(before) :], *lines[line + 1 :]]
        own = _texts(lines)
        texts = own + _texts(speaker)
        if draft.pictures:
            starts = [0, *accumulate(map(ink_of, texts))]
            for ink, picture in draft.pictures:
                picture.before = len(self._paragraphs) + bisect_left(starts, ink)
        for number, (text, links) in enumerate(zip(texts, divided(draft.links, texts), strict=True)):
            is_quoted, is_link = context.is_quoted and number < len(own), not draft.has_unlinked_words
            self._paragraphs.append(
                Paragraph(text, context.is_aside, is_quoted, is_link, context.place, context.role, links)
            )
        self._drafts[-1] = _Draft()


def _texts(lines: list[str]) -> list[str]:
    """An empty line ends a paragraph. A line end inside a sentence is a space."""
    texts, parts = list[str](), list[str]()
    for line in [*(SPACES.sub(" ", each).strip() for each in lines), ""]:
        if line:
            parts += [" " if _goes_on(parts[-1], line) else "\n", line] if parts else [line]
        elif parts:
            texts.append("".join(parts))
            parts = []
    return texts


def _goes_on(line: str, following: str) -> bool:
    last = line.rpartition(" ")[2]
    if following[1:2] == ")":  # an item of a list
        return False
    return following[0].islower() or last.endswith(",") or (last.isalpha() and last.islower() and len(last) <= 3)
