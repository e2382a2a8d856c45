"""The Portuguese nouns for what a person is, and people's names."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import before_bracket, name_around
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_ROLE = phrases(
    r"""
    (?:ex-|vice-|sub|primeir[oa]-|co-?)*(?:president[ea]|ministr[oa]|prefeit[oa]|secretári[oa]|deputad[oa]|advogad[oa]
    |(?:diret|governad|senad|veread|relat|procurad|promot|coordenad|profess|pesquisad|fundad|correged|assess|consult
    |desembargad|trein(?=a)ad|jogad|aut|edit|produt|criad|organizad|reit|embaixad|defens|investigad|administrad|gest|contad|educad
    |historiad|escrit|cant|at|inspet|audit|supervis|operad|apresentad)ora?
    |delegad[oa]|psiquiatra|pediatra|coronel|tenente|major|capitão|general|perit[oa]|bispo|padre|pastora?|atriz
    |juiz|juíza|líder|chefe|gerente|porta-voz|comandante|superintendente|técnic[oa]|sóci[oa]|don[oa]|premiê
    |(?:econom|anal|especial|cient|jornal|estrateg|colun)ista|\w+ólog[oa]|médic[oa]|engenheir[oa]|empresári[oa]|titular
    |executiv[oa]|conselheir[oa]|tesoureir[oa]|representante|integrante|membro|chanceler|ceo|responsável|dirigente
    |pai|mãe|filh[oa]|irmão?|marido|esposa|mulher|ti[oa]|amig[oa]|aliad[oa]|moradora?|proprietári[oa]|candidat[oa])
    (?:-(?:geral|chefe|executiv[oa]|president[ea]|adjunt[oa]))?
""".replace("\n    (?:-", "(?:-")
)
_RELATIONAL = phrases("""
    (?:ex-)?(?:pai|mãe|filh[oa]|irmão?|marido|esposa|mulher|ti[oa]|prim[oa]|net[oa]|amig[oa]|aliad[oa]|sóci[oa]|colega),
    (?:ex-)?(?:namorad[oa]|noiv[oa]|companheir[oa]|vizinh[oa]|cunhad[oa]|rival|adversári[oa])
""")
_OWNER = re.compile(r"\b(?:d[oa]s?|del[ea]s?|de (?:[A-ZÀ-Ú\d]\w*|uma?|dois|duas|três|quatro|cinco))\b")
_PARTICLES = words("de da do dos das")


def is_role(token: Token) -> bool:
    return bool(_ROLE.fullmatch(token.text))


def lacks_owner(description: Span) -> bool:
    """Whether it is like "amigo de infância", which does not say whose."""
    return bool(_RELATIONAL.match(description.text)) and not _OWNER.search(description.text)


def is_name(span: Span) -> bool:
    """Whether it is a person's full name and no more, but for a bracket such as "(PT-SP)"."""
    name = before_bracket(span)
    is_capitalised = all(token.text[0].isupper() or token.text in _PARTICLES for token in name)
    return len(name) > 1 and is_capitalised and name[0].is_title and name_around(name[0]).label_ == "PER"
