"""A second verb after "e" or "mas", where it can only belong to the first one.

Before: Os alunos chegaram cedo à escola, mas só entraram depois do almoço.
After:  Os alunos chegaram cedo à escola. Mas só entraram depois do almoço.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_complex, joints, names_subject, opening_verb
from plainpress.tasks.languages.pt.grammar import CLITICS, GRAMMAR, binds_predicates, has_opening_proviso, is_plural
from plainpress.tasks.languages.pt.mentions import is_denying, mention

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for first, own, joint, second in joints(doc):
        verb = opening_verb(second)
        if verb is None or feature(verb, "Mood") == "Sub" or second[0].lower_ in CLITICS:
            continue
        if has_opening_proviso(own) or not all(_cannot_join(inner, own, joint, verb) for inner in finites(first)[1:]):
            continue
        if binds_predicates(own, joint, verb):
            continue
        last = first[-2] if is_pause(first[-1]) else first[-1]
        if last.pos_ in ("VERB", "AUX", "ADP") or joint.i - own.i < 3 or second[0].lower_ in ("sim", "nem"):
            continue  # "escreveu e dirigiu o filme"
        subject = GRAMMAR.subject_of(own.head if GRAMMAR.role(own) == "auxiliary" else own)
        if is_plural(own) != is_plural(verb) or (subject is not None and is_denying(subject)):
            continue
        if joint.lower_ == "mas":
            yield Edit((piece(first), piece(joint, second)))
        elif names_subject(first, own) or feature(verb, "Person") == "1" or own.i < 2:
            is_sure = (
                subject is not None and subject.i < own.i and GRAMMAR.opens_predicate(doc[second.start : verb.i], verb)
            )
            named = mention(subject) if subject is not None and is_sure and not GRAMMAR.subject_of(verb) else None
            is_next = subject is not None and not any(map(is_pause, doc[subject.i : own.i]))
            agrees = subject is not None and (feature(subject, "Number") == "Plur") == is_plural(verb)
            if named and is_next and agrees and len(finites(first)) == 1:
                yield Edit((piece(first), piece(named, second)))
            yield Edit((piece(first), piece(joint, second)))  # a quotation allows no other


def _cannot_join(inner: Token, own: Token, joint: Token, verb: Token) -> bool:
    """Whether the second verb is surely not a part of the clause of a verb in between."""
    if not is_complex(joint.doc[own.i : inner.i]):  # it is of equal rank: "chegou, viu e venceu"
        return joint.lower_ == "mas"
    is_same_time = GRAMMAR.is_past(own) and GRAMMAR.is_past(verb) and feature(inner, "Tense") == "Pres"
    return is_plural(inner) != is_plural(verb) or is_same_time
