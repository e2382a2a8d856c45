"""The job's current blocks, fitted to a text that was decided earlier."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from plainpress.tasks.result import Block, Result, Sentence


def moved_blocks(machine: Result, original: str) -> tuple[Block, ...]:
    """For an `original` that differs from the result's only in its white space."""
    if original == machine.original:
        return machine.blocks
    old, new = ([at for at, each in enumerate(text) if not each.isspace()] for text in (machine.original, original))
    new.append(len(original))

    def start(at: int) -> int:
        return new[min(bisect_left(old, at), len(new) - 1)]

    return tuple(
        replace(
            block,
            source=tuple((start(first), start(last - 1) + 1) for first, last in block.source),
            at=None if block.at is None else start(block.at),
        )
        for block in machine.blocks
    )


def without_deleted_blocks(corrected: Result, machine: Result) -> Result:
    """A link would bring back words that an editor took out, such as a name. A picture goes with its caption."""
    untouched = {sentence.text for sentence in machine.sentences}
    typed = [sentence for sentence in corrected.sentences if sentence.text not in untouched]

    def is_deleted(block: Block, before: Block) -> bool:
        if block.kind == "link":
            return _is_told(block, typed) and corrected.original[slice(*block.source[0])] not in corrected.text
        return (
            block.kind == "picture" and _is_told(before, machine.sentences) and not _is_told(block, corrected.sentences)
        )

    pairs = zip(corrected.blocks, machine.blocks, strict=True)
    return replace(corrected, blocks=tuple(block for block, before in pairs if not is_deleted(block, before)))


def _is_told(block: Block, sentences: Iterable[Sentence]) -> bool:
    spans = (span for sentence in sentences for span in sentence.source)
    return any(start < last and first < end for start, end in spans for first, last in block.source)
