"""Two main clauses with only a comma, a semicolon or a dash between them.

Before: Die Straße war gesperrt, die Busse fuhren einen Umweg.
After:  Die Straße war gesperrt. Die Busse fuhren einen Umweg.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import parts_after_pause
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for rest, stands_alone in parts_after_pause(sentence):
        if stands_alone and not _is_inside_dashes(rest[0]) and not _starts_report(sentence.root, rest) and piece(rest):
            yield Edit((piece(sentence.doc[: rest.start]), piece(rest)))


def _starts_report(root: Token, clause: Span) -> bool:
    """A subjunctive after an indicative is what somebody said: "Sie warnte, die Lage verschärfe sich"."""
    return any(map(is_subjunctive, filter(is_finite, clause))) and not is_subjunctive(root)


def _is_inside_dashes(opener: Token) -> bool:
    return sum(is_pause(token) and token.text not in ",;" for token in opener.doc) > 1
