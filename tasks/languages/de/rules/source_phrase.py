"""A source with "nach Angaben", "laut" or "zufolge", where its nominative is sure.

Before: Nach Angaben der Polizei fuhr der Wagen viel zu schnell durch das Dorf.
After:  Die Polizei sagt: Der Wagen fuhr viel zu schnell durch das Dorf.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, has_word, is_dash, is_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Piece, Word, piece
from plainpress.tasks.languages.de.clauses import main_verb, main_verbs, refilled
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.speech import article_for, is_liftable, is_one_statement, keeps_references
from plainpress.tasks.languages.de.verbs import is_verb, verb_chain

if TYPE_CHECKING:
    from spacy.tokens import Span

_VIEWS_OF = ("ansicht", "einschätzung", "auffassung", "meinung")
_WORDS_OF = ("angaben", "aussage", "aussagen", "auskunft", "darstellung", *_VIEWS_OF)
_GROUPS = ("Veranstalter", "Organisatoren", "Ermittler", "Forscher", "Behörden", "Betreiber", "Stadtwerke")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or not is_one_statement(doc[root.i :]) or any(map(is_dash, doc)):
        return
    if any(GRAMMAR.subject_of(verb) is not None for verb in main_verbs(doc) if verb != root):
        return  # the source may vouch for only one of the clauses
    for opener in doc[:-4]:
        has_noun = opener.nbor().lower_ in _WORDS_OF
        comes_last = opener.lower_ == "zufolge"
        if not (comes_last or opener.lower_ == "laut" or (opener.lower_ == "nach" and has_noun)):
            continue
        is_first = opener.i == (root.i - 1 if comes_last else 0)
        if not is_first and (opener.i < root.i or opener.head not in verb_chain(root)):
            continue
        source = doc[: root.i] if is_first else phrase(opener)
        before, after = doc[: source.start], doc[source.end : end_of(doc)]
        if source[-1 if comes_last else 0] != opener or any(is_pause(token) or is_verb(token) for token in source):
            continue
        if any(is_pause(token) or token.tag_ == "KON" for token in doc[root.i : opener.i]):
            continue
        if not is_first and (not (comes_last or _ends_clearly(source)) or CUES.sourcing.search(before.text)):
            continue
        if comes_last and before and before[-1].tag_ in ("NN", "NE") and source[0].tag_ in ("NN", "NE"):
            continue  # the noun before the name may be its title
        named = source[:-1] if comes_last else source[1 + has_noun :]
        speaker = _nominative(named) if named else None
        statement = piece(before, after) if not is_first else refilled(root, after.end)
        is_whole = all(is_liftable(sentence, part, source) for part in (before, after))
        if speaker and statement and is_whole and (is_first or keeps_references(sentence, before, named)):
            stem = "mein" if has_noun and opener.nbor().lower_ in _VIEWS_OF else "sag"
            own = tuple(word.token for word in speaker if word.token is not None)
            yield Edit(
                (piece(speaker, stem + ("en" if _is_plural(named) else "t")), statement), form="statement", speaker=own
            )


def _ends_clearly(source: Span) -> bool:
    """In the middle of a clause, the parser may give the source a phrase of the statement, or cut its name short."""
    after = source.doc[source.end]
    has_phrase = any(token.tag_ in ("APPR", "APPRART") and token.lower_ != "von" for token in source[1:])
    has_second_article = any(token.lower_ == "der" for token in source[3:]) or has_word(source[2:], ("die", "das"))
    goes_on = after.text in ("(", "des", "der", "vom", "von", '"', ",") or after.tag_ in ("NE", "KON")
    goes_on |= after.text == "in" and after.nbor().tag_ == "NE"
    takes_subject = len(source) > 2 and source[-1].is_title and article_for(source[-2]) == "das"
    return not (takes_subject or has_phrase or has_second_article or goes_on)


def _is_plural(named: Span) -> bool:
    """These plurals are the same in the genitive and the nominative."""
    return named[0].lower_ == "der" and named[1:2].text in _GROUPS


def _nominative(named: Span) -> Piece | None:
    import simplemma

    first = named[0]
    if has_word(named, ("und", "sowie")):
        return None
    if _is_plural(named):
        return piece(Word("die", first), named[1:])
    if first.lower_ in ("einem", "eines", "einer") and named[1:2].text.endswith(("precher", "prechers", "precherin")):
        noun = named[1]
        return piece(
            Word("eine" if noun.text.endswith("in") else "ein", first), Word(noun.text.rstrip("s"), noun), named[2:]
        )
    if first.lower_ == "der" and len(named) == 2 and named[1].is_upper and named[1].text != "USA":
        return piece(Word("die", first), named[1])
    if first.lower_ == "von" and len(named) == 2 and named[1].ent_type_ == "ORG" and named[1].tag_ == "NE":
        return piece(named[1])
    if first.lower_ == "einer" and len(named) > 1 and article_for(named[1]) == "die":
        return piece(Word("eine", first), named[1:])
    if first.lower_ == "der" and len(named) > 2 and named[1].is_lower and article_for(named[2]) == "die":
        is_adjective = named[1].tag_ == "ADJA" and named[1].text.endswith("en")
        return piece(Word("die", first), Word(named[1].text[:-1], named[1]), named[2:]) if is_adjective else None
    if first.lower_ in ("der", "des", "dem") and len(named) > 1:
        noun = named[1]
        lemma = noun.text if first.lower_ == "der" else simplemma.lemmatize(noun.text, "de", low_memory=True)
        article = article_for(noun, lemma)
        fits = article is not None and (article == "die") == (first.lower_ == "der") and noun.text.startswith(lemma)
        return piece(Word(article, first), Word(lemma, noun), named[2:]) if article and fits else None
    bare = named[first.lower_ == "von" :]
    if not bare or not bare[0].text[0].isupper():
        return None
    if bare[-1].ent_type_ == "PER" and all(token.tag_ == "NE" for token in bare[1:]):
        is_title = bare[0].tag_ == "NN" and article_for(bare[0]) is not None and len(bare) > 1
        return piece(bare) if is_title or (bare[0].tag_ == "NE" and not bare[-1].text.endswith("s")) else None
    article = article_for(bare[0]) if len(bare) == 1 == len(named) else None
    return piece(article, bare) if article and not bare.text.endswith("er") else None
