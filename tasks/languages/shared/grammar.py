"""What the shared rules ask of a language."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.analysis.syntax import end_of, is_pause, runs_to_end
from plainpress.tasks.interfaces.grammar import Grammar
from plainpress.tasks.interfaces.rule import Part, Piece, Word

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


@dataclass(frozen=True)
class MainClause:
    doc: Doc
    head: Token
    finite: Token
    subject: Token | None


@dataclass(frozen=True)
class Link:
    """How a trailing clause starts once it is a sentence: "this was {}", where `{}` is the original conjunction."""

    present: str | None  # by the tense of the main clause; None where that tense allows no split
    past: str | None
    needs_pause: bool = True  # without a comma the conjunction means something else, or restricts
    takes_clause: bool = True


class FixedOrderGrammar(Grammar):
    silent_coordinator: ClassVar[str]  # "and": the one that a full stop replaces
    complementiser: ClassVar[str]  # "that"
    also: ClassVar[str]
    relative_opening: ClassVar[re.Pattern[str]]  # "to which", "many of whom": no sentence starts so
    saying_verbs: ClassVar[frozenset[str]]  # verbs of saying that can be repeated with no change of sense
    viewpoints: ClassVar[frozenset[str]] = frozenset()  # ambiguous attributions: "para" is "according to" or "for"
    trailing_links: ClassVar[Mapping[str, Link]]
    leading_links: ClassVar[Mapping[str, str]]  # a conjunction that opens the sentence, and what opens the second piece

    @abstractmethod
    def mention(self, noun: Token) -> Piece | None:
        """A short way to name this noun phrase again, if there is a sure one. It never guesses a gender."""

    @abstractmethod
    def subject_again(self, main: MainClause, end: int) -> Piece | None:
        """The subject for a sentence that follows the words up to `end`."""

    @abstractmethod
    def shared_verbs(self, main: MainClause, verb: Token, start: int) -> Piece | None:
        """The auxiliaries that a second predicate needs (often none), or None if it cannot take the subject."""

    @abstractmethod
    def allows_link(self, main: MainClause, joint: Span) -> bool:
        """The language's own conditions on a trailing link."""

    @abstractmethod
    def aside(self, main: MainClause, named: Span, aside: Span) -> tuple[Piece, Piece] | None:
        """The words between two commas after the subject as a sentence, and a way to name the subject again."""

    @abstractmethod
    def participle_predicate(self, main: MainClause, phrase: Span) -> Part | None:
        """Turns "founded in 1950" into "was founded in 1950", where the participle settles the tense."""

    def is_impersonal(self, verb: Token) -> bool:
        """Whether it makes a clause without any subject."""
        return False

    def is_sentence(self, piece: Doc) -> bool:
        first = next((token for token in piece if token.lower_ not in self.cues.coordinators), piece[:].root)
        if self.relative_opening.match(piece[first.i :].text.lower()):
            return False
        opens_dependent_clause = first.lower_ in self.cues.relatives and first.pos_ != "DET"
        is_one_clause = sum(map(self.is_finite, piece)) < 2 and not any(map(is_pause, piece))
        return super().is_sentence(piece) and not (opens_dependent_clause and is_one_clause)

    def clause_from(self, doc: Doc, start: int) -> Token | None:
        """The head of the finite clause that runs from here to the end of the sentence."""
        if start >= end_of(doc):
            return None
        head = doc[start : end_of(doc)].root
        finite = self.finite_of(head)
        return head if finite is not None and finite.i >= start and runs_to_end(head) else None

    def verbs_between(self, main: MainClause, end: int) -> list[Token]:
        """The finite verbs after the main one: what follows them may belong to them."""
        return [token for token in main.doc[max(main.head.i, main.finite.i) + 1 : end] if self.is_finite(token)]

    def is_passive(self, verb: Token) -> bool:
        return any("pass" in child.dep_ for child in verb.children)

    def as_verb(self, subject: Part | None, form: str | None, participle: Token) -> Part | None:
        """Makes a participle finite: "this", "forced" and "forcing people to flee" give "this forced people …"."""
        return (subject, Word(form, participle), participle.doc[participle.i + 1 :]) if subject and form else None
