"""A name or a job title between two commas after the subject.

Before: Die Leiterin des städtischen Museums, Anna Berg, eröffnete die Ausstellung.
After:  Anna Berg ist die Leiterin des städtischen Museums. Anna Berg eröffnete die Ausstellung.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import full_name
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import subject_with_aside
from plainpress.tasks.languages.de.mentions import NO_LONGER, person_in, subject_again
from plainpress.tasks.languages.de.verbs import is_verb

if TYPE_CHECKING:
    from spacy.tokens import Span


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    if not (found := subject_with_aside(sentence)) or NO_LONGER.search(sentence.doc.text):
        return
    subject, named, aside = found
    predicate = sentence.doc[sentence.root.i :]
    if name := full_name(aside):
        if named[0].lower_ in ("der", "die") and subject.tag_ == "NN" and len(named) > 3:
            yield Edit((piece(aside, "ist", named), piece(name, predicate)))
    elif person_in(named, subject) and _describes(aside) and (again := subject_again(subject, sentence.root)):
        yield Edit((piece(named, "ist", aside), piece(again, predicate)))


def _describes(aside: Span) -> bool:
    """Whether it is an apposition such as "Leiterin des Instituts"."""
    head = aside.root
    is_office = head == aside[0] and len(aside) > 2 and aside[1].tag_ in ("ART", "APPR", "APPRART")
    return head.dep_ == "app" and head.tag_ == "NN" and is_office and not any(map(is_verb, aside))
