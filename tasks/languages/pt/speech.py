"""What the rules that set a statement apart have in common."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, next_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.languages.pt.clauses import finites, names_subject, opening_verb
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.people import is_name, is_role
from plainpress.tasks.languages.word_lists import phrases, word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_WRITERS_OWN = words("eu me mim meu minha meus minhas nós nosso nossa nossos nossas")
_THIRD_PERSON = re.compile("[dn]?el([ea]s?)")
_OF_ANY_GENDER = words("seu sua seus suas lhe lhes si")
_GENDERS = word_map("o=o a=a os=os as=as um=o uma=a ele=o ela=a eles=os elas=as")
BODY = phrases("""
    polícia, governo, ministério, secretaria, prefeitura, empresa, companhia, banco, pasta, órgão, entidade, instituto,
    agência, associação, sindicato, corporação, procuradoria, promotoria, jornal, revista, site, emissora, corte,
    legenda, partido, grupo, concessionária, organização, direção, instituição, estatal, tribunal, clube, hospital,
    universidade, conselho, comissão, fundação, federação, construtora, empreiteira, receita, marinha, exército
""")
EVIDENCE = phrases("""
    dados, números, informaç(?:ão|ões), estimativas?, investigaç(?:ão|ões), pesquisas?, levantamentos?, estudos?,
    balanço, previs(?:ão|ões), projeç(?:ão|ões), cálculos?, ranking, estatísticas, registros, relatos?, apuraç(?:ão|ões)
""")
_ONLOOKER = phrases("""
    polícia, pf, pm, mpf?, pgr, procuradoria, promotoria, denúncia, acusação, laudo, boletim, relatório, inquérito,
    sentença, decisão, reportagem, especialistas, analistas, investigadores, bombeiros
""")
# After a comma, the writer tells with these how the speaker went on.
_CITING = phrases(
    r"(?:dando|usando) (?:como|o) exemplo, (?:cit|mencion|acrescent|ressalt|lembr)ando, referindo(?:-se)?"
)
_NEEDS_NO_SUBJECT = phrases(r"""
    há, houve, havia, haverá, haveria, exist\w+, falta(?:m|vam?|ram)?, faltou, cabe, trata-se,
    (?:é|era|será|foi|seria) (?:\w+ )?(?:preciso|possível|necessário|importante|cedo|difícil|comum|fundamental),
    (?:são|foram|serão) \w+[ai]d[oa]s (?:\d\S*|mais de|cerca de), (?:são|foram) \d\S*
""")


def says(token: Token) -> bool:
    """Whether it is a verb of saying, and not the noun in "a conta" or the verb in "conta com"."""
    if not CUES.asserting.fullmatch(token.text) or token.i == len(token.doc) - 1:
        return False
    if token.i == 0 or not token.is_lower:
        return token.i == 0 and token.nbor().lower_ in ("ainda", "também")
    return token.nbor(-1).pos_ not in ("DET", "ADP") and token.nbor(-1).lower_ != "se" and token.nbor().lower_ != "com"


def unquoted(sentence: ParsedSentence, span: Span) -> list[Token]:
    return [token for token in span if not sentence.quotation_at(token)]


def has_one_voice(sentence: ParsedSentence, said: Span) -> bool:
    """Whether no second source speaks in it, nor the writer, whose "nós" would become the speaker's."""
    own = unquoted(sentence, said)
    is_writer = has_word(own, _WRITERS_OWN) or any(t.lower_.endswith("mos") and feature(t, "Person") for t in own)
    is_writer |= any(follows_pause(token) and _CITING.match(said.doc[token.i :].text) for token in own)
    after_quotation = (
        token for token in own if token.i > 1 and follows_pause(token) and sentence.quotation_at(token.nbor(-2))
    )
    is_writer |= any(feature(token, "VerbForm") == "Fin" for token in after_quotation)  # "…”, seguem os promotores"
    return not is_writer and not CUES.sourcing.search(" ".join(["…", *(token.text for token in own)]))


def may_mean_speaker(sentence: ParsedSentence, speaker: Span, said: Span) -> bool:
    """Whether a pronoun in it may stand for the speaker. After a colon, the reader would take it for somebody else."""
    if _is_onlooker(speaker):
        return False
    article = _GENDERS.get(speaker[0].lower_) if speaker else None
    verb = next(iter(finites(said)), said[0])
    for token in unquoted(sentence, said):
        if token.lower_ in _OF_ANY_GENDER and (token.i < verb.i or not is_body(speaker)):
            return True
        if found := _THIRD_PERSON.fullmatch(token.lower_):
            gender = found[1].replace("e", "o")
            is_one_name = bool(speaker) and speaker[0].pos_ == "PROPN"
            if gender == article or (article is None and not (is_one_name and gender.endswith("s"))):
                return True
    return False


def _is_onlooker(speaker: Span) -> bool:
    """Whether it is a source that tells of others, and hardly ever of itself."""
    head = _head(speaker)
    return head is not None and bool(EVIDENCE.fullmatch(head.text) or _ONLOOKER.fullmatch(head.text))


def _head(speaker: Span) -> Token | None:
    return next((token for token in speaker if token.lower_ not in _GENDERS), None)


def is_body(speaker: Span) -> bool:
    """Whether it is surely no person: "a prefeitura", "o IBGE"."""
    head = _head(speaker)
    return head is not None and (bool(BODY.fullmatch(head.text)) or head.is_upper)


def stands_alone(sentence: ParsedSentence, said: Span) -> bool:
    """Whether it says whom it is about. After a colon, an unspoken subject could be anybody."""
    verb = next(iter(finites(said)), None)
    is_framed = verb is not None and said[0].pos_ in ("ADP", "SCONJ", "ADV")
    if verb is not None and is_framed and has_word(said.doc[said.start : verb.i], ["que", "quando"]):
        said = said.doc[next_pause(said.doc, verb.i) + 1 : said.end]  # the main clause
        verb = next(iter(finites(said)), None)
    if verb is None or feature(verb, "Mood") == "Sub":
        return False
    is_own_words = sentence.quotation_at(verb) is not None and feature(verb, "Person") == "1"
    head = verb.head if verb.dep_ in ("aux:pass", "cop") else verb
    is_inverted = any(child.dep_ == "nsubj:pass" and child.i > verb.i for child in head.children)
    return (
        is_own_words
        or is_inverted
        or names_subject(said, verb)
        or bool(_NEEDS_NO_SUBJECT.match(said.doc[verb.i :].text))
    )


def end_of_source(named: Span, later: list[Span]) -> int | None:
    """An apposition belongs to the source. None if the next words may be either that or the statement's subject."""
    if not later:
        return named.end
    has_role = any(map(is_role, named[:2]))
    following, is_person = later[0], has_role or named[-1].ent_type_ == "PER"
    first = following[0]
    if first.lower_ in ("que", "cujo", "cuja", "onde") or feature(first, "VerbForm") == "Part":
        return None
    if not finites(following) and any(feature(token, "VerbForm") == "Part" for token in named):
        return None  # "o boletim divulgado pelo hospital, na terça, …"
    if finites(following) and len(later) == 1:
        return named.end
    is_about_person = is_role(first) or is_employer(following) or (is_name(following) and has_role)
    if is_person and is_about_person and finites(following):
        return None  # "chefe da equipe que a atende"
    if is_person and is_about_person:
        is_sure = (
            len(later) > 1 and finites(later[1]) and later[1][0].lower_ != "que" and opening_verb(later[1]) is None
        )
        return following.end if is_sure or len(later) == 1 else None
    if finites(following) or (first.pos_ in ("ADP", "ADV", "SCONJ") and first.lower_ not in ("de", "da", "do")):
        return named.end
    return named.end if first.pos_ == "DET" and any(map(opening_verb, later[1:3])) else None


def is_employer(words: Span) -> bool:
    """As in "da Universidade de Recife". "Do valor total" opens the statement."""
    return (
        len(words) > 1
        and words[0].lower_ in ("da", "do")
        and bool(words[1].text[0].isupper() or BODY.fullmatch(words[1].text))
    )
