"""An article as HTML. It is built from plain text and checked addresses, so no markup of a source gets through."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from plainpress.tasks.result import Block, Result
from plainpress.worker.edition.lines import Line
from plainpress.worker.edition.origin import original_link, safe_url
from plainpress.worker.publishing.layout import Part, parts_of
from plainpress.worker.publishing.lists import as_lists
from plainpress.worker.publishing.target import Published
from plainpress.worker.publishing.texts import texts_in

_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_HEADLINE_WORDS = 10
_WHOLE_FROM = 0.85  # of the source's words


def headline(result: Result) -> str:
    """Plain text. An article without a title goes by its first words."""
    words = result.text.split(maxsplit=_HEADLINE_WORDS)
    opening = " ".join(words[:_HEADLINE_WORDS]) + " …" * (len(words) > _HEADLINE_WORDS)
    return " ".join(_ILLEGAL.sub("", result.easy_title or result.title or "").split()) or _ILLEGAL.sub("", opening)


def xml_text(text: str) -> str:
    return html.escape(_ILLEGAL.sub("", text))


def body(article: Published, *, links_words: bool = False) -> str:
    """With `links_words`, a hard word leads to its explanation. That needs a page that holds no other article."""
    result, texts = article.result, texts_in(article.result.lang)
    inline = _Inline(result, links_words)
    written = list(_text(parts_of(result), inline))
    if result.explanations:
        written += [
            f"<h2>{texts['hard_words']}</h2>",
            f"<dl>{''.join(_explanations(result, inline.linked, texts['back']))}</dl>",
        ]
    if unplaced := inline.unplaced():
        written += [f"<h2>{texts['links']}</h2>", f"<ul><li>{'</li><li>'.join(unplaced)}</li></ul>"]
    note = [texts["by_rules" if result.engine in ("split", "edit") else "by_model"]]
    note += [texts["shortened"]] * (len(result.text.split()) < _WHOLE_FROM * len(result.original.split()))
    note += [texts["still_hard"]] * any(flag.kind == "level-not-reached" for flag in result.flags)
    note += [texts["approved" if article.is_approved else "unread"]]
    note += [_link(url, texts["original"])] if (url := original_link(result)) else []
    return "\n".join([*written, f'<p class="plainpress-note">{_one_on_each_line(note)}</p>'])


def _text(parts: list[Part], inline: "_Inline") -> Iterator[str]:
    levels = sorted({part.block.level or 1 for part in parts if part.kind == "heading" and part.block})
    for are_items, run in groupby(parts, lambda part: part.kind == "item"):
        if are_items:
            yield as_lists(list(run), lambda lines: _one_on_each_line(map(inline, lines)))
            continue
        for part in run:
            text = _one_on_each_line(map(inline, part.lines))
            if part.kind == "heading" and part.block:
                level = min(6, 2 + levels.index(part.block.level or 1))  # the headline is the first
                yield f"<h{level}>{text}</h{level}>"
            elif part.kind == "picture" and part.block and (url := safe_url(part.block.url or "", inline.base)):
                image = f'<img src="{_escaped(url)}" alt="{_escaped(part.block.alt or "")}" loading="lazy">'
                yield f"<figure>{image}{text and f'<figcaption>{text}</figcaption>'}</figure>"
            elif text:
                yield f"<blockquote><p>{text}</p></blockquote>" if part.kind == "statement" else f"<p>{text}</p>"


def _explanations(result: Result, linked: set[str], back: str) -> Iterator[str]:
    for number, each in enumerate(result.explanations, 1):
        name = f"word-{number}"
        named, way_back = (f' id="{name}"', f' <a href="#at-{name}">{back}</a>') if f"#{name}" in linked else ("", "")
        yield f"<dt{named}>{_escaped(each.term)}</dt><dd>{_escaped(each.text)}{way_back}</dd>"


class _Inline:
    """Writes a line with the source's links whose words it still has, and with links to explanations."""

    def __init__(self, result: Result, links_words: bool) -> None:
        self._result, self.base = result, original_link(result)
        self._links = {
            block: url
            for block in result.blocks
            if block.kind == "link" and block.source and (url := safe_url(block.url or "", self.base))
        }
        self._told: set[Block] = set()
        self.linked: set[str] = set()
        terms = enumerate(result.explanations if links_words else (), 1)
        self._terms = {f"#word-{number}": each.term.lower() for number, each in terms if each.term}

    def __call__(self, line: Line) -> str:
        written, end = [], 0
        for start, stop, url in sorted(self._anchors(line)):
            written += [_escaped(line.text[end:start]), _link(url, _escaped(line.text[start:stop]))]
            end = stop
        return "".join([*written, _escaped(line.text[end:])]).replace("\n", "<br>")

    def unplaced(self) -> list[str]:
        """Links whose words were rewritten. One whose sentence was left out is left out too."""
        return [_link(url, _escaped(self._words(block))) for block, url in self._links.items() if block in self._told]

    def _anchors(self, line: Line) -> list[tuple[int, int, str]]:
        anchors: list[tuple[int, int, str]] = []

        def place(words: str, text: str, url: str, ending: int = 0) -> bool:
            start = text.find(words)
            while start >= 0 and (text[start - 1 : start].isalnum() or any(a <= start < b for a, b, _ in anchors)):
                start = text.find(words, start + 1)
            end = stop = start + len(words)
            while text[stop : stop + 1].isalpha():
                stop += 1
            if start < 0 or stop - end > ending or any(first < stop and start < last for first, last, _ in anchors):
                return False
            anchors.append((start, stop, url))
            self.linked.add(url)
            return True

        spans = line.sentence.source
        own = [each for each in self._links if any(a < each.source[0][1] and each.source[0][0] < b for a, b in spans)]
        self._told.update(own)
        named = Counter(map(self._words, own))
        for block in own:
            words = self._words(block)
            # Of two links with the same words, nobody can tell which one is left.
            if line.text.count(words) >= named[words] and place(words, line.text, self._links[block]):
                del self._links[block]
        if len(lower := line.text.lower()) == len(line.text):
            self._terms = {url: term for url, term in self._terms.items() if not place(term, lower, url, ending=3)}
        return anchors

    def _words(self, block: Block) -> str:
        return self._result.original[slice(*block.source[0])]


def _one_on_each_line(sentences: Iterable[str]) -> str:
    return "<br>".join(f"<span>{each}</span>" for each in sentences)


def _link(url: str, words: str) -> str:
    named = f' id="at-{url[1:]}"' if url.startswith("#word-") else ""
    return f'<a href="{_escaped(url)}"{named}>{words}</a>'


def _escaped(text: str) -> str:
    """Square brackets too: a CMS would take them for a shortcode."""
    return xml_text(text).replace("[", "&#91;")
