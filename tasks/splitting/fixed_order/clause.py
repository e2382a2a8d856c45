"""What the constructions of this package pass around."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True)
class MainClause:
    doc: Doc
    head: Token
    finite: Token
    subject: Token | None


@dataclass(frozen=True)
class Link:
    """How a sentence opens that was a closing clause or phrase. `{}` stands for the conjunction, where it stays."""

    present: str | None  # by the tense of the main clause; None where that tense allows no split
    past: str | None
    needs_pause: bool = True  # without a comma the conjunction means something else, or restricts
    takes_clause: bool = True
