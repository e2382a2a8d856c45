"""An article's text, with the blocks that point into it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from plainpress.tasks.result import Block
from plainpress.worker.input.readers import limits


@dataclass(frozen=True)
class Body:
    text: str = ""
    blocks: tuple[Block, ...] = ()

    @property
    def article_blocks(self) -> tuple[Block, ...] | None:
        """As an `Article` takes them. One without text is skipped, and keeps no pictures either."""
        return self.blocks if self.blocks and self.text else None


def concatenated(bodies: Iterable[Body], separator: str = "") -> Body:
    parts = list(bodies)
    text, blocks, start = separator.join(each.text for each in parts if each.text), list[Block](), 0
    for part in parts:
        following = start + len(part.text) + len(separator) if part.text else start
        for block in part.blocks[: limits.MOST_BLOCKS - len(blocks)]:
            at = block.at
            if at is not None:  # a picture that ends its part stands before the next one
                is_last = part.text[at : at + 1] in ("", "\n")
                at = following if is_last and following < len(text) else min(start + at, len(text))
            blocks.append(replace(block, source=tuple((start + a, start + b) for a, b in block.source), at=at))
        start = following
    return Body(text, tuple(blocks))
