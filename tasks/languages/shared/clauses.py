"""Finding the parts of a sentence that several rules work on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Edit, Part, Piece, piece
from plainpress.tasks.languages.caching import once_per_sentence
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, MainClause

if TYPE_CHECKING:
    from spacy.tokens import Token


@dataclass(frozen=True)
class Conjunct:
    main: MainClause
    joint: Token  # the "and" or "but"
    opening: Piece  # how the second sentence starts: "but", or nothing for "and"
    verb: Token
    earlier_verbs: list[Token]  # the main verb, and those that are joined to it before this one
    inner_verbs: list[Token]  # of subordinate clauses just before the joint
    is_clause: bool  # it has a subject of its own, or needs none


def grammar_of(sentence: ParsedSentence) -> FixedOrderGrammar:
    assert isinstance(sentence.grammar, FixedOrderGrammar)
    return sentence.grammar


@lru_cache(maxsize=1)
def main_clause(sentence: ParsedSentence) -> MainClause | None:
    """None if the parse has no finite verb at its root, or lacks a subject that the language needs."""
    grammar, root = sentence.grammar, sentence.root
    finite, subject = grammar.finite_of(root), grammar.subject_of(root)
    is_whole = subject is not None or not grammar.needs_subject
    return MainClause(sentence.doc, root, finite, subject) if finite is not None and is_whole else None


@once_per_sentence
def second_conjuncts(sentence: ParsedSentence) -> Iterator[Conjunct]:
    """Each verb that "and" or "but" joins to the main verb, and whose part runs to the end of the sentence."""
    grammar, doc, main = grammar_of(sentence), sentence.doc, main_clause(sentence)
    if main is None:
        return
    chain = sorted({main.head, *(verb for verb in main.head.conjuncts if verb.i > main.head.i)})
    for joint in doc[main.head.i + 1 : -2]:
        if joint.lower_ not in grammar.cues.coordinators:
            continue
        verb = doc[joint.i + 1 : end_of(doc)].root
        before = [other for other in chain if other.i < joint.i]
        if verb in chain and not any(_is_listed(grammar, other) for other in before):
            inner = [token for token in grammar.verbs_between(main, joint.i) if token.i > before[-1].i]
            subject = grammar.subject_of(verb)
            is_clause = (subject is not None and subject.i > joint.i) or grammar.is_impersonal(verb)
            opening = () if joint.lower_ == grammar.silent_coordinator else piece(joint)
            yield Conjunct(main, joint, opening, verb, before, inner, is_clause)


def _is_listed(grammar: FixedOrderGrammar, verb: Token) -> bool:
    """Whether only a comma joins it to the verb before, as in "ate, drank and slept"."""
    return verb.head != verb and not has_word(verb.doc[verb.head.i : verb.i], grammar.cues.coordinators)


def is_marked(grammar: FixedOrderGrammar, joint: Token) -> bool:
    """Whether it is "but" or a word like it, after a comma."""
    return joint.lower_ in grammar.cues.coordinators - {grammar.silent_coordinator} and follows_pause(joint)


@once_per_sentence
def closing_parts(sentence: ParsedSentence) -> Iterator[tuple[MainClause, Token, Token | None]]:
    """For each part from a comma to the end of the sentence: the main clause, its first word, and its verb, if any."""
    grammar, main = grammar_of(sentence), main_clause(sentence)
    if main is not None:
        for opener in main.doc[main.head.i + 2 : -2]:
            if follows_pause(opener) and not may_resume(grammar, opener):
                yield main, opener, grammar.clause_from(main.doc, opener.i)


def split_before(opener: Token, second: Part) -> Edit:
    """Ends the sentence before this word, and lets `second` say the rest."""
    return Edit((piece(opener.doc[: opener.i]), piece(second)), refers_back=True)


def resumes(grammar: FixedOrderGrammar, token: Token) -> bool:
    """Whether it is a finite verb with only adverbs and clitics between it and a pause."""
    if not grammar.is_finite(token):
        return False
    before = (word for word in reversed(token.doc[: token.i]) if word.pos_ != "ADV" and grammar.may_open_sentence(word))
    return is_pause(next(before, token))


def may_resume(grammar: FixedOrderGrammar, opener: Token) -> bool:
    """Whether the main clause may go on after the part that opens here: "He left after it rained and ran"."""
    doc, cues = opener.doc, grammar.cues
    is_relative = opener.lower_ in cues.relatives and grammar.role(opener) == "subject"
    has_verb_after_pause = any(token.pos_ == "VERB" and follows_pause(token) for token in doc[opener.i + 1 :])
    if is_relative and has_verb_after_pause:  # "She left the club, which is in debt, calling it hopeless"
        return True
    for joint in doc[opener.i + 1 : -1]:
        if joint.lower_ in cues.coordinators and follows_pause(joint) and joint.nbor().pos_ == "ADP":
            return True  # "It was made by Lee, who paints, and with our help"
        if joint.lower_ in cues.coordinators and any(map(grammar.is_finite, doc[joint.i :])):
            shares_subject = any(map(grammar.is_finite, doc[joint.i + 1 : joint.i + 3])) and not is_relative
            if shares_subject or follows_pause(joint) or joint.lower_ in cues.contrasts:
                return True
    return False
