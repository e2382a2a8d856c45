"""What a Portuguese relative clause or apposition is about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import before_bracket, full_name, has_word, is_pause, name_around
from plainpress.tasks.interfaces.rule import Part
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.mentions import article_of, mention
from plainpress.tasks.languages.pt.people import is_role
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# With these, an apposition may no longer be true, and "é" would claim that it is.
NO_LONGER = phrases(r"""
    morr\w+, mort[oae]s?, falec\w+, assassinad[oa], então, n?[aà] (?:época|ocasião|altura), naquel[ae],
    [12]\d{3}, deixou, renunciou,
    demissão, demit\w+, exoner\w+, destitu\w+, afast(?:ou|aram|ad[oa]|amento), cass(?:ou|aram|ad[oa]), depost[oa],
    substitu(?:iu|íram|íd[oa]), dispens(?:ou|aram|ad[oa]), renúncia, (?:no|o) lugar d[eoa], sucedeu,
    (?:saiu|saída|tirou|retirou) d[oa] (?:cargo|posto|comando), (?:perdeu|entregou) o (?:cargo|posto|mandato),
    n[ao] (?:gestão|governo|mandato)
""")

FEMININE_TEXTS = words("nota carta entrevista mensagem decisão gravação reunião conversa petição reportagem ação")
_MASCULINE_TEXTS = words("""
    vídeo áudio texto documento ofício relatório comunicado artigo discurso depoimento parecer despacho encontro evento
""")
_KINDS = {
    **dict.fromkeys(words("bairro município distrito órgão instituto programa aplicativo"), "um"),
    **dict.fromkeys(words("cidade empresa entidade organização agência estatal consultoria ilha"), "uma"),
}
_BODIES = words("governo gestão grupo equipe família empresa partido")
_TIMES = words("ano dia mês semana vez")
_VAGUE = words("""
    coisa forma modo maneira jeito tipo momento situação pessoa fato ponto nível ritmo cenário país mundo tema assunto
    questão valor número período papel caminho lugar
""")
_PERSON = phrases(r"""
    \w+(?:or|ora|ente|ante|ista|eir[oa]|ári[oa]|ad[oa]|ólog[oa]), pai, mãe, filh[oa], irmão?, mulher, marido, esposa,
    ti[oa], prim[oa], net[oa], amig[oa], sóci[oa], chefe, líder, vice, don[oa], colega, rival, juiz, ministr[oa],
    prefeit[oa], homem, voz, executiv[oa], geral, membro, médic[oa], titular,
    família, defesa, equipe, empresa, governo, grupo, partido, um, uma
""")
# Predicates that only a person has. With one of them, "a prisão de Rui Melo, que …" can only be about Rui Melo.
_OF_A_PERSON = phrases(r"""
    (?:não |já |também |ainda |hoje )?(?:disse|afirmou|nega|negou|mora|morava|vive|trabalha|trabalhou|trabalhava
    |comanda|comandou|preside|presidiu|dirige|assumiu|nasceu|morreu|viajou|estuda|cumpre|confessou|disputa|disputou
    |ocupa o cargo|deixou o cargo|tem \d+ anos|escreveu|assinou|coordena|coordenou|votou|defende|atua|atuou
    |fechou acordo|responde (?:a|por)|tenta|tentou|pretende|quer|acusa|acusou|admitiu|alega|pediu|participou|lidera
    |chefia|chefiou|governa|governou|concorre|renunciou|estudou|mor(?:ou|am)|recebeu propina|é alvo d\w+|relatou
    |(?:foi|está|estava|é|era) (?:pres[oa]|condenad[oa] a|eleit[oa]|nomead[oa]|réu|ré|ministr[oa]|president[ea]
    |deputad[oa]|senadora?|relatora?|advogad[oa]|diretora?|professora?|filh[oa]|acusad[oa]))
""")
_LEARNS = phrases(r"ouvi(?:u|ram), soube(?:ram)?, (?:convenc|sugeri|prop[ôu]|orden|recomend|solicit|jur|fal)\w+")


def may_open_statement(that: Token) -> bool:
    """In "disse ao juiz, Rui Melo, que prefere sair", the commas enclose the name, and "que" opens what was said."""
    doc = that.doc
    commas = [token for token in doc[: that.i] if is_pause(token)]
    if that.lower_ != "que" or len(commas) < 2:
        return False
    verb = next((token for token in reversed(doc[: commas[-2].i]) if token.pos_ == "VERB"), None)
    if verb is None or any(token.pos_ == "VERB" for token in doc[commas[-2].i : that.i]):
        return False
    has_object = any(token.pos_ == "DET" and token.nbor().pos_ == "NOUN" for token in doc[verb.i + 1 :][:1])
    is_told = not has_object or is_role(verb.nbor(2))  # "avisou o juiz", but not "anunciou a obra"
    return is_told and bool(CUES.reporting.fullmatch(verb.text) or _LEARNS.fullmatch(verb.text))


def subject_for(pronoun: Token, is_plural: bool) -> Part | None:
    """What takes the place of "que" after the sentence's last comma."""
    noun = _phrase_before(pronoun)
    if noun is not None:
        return mention(noun, pointing=True) if is_plural == (article_of(noun) in ("os", "as")) else None
    return None if is_plural else person_for(pronoun)


def person_for(pronoun: Token) -> Span | None:
    """The name before "que", if what follows can only be said of a person."""
    name = person_before(pronoun)
    return name if name and _OF_A_PERSON.match(pronoun.doc[pronoun.i + 1 :].text) else None


def indefinite_before(pronoun: Token) -> Token | None:
    """The noun in "um ônibus que" or "um ônibus novo que", unless it says too little by itself."""
    doc, at = pronoun.doc, pronoun.i - 1
    if pronoun.lower_ != "que" or at < 3:
        return None
    noun = doc[at - (doc[at].pos_ == "ADJ")]
    is_indefinite = noun.nbor(-1).lower_ in ("um", "uma", "num", "numa")
    return noun if is_indefinite and noun.pos_ == "NOUN" and noun.lower_ not in _VAGUE | _TIMES else None


def _last_word_before(opener: Token) -> Token:
    """The word before the comma, and before a bracket such as "(PT-SP)"."""
    doc, index = opener.doc, opener.i - 2
    if doc[index].text == ")":
        index = max((token.i for token in doc[:index] if token.text == "(" and token.i), default=index + 1) - 1
    return doc[index]


def _phrase_before(opener: Token) -> Token | None:
    """The head of the noun phrase that ends at this comma, if no other noun could be meant."""
    noun = name_around(_last_word_before(opener)).root
    while noun.dep_ in ("amod", "flat:name") or (
        noun.dep_ == "appos" and not any(map(is_pause, noun.doc[noun.head.i : noun.i]))
    ):
        noun = noun.head
    if noun.pos_ not in ("NOUN", "PROPN") or noun.dep_ not in ("obj", "obl", "obl:agent", "iobj", "nsubj"):
        return None
    before = noun.left_edge.nbor(-1) if noun.left_edge.i else noun
    is_attribute = before.dep_ == "acl" or noun.head.dep_ == "acl"  # "a obra feita na escola, que …"
    return noun if not is_attribute and before.pos_ in ("VERB", "AUX", "ADV") and noun.lower_ not in _TIMES else None


def person_before(opener: Token) -> Span | None:
    """The full name that ends at this comma, unless it hangs on another person: "o irmão de Rui Melo"."""
    name = full_name(name_around(_last_word_before(opener)))
    if name is None or may_open_statement(opener):
        return None
    doc, is_attribute = opener.doc, False
    if name.start and _is_named_after(doc[name.start - 1]):
        return None
    for token in reversed(doc[: name.start]):
        if token.pos_ in ("VERB", "AUX"):
            break
        if token.lower_ in ("e", "ou") or (
            is_attribute and (token.ent_type_ == "PER" or _PERSON.fullmatch(token.text))
        ):
            return None
        if is_pause(token) and not is_attribute:  # "a relatora do caso, Ana Lima": the same person
            return None if token.i and token.nbor(-1).ent_type_ == "PER" else name
        is_attribute |= token.pos_ == "ADP"
    return name


def _is_named_after(noun: Token) -> bool:
    """Whether the name after this word is only its label: "a gestão Rui Melo", "a rua Ana Lima"."""
    return (noun.pos_ == "NOUN" and not is_role(noun) and not _PERSON.fullmatch(noun.text)) or noun.lower_ in _BODIES


def is_content(pronoun: Token) -> bool:
    """Whether it is the pronoun in "uma nota em que" or "um vídeo, no qual", which tells what is in that one thing."""
    if pronoun.i < 4:
        return False
    noun = pronoun.nbor(-2 - is_pause(pronoun.nbor(-2)))
    link = f"{pronoun.nbor(-1).lower_} {pronoun.lower_}"
    fits = link in ("em que", "na qual" if noun.lower_ in FEMININE_TEXTS else "no qual")
    is_new = noun.nbor(-1).lower_ in ("um", "uma") or noun.nbor(-1).pos_ == "VERB"
    return fits and noun.lower_ in FEMININE_TEXTS | _MASCULINE_TEXTS and (is_new or is_pause(noun.nbor()))


def has_rival(subject: Token, aside: Span) -> bool:
    """Whether another noun stands between the subject and its aside, which may be about that one."""
    between = subject.doc[name_around(subject).end : aside.start - 1]
    if not between or (between[-1].text == ")" and between[-2].is_upper and subject.text.istitle()):
        return False  # "(MST)" stands for the whole name
    return any(token.pos_ == "ADP" and token.ent_iob_ != "I" and token.is_lower for token in before_bracket(between))


def identity(subject: Token | None, aside: Span) -> Part | None:
    """What follows "é", if the apposition says what the subject is: "um dos maiores do país", "órgão do governo"."""
    if subject is None or len(aside) < 3 or NO_LONGER.search(aside.doc.text) or has_word(aside, ["e", "ou"]):
        return None
    if is_role(aside[0]) and aside[0].is_lower and (is_role(subject) or subject.ent_type_ == "PER"):
        return aside if aside[1].pos_ in ("ADP", "ADJ") else None
    if subject.pos_ != "PROPN":
        return None
    if aside[0].text in _KINDS:
        return (_KINDS[aside[0].text], aside) if not has_word(aside, ["mais", "natal"]) else None
    return aside if aside[0].text in ("um", "uma") else None


def describes(aside: Span) -> bool:
    """Whether it is an apposition such as "presidente do sindicato"."""
    head = aside[0]
    is_noun = head.pos_ == "NOUN" and head.dep_ == "appos" and bool(_PERSON.fullmatch(head.text.rpartition("-")[2]))
    if not (is_noun or head.text == "responsável") or len(aside) < 3 or not head.is_lower:
        return False
    is_one = not has_word(aside, ("e", "ou")) and not any(map(is_pause, aside))
    return is_one and aside[1].pos_ in ("ADP", "ADJ") and not NO_LONGER.search(aside.doc.text)
