"""Where Portuguese clauses begin and end. It goes by words and commas, as the parser often errs in a long sentence."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, has_word, is_pause, next_pause
from plainpress.tasks.languages.pt.grammar import CLITICS, GRAMMAR
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SUBORDINATORS = words("""
    que quem qual quais cujo cuja cujos cujas onde quando como quanto porque pois enquanto embora conforme
""")


_OPENERS = words("O A Os As Em No Na Nas Nos Um Uma Segundo Ele Ela De Para Entre Ao")
_NO_SUBJECTS = CLITICS | words("o a os as vez vezes")


def finites(span: Span) -> list[Token]:
    """A capital inside the sentence marks a name, whatever the tagger says."""
    return [token for token in span if GRAMMAR.is_finite(token) and (token.is_lower or token.i < 2)]


def segments(doc: Doc, start: int = 0) -> list[Span]:
    """The runs of words between pauses."""
    bounds = [start - 1]
    while bounds[-1] < end_of(doc):
        bounds.append(next_pause(doc, bounds[-1] + 1))
    return [doc[before + 1 : after] for before, after in pairwise(bounds) if after > before + 1]


def opening_verb(span: Span) -> Token | None:
    """The finite verb, if only adverbs and clitics stand before it."""
    first = next((token for token in span if token.pos_ != "ADV" and token.lower_ not in CLITICS | {"não"}), None)
    is_main = first is not None and not has_word(span.doc[span.start : first.i], SUBORDINATORS)
    return first if is_main and first in finites(span) else None


def own_verb(span: Span) -> Token | None:
    """The first finite verb, if it is in the indicative and no word before it opens a dependent clause."""
    verb = next(iter(finites(span)), None)
    if verb is None or feature(verb, "Mood") == "Sub":
        return None
    return None if is_complex(span.doc[span.start : verb.i]) else verb


def is_complex(span: Span) -> bool:
    return has_word(span, SUBORDINATORS) or any(
        token.lower_ in ("se", "caso") and token.pos_ == "SCONJ" for token in span
    )


def only_verb(span: Span) -> Token | None:
    """The finite verb of words that are one clause and no more."""
    return own_verb(span) if len(finites(span)) == 1 and not has_word(span, ["que"]) else None


def names_subject(span: Span, verb: Token) -> bool:
    """Whether a noun or pronoun stands before the verb, outside any phrase with a preposition."""
    for start in (span.start, *(token.i + 1 for token in span.doc[span.start : verb.i] if is_pause(token))):
        opening = takewhile(lambda token: token.pos_ != "ADP", span.doc[start : verb.i])
        if any(
            token.pos_ in ("NOUN", "PROPN", "PRON", "NUM", "SYM") and token.lower_ not in _NO_SUBJECTS
            for token in opening
        ):
            return True
    head = verb.head if GRAMMAR.role(verb) == "auxiliary" else verb
    subject = GRAMMAR.subject_of(head)
    return subject is not None and subject.lower_ not in _NO_SUBJECTS and span.start <= subject.i < verb.i


def joints(doc: Doc) -> Iterator[tuple[Span, Token, Token, Span]]:
    """For each "e" or "mas" after a main clause: that clause, its verb, the joint, and the rest."""
    for joint in doc[4:-4] if not is_run_on(doc) else ():
        if joint.lower_ in ("e", "mas") and (own := own_verb(doc[: joint.i])) is not None:
            yield doc[: joint.i], own, joint, doc[joint.i + 1 :]


def is_run_on(doc: Doc) -> bool:
    """Whether a heading or a caption without a full stop runs into the sentence."""
    return doc.text.startswith("+") or any(
        token.text in _OPENERS and token.nbor(-1).text[-1].isalnum() for token in doc[1:]
    )
