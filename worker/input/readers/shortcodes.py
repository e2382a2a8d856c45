"""Shortcodes as the HTML that they stand for. A site defines its own, so each is judged by its name and its place."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from plainpress.tasks.text.quotations import DOUBLE_MARKS

PICTURE_TAG = "<img data-shortcode='figure'"  # how the tag of a picture's shortcode begins


def _named(words: str) -> re.Pattern[str]:
    """Also with a plug-in's prefix, as in `su_quote`."""
    return re.compile(rf"(?:^|[-_])(?:{words})$")


_MEDIA = _named(
    "audio|video|embed|gallery|playlist|slideshow|youtube|vimeo|soundcloud|spotify|tweet|twitter|instagram|facebook"
    "|wpvideo|polldaddy|dailymotion|gist|iframe|img|image|figure|icon|ad|ads|adrotate|raw_html|raw_js|form(?:-7)?|toc"
)
_NOTE = _named("efn_note|mfn|ref|fn|footnote|sidenote|marginnote|endnote|fussnote|rodape|^note|^nota|^cite")
_QUOTE = re.compile("quote|testimonial|epigraph|zitat|citacao")
_LAYOUT = re.compile(r"row|col|section|half|third|fourth|tab|toggle|accordion|box|heading|^(?:vc|et_pb|fusion)_")
_PLUG_IN = re.compile(r"(?:vc|et_pb|fusion|su|av|td|mk)_\w+|contact-(?:form[\w-]*|field)|sourcecode|(?:wp_)?caption")
_SAME_IN_HTML = {name: name for name in ("s", "del", "strike", "sup", "sub")} | {
    "strikethrough": "del",
    "comment": "template",
    "caption": "figcaption",
    "wp_caption": "figcaption",
}

# The look-behind comes second, because a pattern that begins with a plain character is found far sooner.
_BRACKETS = re.compile(r"\[(?<!\[\[)(/?)([a-zA-Z][\w-]*+)((?:[\s=/][^\[\]]*+)?)\]")
_ARGUMENT = re.compile(r"""(?<![\w-])([\w-]++)\s?=\s?(?:["“”″]([^"“”″]*+)["“”″]|'([^']*+)'|([^\s"']++))""")
# What no editor writes: `id="3"` or `id=3` straight after the name. "[where n=40]" is prose.
_NAMED_ARGUMENT = re.compile(r"""\s+(?:[\w-]+=(?:["'“”″]|&quot;|&#82)|[a-z_-]{2,}=\S)""")
_MEDIA_ARGUMENT = re.compile(r"[\s=]+(?:\S*://|[\w-]+=|(?=[\w-]*\d)[\w-]{7,}\s*$)")
_EMBEDDED_ADDRESS = re.compile(
    r"^(?<!:\n)(?<!:\n\n)https?://(?:\w+\.)?(?:youtube\.com|youtu\.be|vimeo\.com|twitter\.com|x\.com|instagram\.com"
    r"|soundcloud\.com|spotify\.com|tiktok\.com)/[^\s<]+$",
    re.M,
)
_LINE_START = re.compile(r"(?:^|[\n>\]}])[ \t]*\Z")
_LINE_END = re.compile(r"[ \t\r]*+(?:\Z|\n|<!--|\[[a-z/]|</?(?:p|div|br|h\d)\b)")
_PARAGRAPH_START = re.compile(r"(?:^\n?|\n\n)\Z")
_PARAGRAPH_END = re.compile(r"\n?\Z|\n\n++(?![ \t])")
_IN_SENTENCE = re.compile(r"[\w,£$€][ \xa0]?\Z")
_NO_WORDS = re.compile(r"\s*+[^\s\[{]*+\s*+")
_SIGN = re.compile(r"[^\w ./:-]")
_NEAR = 20  # characters that are looked at before a shortcode


class Shortcode(NamedTuple):
    start: int
    end: int
    name: str  # in lower case
    arguments: str
    is_closing: bool
    is_sure: bool  # False if it may be an editor's brackets. Then only a closing code makes it a shortcode


def from_wordpress(body: str) -> str:
    """Expands `[name]…[/name]`. An editor's brackets, such as "[sic]" or "the [video] was fake", stay."""
    return expanded(body, map(_in_brackets, _BRACKETS.finditer(body))) if "[" in body else body


def without_embedded_addresses(body: str) -> str:
    """WordPress shows a player for such an address on a line of its own."""
    return _EMBEDDED_ADDRESS.sub("", body)


def expanded(text: str, found: Iterable[Shortcode]) -> str:
    codes, opened = list(found), defaultdict[str, list[Shortcode]](list)
    replacements: dict[Shortcode, str] = {}
    for code in codes:
        if not code.is_closing:
            opened[code.name].append(code)
        elif opened[code.name]:
            opening = opened[code.name].pop()
            replacements[opening], replacements[code] = _pair(text, opening, code)
    parts, at = [], 0
    for code in codes:
        if code in replacements or code.is_sure:
            parts += [text[at : code.start], replacements[code] if code in replacements else _single(text, code)]
            at = code.end
    return "".join([*parts, text[at:]])


def _in_brackets(match: re.Match[str]) -> Shortcode:
    text, name, arguments = match.string, match[2].lower(), match[3]
    is_own_line = _LINE_END.match(text, match.end()) and _LINE_START.search(_before(text, match.start()))
    is_bare = not arguments and (is_own_line or (name == "gallery" and _LINE_END.match(text, match.end())))
    is_media = _MEDIA.search(name) and (is_bare or _MEDIA_ARGUMENT.match(arguments))
    is_technical = _NAMED_ARGUMENT.match(arguments) or (is_own_line and "_" in name) or arguments.strip() == "/"
    is_plug_in = _PLUG_IN.fullmatch(name) and (name != "caption" or match[1])
    is_sure = match[2].islower() and bool(is_media or is_technical or is_plug_in)
    return Shortcode(match.start(), match.end(), name, arguments, bool(match[1]), is_sure)


def _pair(text: str, opening: Shortcode, closing: Shortcode) -> tuple[str, str]:
    """What stands for the opening code and for the closing one."""
    name, before, first = opening.name, _before(text, opening.start), text[opening.end]
    if tag := _SAME_IN_HTML.get(name):
        return f"<{tag}>", f"</{tag}>"
    if _MEDIA.search(name) and _NO_WORDS.fullmatch(text, opening.end, closing.start):
        return " <object>", f"</object>{_caption(opening)}"
    if _QUOTE.search(name):
        if not _IN_SENTENCE.search(before):
            return "\n\n<blockquote>\n\n", f"\n\n{_speaker(opening)}</blockquote>\n\n"
        marks = ("", "") if first in DOUBLE_MARKS else ("<q>", "</q>")
        return (f"<fn>{marks[0]}", f"{marks[1]}</fn>") if "pull" in name else marks
    is_layout, is_at_line_start = bool(_LAYOUT.search(name)), bool(_LINE_START.search(before))
    # A capital or a digit straight after a word cannot be more of that word, whatever the shortcode is called.
    is_attached = (before[-1:].isalnum() or before[-1:] in (".", ",")) and (first.isupper() or first.isdigit())
    is_box = name in ("note", "nota") and is_at_line_start
    if (_NOTE.search(name) and not is_box) or (is_attached and not is_layout and len(name) > 1):
        return "<fn>", "</fn>"
    if is_box or (is_layout and not _IN_SENTENCE.search(before) and not text[closing.end : closing.end + 2].islower()):
        return "\n\n", "\n\n"
    return "", " " * (text[closing.start - 1] in ".!?" and text[closing.end : closing.end + 1].isalnum())


def _single(text: str, code: Shortcode) -> str:
    """What stands for a shortcode that encloses nothing."""
    arguments = _arguments(code)
    words = html.escape(arguments.get("text") or arguments.get("quote") or arguments.get("letter") or "", quote=False)
    if _MEDIA.search(code.name):
        # Anywhere else, a tag would change how Markdown reads the lines around it.
        is_paragraph = _PARAGRAPH_START.search(_before(text, code.start)) and _PARAGRAPH_END.match(text, code.end)
        return _caption(code) or (is_paragraph and _picture(code)) or " "
    if _NOTE.search(code.name):
        return words and f"<fn>{words}</fn>"
    if words and _QUOTE.search(code.name):
        return f"\n\n<blockquote><p>{words}</p>{_speaker(code)}</blockquote>\n\n"
    if words and "dropcap" in code.name:
        return words
    if words and "heading" in code.name:
        return f"\n\n{words}\n\n"
    if code.is_closing or _PLUG_IN.fullmatch(code.name):
        return " "
    if _IN_SENTENCE.search(_before(text, code.start)) and not _LINE_END.match(text, code.end):
        return html.escape(text[code.start : code.end], quote=False)  # it may stand for a price or a name
    return _caption(code) or " " * (text[code.start - 1 : code.start] not in "(\n")


def _before(text: str, at: int) -> str:
    return text[max(0, at - _NEAR) : at]


def _arguments(code: Shortcode) -> dict[str, str]:
    return {name.lower(): "".join(value) for name, *value in _ARGUMENT.findall(html.unescape(code.arguments))}


def _caption(code: Shortcode) -> str:
    caption = _arguments(code).get("caption")
    return f"\n\n<figcaption>{_picture(code)}\n\n{caption}\n\n</figcaption>\n\n" if caption else ""


def _picture(code: Shortcode) -> str:
    """For Hugo's `{{< figure src="…" >}}`."""
    arguments = _arguments(code) if code.name == "figure" else {}
    # Brackets and stars are escaped too, so that no later step takes them for a shortcode or for Markdown.
    source, alt = (_SIGN.sub(lambda sign: f"&#{ord(sign[0])};", arguments.get(name, "")) for name in ("src", "alt"))
    return source and f'{PICTURE_TAG} src="{source}" alt="{alt}">'


def _speaker(code: Shortcode) -> str:
    """From `cite="Ann Lee"` and the like, from `[quote=Ann Lee]`, or from `{% blockquote Ann Lee %}`."""
    arguments = _arguments(code)
    given = [arguments.get(name, "") for name in ("author", "name", "by", "cite", "citation", "credit", "source")]
    given = given if arguments else [html.unescape(code.arguments).strip(" =\"'")]
    names = [" ".join(word for word in each.split() if "://" not in word) for each in given]
    speaker = ", ".join(each for each in names if each not in ("", "left", "right", "center"))
    return speaker and f"<footer>{html.escape(speaker, quote=False)}</footer>"
