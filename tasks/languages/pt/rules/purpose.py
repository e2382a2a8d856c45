"""An aim with "para" that opens the sentence, or that closes it where the verb shows that it is an aim.

Before: A prefeitura instalou câmeras no centro para evitar novos roubos nas lojas.
After:  A prefeitura instalou câmeras no centro. O objetivo era evitar novos roubos nas lojas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, follows_pause, has_word, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.pt.clauses import finites, is_run_on, names_subject, only_verb, segments
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.grammar import GRAMMAR, ends_in_time
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_AIMS = words("""
    apurar investigar discutir debater evitar garantir tentar impedir reduzir combater protestar pedir tratar conter
    aumentar melhorar ampliar facilitar proteger estimular incentivar diminuir verificar descobrir identificar avaliar
    analisar esclarecer prevenir cobrar reforçar atrair promover assegurar acompanhar definir negociar comemorar
    obter conseguir buscar atender ouvir checar monitorar fiscalizar coibir barrar pressionar exigir
    homenagear celebrar lembrar chamar mostrar divulgar arrecadar ajudar apoiar preservar recuperar resolver acelerar
    agilizar permitir viabilizar contestar questionar reverter anular suspender derrubar explicar defender alertar
    orientar testar medir estudar fugir escapar esconder ocultar dificultar economizar fortalecer controlar enfrentar
""")
# These words need their "para", or leave too little without it.
_GOVERNS = phrases(r"""
    \w*suficientes?, necessári\w+, precis\w+, essencia\w+, fundamenta\w+, importantes?, pront[oa]s?, bast\w+, serv\w+,
    prazos?, tempo, dias, meses, anos, horas, condições, autoriz\w+, permissão, pedi\w+, pede\w*, convid\w+, convoc\w+,
    cham\w+, us(?:ou|a|am|aram|ad\w+), utiliz\w+, aproveit\w+, contribu\w+, ajud\w+, esforços?, dificuldades?, motivos?,
    aguard\w+, esper\w+, fez, faz, fazem, fizeram, passo,
    tem, têm, teve, há, é, são, era, agi\w+, atu\w+, trabalh\w+, lut\w+, votos?, apoio, pression\w+,
    acordo, propina, receb\w+, pag\w+, muito, demais, só, apenas, medidas?, formas?, meios?, alternativas?, oportunidade
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    if is_run_on(doc):
        return
    if len(doc) > 8 and doc[0].lower_ == "para" and doc[1].lower_ in _AIMS:
        yield from _opening_aim(doc)
    for joint in doc[6:-6]:
        is_named = doc[joint.i : joint.i + 4].text == "com o objetivo de"
        if not is_named and (joint.lower_ != "para" or joint.nbor().lower_ not in _AIMS or follows_pause(joint)):
            continue
        first, aim = doc[: joint.i], doc[joint.i + (4 if is_named else 1) :]
        verb = only_verb(first)
        if verb is None or not _is_aim_of(verb, joint) or _resumes(aim) or ends_in_time(aim):
            continue
        if is_named or not (_GOVERNS.search(doc[verb.i : joint.i].text) or has_word(first, ["para"])):
            yield split_before(joint, (_opening(verb), aim))


def _opening_aim(doc: Doc) -> Iterator[Edit]:
    aim, *later = segments(doc)
    main = doc[aim.end + 1 :]
    verb = only_verb(main) if later and finites(later[0]) else None
    if verb is None or len(aim) < 5 or finites(aim) or has_word(aim, CUES.personal_pronouns):
        return
    if GRAMMAR.is_past(verb) and names_subject(main, verb) and not _GOVERNS.match(doc[verb.i :].text):
        yield Edit((piece(main), piece(_opening(verb), aim[1:])), refers_back=True)


def _opening(verb: Token) -> str:
    return "o objetivo era" if GRAMMAR.is_past(verb) or feature(verb, "Tense") == "Imp" else "o objetivo é"


def _is_aim_of(verb: Token, joint: Token) -> bool:
    """After "contestou o recurso apresentado pela loja", the aim may be that of the later verb."""
    doc = verb.doc
    if joint.i - verb.i < 3 or (verb.pos_ == "AUX" and verb.head.pos_ != "VERB") or joint.nbor(-1).pos_ == "ADV":
        return False
    has_rival = any(token.pos_ == "VERB" for token in doc[verb.i + 2 : joint.i])
    return not has_rival and sum(map(is_pause, doc[verb.i : joint.i - 1])) in (0, 2)


def _resumes(aim: Span) -> bool:
    joints = (token for token in aim[:-1] if token.lower_ in ("e", "mas"))
    return any(map(is_pause, aim)) or any(finites(aim.doc[t.i :]) or t.nbor().lower_ == "para" for t in joints)
