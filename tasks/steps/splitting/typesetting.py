"""Detokenises the pieces of a split into sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Piece, Word
from plainpress.tasks.text.passage import INSERTED, Passage

if TYPE_CHECKING:
    from spacy.tokens import Token

_NO_SPACE_BEFORE = frozenset({",", ";", ":", ".", "!", "?", ")", "]"})


def typeset(words: Piece, source: ParsedSentence, function_words: frozenset[str]) -> Passage:
    """The piece as a person would type it: the source's spacing, a capital first and a full stop last."""
    text = ""
    origins: list[int] = []
    for position, word in enumerate(words):
        if position and _space_between(words[position - 1], word):
            text += " "
            origins.append(INSERTED)
        spelling = word.text
        if not any(map(str.isalnum, text)):
            spelling = _capitalised(spelling)
        elif word.token is not None and word.token.i == 0 and _is_capital_by_position(word.token, function_words):
            spelling = spelling.lower()
        text += spelling
        origins += _origins(word, source.passage)[: len(spelling)]
    if not text.rstrip("\"'”’“‘»«›‹").endswith((".", "!", "?", "…", ". (...)", ". (…)", ". [...]", ". […]")):
        text += "."
        ends_source = origins[-1] == source.passage.origins[-2] and source.passage.text.endswith(".")
        origins.append(source.passage.origins[-1] if ends_source else INSERTED)
    return Passage(text, origins, source.passage.quotations)


def _space_between(left: Word, right: Word) -> bool:
    if left.token is not None and right.token is not None and right.token.i == left.token.i + 1:
        return bool(left.token.whitespace_)
    return right.text not in _NO_SPACE_BEFORE and left.text not in ("(", "[")


def _capitalised(word: str) -> str:
    keeps_its_case = not word.islower() or len(word[0].upper()) > 1  # iPhone, eBay
    return word if keeps_its_case else word[0].upper() + word[1:]


def _is_capital_by_position(token: Token, function_words: frozenset[str]) -> bool:
    if token.text == "I" or not token.text.istitle() or token.pos_ == "PROPN":
        return False
    if token.lower_ in function_words or token.pos_ in ("VERB", "ADP"):
        return True
    return not token.ent_type_ and not (token.pos_ == "NOUN" and token.lang_ == "de")


def _origins(word: Word, passage: Passage) -> list[int]:
    if word.token is None:
        return [INSERTED] * len(word.text)
    start = word.token.idx + max(word.token.text.find(word.text), 0)
    own = list(passage.origins[start : word.token.idx + len(word.token)])
    return own + [INSERTED] * (len(word.text) - len(own))
