"""A second clause whose subject is a pronoun. Found by its words, since long speech often misleads the parser.

Before: We have a plan that works well and we will start on Monday.
After:  We have a plan that works well. We will start on Monday.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en import speech
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import is_marked, second_conjuncts
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Token

_SUBJECTS = words("i we he she they it there that this you")
_REMARKS = words("obviously clearly now so unfortunately personally actually")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    start = speech.connective(doc).end
    if doc[start].pos_ in ("ADV", "INTJ") and doc[start].lower_ in _REMARKS:
        start += 1 + (doc[start + 1].text == ",")
    finites = [token for token in doc if GRAMMAR.is_finite(token)]
    if not finites or doc[start].pos_ in ("SCONJ", "ADP", "VERB", "ADV") or doc[start].tag_.startswith("W"):
        return
    taken = {each.joint for each in second_conjuncts(sentence) if not each.inner_verbs}  # `coordinated_clauses`
    for joint in doc[finites[0].i + 2 : -4]:
        if joint.lower_ not in ("and", "but", "so") or joint in taken or is_marked(GRAMMAR, joint):
            continue
        subject, before = joint.nbor(), doc[: joint.i]
        if joint.lower_ == "but" and _joins_only_clauses(joint, finites):
            yield Edit((piece(before), piece(doc[joint.i :])))
            continue
        verb = next((verb for verb in finites if 0 < verb.i - subject.i <= 2), None)
        if subject.lower_ not in _SUBJECTS or subject.pos_ != "PRON" or verb is None:
            continue
        if joint.lower_ == "so" and (subject.lower_ == "that" or _may_be_aim(joint, verb)):
            continue
        # After "because" or "when", the clause may be a second cause or time.
        is_open = any(token.dep_ == "mark" or token.tag_ == "WRB" for token in before)
        # "It" or "there" may go on with a clause that a noun or an adjective takes: "the fear is prices rise and …"
        has_inner = any(token.dep_ == "ccomp" and token.i > finites[0].i for token in before)
        is_own_voice = subject.lower_ in ("i", "we", doc[start].lower_) or not has_inner
        if is_own_voice and not is_open and not any(map(is_pause, before[-5:-1])):
            yield Edit((piece(before), piece(doc[joint.i + (joint.lower_ == "and") :])))


def _may_be_aim(so: Token, verb: Token) -> bool:
    """ "so we can see" and "so it does not break" tell an aim, which need not come about."""
    is_fact = verb.lower_ in ("am", "'m", "have", "'ve", "had") and so.nbor().lower_ in ("i", "we")
    return not is_fact or so.nbor(-1).pos_ in ("VERB", "AUX")


def _joins_only_clauses(joint: Token, finites: list[Token]) -> bool:
    """Whether one clause stands before it, and another begins after it with its subject."""
    if len(finites) < 2 or not finites[0].i < joint.i < finites[1].i:
        return False
    verb = finites[1].head if GRAMMAR.role(finites[1]) == "auxiliary" else finites[1]
    subject = GRAMMAR.subject_of(verb)
    return subject is not None and subject.left_edge == joint.nbor() and GRAMMAR.role(verb) != "relative"
