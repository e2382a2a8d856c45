"""A speaker and a verb of saying, before what was said.

Before: The mayor of the town said that the old bridge will close in June.
After:  The mayor of the town said: The old bridge will close in June.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en import speech
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.word_lists import phrases

if TYPE_CHECKING:
    from spacy.tokens import Token

# Without "that", these may take an object and an infinitive or a participle: "found the door locked".
_NEED_THAT = phrases("finds?, found, show(?:s|ed)?, shown, ruled, declare[sd]?, report(?:s|ed)?, maintain(?:s|ed)?")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = main_clause(sentence)
    if main is None or main.subject is None or not CUES.asserting.fullmatch(main.head.text):
        return
    doc, verb = main.doc, main.head
    if not main.subject.i < verb.i < len(doc) - 4 or GRAMMAR.is_passive(verb) or (start := _start(verb)) is None:
        return
    if any(GRAMMAR.role(child) == "complement" for child in verb.lefts) or any(map(is_pause, doc[verb.i : start + 1])):
        return
    has_that = doc[start].lower_ == "that" and (doc[start].dep_ == "mark" or doc[start + 1].text == ",")
    if not has_that and (_NEED_THAT.fullmatch(verb.text) or has_word(doc[start - 1 : start], ("of", "to", "in"))):
        return
    said = doc[start + has_that :]
    is_cut_off = said[0].text == ","  # "said that, if …"
    if speech.is_statement(sentence, said[is_cut_off:], is_past=main.finite.tag_ == "VBD"):
        yield Edit((piece(doc[:start]), piece(said)), form="statement", speaker=tuple(phrase(main.subject)))


def _start(verb: Token) -> int | None:
    """Where what was said begins, if only a listener, a time or a place stands before it."""
    said = next((child for child in verb.rights if GRAMMAR.role(child) == "complement"), None)
    if said is None or GRAMMAR.finite_of(said) is None:
        return None
    if verb.nbor().lower_ == "that":
        return verb.i + 1
    between = verb.doc[verb.i + 1 : said.left_edge.i]
    takes_listener = verb.lower_ in ("told", "tell", "tells")
    if any(token.pos_ in ("VERB", "AUX", "CCONJ", "SCONJ") for token in between) or (takes_listener and not between):
        return None
    is_sure = not between or takes_listener or said.left_edge.lower_ == "that" or between.text.lower() == "out"
    is_day = len(between) == 2 and between[0].lower_ == "on" and between[1].lower_.endswith("day")
    later = (child for child in verb.rights if child.i > said.i and not child.is_punct)
    is_last = all(GRAMMAR.role(child) in ("coordinator", "conjunct") for child in later)
    return said.left_edge.i if (is_sure or is_day) and is_last else None
