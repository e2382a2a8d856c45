"""Small questions about a parsed sentence, which every grammar asks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.rule import PAUSES

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


def phrase(head: Token) -> Span:
    return head.doc[head.left_edge.i : head.right_edge.i + 1]


def feature(token: Token, name: str) -> str:
    return "".join(token.morph.get(name, []))


def is_pause(token: Token) -> bool:
    """A comma, semicolon or dash, but not the hyphen inside a word."""
    if token.text in ("-", "–"):
        return token.i > 0 and bool(token.whitespace_ and token.nbor(-1).whitespace_)
    return token.text in PAUSES


def is_dash(token: Token) -> bool:
    return is_pause(token) and token.text not in (",", ";")


def follows_pause(token: Token) -> bool:
    return token.i > 0 and is_pause(token.nbor(-1))


def next_pause(doc: Doc, start: int) -> int:
    """The index of the next pause outside brackets, or else of the sentence's end."""
    depth = 0
    for token in doc[start:]:
        depth += (token.text == "(") - (token.text == ")")
        if depth <= 0 and (is_pause(token) or token.text == ":"):
            return token.i
    return end_of(doc)


def outside_brackets(tokens: Iterable[Token]) -> Iterator[Token]:
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth <= 0:
            yield token


def end_of(doc: Doc) -> int:
    """The index after the last word."""
    return len(doc) - (doc[-1].text in (".", "!"))


def name_around(token: Token) -> Span:
    """The named entity that holds this token, or else the token alone."""
    return next((name for name in token.doc.ents if name.start <= token.i < name.end), token.doc[token.i : token.i + 1])


def has_word(tokens: Iterable[Token], wanted: Iterable[str]) -> bool:
    return not {token.lower_ for token in tokens}.isdisjoint(wanted)


def is_only_mention(noun: Token) -> bool:
    """Whether the noun alone is enough to say which thing in the sentence is meant."""
    return sum(token.lower_ == noun.lower_ for token in noun.doc) == 1


def runs_to_end(head: Token) -> bool:
    return all(token.is_punct for token in head.doc[head.right_edge.i + 1 :])


def before_bracket(span: Span) -> Span:
    """The name in "Ana Lima (PT-SP)"."""
    end = next((token.i for token in span if token.text == "("), span.end)
    return span.doc[span.start : end] if span[-1].text == ")" and end > span.start else span


def full_name(span: Span) -> Span | None:
    """The span as a person's name of two or more words, ignoring a trailing bracket. None if it is not one."""
    name = before_bracket(span)
    found = name_around(name[0])
    is_person = found.label_.startswith("PER") and (found.start, found.end) == (name.start, name.end)
    return name if is_person and len(name) > 1 and name[0].text[0].isupper() else None
