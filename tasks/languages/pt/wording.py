"""Easier Portuguese words. A noun's replacement has its gender, and a verb's takes the same objects."""

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.word_lists import any_of, contexts, phrases, replacements, rewrites, words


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
_DETERMINERS = words(
    "o a os as um uma do da dos das no na nos nas num numa ao à pelo pela seu sua seus suas dois duas três"
)
_AS_HEAD = rf"(?:^|\d |{any_of(_DETERMINERS)} )⟦.*⟧(?! [A-ZÀ-Ý])"

WORDING = Wording(
    rare=replacements("""
        posteriormente=depois; anteriormente=antes; inúmeros=muitos; inúmeras=muitas; ademais=além disso;
        Contudo,=Mas; Todavia,=Mas; com o intuito de=para; com a finalidade de=para; acerca de=sobre;
        efetuar=fazer; efetuou=fez; efetuaram=fizeram; efetuado=feito; efetuada=feita; efetuados=feitos;
        efetuadas=feitas; necessita de=precisa de; necessitam de=precisam de; auxiliou=ajudou; auxiliaram=ajudaram;
        faleceu=morreu; faleceram=morreram; automóvel=carro; automóveis=carros; equívoco=engano; equívocos=enganos;
        êxito=sucesso; enfermidade=doença; enfermidades=doenças; término=fim;
        genitora=mãe; matrimônio=casamento; salientou que=disse que; frisou que=disse que
    """)
    | _BECAUSE,
    formal=replacements("""
        somente=só; apenas=só; No entanto,=Mas; Porém,=Mas; a fim de=para; com o objetivo de=para;
        possui=tem; possuem=têm; possuía=tinha; possuíam=tinham; possuir=ter;
        solicitar=pedir; solicita=pede; solicitou=pediu; solicitaram=pediram;
        ocorreu=aconteceu; ocorreram=aconteceram;
        ocorrerá=acontecerá; retornou ao=voltou ao; retornou à=voltou à;
        retornou para=voltou para; retornar ao=voltar ao; retornar à=voltar à; retornar para=voltar para;
        afirmou que=disse que; afirmaram que=disseram que; afirma que=diz que; afirmam que=dizem que;
        declarou que=disse que; ressaltou que=disse que
    """)
    | _conjugated("utiliz=us"),
    contexts=contexts(
        {
            # After another noun it is an adjective, or part of a fixed term: "a produção automóvel", "taxa de êxito".
            "automóvel, automóveis, equívoco, equívocos": _AS_HEAD,
            "enfermidade, enfermidades, término, genitora, matrimônio": _AS_HEAD,
            "êxito": r"\b(?:com|sem|o|um|teve|ter|obteve|obter) ⟦.*⟧(?! letal)",
            "somente, apenas": r"(?<!tão )⟦.*⟧ [\w$]",  # at the end, "só" means "alone"
            "a fim de": r"⟧ \w+[aei]r\b",
        }
    ),
    exceptions=[
        *(f"{verb} a fim de" for verb in ("está", "estão", "estava", "estar", "estou", "tá")),
        *(f"{pronoun} ocorreu" for pronoun in ("me", "lhe", "nos")),
        *(f"{adverb} {joint}" for adverb in ("posteriormente", "anteriormente") for joint in ("a", "ao", "à")),
        *(f"se {form}" for form in ("utiliza", "utilizam", "utilizou", "utilizaram", "utilizar", "utilizava")),
        "ademais de",
    ],
    first_person=phrases("eu, nós, me, meus?, minhas?, noss[oa]s?"),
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
        (r"\bn\.?º(?= \d)", "número"),
        (r"\bp\. ?ex\.(?=$|[,:]| [a-zà-ú])", "por exemplo"),
    ),
)
