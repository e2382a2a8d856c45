"""A relative clause after a comma, where only one noun before it fits its verb.

Before: Os vereadores leram os detalhes do projeto, que prevê duas novas escolas.
After:  Os vereadores leram os detalhes do projeto. O projeto prevê duas novas escolas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    end_of,
    has_word,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part, piece
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import (
    again,
    asides,
    ends_surely,
    may_agree,
    nouns_before,
    rest_after,
)
from plainpress.tasks.languages.pt.clauses import (
    opening_verb,
)
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.pt.speech import says
from plainpress.tasks.languages.shared.clauses import split_before

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for before, aside in asides(doc):
        verb = opening_verb(aside[1:]) if aside[0].lower_ == "que" else None
        if verb is None or not ends_surely(aside) or not GRAMMAR.has_free_subject(aside[0], verb):
            continue
        if any(map(says, doc[: aside.start])) and not any(map(says, before[:1])) and not doc[before.start - 1].is_punct:
            continue  # "afirmou, em nota, que …"
        if has_word(aside, ["mas"]) or not (subject := _subject(before, aside[0], plural=is_plural(verb))):
            continue
        main, about = (doc[: aside.start - 1], rest_after(aside, before.start)), (subject, aside[1:])
        if aside.end == end_of(doc):
            yield split_before(aside[0], about)
        elif before[0].pos_ == "ADP":  # `subject_aside` handles the subject
            yield Edit((piece(main), piece(about)))


def _subject(before: Span, pronoun: Token, *, plural: bool) -> Part | None:
    nouns = [noun for noun in nouns_before(pronoun) if may_agree(noun, plural=plural)]
    if len(nouns) > 1 and not plural:
        return relatives.person_for(pronoun)
    if len(nouns) != 1 or nouns[0].i < before.start or before[-1].like_num:
        return None
    return again(nouns[0])
