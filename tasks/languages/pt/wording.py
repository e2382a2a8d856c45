"""Easier Portuguese words. A noun's replacement has its gender, and a verb's takes the same objects."""

import re

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.word_lists import replacements, rewrites


def _conjugated(stems: str) -> dict[str, str]:
    """For regular verbs in -ar."""
    endings = ("ar", "a", "am", "ou", "aram", "ava", "avam", "ando", "ado", "ada", "ados", "adas", "ará", "aria")
    return {hard + ending: easy + ending for hard, easy in replacements(stems).items() for ending in endings}


_BECAUSE = {
    f"em {noun} {joint}": f"por causa {joint}"
    for noun in ("virtude", "decorrência", "razão")
    for joint in ("de", "do", "da", "dos", "das")
}
_ONE = r"(?<![\d.,])1(?:,\d+)?"  # "1,5 milhão" is singular

WORDING = Wording(
    rare=replacements("""
        posteriormente=depois; anteriormente=antes; inúmeros=muitos; inúmeras=muitas; ademais=além disso;
        Contudo,=Mas; Todavia,=Mas; com o intuito de=para; com a finalidade de=para; acerca de=sobre;
        efetuar=fazer; efetuou=fez; efetuaram=fizeram; efetuado=feito; efetuada=feita; efetuados=feitos;
        efetuadas=feitas; necessita de=precisa de; necessitam de=precisam de; auxiliou=ajudou; auxiliaram=ajudaram;
        faleceu=morreu; faleceram=morreram; automóvel=carro; automóveis=carros; equívoco=engano; equívocos=enganos;
        êxito=sucesso; enfermidade=doença; enfermidades=doenças; término=fim; o montante=o valor; um montante=um valor;
        genitora=mãe; matrimônio=casamento; salientou que=disse que; frisou que=disse que
    """)
    | _BECAUSE,
    formal=replacements("""
        somente=só; apenas=só; No entanto,=Mas; Porém,=Mas; a fim de=para; com o objetivo de=para;
        possui=tem; possuem=têm; possuía=tinha; possuíam=tinham; possuir=ter;
        solicitar=pedir; solicita=pede; solicitou=pediu; solicitaram=pediram;
        ocorrer=acontecer; ocorre=acontece; ocorrem=acontecem; ocorreu=aconteceu; ocorreram=aconteceram;
        ocorrerá=acontecerá; ocorrendo=acontecendo; retornou ao=voltou ao; retornou à=voltou à;
        retornou para=voltou para; retornar ao=voltar ao; retornar à=voltar à; retornar para=voltar para;
        afirmou que=disse que; afirmaram que=disseram que; afirma que=diz que; afirmam que=dizem que;
        declarou que=disse que; ressaltou que=disse que
    """)
    | _conjugated("utiliz=us; aguard=esper"),
    exceptions=[
        *(f"{verb} a fim de" for verb in ("está", "estão", "estava", "estar", "estou", "tá")),
        *(f"{pronoun} {verb}" for pronoun in ("me", "lhe", "nos") for verb in ("ocorre", "ocorreu")),
        *(f"{adverb} {joint}" for adverb in ("posteriormente", "anteriormente") for joint in ("a", "ao", "à")),
        *(f"se {form}" for form in ("utiliza", "utilizam", "utilizou", "utilizaram", "utilizar", "utilizava")),
        *(f"{noun} automóvel" for noun in ("setor", "sector", "indústria", "seguro", "mercado", "ramo")),
        "tão somente",
        "ademais de",
    ],
    rewrites=rewrites(
        (r"\baproximadamente(?= (?:R\$ |US\$ )?\d)", "cerca de"),
        (r"\baprox\.(?= \d)", "cerca de"),
        (rf"(\$ ?{_ONE}) mi\b", r"\1 milhão"),
        (rf"(\$ ?{_ONE}) bi\b", r"\1 bilhão"),
        (r"(\$ ?\d[\d.,]*) mi\b", r"\1 milhões"),
        (r"(\$ ?\d[\d.,]*) bi\b", r"\1 bilhões"),
        (r"(?<=\d)(?<!\b1) ?km/h\b", " quilômetros por hora"),
        (r"(?<=\d)(?<!\b1) ?km\b(?![/²]| ?\d)", " quilômetros"),
        (r"(?<=\d)(?<!\b1) ?kg\b(?!/)", " quilos"),
        (r"\bn\.?º(?= ?\d)", "número"),
        (r"\bp\. ?ex\.", "por exemplo"),
    ),
    asides=re.compile(
        r" \( ?(?:veja|leia|assista|ouça|saiba|confira|clique|foto)\b[^()]*\)"
        r"| \([A-Z]\w+, na sigla em \w+\)"
        r"| (--|[-–—]) (?:incluindo|entre el[ea]s|por exemplo) [^-–—]+ \1(?= [a-zà-ú])"
        r"|(?:,| [-–—]) (?:incluindo|entre el[ea]s) [^,;:–—]+\w(?=\.$)",
    ),
)
