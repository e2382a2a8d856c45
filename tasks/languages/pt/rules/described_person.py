"""A name and an apposition that says what the person is, before the verb or at the end.

Before: Ana Lima, uma das fundadoras da escola, abriu a festa no sábado.
After:  Ana Lima é uma das fundadoras da escola. Ana Lima abriu a festa no sábado.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import asides, rest_after, with_aside
from plainpress.tasks.languages.pt.clauses import (
    finites,
    is_complex,
    opening_verb,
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
        resumes = not finites(doc[: aside.start]) and opening_verb(doc[aside.end + 1 :]) is not None
        if aside.end < end_of(doc) and not resumes:
            continue  # what follows may be part of the description: ", há oito anos"
        yield with_aside((doc[: aside.start - 1], rest_after(aside, name.start)), (name, "é", aside), aside)


def _describes(aside: Span) -> bool:
    is_one_of = aside[:2].text in ("um dos", "uma das")
    if finites(aside) or is_complex(aside) or not (is_role(aside[0]) or is_one_of):
        return False
    joins_other = any(
        t.lower_ in ("e", "ou") and (t.nbor().pos_ == "DET" or t.nbor().ent_type_ == "PER") for t in aside
    )
    return not joins_other and (is_one_of or not has_word(aside, ["mais"])) and aside[1].ent_type_ != "PER"
