"""Constructions of the languages whose clauses keep their word order when they become sentences."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.splitting.fixed_order import asides, coordination, subordination
from plainpress.tasks.splitting.fixed_order.clause import Link, MainClause
from plainpress.tasks.splitting.grammar import Grammar
from plainpress.tasks.splitting.split import Part, Piece, Split, Word, piece
from plainpress.tasks.splitting.syntax import end_of, is_pause, next_pause, runs_to_end

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    from plainpress.tasks.parsing import Parsed

__all__ = ["FixedOrderGrammar", "Link", "MainClause"]

_LONGEST_SOURCE = 7  # tokens: "According to the police,"


class FixedOrderGrammar(Grammar):
    silent_coordinator: ClassVar[str]  # "and": the one that a full stop replaces
    complementiser: ClassVar[str]  # "that"
    also: ClassVar[str]
    saying_verbs: ClassVar[frozenset[str]]  # those that can be said twice with no change of sense
    viewpoints: ClassVar[frozenset[str]] = frozenset()  # open a source, or just as well the one who gains or loses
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
        """ "was founded in 1950" for "founded in 1950", where the participle settles the tense."""

    @abstractmethod
    def tail(self, main: MainClause, opener: Token) -> tuple[str, Part] | None:
        """The words from here on as a sentence, if they are a relative clause, an apposition or a participle."""

    def is_impersonal(self, verb: Token) -> bool:
        """Whether it makes a clause without any subject."""
        return False

    def is_sentence(self, piece: Parsed) -> bool:
        first = next((token for token in piece.doc if token.lower_ not in self.cues.coordinators), piece.root)
        opens_dependent_clause = first.lower_ in self.cues.relatives and first.pos_ != "DET"
        is_one_clause = sum(map(self.is_finite, piece.doc)) < 2 and not any(map(is_pause, piece.doc))
        return super().is_sentence(piece) and not (opens_dependent_clause and is_one_clause)

    def propose(self, sentence: Parsed) -> Iterator[Split]:
        source = self._opening_source(sentence.doc)
        for split in self._constructions(sentence):
            yield self._with_source(split, source) if source else split

    def _constructions(self, sentence: Parsed) -> Iterator[Split]:
        doc, root = sentence.doc, sentence.root
        yield from coordination.marked_joints(self, doc)
        yield from asides.after_subject(self, doc, root)
        finite, subject = self.finite_of(root), self.subject_of(root)
        if finite is not None and (subject is not None or not self.needs_subject):
            main = MainClause(doc, root, finite, subject)
            yield from coordination.conjuncts(self, main)
            yield from coordination.second_statement(self, main)
            yield from subordination.trailing_links(self, main)
            yield from subordination.leading_clause(self, main)
            yield from asides.before_subject(self, main)
            yield from asides.at_end(self, main)

    def _opening_source(self, doc: Doc) -> Span | None:
        """ "According to the police," where the sentence opens so."""
        end = next_pause(doc, 0)
        is_source = self.cues.sourcing.match(doc.text) and end < min(_LONGEST_SOURCE, end_of(doc))
        return doc[: end + 1] if is_source and not any(token.pos_ in ("VERB", "AUX") for token in doc[1:end]) else None

    def _with_source(self, split: Split, source: Span) -> Split:
        """Each piece says whose claim it is."""
        first, second = split.pieces
        if split.construction not in ("clauses", "predicates", "semicolon") or not second:
            return split
        if split.construction == "predicates" and any(self.cues.reporting.fullmatch(word.text) for word in second):
            return split  # it may be the source who says it, so the guard will refuse
        if second[0].text.lower() in self.cues.coordinators:
            if source[0].lower_ in self.viewpoints:  # after "but" it may be another's view, so the guard will refuse
                return split
            return Split(split.construction, (first, piece(second[0], ",", source, second[1:])))
        return Split(split.construction, (first, piece(source, second)))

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
        """ "this", "forced" and "forcing people to flee" give "this forced people to flee"."""
        return (subject, Word(form, participle), participle.doc[participle.i + 1 :]) if subject and form else None
