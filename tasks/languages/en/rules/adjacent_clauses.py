"""Two main clauses with only a comma or a dash between them, as people speak.

Before: It was a very hard match for us, we never had the ball.
After:  It was a very hard match for us. We never had the ball.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash, is_pause, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.en import speech
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_SUBJECTS = words("i we you he she it they there that this")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    if sum(map(is_dash, doc)) > 1:
        return
    for pause in doc[3:-4]:
        if is_pause(pause) and pause.text != ";" and _is_main(doc[: pause.i]) and _opens_clause(pause):
            yield Edit((piece(doc[: pause.i]), piece(doc[pause.i + 1 :])))


def _is_main(first: Span) -> bool:
    verb = first.root
    subject, start = GRAMMAR.subject_of(verb), speech.connective(first.doc).end
    if subject is None or GRAMMAR.finite_of(verb) is None or subject.left_edge.i > start or subject.i > verb.i:
        return False
    if subject.left_edge.tag_.startswith("W") or GRAMMAR.role(verb) not in ("root", "complement"):
        return False
    # In "We know that when it rains, we lose", the comma ends the inner clause.
    has_open_clause = any(token.dep_ == "mark" or token.tag_ == "WRB" for token in first)
    # The comma may close an aside ("I am sure, like us, they …") or a phrase that opens the next clause.
    has_open_clause |= any(map(is_pause, first[-6:])) and first[-1].lower_ != "however"
    has_open_clause |= any(token.pos_ == "CCONJ" and token.nbor().pos_ in ("ADP", "SCONJ", "ADV") for token in first)
    # "It is such a mess, we must start again" tells a result. After "but", the comma may end the next clause's opening.
    has_open_clause |= has_word(first[start + 1 :], ("such", "so", "but", "let"))
    return not has_open_clause and first[-1].pos_ not in ("AUX", "CCONJ", "SCONJ") and first[-1] != verb


def _opens_clause(pause: Token) -> bool:
    doc, first = pause.doc, pause.nbor()
    verb = doc[first.i : end_of(doc)].root
    subject = GRAMMAR.subject_of(verb)
    if subject is None or subject.left_edge != first or GRAMMAR.finite_of(verb) is None or subject.i > verb.i:
        return False
    is_tag = CUES.reporting.fullmatch(verb.text) and not GRAMMAR.child(verb, "object", "infinitive")
    if first.lower_ in _SUBJECTS - {"i"} and not first.is_lower:  # a title: "It's Now or Never"
        return False
    if first.text == "I" and next((word for word in doc[first.i + 1 :] if word.is_alpha), first).is_title:
        return False  # "I've Got You"
    if first.pos_ == "PRON" and verb.i < next_pause(doc, first.i) < min(first.i + 4, end_of(doc)):
        return False  # an aside: ", I am afraid,"
    if first.lower_ == "that" and subject != first:  # "a fact - that one song had …"
        return False
    is_sure = first.lower_ in _SUBJECTS - {"that"} or (is_dash(pause) and not first.tag_.startswith("W"))
    return is_sure and not is_tag and GRAMMAR.role(verb) != "relative"
