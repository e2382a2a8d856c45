"""A relative clause or an apposition between two commas or dashes. It moves behind the sentence.

Before: The jury thanked Ann Lee, who runs a small bakery, for her long service.
After:  The jury thanked Ann Lee for her long service. Ann Lee runs a small bakery.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part, piece
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.mentions import mention
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.shared.grammar import MainClause

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, main = sentence.doc, main_clause(sentence)
    if main is None:
        return
    for opens, closes in pairwise(token for token in doc[1:-2] if is_pause(token)):
        noun, aside = opens.nbor(-1), doc[opens.i + 1 : closes.i]
        if opens.text != closes.text or opens.text == ";" or len(aside) < 3 or noun.pos_ not in ("NOUN", "PROPN"):
            continue
        if noun == main.subject and noun.left_edge.i == 0:  # `subject_aside` puts that one first
            continue
        if main.subject is None or noun.i < main.subject.i:  # the commas may close an opening phrase
            continue
        if aside.root.head != noun or aside.root.right_edge.i > closes.i or not _goes_on(main, noun, closes.nbor()):
            continue
        if second := _as_sentence(main, noun, aside):
            yield Edit((piece(doc[: opens.i], doc[closes.i + 1 :]), piece(second)))


def _goes_on(main: MainClause, noun: Token, following: Token) -> bool:
    """Whether the sentence needs no comma where the aside was."""
    if GRAMMAR.is_finite(following):
        return GRAMMAR.role(noun) == "subject" or (following == main.finite and noun.dep_ == "pobj")
    return (
        noun.i > main.head.i and following.tag_ in ("IN", "TO") and following.head.i < noun.i
    ) or following.tag_ == "TO"


def _as_sentence(main: MainClause, noun: Token, aside: Span) -> Part | None:
    is_sole = relatives.is_sole(noun) or relatives.is_of_its_kind(noun, aside)
    again = mention(noun) if is_sole and noun.ent_type_ not in ("DATE", "TIME", "MONEY", "PERCENT") else None
    if again is None or any(token.lower_ in ("also", "then", "later") for token in aside):
        return None
    if aside[0].lower_ in ("who", "which"):
        return (again, aside[1:]) if GRAMMAR.is_relative_subject(aside[0]) and relatives.is_about(noun, aside) else None
    return (again, relatives.as_predicate(aside)) if noun.tag_ == "NNP" and relatives.describes(aside) else None
