"""A sentence with its parse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.result import Span
from plainpress.tasks.text.passage import Passage

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True, eq=False)
class ParsedSentence:
    passage: Passage
    doc: Doc
    grammar: Grammar  # of its language

    @cached_property
    def root(self) -> Token:
        return self.doc[:].root

    def quotation_at(self, token: Token) -> Span | None:
        return self.passage.quotation_at(token.idx)


Parse: TypeAlias = Callable[[Sequence[Passage]], list[ParsedSentence]]  # each passage as exactly one sentence
