"""Two predicates of one subject. The subject is named again.

Before: The nurse opened the front door and called the doctor.
After:  The nurse opened the front door. The nurse called the doctor.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Piece, piece
from plainpress.tasks.languages.shared.clauses import grammar_of, resumes, second_conjuncts
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, MainClause
from plainpress.tasks.languages.shared.sourcing import with_source

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    grammar, doc = grammar_of(sentence), sentence.doc
    for each in second_conjuncts(sentence):
        if each.is_clause or any(map(grammar.subject_of, each.earlier_verbs[1:])):
            continue
        if predicate := _predicate(grammar, each.main, each.joint, each.verb, each.inner_verbs):
            second = piece(each.opening, predicate)
            # After a verb of saying, it is unclear whether the opening source covers the second piece.
            is_report = any(grammar.cues.reporting.fullmatch(word.text) for word in second)
            yield Edit((piece(doc[: each.joint.i]), second if is_report else with_source(grammar, doc, second)))


def _predicate(
    grammar: FixedOrderGrammar, main: MainClause, joint: Token, verb: Token, inner: list[Token]
) -> Piece | None:
    """The second predicate with its subject."""
    doc, own = main.doc, grammar.finite_of(verb) or verb
    number = feature(own, "Number")
    if not all(number and feature(rival, "Number") not in ("", number) for rival in inner):
        return None  # it may share the subject of a clause in between
    if any(map(follows_pause, inner)) or not _is_sure_subject(grammar, main):
        return None
    last = doc[joint.i - 1]
    if last.pos_ in ("VERB", "AUX", "ADP", "PART") and not grammar.is_passive(last):
        return None  # "wrote and directed the film"
    if last.pos_ in ("NOUN", "NUM") and has_word(doc[joint.i :], [last.lower_]):
        return None  # "kept half and sold half of the land"
    start = own.i
    while start - 1 > joint.i and (doc[start - 1].pos_ == "ADV" or doc[start - 1].dep_ in ("expl", "obj", "iobj")):
        start -= 1
    frame = doc[joint.i + 1 : start]  # "and in 2010 moved"
    if own.i < joint.i or (frame and not _is_frame(frame, verb)):
        return None
    verbs, again = grammar.shared_verbs(main, verb, start), grammar.subject_again(main, joint.i)
    if verbs is None or again is None or not (again or grammar.may_open_sentence(doc[start])):
        return None
    return piece(frame, again, verbs, doc[start:])


def _is_sure_subject(grammar: FixedOrderGrammar, main: MainClause) -> bool:
    """In "A Texan, aged 37, Reed lives here", the parser may have picked the wrong noun."""
    if grammar.has_two_subjects(main.head) or (main.subject is not None and main.subject.dep_ == "csubj"):
        return False
    between = main.doc[main.subject.i : main.finite.i] if main.subject is not None else ()
    return not any(map(is_pause, between)) or resumes(grammar, main.finite)


def _is_frame(words: Span, verb: Token) -> bool:
    first = next((token for token in words if not token.is_punct), words[0])
    is_verbless = not any(token.pos_ in ("VERB", "AUX", "PRON", "SCONJ") for token in words)
    return first.pos_ == "ADP" and is_verbless and words.root.head == verb
