"""Joining paragraphs into an article's text, and finding where its blocks then stand."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from heapq import merge
from itertools import islice

from plainpress.tasks.result import Block, Span
from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.body import Body
from plainpress.worker.input.readers.links import divided, located
from plainpress.worker.input.readers.paragraphs import Paragraph
from plainpress.worker.input.readers.pictures import Picture

_BREAK = "\n\n"


def laid_out(paragraphs: Mapping[int, Paragraph], pictures: Sequence[Picture]) -> Body:
    """Captions and footnotes come last, so that none is taken for the lead. Paragraphs are given by their index."""
    texts = {at: paragraphs[at].written() for at in sorted(paragraphs, key=lambda at: paragraphs[at].is_aside)}
    spans, start = dict[int, Span](), 0
    for at, text in texts.items():
        spans[at] = (start, start + len(text))
        start += len(text) + len(_BREAK)
    of_text = (block for at, text in texts.items() for block in _blocks_in(paragraphs[at], text, spans[at]))
    running = [at for at in spans if not paragraphs[at].is_aside]
    blocks = merge(_pictures(pictures, running, spans), of_text, key=_position)
    return Body(_BREAK.join(texts.values()), tuple(islice(blocks, limits.MOST_BLOCKS)))


def _position(block: Block) -> int:
    return block.source[0][0] if block.at is None else block.at


def _pictures(pictures: Sequence[Picture], running: list[int], spans: Mapping[int, Span]) -> Iterator[Block]:
    end = spans[running[-1]][1] if running else 0
    for each in pictures:
        if each.url:
            following = bisect_left(running, each.before)
            at = spans[running[following]][0] if following < len(running) else end
            caption = tuple(spans[index] for index in each.caption if index in spans)
            yield Block("picture", caption, url=each.url, alt=each.alt, at=at)


def _blocks_in(paragraph: Paragraph, written: str, span: Span) -> Iterator[Block]:
    if paragraph.role.level:
        yield Block("heading", (span,), level=paragraph.role.level)
    if paragraph.role.item is not None and (within := paragraph.role.within):
        depth = within.depth if within.depth > 1 else None
        yield Block("item", (span,), level=depth, ordered=within.is_ordered, number=paragraph.role.item)
    if paragraph.links:
        yield from _links(paragraph, written, span[0])


def _links(paragraph: Paragraph, written: str, start: int) -> Iterator[Block]:
    """Line by line, because each line of a block quotation may have got a mark at either end."""
    lines = paragraph.text.split("\n")
    for line, final, links in zip(lines, written.split("\n"), divided(paragraph.links, lines), strict=True):
        shift = start + (len(final) - len(line)) // 2
        for link in located(links, line):
            # A raised number, as of a footnote, is no decimal.
            if any(each.isalpha() or each.isdecimal() for each in line[link.start : link.end]):
                yield Block("link", ((shift + link.start, shift + link.end),), url=link.anchor.url)
        start += len(final) + 1
