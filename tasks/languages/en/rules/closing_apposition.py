"""A closing apposition that describes a name, or says that a figure is a record.

Before: The prize went to Ann Lee, a baker from Leeds.
After:  The prize went to Ann Lee. Ann Lee is a baker from Leeds.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.closing import PREPOSITIONS
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.mentions import mention
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Token


_RECORDS = words("highest lowest biggest largest smallest best worst fastest slowest strongest weakest first")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        is_noun_phrase = verb is None and opener.tag_ != "VBG" and opener.lower_ not in PREPOSITIONS
        if is_noun_phrase and (second := _as_sentence(main, opener)):
            yield split_before(opener, second)


def _as_sentence(main: MainClause, opener: Token) -> Part | None:
    last, tail = opener.nbor(-2), main.doc[opener.i : end_of(main.doc)]
    is_record = len(tail) > 4 and tail[0].lower_ in ("the", "its") and tail[1].lower_ in _RECORDS
    if (
        is_record
        and GRAMMAR.is_past(main.finite)
        and not any(map(is_pause, tail))
        and not GRAMMAR.verbs_between(main, opener.i)
    ):
        is_figure = last.ent_type_ in ("PERCENT", "MONEY", "CARDINAL", "QUANTITY", "DATE")
        return ("this was", tail) if is_figure else None
    if last.pos_ != "PROPN" or tail.root.head != last or not relatives.describes(tail):
        return None
    is_sole = relatives.is_sole_person(last) if last.ent_type_ == "PERSON" else relatives.is_sole_thing(last)
    is_sole = is_sole or relatives.is_of_its_kind(last, tail)
    again = mention(last) if is_sole and not last.text.endswith("s") else None
    return (again, relatives.as_predicate(tail)) if again else None
