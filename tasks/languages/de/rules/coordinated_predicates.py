"""Two finite verbs of one subject. The subject is named again.

Before: Die Polizei sperrte die Straße und befragte mehrere Zeugen.
After:  Die Polizei sperrte die Straße. Die Polizei befragte mehrere Zeugen.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import coordinators, shared_subject, words_after_main_verb
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite

if TYPE_CHECKING:
    from spacy.tokens import Token

_LINKS = ("aber", "jedoch", "allerdings", "dann", "dabei", "danach", "zudem", "außerdem")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    if sentence.doc[0].lower_ == "so":
        return  # both verbs tell what follows from the sentence before
    for joint, opening in (*coordinators(sentence), *((comma, ()) for comma in _commas(sentence))):
        second = joint.nbor()
        if not is_finite(second) or not (shared := shared_subject(sentence.root, joint)):
            continue
        if any(token.lower_ in ("um", "damit") and token.tag_ in ("KOUI", "KOUS") for token in sentence.doc[joint.i :]):
            continue  # it may be the aim of both deeds
        first, subject = shared
        own = GRAMMAR.subject_of(second)  # in "und erlaubt es, …" the parser mistakes "es" for a subject
        agrees = feature(second, "Number") == feature(first, "Number") and (own is None or own.i < joint.i)
        if agrees and joint.i > first.i + 1 and second.is_lower and second.head in (joint, first):
            yield Edit((piece(sentence.doc[: joint.i]), piece(opening, subject, sentence.doc[second.i :])))


def _commas(sentence: ParsedSentence) -> Iterator[Token]:
    """The comma in "stieg aus, lief los und …" or "wuchs, blieb aber …"."""
    doc = sentence.doc
    for comma in words_after_main_verb(sentence):
        verb = comma.nbor()
        if comma.text != "," or verb.dep_ != "cj" or verb.head != sentence.root:
            continue
        if next_pause(doc, sentence.root.i) != comma.i:
            continue  # the words between two commas may be the verb's own subject
        part = doc[verb.i : next_pause(doc, verb.i)]
        has_subject = any(token.dep_ in ("sb", "ep") for token in part)
        # Without such a link it may be a tag that has no subject: ", geht aus dem Antrag hervor".
        is_linked = has_word(part, _LINKS) or any(t.text == "und" and is_finite(t.nbor()) for t in part[:-1])
        is_tag = CUES.reporting.match(part.text) or has_word(part, ("hervor",))
        if is_linked and not (has_subject or is_tag or has_word(doc[verb.i :], ("oder",))):
            yield comma
