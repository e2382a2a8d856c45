"""Repeating an opening source, such as "According to the police,", so that each piece says whose claim it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, next_pause
from plainpress.tasks.interfaces.rule import Piece, piece
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span


_LONGEST_SOURCE = 7  # tokens


def with_source(grammar: FixedOrderGrammar, doc: Doc, second: Piece) -> Piece:
    """Repeats an opening "According to X," in the second piece. If it cannot, the guard refuses the split."""
    source = _opening_source(grammar, doc)
    if not source or not second:
        return second
    if second[0].text.lower() not in grammar.cues.coordinators:
        return piece(source, second)
    if source[0].lower_ in grammar.viewpoints:  # what follows "but" may be somebody else's view
        return second
    return piece(second[0], ",", source, second[1:])


def _opening_source(grammar: FixedOrderGrammar, doc: Doc) -> Span | None:
    end = next_pause(doc, 0)
    is_source = grammar.cues.sourcing.match(doc.text) and end < min(_LONGEST_SOURCE, end_of(doc))
    return doc[: end + 1] if is_source and not any(token.pos_ in ("VERB", "AUX") for token in doc[1:end]) else None
