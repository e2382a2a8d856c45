"""Two main clauses that "und", "aber", "doch" or "denn" joins.

Before: Die Schule ist wieder offen, aber die Bücherei bleibt noch geschlossen.
After:  Die Schule ist wieder offen. Aber die Bücherei bleibt noch geschlossen.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import follows_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import coordinators, is_main_clause
from plainpress.tasks.languages.de.verbs import is_finite

if TYPE_CHECKING:
    from spacy.tokens import Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for joint, opening in coordinators(sentence):
        rest = sentence.doc[joint.i + 1 :]
        if is_main_clause(rest) and (follows_pause(joint) or not _may_join_phrases(joint)):
            yield Edit((piece(sentence.doc[: joint.i]), piece(opening, rest)))


def _may_join_phrases(joint: Token) -> bool:
    """In "A und B und C kamen", either "und" may be the one between the clauses."""
    doc = joint.doc
    verb = next(token for token in doc[joint.i :] if is_finite(token))
    return any(token.lower_ == "und" for token in doc[max(joint.i - 3, 0) : verb.i] if token != joint)
