"""A closing apposition that says what kind of place or body a name stands for.

Before: A feira vai ocupar as ruas de Pinheiros, bairro da zona oeste da capital.
After:  A feira vai ocupar as ruas de Pinheiros. Pinheiros é um bairro da zona oeste da capital.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    end_of,
    has_word,
    name_around,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.asides import asides
from plainpress.tasks.languages.pt.clauses import (
    finites,
)
from plainpress.tasks.languages.pt.mentions import article_of
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    pass

_KINDS = {
    **dict.fromkeys(words("bairro município distrito órgão instituto programa aplicativo partido"), "um"),
    **dict.fromkeys(words("cidade empresa entidade organização agência estatal consultoria ilha"), "uma"),
    "capital": "a",
}


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for before, aside in asides(doc):
        kind = aside[1] if aside[0].lower_ in ("um", "uma") and len(aside) > 1 else aside[0]
        name = name_around(before[-1])
        if aside.end < end_of(doc) or len(aside) < 3 or kind.text not in _KINDS or name.label_ not in ("LOC", "ORG"):
            continue
        if (
            name.start < 2
            or name.end != before.end
            or name[0].nbor(-1).pos_ not in ("ADP", "DET")
            or not name[0].is_title
        ):
            continue
        is_place = kind.text in ("bairro", "município", "distrito", "cidade", "ilha", "capital")
        is_nested = any(token.text[0].isupper() for token in doc[max(name.start - 3, 1) : name.start])
        is_superlative = has_word(aside, ["mais", "onde", "natal"]) or (is_place and has_word(aside, ["que"]))
        if is_nested or is_superlative or is_place != (name.label_ == "LOC") or not finites(doc[: aside.start]):
            continue
        if is_place and any(t.lower_ in ("de", "da", "do") for t in name):  # "Hospital de Olinda, cidade …"
            continue
        article = article_of(name[0]) or ()
        yield split_before(aside[0], (article, name, "é", _KINDS[kind.text] if kind == aside[0] else (), aside))
