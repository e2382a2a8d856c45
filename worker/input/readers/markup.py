"""HTML, XHTML and NITF as clean paragraphs."""

import html
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from lxml import etree

from plainpress.tasks.text.quotations import MARKS
from plainpress.worker.input.readers import limits


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RUNNING = _names("p li dt dd td th caption h1 h2 h3 h4 h5 h6 hl1 hl2")  # inside these, a line end is a space
_BLOCKS = _RUNNING | _names(
    """address article aside block blockquote body bq center credit details div dl fieldset figcaption figure fn footer
    header hr legend main media media-caption media-producer ol pre section summary table tagline tr ul"""
)
_UNSEEN = _names(
    """audio body.head button canvas del head iframe media-metadata media-object nav nitf-table-metadata noscript note
    object option rt s script select strike style svg template textarea title video"""
)
_CAPTIONS = _names("figcaption media")
_CAPTION_CLASS = re.compile(r"caption(?:-text)?\b|(?:photo|image|media)[-_]*credit", re.I)
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.I)
_SHIFTED = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),  # or 10<sup>3</sup> would be 103
    "sub": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}
_AROUND = {"q": ('"', '"'), "frac": (" ", ""), "denom": ("/", ""), "img": (" ", "")}

_ENTITY = re.compile(r"&(?:\w{2,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_MARKUP = re.compile(
    r"</[a-zA-Z][\w.:-]*>|<(?:br|hr) ?/?>|<[a-zA-Z]\w* [\w-]+=[\"']|^[ \t]*<(?:p|div|li)>|<!--"
    r"|\[(?:caption|gallery|embed)[ \]]",
    re.I | re.M,
)
# Only names that WordPress and its usual plug-ins know: prose has brackets too.
_MEDIA_CODES = "audio|video|embed|gallery|playlist|slideshow|youtube|vimeo|soundcloud|tweet|instagram|wpvideo|polldaddy"
_SHORTCODE = re.compile(
    rf"\[({_MEDIA_CODES})(?: [^\[\]]*)?\][^\s\[\]]*\[/\1\]|\[/?(?:{_MEDIA_CODES})(?: [^\[\]]*[=/\d][^\[\]]*)?\]"
    r"|\[/?(?:(?:vc|et_pb|fusion|su)_\w+|contact-form[\w-]*|contact-field|sourcecode)(?: [^\[\]]*)?\]"
    r"""|\[[a-z][\w-]* [\w-]+=["'\d][^\[\]]*\]|\[/[a-z][\w-]*\]"""
)
_CAPTION_CODE = re.compile(r"\[(/?)(?:wp_)?caption(?: [^\[\]]*)?\]")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_SPACES = re.compile(r"[ \t\r\n\f]+")


class Paragraph(NamedTuple):
    text: str
    is_caption: bool
    is_quoted: bool


class _Context(NamedTuple):
    tag: str = ""
    is_block: bool = False
    is_unseen: bool = False
    is_running: bool = False
    is_caption: bool = False
    is_quoted: bool = False
    keeps_lines: bool = True  # as WordPress does outside of any block
    shift: Mapping[int, int] = {}


class _Collector:
    """A target for lxml's parser. It builds no tree."""

    def __init__(self, unseen: frozenset[str]) -> None:
        self._unseen, self._open = unseen, [_Context()]
        self._lines: list[list[str]] = [[]]
        self._paragraphs: list[Paragraph] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer, tag = self._open[-1], tag.rpartition("}")[2]
        if len(self._open) > limits.MOST_MARKUP_NESTING:
            raise ValueError(f"the markup is nested more than {limits.MOST_MARKUP_NESTING:,} deep")
        is_caption = tag in _CAPTIONS or (tag != "body" and bool(_CAPTION_CLASS.search(attributes.get("class", ""))))
        is_block = is_caption or tag in _BLOCKS
        is_hidden = "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style", "")))
        if is_block and not outer.is_unseen:
            self._end_paragraph()
        elif tag == "br" and not outer.is_unseen:
            self._lines.append([])
        inner = _Context(
            tag,
            is_block,
            outer.is_unseen or is_hidden or tag in self._unseen,
            tag in _RUNNING or (outer.is_running and not is_block),
            outer.is_caption or is_caption,
            (outer.is_quoted or tag in ("blockquote", "bq")) and tag not in ("footer", "credit", "figcaption"),
            tag in ("pre", "body") or (outer.keeps_lines and not is_block),
            _SHIFTED.get(tag, outer.shift),
        )
        self._open.append(inner)
        self.data(_AROUND.get(tag, ("", ""))[0])

    def end(self, tag: str) -> None:
        inner = self._open[-1]
        self.data(_AROUND.get(inner.tag, ("", ""))[1])
        if inner.is_block and not inner.is_unseen:
            self._end_paragraph()
        self._open.pop()

    def data(self, text: str) -> None:
        context = self._open[-1]
        if context.is_unseen or not text:
            return
        text = text.translate(context.shift) if context.shift else text
        for number, paragraph in enumerate([text] if context.is_running else _BLANK_LINE.split(text)):
            if number:
                self._end_paragraph()
            first, *more = paragraph.split("\n") if context.keeps_lines else [paragraph]
            self._lines[-1].append(first)
            if more and not any(map(str.strip, self._lines[-1])):  # the line end that follows a <br>
                self._lines.pop()
            self._lines += [[line] for line in more]

    def close(self) -> list[Paragraph]:
        self._end_paragraph()
        return self._paragraphs

    def _end_paragraph(self) -> None:
        """Two line breaks end one too. One inside a sentence is a space."""
        context, parts = self._open[-1], list[str]()
        for line in [*(_SPACES.sub(" ", "".join(pieces)).strip() for pieces in self._lines), ""]:
            if line:
                parts += [" " if _goes_on(parts[-1], line) else "\n", line] if parts else [line]
            elif parts:
                self._paragraphs.append(Paragraph("".join(parts), context.is_caption, context.is_quoted))
                parts = []
        self._lines = [[]]


def _goes_on(line: str, following: str) -> bool:
    last = line.rpartition(" ")[2]
    if following[1:2] == ")":  # an item of a list
        return False
    return following[0].islower() or last.endswith(",") or (last.isalpha() and last.islower() and len(last) <= 3)


def paragraphs_of(markup: str, *, is_page: bool = False) -> list[Paragraph]:
    """Some systems wrap a whole page in a form. In a body, a form is no text."""
    markup = _SHORTCODE.sub(" ", _CAPTION_CODE.sub(r"<\1figcaption>", markup))
    parser = etree.HTMLParser(target=_Collector(_UNSEEN if is_page else _UNSEEN | {"form"}), huge_tree=True)
    parser.feed((markup if is_page else f"<body>{markup}").encode(errors="replace").decode())
    return list(parser.close())


def joined(paragraphs: list[Paragraph]) -> str:
    """Captions come last, so that none is taken for the lead. A block quotation gets marks, so that it stays one."""

    def marked(each: Paragraph) -> str:
        needs_marks = each.is_quoted and each.text[0] not in "—–-" and not set(MARKS) - set("'’") & set(each.text)
        return "\n".join(f'"{line}"' for line in each.text.split("\n")) if needs_marks else each.text

    return "\n\n".join(map(marked, sorted(paragraphs, key=lambda each: each.is_caption)))


def from_html(markup: str) -> str:
    return joined(paragraphs_of(markup))


def from_element(element: Any) -> str:
    collector = _Collector(_UNSEEN | {"form"})
    collector.start("div", {})
    for event, inner in etree.iterwalk(element, ("start", "end")):
        if event == "start":
            collector.start(inner.tag, inner.attrib)
            collector.data(inner.text or "")
        else:
            collector.end(inner.tag)
            collector.data("" if inner is element else inner.tail or "")
    return joined(collector.close())


def is_markup(text: str) -> bool:
    return ("<" in text or "[" in text) and bool(_MARKUP.search(text))


def plain(body: str) -> str:
    """A field that may be text or HTML. Text stays as it is, but for entities that an export has left in it."""
    if is_markup(body):
        return from_html(body)
    return _ENTITY.sub(lambda entity: _unescaped(entity[0]), body) if "&" in body else body


def _unescaped(entity: str) -> str:
    """`html.unescape` alone would find &not in "&notes;"."""
    found = html.unescape(entity)
    return entity if len(found) > 2 else found


def one_line(text: str | None) -> str | None:
    """A title or an id, without the layout of its file."""
    return _SPACES.sub(" ", text or "").strip() or None
