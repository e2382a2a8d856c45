"""The questions about a parse that the rules and the guard ask of every language."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


@dataclass(frozen=True, kw_only=True)
class Cues:
    """The words that the guard looks for."""

    coordinators: frozenset[str]
    contrasts: frozenset[str]  # words like "but", which end the scope of an earlier "not" or "may"
    relatives: frozenset[str]
    personal_pronouns: frozenset[str]
    # Words that a split may drop if it adds a replacement: "although" needs "but" or "however".
    links: Mapping[str, frozenset[str]]
    glue: frozenset[str]  # other words that a split may add or drop
    plural_pronoun: str | None = None  # the one pronoun that a split may add: it shows no gender
    reporting: re.Pattern[str]  # introduces somebody's claim, belief or wish: "said", "hopes"
    asserting: re.Pattern[str]  # those that can stand before a colon: "said", but not "denied" or "hopes"
    statement_glue: frozenset[str]  # words that may be added or dropped as a statement is set apart: "that"
    sourcing: re.Pattern[str]  # credits the whole sentence: "according to"
    hedge: re.Pattern[str]
    doubt: re.Pattern[str]  # a modifier that must stay with its noun: "alleged", "former"
    negation: re.Pattern[str]
    condition: re.Pattern[str]
    limit: re.Pattern[str]  # an opening that limits every clause, even in the past tense: "Until 2010"
    paired: re.Pattern[str]  # opens a construction that a cut would leave half done: "not only"


class Grammar(ABC):
    roles: ClassVar[Mapping[str, str]]  # the parser's labels, by the names that all languages share
    in_english: ClassVar[Mapping[str, str]] = {}  # function words, by their nearest English ones
    cues: ClassVar[Cues]
    needs_subject: ClassVar[bool] = True

    @abstractmethod
    def is_finite(self, token: Token) -> bool: ...

    @abstractmethod
    def is_past(self, finite: Token) -> bool: ...

    def is_reported(self, token: Token) -> bool:
        """Whether it is a verb whose form alone marks reported speech."""
        return False

    def role(self, token: Token) -> str:
        return "root" if token.head == token else self.roles.get(token.dep_, "other")

    def child(self, head: Token, *roles: str) -> Token | None:
        return next((child for child in head.children if self.role(child) in roles), None)

    def subject_of(self, verb: Token) -> Token | None:
        return self.child(verb, "subject")

    def has_two_subjects(self, verb: Token) -> bool:
        """Two subjects indicate a misparse, as of "a ring Ann gave her" or of a heading that runs into a sentence."""
        labels = [child.dep_ for child in verb.children if self.role(child) == "subject"]
        return len(labels) > len(set(labels))

    def finite_of(self, head: Token) -> Token | None:
        """The finite verb of the clause that this token heads, if it heads one."""
        auxiliaries = [child for child in head.children if self.role(child) == "auxiliary"]
        return next((verb for verb in [*auxiliaries, head] if self.is_finite(verb)), None)

    def may_open_sentence(self, token: Token) -> bool:
        """False for a clitic, which needs a word before it."""
        return True

    def is_sentence(self, piece: Doc) -> bool:
        """Whether it is a main clause with a subject and a finite verb."""
        root = piece[:].root
        if self.finite_of(root) is None or self.child(root, "subordinator") is not None or self.has_two_subjects(root):
            return False
        return self.subject_of(root) is not None or not self.needs_subject

    def is_restrictive(self, pronoun: Token) -> bool:
        """Whether the relative clause that starts here says which one is meant."""
        before = pronoun.doc[max(pronoun.i - 2, 0) : pronoun.i]
        return not any(token.text in (",", "-", "–", "—") for token in before)
