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
from plainpress.tasks.languages.pt.clauses import finites, segments
from plainpress.tasks.languages.pt.people import is_name, is_role
from plainpress.tasks.languages.word_lists import word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_OF_THE_OFFICE = words("de da do desde há entre até")  # after the name, these may go on about the office
# What is left of each word before the office, once its article is gone.
_WITHOUT_ARTICLE = {"o": "", "a": ""} | word_map("do=de da=de ao=a à=a pelo=por pela=por")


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


def _goes_on(token: Token) -> bool:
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
