"""Taking words between commas out of a Portuguese sentence, and finding the noun that they are about."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, is_dash, is_pause
from plainpress.tasks.interfaces.rule import Edit, Part, piece
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, opening_verb, segments
from plainpress.tasks.languages.pt.mentions import article_of, mention
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_DATES = words("""
    ano anos dia dias mês meses semana semanas vez vezes manhã tarde noite madrugada sábado domingo segunda-feira
    terça-feira quarta-feira quinta-feira sexta-feira janeiro fevereiro março abril maio junho julho agosto setembro
    outubro novembro dezembro
""")


def asides(doc: Doc) -> Iterator[tuple[Span, Span]]:
    """Each run of words between two like pauses, or after the last one, with the run before it."""
    parts = segments(doc)
    for before, aside in itertools.pairwise(parts) if not is_run_on(doc) else ():
        opens = doc[aside.start - 1]
        is_closed = aside.end == end_of(doc) or doc[aside.end].text == opens.text
        if is_closed and (opens.text == "," or is_dash(opens)):
            yield before, aside


def ends_surely(aside: Span) -> bool:
    """Whether what follows belongs to the main clause: it is the end, or the verb that the sentence still lacks."""
    doc = aside.doc
    return aside.end == end_of(doc) or (
        not finites(doc[: aside.start]) and bool(finites(segments(doc, aside.end + 1)[0]))
    )


def rest_after(aside: Span, start: int) -> Part:
    """What follows the aside. Its comma stays, unless it would part the phrase at `start` from its verb."""
    doc = aside.doc
    if aside.end == end_of(doc):
        return ()
    following = doc[aside.end + 1 :]
    opening = next(part for part in segments(doc) if part.end > start)
    is_subject = opening.start == start or opening[0].pos_ != "ADP"
    is_verb_next = opening_verb(following) is not None and is_subject
    is_clause_next = following[0].lower_ == "e" and not (finites(following) and finites(doc[:start]))
    return (
        following
        if is_verb_next or is_clause_next
        else (doc[aside.end] if doc[aside.end].text == "," else ",", following)
    )


def with_aside(main: Part, about: Part, aside: Span) -> Edit:
    """What introduces the subject comes first, and anything else after the main clause."""
    is_early = not finites(aside.doc[: aside.start])
    return Edit((piece(about), piece(main)) if is_early else (piece(main), piece(about)))


def nouns_before(opener: Token) -> list[Token]:
    """The nouns between the last verb and this word, nearest first. A name counts once, and a date not at all."""
    doc, found, depth = opener.doc, [], 0
    for token in reversed(doc[: opener.i - 1]):
        depth += (token.text == ")") - (token.text == "(")
        if depth:
            continue
        if token in finites(doc[token.i : token.i + 1]):
            break
        if token.lower_ in ("e", "ou") or is_pause(token):
            if token.lower_ in ("e", "ou") or finites(doc[: token.i]):
                return []  # a list, or an aside that may hide the noun
            break
        is_in_name = token.i > 0 and token.text[0].isupper() and _goes_on(token)
        if token.pos_ in ("NOUN", "PROPN", "PRON", "SYM") and not is_in_name and token.lower_ not in _DATES:
            found.append(token)
    return found


def _goes_on(token: Token) -> bool:
    before = token.nbor(-1)
    return before.pos_ in ("NOUN", "PROPN") or (
        token.ent_iob_ == "I" and token.ent_type_ != "PER" and before.pos_ == "ADP"
    )


def again(noun: Token) -> Part | None:
    """The noun as the subject of a sentence of its own."""
    if noun.lower_ in ("um", "uma") or (noun.ent_type_ == "LOC" and noun.pos_ == "PROPN" and not article_of(noun)):
        return None
    return mention(noun, pointing=True)


def may_agree(noun: Token, *, plural: bool, feminine: bool | None = None) -> bool:
    """Only an article rules out a gender."""
    article = article_of(noun)
    if article is None:
        return noun.pos_ not in ("NOUN", "PROPN") or (feature(noun, "Number") == "Plur") == plural
    return article.endswith("s") == plural and feminine in (None, article.startswith("a"))
