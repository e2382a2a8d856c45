"""A closing clause with "onde" after a place, or with "quando" after a weekday.

Before: O ministro viajou para Recife, onde visitou duas escolas públicas.
After:  O ministro viajou para Recife. Lá, visitou duas escolas públicas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.clauses import finites, own_verb, segments
from plainpress.tasks.languages.pt.grammar import CLITICS, GRAMMAR
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span

_AREAS = words("cidade município estado bairro ilha região centro interior")
_COMPARES = phrases(r"em relação, ante, compara\w+, desde, que (?:em|n[oa])")  # then there are two occasions
_BECOMES = phrases(r"torn\w+, fic\w+, vir(?:ou|aram), ganh\w+")  # then the clause tells how, and is no second event
_PLACES = words("""
    cidade país estado região bairro hospital presídio prisão casa escola local sede delegacia hotel capital município
    praça rua avenida praia parque fazenda sítio apartamento prédio sala quarto unidade clínica aeroporto igreja loja
    universidade penitenciária cadeia comunidade favela ilha quintal calçada plenário estádio fábrica
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        last, rest = opener.nbor(-2), main.doc[opener.i + 1 :]
        if verb is None or rest[0].lower_ in CLITICS or is_pause(rest[0]):
            continue
        before = main.doc[: opener.i]
        if _is_unfinished(before) or _resumes(rest):
            continue
        if has_word(rest, ("não", "nem", "nunca", "ninguém")):
            continue  # after "lá", it would be the view from that place
        # In "na Câmara de Olinda, onde", it may be either place, and "lá" would be the first.
        is_inner = last.ent_type_ == "LOC" and last.nbor(-1).lower_ == "de" and last.nbor(-2).lower_ not in _AREAS
        if opener.lower_ == "onde" and (last.ent_type_ == "LOC" or last.lower_ in _PLACES) and not is_inner:
            yield split_before(opener, ("lá ,", rest))
        elif opener.lower_ == "quando" and last.lower_.endswith(("-feira", "sábado", "domingo")):
            verbs = (main.finite, GRAMMAR.finite_of(verb) or verb)
            if all(map(GRAMMAR.is_past, verbs)) and not (_COMPARES.search(before.text) or _BECOMES.search(before.text)):
                yield split_before(opener, ("na ocasião ,", rest))


def _is_unfinished(words: Span) -> bool:
    """As in "contou que em 2010", which still lacks its verb."""
    return any(token.lower_ == "que" and not finites(words.doc[token.i : words.end]) for token in words)


def _resumes(rest: Span) -> bool:
    """Whether a second clause follows a comma, and so may be the main one."""
    with_verb = [part for part in segments(rest.doc, rest.start) if finites(part)]
    return any(own_verb(part) for part in with_verb[1:])
