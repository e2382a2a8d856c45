"""Naming a German noun phrase a second time, in the right gender, number and case."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_only_mention, name_around, next_pause, phrase
from plainpress.tasks.interfaces.rule import Piece, Word, piece
from plainpress.tasks.languages.word_lists import word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

DEMONSTRATIVES = word_map("der=dieser die=diese das=dieses den=diesen dem=diesem denen=diesen")

_PRONOUNS = words("er sie wir ich man")
_QUANTIFIERS = words("""
    kein keine viele einige manche wenige mehrere alle jeder jede jedes andere weitere nur auch selbst sogar kaum
    nicht mehr mindestens höchstens fast rund etwa meisten solche zahlreiche beide
""")
_DENYING = words("keine wenige nur kaum nicht oder")
_MEASURES = words("mehrheit hälfte drittel viertel teil großteil zahl anzahl reihe rest prozent millionen tausende")
# Nouns that decline like adjectives: "ein Beamter", but "der Beamte".
_ADJECTIVAL = re.compile(
    r"(.*(?:jährig|unbekannt|verdächtig|beamt|angeklagt|verletzt|jugendlich|abgeordnet|deutsch|angestellt|erwachsen"
    r"|vorsitzend|beschuldigt|betroffen|angehörig|reisend|geflüchtet|freiwillig|verantwortlich|gefangen)e)[mnr]?",
    re.IGNORECASE,
)
_MASCULINE = ("mann", "fahrer", "sprecher", "täter", "polizist", "zeuge", "lenker", "brand", "unfall", "wagen", "zug")
_NEUTER = ("mädchen", "kind", "auto", "haus", "gericht", "feuer", "fahrzeug", "team", "gesetz", "zentrum")
_KINDS = ("firma", "unternehmen", "konzern", "verein", "verband", "partei", "gewerkschaft", "projekt", "hersteller")
_SHORT = 3  # words: a phrase of this length is simply repeated


def article_of(noun: Token) -> Token | None:
    before = noun.doc[_start_of(noun) : noun.i]
    return next((token for token in before if token.tag_ in ("ART", "APPRART", "PPOSAT", "PDAT")), None)


def _start_of(noun: Token) -> int:
    """Where the noun's phrase starts. Inside a prepositional phrase the parser hangs its words on the preposition."""
    if noun.dep_ == "nk" and noun.head.tag_.startswith("APPR"):
        return noun.head.i + (noun.head.tag_ != "APPRART")
    return noun.left_edge.i


def may_be_sie(subject: Token, end: int) -> bool:
    """Whether a plural "sie" can only mean this subject, after the words up to `end`."""
    doc, own = subject.doc, phrase(subject)
    if subject.tag_ != "NN" or subject.ent_type_ or feature(subject, "Number") != "Plur":
        return False
    if feature(subject.head, "Number") != "Plur" or has_word(doc[:end], (*_DENYING, "und", "sie", "ihnen")):
        return False
    nouns = (token for token in doc[:end] if token.tag_ in ("NN", "NE") and token != subject)
    return own.start == 0 and not any(feature(noun, "Number") != "Sing" for noun in nouns)


def subject_again(noun: Token, verb: Token) -> Piece | None:
    doc = noun.doc
    whole = doc[noun.left_edge.i : min(noun.right_edge.i + 1, next_pause(doc, noun.i))]
    if noun.lower_ in _PRONOUNS or (noun.tag_ == "PDS" and noun.lower_ in ("das", "dies")):
        return piece(noun) if len(whole) == 1 else None
    if noun.tag_ not in ("NN", "NE") or noun.lower_ in _MEASURES or has_word(doc[whole.start : noun.i], _QUANTIFIERS):
        return None
    if has_word(whole, ("und", "oder", "sowie")) or not noun.text[0].isupper():
        return None
    article = article_of(noun)
    is_plain = len(whole) <= _SHORT and all(
        token.tag_ in ("ART", "PPOSAT", "PDAT", "NN", "NE", "ADJA") for token in whole
    )
    name = person_in(whole, noun)
    if name is not None:
        return piece(name)
    if article is None and (noun.tag_ == "NE" or noun.ent_type_):
        return piece(whole) if is_plain else None
    if article is not None and not article.lower_.startswith("ein") and is_plain:
        return piece(whole)
    if noun.ent_type_ in ("ORG", "MISC") and article is not None and article.lower_ in ("der", "die", "das"):
        name = name_around(noun)
        return piece(article, name) if name.start == article.i + 1 and len(name) <= _SHORT else None
    if noun.tag_ == "NE" or not is_only_mention(noun) or (article is not None and article.head != noun):
        return None
    if noun.i + 1 < whole.end and noun.nbor().text[0].isupper() and not noun.lower_.endswith(_KINDS):
        return None  # "der Front National" is no "Front"
    if feature(noun, "Number") != feature(verb, "Number") or noun.ent_type_:
        return None
    return _with_definite_article(noun, article)


def person_in(whole: Span, noun: Token) -> Span | None:
    """The person's name that the phrase comes down to: "Anna Berg" in "die Trainerin Anna Berg (SPD)"."""
    doc = noun.doc
    for token in (noun, *(child for child in noun.rights if child.dep_ == "nk")):
        name = name_around(token)
        if name.label_ == "PER" and all(word.tag_ == "NE" for word in name) and name.end <= whole.end:
            is_whole_name = not any(
                word.tag_ == "NE" and not word.text.endswith("s")
                for word in doc[max(whole.start, name.start - 1) : name.start]
            )
            has_own_article = name.start > whole.start and doc[name.start - 1].tag_ in ("ART", "ADJA")
            if (
                is_whole_name
                and not has_own_article
                and (name.end == whole.end or doc[name.end].lower_ in ("(", "aus", "vom"))
            ):
                return name
    titled = doc[whole.start + 1 : whole.end]  # "Trainer Arsene Wenger", where the name was not recognised
    is_titled = whole[0].tag_ == "NN" and len(titled) == 2 and all(word.tag_ == "NE" for word in titled)
    return titled if is_titled else None


def _with_definite_article(noun: Token, article: Token | None) -> Piece | None:
    adjectival = _ADJECTIVAL.fullmatch(noun.text)
    if feature(noun, "Number") == "Plur":
        if article is None and any(child.dep_ == "ag" for child in noun.lefts):
            return None
        return piece("die", Word(f"{adjectival[1]}n" if adjectival else noun.text, noun))
    if article is None:
        return None
    if article.lower_ in ("der", "die", "das"):
        return piece(article, noun)
    if article.lower_ == "eine":
        return piece("die", noun)
    if article.lower_ == "ein" and adjectival:
        return piece("der", Word(adjectival[1], noun))
    definite = _article_after_ein(noun) if article.lower_ == "ein" else None
    return piece(definite, noun) if definite else None


def _article_after_ein(noun: Token) -> str | None:
    """Whether "ein" becomes "der" or "das". The tagger is unreliable here, so use an adjective or a known noun."""
    before = noun.nbor(-1)
    if before.tag_ == "ADJA" and before.is_lower and before.text.endswith(("er", "es")):
        return "der" if before.text.endswith("er") else "das"
    return "der" if noun.lower_.endswith(_MASCULINE) else "das" if noun.lower_.endswith(_NEUTER) else None
