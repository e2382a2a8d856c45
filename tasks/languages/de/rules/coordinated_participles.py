"""Two participles or infinitives under one finite verb. The subject and that verb are repeated.

Before: Der Mann wurde im Park gefunden und in eine Klinik gebracht.
After:  Der Mann wurde im Park gefunden. Der Mann wurde in eine Klinik gebracht.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import WEAK_PRONOUNS, coordinators, shared_subject
from plainpress.tasks.languages.de.verbs import is_finite, is_verb

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, sentence.root
    for joint, opening in coordinators(sentence):
        if opening or is_finite(joint.nbor()) or not _shares_auxiliary(root, joint):
            continue
        if (shared := shared_subject(root, joint)) and shared[0] == root:
            yield Edit((piece(doc[: joint.i]), piece(shared[1], root, doc[joint.i + 1 :])))


def _shares_auxiliary(auxiliary: Token, joint: Token) -> bool:
    doc = auxiliary.doc
    first, second = doc[joint.i - 1], doc[end_of(doc) - 1]
    if (
        first.tag_ not in ("VVPP", "VVINF")
        or second.tag_ != first.tag_
        or first.head != auxiliary
        or second.head != joint
    ):
        return False
    middle = doc[auxiliary.i + 1 : second.i]
    if any(is_pause(token) or (is_verb(token) and token != first) for token in middle) or has_word(
        middle, WEAK_PRONOUNS
    ):
        return False
    first_has_object, second_has_object = (
        any(c.dep_ in ("oa", "da") for c in verb.children) for verb in (first, second)
    )
    return (second_has_object or not first_has_object) and not any(token.dep_ == "sb" for token in doc[joint.i :])
