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
from plainpress.tasks.languages.de.clauses import WEAK_PRONOUNS, coordinators, is_time, shared_subject
from plainpress.tasks.languages.de.verbs import is_finite, is_verb
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_TAKEN_AWAY = words("gebracht geflogen eingeliefert transportiert überstellt")
_PLACES = words("in im an am auf aus")
_NOUN_PHRASE = ("ART", "ADJA", "NN", "NE")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, sentence.root
    for joint, opening in coordinators(sentence):
        if opening or is_finite(joint.nbor()) or not _shares_auxiliary(root, joint):
            continue
        first, second = doc[root.i + 1 : joint.i], doc[joint.i + 1 : end_of(doc)]
        if not _opens_with_subject(root) or not _shares_nothing(first, second):
            continue
        if (shared := shared_subject(root, joint)) and shared[0] == root:
            yield Edit((piece(doc[: joint.i]), piece(shared[1], root, doc[joint.i + 1 :])))


def _opens_with_subject(root: Token) -> bool:
    return any(child.dep_ == "sb" and child.tag_ in ("NN", "NE", "PPER") for child in root.lefts)


def _shares_nothing(first: Span, second: Span) -> bool:
    """A time, a means or an agent before the first verb may hold for both.

    Its own object does not, nor does the place that somebody is then taken away from.
    """
    others = [token for token in first[:-1] if token.tag_ not in _NOUN_PHRASE]
    if len(second) < 3 or sum(token.tag_ in ("NN", "NE") for token in first) > 1:
        return False
    if second[-1].lower_ in _TAKEN_AWAY and others:
        is_place = others == [first[0]] and first[0].lower_ in _PLACES
        return is_place and not is_time(first[0])
    return not others and all(any(token.dep_ == "oa" for token in part) for part in (first, second))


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
