"""A rule proposes how to split one grammatical construction into separate sentences."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeAlias

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile

if TYPE_CHECKING:
    from spacy.tokens import Token

log = logging.getLogger(__name__)

PAUSES = frozenset({",", ";", "-", "--", "–", "—"})

_JOINING_MARKS = PAUSES | {":", "."}


class Word(NamedTuple):
    text: str
    token: Token | None = None  # the source token that it is, or is a form of; None if it is new
    is_gap: bool = False  # a masked language model may choose the word; the text, if any, is the GRU's guess


Piece: TypeAlias = tuple[Word, ...]  # the words of one new sentence
Part: TypeAlias = "str | Word | Token | Iterable[Part]"

# What the pieces are. All but the first form begin with an opening, which gets a colon and a line of its own.
Form = Literal[
    "sentences",
    "statement",  # who said it, and what they said
    "colon",  # what stands before and after the source's own colon
    "list",  # the opening, and the items
]


@dataclass(frozen=True)
class Edit:
    """The sentences, two or more, that are proposed in place of one."""

    pieces: tuple[Piece, ...]
    refers_back: bool = False  # each piece speaks of the one before ("This was because …"), so nothing may come between
    form: Form = "sentences"
    speaker: tuple[Token, ...] = ()  # of a statement: the words of its opening that name who said it
    rule: str = ""  # its module's name. `proposals` fills it in


class Rule(Protocol):
    """A module with this function. Its docstring shows a sentence before and after."""

    __name__: str

    def propose(self, sentence: ParsedSentence, profile: Profile) -> Iterable[Edit]:
        """The edits that are grammatical if the parse is right. The guard decides whether they keep the meaning."""


def proposals(groups: Sequence[Sequence[Rule]], sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    """The edits of all rules, in the order that settles a tie: by group, and within a group the earlier cut first."""
    for group in groups:
        yield from merge(*(_named(rule, sentence, profile) for rule in group), key=lambda edit: len(edit.pieces[0]))


def _named(rule: Rule, sentence: ParsedSentence, profile: Profile) -> list[Edit]:
    name = rule.__name__.rpartition(".")[2]
    try:
        return [replace(edit, rule=name) for edit in rule.propose(sentence, profile) if all(edit.pieces)]
    except IndexError:  # it has looked past the edge of an odd sentence, which must not cost the article its result
        log.warning("The rule %s has failed on a sentence, and leaves it whole", rule.__name__, exc_info=True)
        return []


def piece(*parts: Part) -> Piece:
    """Joins source tokens, runs of them and new words. Commas, dashes and full stops at either end are removed."""
    words = _flatten(parts)
    while words and words[-1].text in _JOINING_MARKS:
        words.pop()
    while words and words[0].text in _JOINING_MARKS:
        words.pop(0)
    return tuple(words)


def _flatten(part: Part) -> list[Word]:
    if isinstance(part, Word):
        return [part]
    if isinstance(part, str):
        return [Word(text) for text in part.split()]
    if isinstance(part, Iterable):
        return [word for inner in part for word in _flatten(inner)]
    return [Word(part.text, part)]
