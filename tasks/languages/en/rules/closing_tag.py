"""A speaker and a verb of saying, after a quotation or a claim. They move to the front.

Before: "We trained hard for this match," said the captain of the team.
After:  The captain of the team said: "We trained hard for this match."
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part, piece
from plainpress.tasks.languages.en import relatives, speech
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.word_lists import words
from plainpress.tasks.text.quotations import MARKS

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_BEFORE_VERB = words("has have had also later now")
_INVERTING = words("""
    said say says added adds wrote writes warned warns explained explains argued argues admitted insisted
""")
_LONGEST_OCCASION = 9  # tokens
_LISTENING = words("told tells tell")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    verbs = [token for token in doc[4:] if CUES.asserting.fullmatch(token.text) and not sentence.quotation_at(token)]
    verbs = [verb for verb in verbs if verb.pos_ == "VERB" or verb.i >= len(doc) - 2]
    if not verbs or doc[-1].text != "." or any(verb.lower_ in _INVERTING for verb in verbs[:-1]):
        return
    verb = verbs[-1]
    start = _start_of_tag(sentence, verb)
    if start is None or any(map(sentence.quotation_at, doc[start:])):
        return
    is_quoted = speech.is_quotation(sentence, doc[:start])
    lead = doc[:0] if is_quoted else speech.connective(doc)
    said = doc[lead.end : start]
    tag = _inverted(verb) if start == verb.i else _upright(doc[start : verb.i], verb)
    if tag is None:
        return
    opening, speaker = tag
    if is_quoted or (_is_claim(sentence, said, verb) and speech.may_precede(speaker, said)):
        yield Edit((piece(lead, opening), piece(said)), form="statement", speaker=tuple(speaker))


def _start_of_tag(sentence: ParsedSentence, verb: Token) -> int | None:
    """After the comma that ends the quotation, or else after the last comma."""
    doc = sentence.doc
    if sentence.quotation_at(doc[0]):
        end = next((token.i for token in doc if not sentence.quotation_at(token)), 0)
        if 2 < end <= verb.i and has_word(doc[end - 2 : end + 1], (",",)):
            return end + (doc[end].text == ",")
    comma = max((token.i for token in doc[: verb.i] if token.text == ","), default=0)
    return comma + 1 + (doc[comma + 1].text in MARKS and not doc[comma].whitespace_) if comma else None


def _is_claim(sentence: ParsedSentence, said: Span, verb: Token) -> bool:
    # A verb with a complement of its own is no tag, and one inside another clause is not the sentence's.
    is_tag = verb.head == verb or verb.dep_ in ("parataxis", "ccomp")
    has_turn = any(is_pause(token) and token.nbor().pos_ == "CCONJ" for token in said[:-1])  # it may cover only that
    return is_tag and not has_turn and speech.is_statement(sentence, said, is_past=False)


def _upright(before: Span, verb: Token) -> tuple[Part, Span] | None:
    """ "the mayor has told local radio"."""
    doc = verb.doc
    speaker = before[
        : len(before) - sum(1 for _ in takewhile(lambda word: word.lower_ in _BEFORE_VERB, reversed(before)))
    ]
    rest = doc[verb.i + 1 : end_of(doc)]
    if not _is_speaker(speaker) or any(is_pause(token) or token.text == ":" for token in rest):
        return None
    if any(map(_is_verb, rest)):  # "… as she opened the fair"
        is_occasion = rest[0].lower_ in ("as", "after") and len(rest) <= _LONGEST_OCCASION
        return (doc[before.start : rest.end], speaker) if is_occasion and not has_word(rest, ("and", "but")) else None
    is_setting = not rest or verb.lower_ in _LISTENING or rest[0].pos_ == "ADP" or rest[-1].ent_type_ == "DATE"
    return (doc[before.start : end_of(doc)], speaker) if is_setting and not has_word(rest, ("but",)) else None


def _inverted(verb: Token) -> tuple[Part, Span] | None:
    """ "said Ann Lee, who runs the shop"."""
    doc = verb.doc
    end = next_pause(doc, verb.i)
    speaker, aside = doc[verb.i + 1 : end], doc[end + 1 : end_of(doc)]
    if verb.lower_ not in _INVERTING or not _is_speaker(speaker):
        return None
    if not aside:
        setting = next((token.i for token in speaker if _opens_setting(token)), end)
        return (doc[speaker.start : setting], verb, doc[setting:end]), doc[speaker.start : setting]
    is_relative = aside[0].lower_ in ("who", "whose", "which")
    opens_noun = aside[0].pos_ in ("DET", "NOUN", "PROPN", "ADJ", "NUM") or aside[0].lower_ in ("managing", "acting")
    is_noun = opens_noun and not any(map(GRAMMAR.is_finite, aside)) and not relatives.is_comment(aside)
    if doc[end].text != "," or not (is_relative or is_noun) or any(map(is_pause, aside)):
        return None
    if aside[0].pos_ == "PROPN" and has_word(aside, ("and",)) and any(token.pos_ == "ADP" for token in speaker):
        return None  # the comma may be a list's: "the director of Heat, Ali and Collateral"
    return (doc[speaker.start : aside.end], ",", verb), speaker


def _opens_setting(token: Token) -> bool:
    rest = token.doc[token.i + 1 : token.i + 3]
    is_time = token.lower_ in ("on", "in") and any(word.ent_type_ == "DATE" for word in rest[:1])
    return is_time or token.lower_ in ("after", "during") or (token.lower_ == "in" and has_word(rest[:1], ("a", "an")))


def _is_speaker(named: Span) -> bool:
    if not named or named[0].pos_ in ("ADP", "CCONJ", "SCONJ", "ADV", "VERB", "AUX") or named[0].tag_.startswith("W"):
        return False
    return not any(GRAMMAR.is_finite(token) or token.pos_ == "AUX" or token.text == ":" for token in named)


def _is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX")
