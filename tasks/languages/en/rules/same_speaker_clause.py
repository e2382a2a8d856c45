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
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    pass

from plainpress.tasks.languages.shared.clauses import second_conjuncts

if TYPE_CHECKING:
    from spacy.tokens import Token

_PRONOUNS = words("i we he she they")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    start = speech.connective(doc).end
    finites = [token for token in doc if GRAMMAR.is_finite(token)]
    if not finites or doc[start].pos_ in ("SCONJ", "ADP", "VERB", "ADV") or doc[start].tag_.startswith("W"):
        return
    taken = {each.joint for each in second_conjuncts(sentence) if not each.inner_verbs}  # `coordinated_clauses`
    for joint in doc[finites[0].i + 2 : -4]:
        if joint.lower_ not in ("and", "but") or joint in taken or joint.nbor(-1).text == ",":
            continue
        subject, before = joint.nbor(), doc[: joint.i]
        if joint.lower_ == "but" and _joins_only_clauses(joint, finites):
            yield Edit((piece(before), piece(doc[joint.i :])))
            continue
        if subject.lower_ not in _PRONOUNS or not any(0 < verb.i - subject.i <= 2 for verb in finites):
            continue
        # After "because" or "when", the clause may be a second cause or time.
        is_open = any(token.dep_ == "mark" or token.tag_ == "WRB" for token in before)
        is_own_voice = subject.lower_ in ("i", "we", doc[start].lower_)
        if is_own_voice and not is_open and not any(map(is_pause, before[-5:])):
            yield Edit((piece(before), piece(doc[joint.i + (joint.lower_ == "and") :])))


def _joins_only_clauses(joint: Token, finites: list[Token]) -> bool:
    """Whether one clause stands before it, and another begins after it with its subject."""
    if len(finites) < 2 or not finites[0].i < joint.i < finites[1].i:
        return False
    verb = finites[1].head if GRAMMAR.role(finites[1]) == "auxiliary" else finites[1]
    subject = GRAMMAR.subject_of(verb)
    return subject is not None and subject.left_edge == joint.nbor() and GRAMMAR.role(verb) != "relative"
