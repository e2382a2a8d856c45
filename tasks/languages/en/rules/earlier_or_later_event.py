"""A closing participle after "after" or "before".

Before: She worked at a bank in Leeds, before joining the council.
After:  She worked at a bank in Leeds. Then she joined the council.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en.closing import participle_after, prepositional_parts
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Token


_SEQUELS = words("joining moving becoming returning going winning losing finishing closing settling falling rising")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener in prepositional_parts(sentence, "after", "before"):
        verb = participle_after(main, opener)
        if verb is None or verb != opener.nbor() or opener.head != main.head:
            continue
        if opener.lower_ == "before" and not _did_happen(main, verb):
            continue
        subject = GRAMMAR.subject_again(main, opener.i)
        opening = piece("then") if opener.lower_ == "before" else piece("this came", opener)
        if subject and (second := GRAMMAR.as_verb((opening, subject), simple_past(verb.lower_), verb)):
            yield split_before(opener, second)


def _did_happen(main: MainClause, verb: Token) -> bool:
    """What follows "before" may never have happened: "He died before reaching the hospital"."""
    return verb.lower_ in _SEQUELS and not GRAMMAR.is_passive(main.head) and main.head.lower_ != "died"
