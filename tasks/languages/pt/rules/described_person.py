"""A name and an apposition that says what the person is, in the middle of the sentence.

Before: O prêmio foi entregue a Ana Lima, diretora da escola municipal, no fim da festa.
After:  O prêmio foi entregue a Ana Lima, no fim da festa. Ana Lima é diretora da escola municipal.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import asides, rest_after, with_aside
from plainpress.tasks.languages.pt.clauses import (
    finites,
    is_complex,
    opening_verb,
    segments,
)
from plainpress.tasks.languages.pt.people import is_role

if TYPE_CHECKING:
    from spacy.tokens import Span


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    if relatives.NO_LONGER.search(doc.text):
        return
    for _, aside in asides(doc):
        if len(aside) < 3 or not _describes(aside) or (name := relatives.person_before(aside[0])) is None:
            continue
        later = segments(doc, aside.end + 1)
        if (
            later
            and opening_verb(later[0]) is None
            and (later[0][0].pos_ != "ADP" or later[0][0].lower_ in ("de", "da", "do"))
        ):
            continue  # the description or a list may go on
        if later and doc[aside.end + 1].pos_ == "ADP" and doc[aside.end + 2].ent_type_ == "LOC":
            continue
        yield with_aside((doc[: aside.start - 1], rest_after(aside, name.start)), (name, "é", aside), aside)


def _describes(aside: Span) -> bool:
    is_one_of = aside[:2].text in ("um dos", "uma das")
    if finites(aside) or is_complex(aside) or not (is_role(aside[0]) or is_one_of):
        return False
    joins_other = any(
        t.lower_ in ("e", "ou") and (t.nbor().pos_ == "DET" or t.nbor().ent_type_ == "PER") for t in aside
    )
    return not joins_other and (is_one_of or not has_word(aside, ["mais"])) and aside[1].ent_type_ != "PER"
