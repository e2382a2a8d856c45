"""What an element of HTML or NITF is for, by its name, class and style."""

import re
from collections.abc import Mapping

Attributes = Mapping[str, str]


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RUNNING = names("p li dt dd td th caption h1 h2 h3 h4 h5 h6 hl1 hl2")  # inside these, a line end is a space
BLOCKS = RUNNING | names(
    """address article aside block blockquote body bq center credit details div dl fieldset figcaption figure footer
    header hr legend main media media-caption media-producer ol pre section summary table tagline tr ul"""
)
UNSEEN = names(
    """audio body.head button canvas del head iframe media-metadata media-object nav nitf-table-metadata noscript note
    object option rt s script select strike style svg template textarea title video"""
)
KNOWN = (BLOCKS | UNSEEN) | names(
    """a abbr acronym area b base bdi bdo big br cite code col colgroup data dfn em embed fn font form html i img input
    ins kbd label link mark meta nobr param picture q rp ruby samp small source span strong sub sup tbody tfoot thead
    time track tt u var wbr"""
)
QUOTATIONS = names("blockquote bq")
TEXT_STRUCTURE = (RUNNING | QUOTATIONS) | names("dl figure ol pre table tbody thead tr ul")

_STRIKING_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through", re.I)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_STRUCK_CLASS = re.compile(
    r"(?:(?:has|is|text|text-decoration)[-_])?(?:strike(?:[-_]?(?:through|out))?|line-?through|struck(?:-out)?"
    r"|durchgestrichen|riscado|tachado)(?:[-_](?:price|text))?",
    re.I,
)
_STYLE_SHEET = re.compile(r"<style\b[^<>]*>([^<]*)", re.I)
_CLASS_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_CAPTION_CLASS = re.compile(r"caption(?:-text)?$|(?:photo|image|media)[-_]*credit|caption-", re.I)
# `no-caption` and `has-caption` say something about an element, and WordPress makes classes of a post's tags.
_MODIFIER = re.compile(
    r"(?:^|[-_])(?:no|non|has|with|without|hide|show|tag|category|ohne|mit|sem|com)[-_]|^(?:no|has|with)caption"
    r"|caption-+(?:off|on|none|less|free|false|true|hidden|enabled|disabled)$",
    re.I,
)
_BODY_CLASS = re.compile(r"(?:entry|post|article|story)[-_]*(?:content|body)", re.I)
_NOTE_CLASS = re.compile(
    r"(?:wp-block-)?(?:foot|side|margin|end)-?notes?(?:[-_](?:text|content|tooltip|list))?|[\w-]*footnote__note", re.I
)
_NOTE_LINK = re.compile(r"#(?:_?ftn|_?edn|fn|(?:sd|easy-)?(?:foot|end)note|cite[_-]|not[ae]s?[-_:]?\d|fussnote)", re.I)
_NOTE_MARK_CLASS = re.compile(r"\bfn\b|(?:foot|side|end)-?note|noteref|backlink|\breference\b", re.I)
_QUOTATION_CLASS = re.compile(r"(?:wp-block-)?(?:pull|block)[-_]?quote|zitat|citacao", re.I)
_SPEAKER_CLASS = re.compile(r"(?:^|[-_])(?:author|attribution|citation|cite|source|speaker)$", re.I)
_BOILERPLATE_NAME = re.compile(
    r"(?:^|[-_\s])(?:comments?|commentlist|kommentare?|coment[aá]rios?|respond|disqus|related|recommended|teasers?"
    r"|share|sharing|sharedaddy|social|newsletter|subscribe|paywall|cookies?|consent|ads?|advert\w*|werbung|anzeige"
    r"|publicidade|promo|menu|breadcrumbs?|sidebar|widget|copyright|bio)(?:$|[-_\s])",
    re.I,
)
_FURNITURE_NAME = re.compile(r"logo(?![a-z])|avatar|(?<![a-z])icons?(?![a-z])", re.I)
_PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:$|[?#])", re.I)


def struck_classes(markup: str) -> frozenset[str]:
    """The classes that the markup's own style sheets strike out, as in an export from Google Docs."""
    rules = (rule.rpartition("{") for sheet in _STYLE_SHEET.findall(markup) for rule in sheet.split("}"))
    selectors = (each for listed, _, style in rules if _STRIKING_STYLE.search(style) for each in listed.split(","))
    return frozenset(found[1] for each in selectors if (found := _CLASS_SELECTOR.fullmatch(each.strip())))


def is_struck_or_hidden(tag: str, attributes: Attributes, struck: frozenset[str]) -> bool:
    style, classes = attributes.get("style", ""), _classes(attributes)
    if "hidden" in attributes or _HIDING_STYLE.search(style) or _STRIKING_STYLE.search(style):
        return True
    # On a block, a class such as `strike` may as well name the article's topic.
    return not struck.isdisjoint(classes) or any(
        _STRUCK_CLASS.fullmatch(each) and (tag not in BLOCKS or each.lower() != "strike") for each in classes
    )


def is_caption(tag: str, attributes: Attributes) -> bool:
    classes = _classes(attributes)
    if tag in ("html", "body", "main", "article") or any(map(_BODY_CLASS.fullmatch, classes)):
        return False
    return tag in ("figcaption", "media") or any(
        _CAPTION_CLASS.search(each) and not _MODIFIER.search(each) for each in classes
    )


def is_note(tag: str, attributes: Attributes) -> bool:
    """The text of a footnote, or a list of them."""
    if tag == "fn" or attributes.get("role") in ("doc-footnote", "doc-endnotes"):
        return True
    return tag not in ("a", "sup", "html", "body", "article") and any(map(_NOTE_CLASS.fullmatch, _classes(attributes)))


def is_note_mark(tag: str, attributes: Attributes) -> bool:
    """A link to a footnote, or back from one."""
    return tag in ("a", "sup") and bool(
        "data-fn" in attributes
        or _NOTE_LINK.search(attributes.get("href", ""))
        or _NOTE_MARK_CLASS.search(f"{attributes.get('class', '')} {attributes.get('role', '')}")
    )


def is_quotation(tag: str, attributes: Attributes) -> bool:
    classes = _classes(attributes) if tag in ("p", "div", "aside") else []
    return tag in QUOTATIONS or (tag == "p" and "quote" in classes) or any(map(_QUOTATION_CLASS.fullmatch, classes))


def may_name_speaker(tag: str, attributes: Attributes) -> bool:
    """Inside a block quotation."""
    return tag in ("cite", "small") or any(map(_SPEAKER_CLASS.search, _classes(attributes)))


def is_embed(attributes: Attributes) -> bool:
    return any(each.startswith("wp-block-embed") for each in _classes(attributes))


def is_article(tag: str, attributes: Attributes) -> bool:
    is_named = attributes.get("itemprop") == "articleBody" or any(map(_BODY_CLASS.fullmatch, _classes(attributes)))
    return tag == "article" or is_named


def is_boilerplate(tag: str, attributes: Attributes) -> bool:
    """Readers' comments, advertisements and the like, by the names that sites usually give them."""
    own_id = "" if tag in RUNNING else attributes.get("id", "")  # a heading's id is made of its words
    given = [each for each in [*_classes(attributes), own_id] if not _MODIFIER.search(each)]
    return bool(_BOILERPLATE_NAME.search(" ".join(given)))


def is_furniture(tag: str, attributes: Attributes) -> bool:
    """What makes a picture in a whole page a logo, a button, a teaser or an advertisement."""
    if tag in ("html", "body", "main", "article"):
        return False
    address = attributes.get("href", "#") if tag == "a" else "#"
    leads_away = (
        address[:1] != "#" and not _PICTURE_FILE.search(address) and "attachment" not in attributes.get("rel", "")
    )
    named = f"{attributes.get('class', '')} {attributes.get('id', '')} {attributes.get('src', '').rpartition('/')[2]}"
    return leads_away or bool(_FURNITURE_NAME.search(named)) or (tag not in BLOCKS and is_boilerplate(tag, attributes))


def _classes(attributes: Attributes) -> list[str]:
    return attributes.get("class", "").split()
