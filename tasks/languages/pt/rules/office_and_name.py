"""An office and the name of its holder, anywhere in the sentence.

Before: Os alunos escreveram ao prefeito da cidade, Pedro Almeida, na semana passada.
After:  Os alunos escreveram a Pedro Almeida na semana passada. Pedro Almeida é prefeito da cidade.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import before_bracket, end_of, has_word
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Word
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.asides import asides, rest_after, with_aside
from plainpress.tasks.languages.pt.clauses import finites, opening_verb, segments
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.people import is_name, is_role, lacks_owner
from plainpress.tasks.languages.pt.speech import BODY
from plainpress.tasks.languages.word_lists import phrases, word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OF_THE_OFFICE = words("de da do desde há entre até")  # after the name, these may go on about the office
# What is left of each word before the office, once its article is gone.
_WITHOUT_ARTICLE = {"o": "", "a": ""} | word_map("do=de da=de ao=a à=a pelo=por pela=por")
_POINTS_BACK = phrases("[dn]?el[ea]s?, seus?, suas?, lhes?, l[oa]s?, [dn]?(?:ess|est|aquel)[ea]s?, mesm[oa]s?, lá, ali")
_STANDS_FOR_NAME = phrases("casa, sigla, país, estado, cidade, município, capital, time, equipe, colegiado, autarquia")
# Whoever "o tio do menino" is, the sentence may go on about the boy.
_RELATION = phrases("pai, mãe, filh[oa], irmão?, marido, esposa, mulher, ti[oa], amig[oa], aliad[oa]")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    if relatives.NO_LONGER.search(doc.text):
        return
    for before, name in asides(doc):
        role = next((token for token in reversed(before[1:]) if is_role(token) and token.is_lower), None)
        if role is None or not is_name(name) or (article := role.nbor(-1)).lower_ not in _WITHOUT_ARTICLE:
            continue
        office = doc[role.i : before.end]
        if not _is_office(office) or _has_rival(doc[before.start : article.i + 1]) or _may_be_list(name):
            continue
        if _is_needed_later(office, name) or _closes_outer_aside(before, name):
            continue
        if lacks_owner(office) or (name.end < end_of(doc) and relatives.may_open_statement(doc[name.end + 1])):
            continue
        preposition = _WITHOUT_ARTICLE[article.lower_]
        kept = Word(preposition, article) if preposition else ()
        after = rest_after(name, article.i)
        if name.end < end_of(doc) and finites(before) and _goes_on(doc[name.end + 1]):
            after = doc[name.end + 1 :]
        short, full = before_bracket(name), name
        is_early = not finites(doc[: name.start])
        main = (doc[: article.i], kept, short if is_early else full, after)
        the = "a" if article.lower_.endswith(("a", "à")) else "o"
        is_unique = role.lower_.startswith(("relator", "autor", "responsável")) or len(office) == 2
        yield with_aside(main, (full if is_early else short, "é", the if is_unique else (), office), name)


def _is_needed_later(office: Span, name: Span) -> bool:
    """Whether later words may stand for a part of the office: "a entidade" after "o chefe do Instituto Sol"."""
    later = name.doc[name.end : end_of(name.doc)]
    if _RELATION.fullmatch(office[0].text) and finites(later):
        return True
    return any(
        _POINTS_BACK.fullmatch(token.text)
        or (token.is_lower and (BODY.fullmatch(token.text) or _STANDS_FOR_NAME.fullmatch(token.text)))
        for token in later
        if token.lower_ not in ("nesta", "neste")  # these open a date
    )


def _closes_outer_aside(before: Span, name: Span) -> bool:
    """In "o plano, feito pelo chefe da obra, Rui Melo, falhou", the last comma ends two asides."""
    later = segments(name.doc, name.end + 1)
    is_subject = before[0].lower_ in ("o", "a") and not finites(before)
    return before.start > 0 and not is_subject and bool(later) and opening_verb(later[0]) is not None


def _goes_on(token: Token) -> bool:
    if GRAMMAR.relative_opening.match(token.doc[token.i :].text):  # ", no qual" needs its comma
        return False
    return (
        token.pos_ in ("ADP", "SCONJ") and token.lower_ not in ("segundo", "conforme", "que") and token.lower_[0] != "d"
    )


def _is_office(office: Span) -> bool:
    """ "ministro da Fazenda", but not "ministro em Brasília" or "ministro Rui Melo"."""
    if len(office) < 2 or any(token.pos_ in ("VERB", "AUX", "PRON") and token.is_lower for token in office[1:]):
        return False
    names = [token for token in office if token.ent_type_ == "PER" and token.ent_iob_ == "B"]
    if any(token.nbor(-1).lower_ not in ("de", "da", "do") for token in names) or (
        has_word(office, ["("]) and not office[-2].is_upper
    ):
        return False
    if office[1].text[0].isupper() or office[-1].pos_ == "ADP":
        return False
    links = [token for token in office[1:] if token.pos_ in ("ADP", "CCONJ") and token.ent_iob_ != "I"]
    others = [token for token in links if token.lower_ not in ("de", "da", "do", "das", "dos")]
    return not others or (
        office[0].lower_ in ("líder", "relator", "relatora")
        and others == links[1:2]
        and others[0].lower_ in ("no", "na")
    )


def _has_rival(before: Span) -> bool:
    """In "o advogado do dono da loja, Rui Melo", the name may be either man's."""
    verbs = finites(before)
    since_verb = before.doc[verbs[-1].i if verbs else before.start : before.end]
    is_attribute = before[-1].lower_ not in ("o", "a")
    return is_attribute and any(map(_may_be_person, since_verb))


def _may_be_person(token: Token) -> bool:
    return is_role(token) or token.ent_type_ == "PER" or token.lower_.endswith(("ista", "or", "ora"))


def _may_be_list(name: Span) -> bool:
    later = segments(name.doc, name.end + 1)
    return bool(later) and (later[0][0].text[0].isupper() or later[0][0].lower_ in _OF_THE_OFFICE)
