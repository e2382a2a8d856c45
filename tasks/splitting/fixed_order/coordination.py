"""Splits between things that stand side by side."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from plainpress.tasks.splitting.fixed_order.asides import resumes
from plainpress.tasks.splitting.fixed_order.clause import MainClause
from plainpress.tasks.splitting.split import Piece, Split, piece
from plainpress.tasks.splitting.syntax import (
    end_of,
    feature,
    follows_pause,
    has_word,
    is_pause,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    from plainpress.tasks.splitting.fixed_order import FixedOrderGrammar


def marked_joints(grammar: FixedOrderGrammar, doc: Doc) -> Iterator[Split]:
    """A semicolon, or a comma and "but", parts two clauses wherever the parser has put the main one."""
    for joint in doc[2:-3]:
        if joint.text == ";":
            yield Split("semicolon", (piece(doc[: joint.i]), piece(doc[joint.i + 1 :])))
        elif _is_marked(grammar, joint) and _opens_clause(grammar, joint):
            yield Split("clauses", (piece(doc[: joint.i]), piece(doc[joint.i :])))


def _is_marked(grammar: FixedOrderGrammar, joint: Token) -> bool:
    return joint.lower_ in grammar.cues.coordinators - {grammar.silent_coordinator} and follows_pause(joint)


def _opens_clause(grammar: FixedOrderGrammar, joint: Token) -> bool:
    doc, following = joint.doc, joint.nbor()
    is_adverb = joint.pos_ == "ADV" and joint.head == following  # "so far", "so many"
    dashes = [token.i for token in doc if is_pause(token) and token.text not in ",;"]
    is_in_aside = len(dashes) > 1 and dashes[0] < joint.i < dashes[-1]
    if is_adverb or is_in_aside or following.pos_ == "SCONJ" or is_pause(following) or joint.nbor(-1).text == ";":
        return False
    finite = next(filter(grammar.is_finite, doc[joint.i :]), joint)
    verb = finite.head if grammar.role(finite) == "auxiliary" else finite
    subject = grammar.subject_of(finite) or grammar.subject_of(verb)
    return grammar.is_impersonal(finite) or (subject is not None and subject.i > joint.i)


def conjuncts(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    """Splits "The firm grew and it made a profit" and "The firm grew but hired nobody"."""
    doc = main.doc
    chain = sorted({main.head, *(verb for verb in main.head.conjuncts if verb.i > main.head.i)})
    for joint in doc[main.head.i + 1 : -2]:
        if joint.lower_ not in grammar.cues.coordinators:
            continue
        verb = doc[joint.i + 1 : end_of(doc)].root
        before = [other for other in chain if other.i < joint.i]
        if verb not in chain or any(_is_listed(grammar, other) for other in before):
            continue
        opening = () if joint.lower_ == grammar.silent_coordinator else piece(joint)
        inner = [token for token in grammar.verbs_between(main, joint.i) if token.i > before[-1].i]
        subject = grammar.subject_of(verb)
        if (subject is not None and subject.i > joint.i) or grammar.is_impersonal(verb):
            if not _is_marked(grammar, joint) and _joins_clauses(grammar, joint, verb, bool(inner)):
                yield Split("clauses", (piece(doc[: joint.i]), piece(opening, doc[joint.i + 1 :])))
        elif not any(map(grammar.subject_of, before[1:])) and (second := _predicate(grammar, main, joint, verb, inner)):
            yield Split("predicates", (piece(doc[: joint.i]), piece(opening, second)))


def _is_listed(grammar: FixedOrderGrammar, verb: Token) -> bool:
    """Whether only a comma joins it to the verb before, as in "ate, drank and slept"."""
    return verb.head != verb and not has_word(verb.doc[verb.head.i : verb.i], grammar.cues.coordinators)


def _joins_clauses(grammar: FixedOrderGrammar, joint: Token, verb: Token, after_inner_clause: bool) -> bool:
    finite = grammar.finite_of(verb)
    # "Ten were hurt and five left homeless" leaves a second "were" unsaid.
    is_gapped = grammar.is_passive(verb.head) and finite == verb and not grammar.child(verb, "object")
    if finite is None or is_gapped or joint.nbor().lower_ == grammar.complementiser:
        return False
    if follows_pause(joint):
        return True
    if joint.lower_ in grammar.cues.contrasts:
        return not after_inner_clause
    # In "A, B and C left", the "and" may join names. A second "and" leaves open which one joins the clauses.
    rivals = [token for token in joint.doc[max(joint.i - 4, 0) : verb.i] if token != joint]
    is_crowded = any(token.lower_ == joint.lower_ or (is_pause(token) and token.i < joint.i) for token in rivals)
    return not after_inner_clause and not is_crowded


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


def second_statement(grammar: FixedOrderGrammar, main: MainClause) -> Iterator[Split]:
    """Turns "She said that A and that B" into "She said that A. She also said that B"."""
    doc = main.doc
    if main.head != main.finite or main.head.lower_ not in grammar.saying_verbs or main.subject is None:
        return
    marks = [token for token in doc[main.head.i :] if token.lower_ == grammar.complementiser]
    if len(marks) < 2 or main.subject.i > main.head.i or grammar.verbs_between(main, marks[0].i):
        return
    joint, again = marks[1].nbor(-1), grammar.mention(main.subject)
    earlier = doc[marks[0].i : joint.i]
    if joint.lower_ not in grammar.cues.coordinators or again is None or grammar.cues.reporting.search(earlier.text):
        return
    clauses = (earlier, doc[joint.i :])
    first_has_subject, second_has_subject = (_opens_with_subject(grammar, clause) for clause in clauses)
    if all(any(map(grammar.is_finite, clause)) for clause in clauses) and (second_has_subject or not first_has_subject):
        opening = (again, grammar.also) if joint.lower_ == grammar.silent_coordinator else (joint, again)
        yield Split("statement", (piece(doc[: joint.i]), piece(opening, main.head, doc[joint.i + 1 :])))


def _opens_with_subject(grammar: FixedOrderGrammar, clause: Span) -> bool:
    opening = takewhile(lambda token: not grammar.is_finite(token), clause)
    words = (token for token in opening if token.lower_ != grammar.complementiser and grammar.may_open_sentence(token))
    return any(grammar.role(token) == "subject" for token in words)
