"""Detokenises the pieces of a split into sentences."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Edit, Piece, Word
from plainpress.tasks.text.passage import INSERTED, Passage
from plainpress.tasks.text.quotations import MARKS

if TYPE_CHECKING:
    from spacy.tokens import Token

_COMMA_IN_QUOTATION = re.compile(rf", ?([{MARKS}]+)$")
_NO_SPACE_BEFORE = frozenset({",", ";", ":", ".", "!", "?", ")", "]"})


def typeset_edit(edit: Edit, source: ParsedSentence, function_words: frozenset[str]) -> list[Passage]:
    """The items of a list get no capital and no full stop, and what follows the source's colon keeps its case."""
    opening, *rest = edit.pieces
    capital, stop = edit.form not in ("list", "colon"), edit.form != "list"
    others = (typeset(words, source, function_words, capital=capital, stop=stop) for words in rest)
    return [typeset(opening, source, function_words), *others]


def typeset(
    words: Piece, source: ParsedSentence, function_words: frozenset[str], *, capital: bool = True, stop: bool = True
) -> Passage:
    """The piece as a person would type it: the source's spacing, a capital first and a full stop last."""
    text = ""
    origins: list[int] = []
    for position, word in enumerate(words):
        if position and _space_between(words[position - 1], word):
            text += " "
            origins.append(INSERTED)
        spelling = word.text
        if not any(map(str.isalnum, text)):
            spelling = _capitalised(spelling) if capital else spelling
        elif word.token is not None and word.token.i == 0 and _is_capital_by_position(word.token, function_words):
            spelling = spelling.lower()
        text += spelling
        origins += _origins(word, source.passage)[: len(spelling)]
    if stop and (comma := _COMMA_IN_QUOTATION.search(text)):  # it stood before a speech tag
        text = f"{text[: comma.start()]}.{comma[1]}"
        del origins[comma.start() + 1 : comma.start(1)]
    if stop and not text.rstrip("\"'”’“‘»«›‹").endswith((".", "!", "?", "…", ". (...)", ". (…)", ". [...]", ". […]")):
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
