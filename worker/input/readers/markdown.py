"""Markdown, with front matter in YAML or TOML."""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from plainpress.tasks.article import MAX_ARTICLE_CHARACTERS, Article
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import BrokenError, Entry
from plainpress.worker.input.readers.markdown_dialects import as_commonmark, literal_star
from plainpress.worker.input.readers.markup import from_html
from plainpress.worker.input.readers.records import entry_from, own_id
from plainpress.worker.input.readers.shortcodes import PICTURE_TAG

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?\n)??(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.S)
_HAS_A_KEY = re.compile(r"^[\w\"' -]+\s*[:=]", re.M)
_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_PARSER.inline.ruler.before("emphasis", "literal_star", literal_star)
_BODY = "the Markdown body"


def read(document: Document) -> Iterator[Entry]:
    text, fields = document.whole_text(2 * MAX_ARTICLE_CHARACTERS), {}
    if (front := _FRONT_MATTER.match(text)) and _HAS_A_KEY.search(front[2] or ""):
        text, fields = text[front.end() :], _front_matter(front[2], is_toml=front[1] == "+++")
    options = replace(document.options, text_field=_BODY)
    entry = entry_from(fields | {_BODY: ""}, options, document.own_id)
    if not isinstance(entry, Article):
        yield entry
        return
    tokens, title = _numbered(_PARSER.parse(as_commonmark(text, fields))), entry.title
    at = next((at for at, each in enumerate(tokens) if not each.content.startswith(PICTURE_TAG)), 0)
    opening = tokens[at : at + 3]
    if opening and opening[0].type == "heading_open" and title in (None, heading := _rendered(opening).text):
        title, tokens = heading, tokens[:at] + tokens[at + 3 :]
    body, article_id = _rendered(tokens), own_id(fields, options) or document.own_id
    yield replace(entry, text=body.text, blocks=body.article_blocks, title=title, id=article_id)


def _front_matter(text: str, *, is_toml: bool) -> dict[str, Any]:
    """YAML's values stay strings: it would take `lang: no` for false, and `id: 010` for 8."""
    try:
        if not is_toml and any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text)):
            raise BrokenError("the front matter has an alias (*name), which is not supported")
        fields = tomllib.loads(text) if is_toml else yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError) as error:
        raise BrokenError(f"the front matter is not valid: {' '.join(str(error).split())}") from error
    if not isinstance(fields, dict):
        raise BrokenError("the front matter must be names and values")
    return dict(json.loads(json.dumps(fields, default=str)))


def _numbered(tokens: list[Token]) -> list[Token]:
    """An item's number stays in its text: "3. Oktober" is a date."""
    for (item, _), (_, inline) in pairwise(pairwise(tokens)):
        if item.type == "list_item_open" and item.info and inline.children is not None:
            inline.children.insert(0, Token("text", "", 0, content=f"{item.info}{item.markup} "))
    return tokens


def _rendered(tokens: list[Token]) -> Body:
    return from_html(_PARSER.renderer.render(tokens, _PARSER.options, {}))
