"""A relative clause after a comma, where only one noun before it fits its verb.

Before: Os vereadores leram os detalhes do projeto, que prevê duas novas escolas.
After:  Os vereadores leram os detalhes do projeto. O projeto prevê duas novas escolas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import before_bracket, end_of, has_word, name_around
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part, piece
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import again, asides, ends_surely, may_agree, nouns_before, rest_after
from plainpress.tasks.languages.pt.clauses import finites, opening_verb
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.pt.people import is_role
from plainpress.tasks.languages.pt.speech import says
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.shared.rules import subject_aside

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
        elif has_word(doc[aside.end :], ["também"]):
            continue  # it adds to the aside, which would then come after it
        elif before[0].pos_ == "ADP" or (
            _is_subject(before, aside) and not any(subject_aside.propose(sentence, profile))
        ):
            yield Edit((piece(main), piece(about)))


def _is_subject(words: Span, aside: Span) -> bool:
    """Whether the main verb follows the aside at once, and the words are no apposition themselves."""
    doc = words.doc
    is_first = words.start == 0 or (words[0].pos_ == "DET" and doc[0].pos_ in ("ADP", "ADV"))
    return is_first and opening_verb(doc[aside.end + 1 :]) is not None


def _lone_person(words: Span) -> Span | None:
    """The name, if the words are one person and no more: "disse Melo", "o vereador de Olinda Rui Melo (PT)"."""
    named = before_bracket(words[1:] if says(words[0]) and len(words) > 1 else words)
    name = name_around(named[-1])
    office = words.doc[named.start : name.start]
    if name.label_ != "PER" or name.start < named.start or not name[0].is_title:
        return None
    is_titled = len(office) > 1 and office[0].lower_ in ("o", "a") and is_role(office[1]) and office[-1].pos_ != "ADP"
    is_one = is_titled and sum(map(is_role, office)) == 1 and not has_word(office, ["e"]) and not finites(office)
    return name if is_one or (not office and says(words[0])) else None


def _subject(before: Span, pronoun: Token, *, plural: bool) -> Part | None:
    if not plural and (name := _lone_person(before)):
        return name
    nouns = [noun for noun in nouns_before(pronoun) if may_agree(noun, plural=plural)]
    if len(nouns) > 1 and not plural:
        return relatives.person_for(pronoun)
    if len(nouns) != 1 or nouns[0].i < before.start or before[-1].like_num:
        return None
    return again(nouns[0])
