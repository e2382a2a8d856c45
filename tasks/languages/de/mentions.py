"""Naming a German noun phrase a second time, in the right gender, number and case."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_only_mention, name_around, next_pause, phrase
from plainpress.tasks.interfaces.rule import Piece, Word, piece
from plainpress.tasks.languages.word_lists import phrases, word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

DEMONSTRATIVES = word_map("der=dieser die=diese das=dieses den=diesen dem=diesem denen=diesen")
# With these, the person may no longer hold the office, and "ist" would claim that they do.
NO_LONGER = phrases(r"""
    starb, gestorben, tot, tod, getötet, verstorben\w*, damal\w+, seinerzeit, [12]\d{3}, zurückgetreten
""")

_SOLE_OFFICE = phrases(r"""
    \S*(?:minister|präsident|chef|leiter|direktor|meister|kanzler|sprecher|sekretär|führer|trainer|intendant|rektor)(?:in)?,
    \S*(?:vorsitzende|beauftragte|obmann|obfrau|hauptmann|land(?:es)?r[aä]t(?:in)?|stadtr[aä]t(?:in)?)
""")
_OTHER_OFFICE = phrases(r"""
    \S*(?:professor|forscher|mitarbeiter|referent|autor|gründer|inhaber|manager|redakteur|analyst|wissenschaft?ler)(?:in)?,
    \S*(?:vorsitzender|beauftragter|vorstand|mitglied|experte|expertin|loge|login|arzt|ärztin)
""")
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
    r"|vorsitzend|beschuldigt|betroffen|angehörig|reisend|geflüchtet|freiwillig|verantwortlich|gefangen"
    r"|beschäftigt|studierend|arbeitslos|obdachlos|delegiert|verurteilt|überlebend|teilnehmend|auszubildend)e)[mnr]?",
    re.IGNORECASE,
)
# Any participle or adjective can be such a noun. These endings may show one, but "Gäste" and "Reporter" have them too.
_MAYBE_ADJECTIVAL = re.compile(r".{2,}(?:t|nd|ig|lich|isch|los|en|nk|bar|sam|iv|al|ell|ös|är|ant|ent)e[mnrs]?")
_MASCULINE = ("mann", "fahrer", "sprecher", "täter", "polizist", "zeuge", "lenker", "brand", "unfall", "wagen", "zug")
_NEUTER = ("mädchen", "kind", "auto", "haus", "gericht", "feuer", "fahrzeug", "team", "gesetz", "zentrum")
_KINDS = ("firma", "unternehmen", "konzern", "verein", "verband", "partei", "gewerkschaft", "projekt", "hersteller")
_SHORT = 3  # words: a phrase of this length is simply repeated


def is_sole_office(noun: Token) -> bool:
    """Whether it is an office that one person holds, so that "X ist der …" is true."""
    return bool(_SOLE_OFFICE.fullmatch(noun.text))


def is_office(noun: Token) -> bool:
    return is_sole_office(noun) or bool(_OTHER_OFFICE.fullmatch(noun.text))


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
    if has_word(whole, ("/",)):
        return None  # a name with a slash might be cut in two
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


def may_decline_like_adjective(noun: Token) -> bool:
    """Whether its ending may change with its article."""
    return bool(_ADJECTIVAL.fullmatch(noun.text) or _MAYBE_ADJECTIVAL.fullmatch(noun.lower_))


def _with_definite_article(noun: Token, article: Token | None) -> Piece | None:
    adjectival = _ADJECTIVAL.fullmatch(noun.text)
    if feature(noun, "Number") == "Plur":
        if article is None and any(child.dep_ == "ag" for child in noun.lefts):
            return None
        if not adjectival and noun.text.endswith("e") and may_decline_like_adjective(noun):
            return None  # "Beschäftigte" would have to become "die Beschäftigten", but "Gäste" stays "die Gäste"
        return piece("die", Word(f"{adjectival[1]}n" if adjectival else noun.text, noun))
    if article is None:
        return None
    if article.lower_ in ("der", "die", "das"):
        return piece(article, noun)
    if article.lower_ == "eine":
        return piece("die", noun)
    if article.lower_ == "ein" and adjectival:
        return piece("der", Word(adjectival[1], noun))
    is_unsure = may_decline_like_adjective(noun) and not noun.lower_.endswith(_MASCULINE + _NEUTER)
    definite = _article_after_ein(noun) if article.lower_ == "ein" and not is_unsure else None
    return piece(definite, noun) if definite else None


def _article_after_ein(noun: Token) -> str | None:
    """Whether "ein" becomes "der" or "das". The tagger is unreliable here, so use an adjective or a known noun."""
    before = noun.nbor(-1)
    if before.tag_ == "ADJA" and before.is_lower and before.text.endswith(("er", "es")):
        return "der" if before.text.endswith("er") else "das"
    if noun.text.endswith(("ser", "ler", "ker", "ner")) and feature(noun, "Gender") == "Masc":
        return None if noun.lower_.endswith(("messer", "wasser", "banner")) else "der"
    return "der" if noun.lower_.endswith(_MASCULINE) else "das" if noun.lower_.endswith(_NEUTER) else None
