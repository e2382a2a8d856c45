"""Telling HTML from text that only has angle brackets in it, and undoing an export's extra escaping."""

import html
import re

from plainpress.worker.input.readers import tags

_TAG = re.compile(r"<(?P<slash>/?)(?P<name>[a-zA-Z][\w.:-]*+)(?P<rest>[^<>]*+)(?P<end>>?)")
_WHOLE_TAG = re.compile(r"(</?[a-zA-Z!][^<>]*+>)")
_CLOSING_TAG = re.compile(r"</([a-zA-Z][\w.:-]*+)\s*>")
_EVIDENCE = re.compile(
    r"</[a-zA-Z][\w.:-]*>|<(?:br|hr) ?/?>|<[a-zA-Z]\w* [\w-]+=[\"']|^[ \t]*<(?:p|div|li)>", re.I | re.M
)
_ATTRIBUTE = re.compile(r"(?:[\s/]++[\w:.@-]++)++\s*=\s*([\"']?)")
_BARE_ATTRIBUTES = re.compile(r"(?:\s++(?:\w++[-:][\w:-]++|hidden|download|itemscope|class|style|href))*+[\s/]*")
_BEFORE_WORD = re.compile(r"(?:^|[\s(])[\"'“„«‘`]?\Z")
_AFTER_WORD = re.compile(r"[\"'”“»’`]?(?:[.,;:!?)-]| \w)")
_ABOUT_HTML = re.compile(
    r"\b(?:tags?|HTML|[Ee]lement[eo]?s?|[Mm]arkup|etiquetas?)\b|(?:>|&gt;)-Tag|\bTags? (?:<|&lt;)(?!br)"
    r"|\b(?:with|mit|com|and|und|e) (?:<|&lt;)/"  # "close it with </b>"
)
_CODE = re.compile(r"<(?:code|pre|kbd|samp|tt)[\s>]", re.I)
_OPENS_BLOCK = re.compile(r"\s*<(?:p|div|h\d|ul|ol|blockquote|figure|article|section|table|html|!--)[\s>]", re.I)
_ENTITY = re.compile(r"&(?:\w{2,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_ESCAPED_BRACKET = re.compile(r"&(?:amp;)*+(?:lt|#0*60|#x0*3c);", re.I)
_ESCAPED_AGAIN = re.compile(r"&(?:amp;)+(?=(?:\w{2,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});)")
_CDATA = re.compile(r"\s*<!\[CDATA\[(.*)\]\]>\s*", re.S)
_NEEDS_CLOSING = (tags.UNSEEN - tags.names("head option rt")) | tags.names("form plaintext xmp")
_STANDS_ALONE = tags.names("br hr p li img wbr")
_MOST_ESCAPINGS = 3


def has_tags(text: str) -> bool:
    """Whether the text is HTML. "Close it with </div> at the end" only mentions a tag."""
    if "<" not in text:
        return False
    if "<!--" in text and "-->" in text and "<!-- and -->" not in text:
        return True
    is_about_html = _is_about_html(text)
    opened: set[str] = set()

    def unless_mentioned(tag: re.Match[str]) -> str:
        name = tag["name"].lower()
        is_stray = bool(tag["slash"]) and (name not in opened or name in tags.BLOCKS or name in _NEEDS_CLOSING)
        opened.add(name)
        return "" if tag["end"] and (is_about_html or is_stray) and _stands_as_word(tag) else tag[0]

    return bool(_EVIDENCE.search(_TAG.sub(unless_mentioned, text)))


def with_text_escaped(markup: str) -> str:
    """Escapes each < that opens no tag, as in "x<y". The parser would drop the words after it."""
    closed, last_comment_end = {name.lower() for name in _CLOSING_TAG.findall(markup)}, markup.rfind("-->")
    if "<!--" in (rest := markup[last_comment_end + 1 :]):
        markup = markup[: last_comment_end + 1] + rest.replace("<!--", "&lt;!--")
    return _TAG.sub(lambda tag: tag[0] if _is_tag(tag, closed) else f"&lt;{tag[0][1:]}", markup)


def unescaped(body: str) -> str:
    """HTML that was escaped once too often, as it was meant. A text about HTML keeps the tags that it shows."""
    if wrapped := _CDATA.fullmatch(body):
        body = wrapped[1]
    if "&" not in body or _CODE.search(body):
        return body
    for _ in range(_MOST_ESCAPINGS):
        if not _ESCAPED_BRACKET.search(body):
            break
        parts = _WHOLE_TAG.split(body)  # text and tags by turns
        shown = with_characters(_ESCAPED_AGAIN.sub("&", "\n".join(parts[::2])))
        if not has_tags(shown) or (_is_about_html(shown) and not _OPENS_BLOCK.match(shown)):
            break
        body = "".join(part if at % 2 else with_characters(part) for at, part in enumerate(parts))
    return body if "&amp;" not in body or _is_about_html(body) else _ESCAPED_AGAIN.sub("&", body)


def with_characters(text: str) -> str:
    """For its entities. `html.unescape` alone would find &not in "&notes;"."""
    return _ENTITY.sub(lambda entity: found if len(found := html.unescape(entity[0])) <= 2 else entity[0], text)


def _is_about_html(text: str) -> bool:
    return bool(_ABOUT_HTML.search(_WHOLE_TAG.sub(lambda tag: f"{tag[0][:3]}>", text)))


def _stands_as_word(tag: re.Match[str]) -> bool:
    """A real tag touches the words that it marks, or stands at the edge of a line."""
    text, start = tag.string, tag.start()
    before, after = text[max(0, start - 2) : start], _AFTER_WORD.match(text, tag.end())
    if not after or not _BEFORE_WORD.search(before if start < 2 else f"x{before}"):
        return False
    return after[0][-1].islower() or after[0] == "-" or before[-1:] not in ("", "\n")


def _is_tag(tag: re.Match[str], closed: set[str]) -> bool:
    name, rest = tag["name"].lower(), tag["rest"]
    if attribute := _ATTRIBUTE.match(rest):
        return bool(attribute[1] or (tag["end"] and (name in tags.KNOWN or name in closed)))
    if not tag["end"] or (rest and not rest[0].isspace() and rest != "/"):  # also <ann@example.org> and <https://…>
        return False
    if not _BARE_ATTRIBUTES.fullmatch(rest):  # "a<b and c>d"
        is_at_edge = tag.string[tag.start() - 1 : tag.start()] in ("", ">", "\n")
        return (name in tags.KNOWN or name in closed) and (is_at_edge or len(name) > 1)
    if name in closed or name in _STANDS_ALONE or rest.endswith("/") or ":" in name:
        return True
    return name in tags.KNOWN and name not in _NEEDS_CLOSING and not _stands_as_word(tag)
