"""A closing aim with "para" and no comma, where the verb shows that it is an aim.

Before: A prefeitura instalou câmeras no centro para evitar novos roubos nas lojas.
After:  A prefeitura instalou câmeras no centro. O objetivo era evitar novos roubos nas lojas.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import (
    follows_pause,
    has_word,
    is_pause,
)
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit
from plainpress.tasks.languages.pt.clauses import (
    finites,
    is_run_on,
    only_verb,
)
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.shared.clauses import split_before
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    pass

_AIMS = words("""
    apurar investigar discutir debater evitar garantir tentar impedir reduzir combater protestar pedir tratar conter
    aumentar melhorar ampliar facilitar proteger estimular incentivar diminuir verificar descobrir identificar avaliar
    analisar esclarecer prevenir cobrar reforçar atrair promover assegurar acompanhar definir negociar comemorar
""")
# These words need their "para", or leave too little without it.
_GOVERNS = phrases(r"""
    \w*suficientes?, necessári\w+, precis\w+, essencia\w+, fundamenta\w+, importantes?, pront[oa]s?, bast\w+, serv\w+,
    prazos?, tempo, dias, meses, anos, horas, condições, autoriz\w+, permissão, pedi\w+, pede\w*, convid\w+, convoc\w+,
    cham\w+, us(?:ou|a|am|aram|ad\w+), utiliz\w+, aproveit\w+, contribu\w+, ajud\w+, esforços?, dificuldades?, motivos?,
    fez, faz, fazem, fizeram, passo,
    tem, têm, teve, há, é, são, era, agi\w+, atu\w+, trabalh\w+, lut\w+, votos?, apoio, pression\w+,
    acordo, propina, receb\w+, pag\w+, muito, demais, só, apenas, medidas?, formas?, meios?, alternativas?, oportunidade
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc = sentence.doc
    for joint in doc[6:-6]:
        if joint.lower_ != "para" or joint.nbor().lower_ not in _AIMS or follows_pause(joint):
            continue
        first, aim = doc[: joint.i], doc[joint.i + 1 :]
        verb = only_verb(first)
        if verb is None or joint.i - verb.i < 3 or _GOVERNS.search(doc[verb.i : joint.i].text) or is_run_on(doc):
            continue
        if (
            (verb.pos_ == "AUX" and verb.head.pos_ != "VERB")
            or first[-1].pos_ == "ADV"
            or any(map(is_pause, doc[verb.i : joint.i]))
        ):
            continue
        resumes = any(
            (is_pause(t) or t.lower_ in ("e", "mas")) and (finites(doc[t.i :]) or t.nbor().lower_ == "para")
            for t in aim[:-1]
        )
        if not resumes and not any(map(is_pause, aim)) and not has_word(first, ["para"]):
            yield split_before(joint, ("o objetivo era" if GRAMMAR.is_past(verb) else "o objetivo é", aim))
