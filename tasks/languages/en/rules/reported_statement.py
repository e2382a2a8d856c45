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
from plainpress.tasks.languages.en.mentions import has_rival_pronoun
from plainpress.tasks.languages.shared.clauses import main_clause
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Without "that", these may take an object and an infinitive or a participle: "found the door locked".
_NEED_THAT = phrases("forecast, found, show(?:s|ed), ruled, declare[sd], report(?:s|ed)?, maintain(?:s|ed)?, pointed")
_TIMES = words("earlier later previously recently before afterwards repeatedly often again publicly privately")
_SETTINGS = words("in on at during after before over through throughout since from via outside for ahead following")
_NO_SUBJECTS = words("nothing little sorry goodbye yes no last this earlier yesterday today much")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    main = _first_clause(sentence)
    if main is None or main.subject is None or not CUES.asserting.fullmatch(main.head.text):
        return
    doc, verb = main.doc, main.head
    if sentence.quotation_at(verb) or has_word(doc[verb.i :], (":",)):
        return
    if not main.subject.i < verb.i < len(doc) - 4 or GRAMMAR.is_passive(verb) or (start := _start(verb)) is None:
        return
    if any(GRAMMAR.role(child) == "complement" for child in verb.lefts) or any(map(is_pause, doc[verb.i : start + 1])):
        return
    has_that = doc[start].lower_ == "that" and (doc[start].dep_ == "mark" or doc[start + 1].text == ",")
    if not has_that and (_NEED_THAT.fullmatch(verb.text) or has_word(doc[start - 1 : start], ("of", "to", "in"))):
        return
    said = doc[start + has_that :]
    if has_rival_pronoun(doc[:start], said) or (not has_that and _may_set_the_saying(said)):
        return
    is_cut_off = said[0].text == ","  # "said that, if …"
    if speech.is_statement(sentence, said[is_cut_off:], is_past=main.finite.tag_ == "VBD"):
        yield Edit((piece(doc[:start]), piece(said)), form="statement", speaker=tuple(phrase(main.subject)))


def _may_set_the_saying(said: Span) -> bool:
    """In "has said in the past it sells …", the opening phrase may tell when or where that was said."""
    first = said[0]
    is_amount = first.head.like_num or first.dep_ == "quantmod"  # "about 40 people"
    is_time = first.lower_ in _TIMES or (first.ent_type_ in ("DATE", "TIME") and first.head.dep_ == "npadvmod")
    return is_time or first.dep_ == "npadvmod" or (first.lower_ in _SETTINGS and not is_amount)


def _first_clause(sentence: ParsedSentence) -> MainClause | None:
    """After a long statement the parser may take a later verb for the root, so an opening "X said" counts too."""
    doc, main = sentence.doc, main_clause(sentence)
    verb = next(filter(GRAMMAR.is_finite, doc), doc[0])
    subject = GRAMMAR.subject_of(verb)
    is_first = subject is not None and subject.left_edge.i <= speech.connective(doc).end
    is_said = verb.lower_ in ("said", "says") and GRAMMAR.role(verb) == "complement"
    return MainClause(doc, verb, verb, subject) if is_first and is_said else main


def _start(verb: Token) -> int | None:
    """Where what was said begins, if only a listener, a time or a place stands before it."""
    said = next((child for child in verb.rights if GRAMMAR.role(child) == "complement"), None)
    if verb.lower_ in ("said", "says") and verb.nbor().pos_ in ("DET", "PRON", "PROPN", "NOUN", "ADJ", "NUM"):
        is_aside = verb.nbor().ent_type_ in ("DATE", "TIME") or verb.nbor().lower_ in _NO_SUBJECTS
        if not is_aside:  # nothing but the statement can follow, wherever the parser has put it
            return verb.i + 1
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
