"""A closing gerund that tells a result of the whole clause, or what its subject did.

Before: A chuva atingiu a cidade no domingo, causando muitos estragos nas ruas.
After:  A chuva atingiu a cidade no domingo. Isso causou muitos estragos nas ruas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, runs_to_end
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, Part
from plainpress.tasks.languages.pt.grammar import GRAMMAR, is_plural
from plainpress.tasks.languages.pt.mentions import mention
from plainpress.tasks.languages.shared.clauses import closing_parts, split_before
from plainpress.tasks.languages.shared.grammar import MainClause
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Token


# Gerunds after a comma that tell a result of the whole clause, and those that tell what its subject did.
_RESULTS = words("""
    causando provocando gerando resultando obrigando permitindo elevando reduzindo impedindo dificultando forçando
    afetando prejudicando facilitando possibilitando
    aumentando ampliando diminuindo tornando evitando contribuindo contrariando surpreendendo agravando
""")
_DEEDS = words("""
    dizendo afirmando alegando acrescentando ressaltando destacando argumentando citando pedindo defendendo
    criticando acusando prometendo chegando atingindo superando alcançando justificando explicando negando solicitando
    exigindo sugerindo classificando informando
    lembrando apontando reforçando admitindo garantindo reconhecendo questionando cobrando elogiando chamando
    determinando anunciando ameaçando recebendo vencendo derrotando conquistando
""")
_DOCUMENTS = words("como carta ofício nota mensagem documento documentos e-mail vídeo texto relatório")
# What a plan would bring about has not happened.
_PLANNED = phrases(r"""
    emendas?, projetos?, propostas?, prop(?:õe|õem|ôs|useram), planos?, pec, pl, minutas?, substitutivos?, pedidos?,
    sugest(?:ão|ões), sug[ei]r\w+, apresent\w+, protocol\w+, requerimentos?, promet\w+, prev(?:ê|eem|iu)
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    for main, opener, verb in closing_parts(sentence):
        if verb is None and opener.lower_ in _RESULTS | _DEEDS and (second := _as_sentence(main, opener)):
            yield split_before(opener, second)


def _as_sentence(main: MainClause, verb: Token) -> Part | None:
    rest = main.doc[verb.i + 1 :]
    if not _is_simple(main) or GRAMMAR.verbs_between(main, verb.i) or not runs_to_end(verb):
        return None
    if any(token.lower_.endswith("ndo") and token.pos_ in ("VERB", "AUX") for token in rest):
        return None
    if verb.lower_ in _RESULTS:
        if _PLANNED.search(main.doc[: verb.i].text):
            return None
        return GRAMMAR.as_verb("isso", _finite(verb.lower_, main, plural=False), verb)
    if GRAMMAR.is_passive(main.head) or main.subject is None or main.head.pos_ != "VERB":
        return None
    if has_word(main.doc[main.head.i : verb.i], _DOCUMENTS):
        return None  # "…, como uma carta, pedindo …" is what the letter did
    if any(token.lower_ == "com" and follows_pause(token) for token in main.doc[main.head.i : verb.i]):
        return None  # "…, com a queda, no Sul, chegando a 40%" has a subject of its own
    return GRAMMAR.as_verb(mention(main.subject), _finite(verb.lower_, main, plural=is_plural(main.finite)), verb)


def _is_simple(main: MainClause) -> bool:
    """After "vai fechar" or "quer fechar", the gerund has not happened yet."""
    is_present = feature(main.finite, "Tense") == "Pres" and main.finite == main.head
    has_other_verb = any(GRAMMAR.role(child) == "infinitive" for child in main.head.children)
    return GRAMMAR.is_past(main.finite) or (is_present and not has_other_verb)


def _finite(gerund: str, main: MainClause, *, plural: bool) -> str | None:
    if not GRAMMAR.is_past(main.finite):  # only "-ar" verbs are regular enough in the present
        return gerund[:-3] + "m" * plural if gerund.endswith("ando") else None
    if gerund == "dizendo":
        return "disseram" if plural else "disse"
    stem, vowel = gerund[:-4], gerund[-4]
    return f"{stem}{vowel}ram" if plural else stem + {"a": "ou", "e": "eu", "i": "iu"}[vowel]
