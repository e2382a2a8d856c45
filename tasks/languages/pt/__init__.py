"""Portuguese."""

from plainpress.tasks.languages.language import Language, Profile, phrases, words
from plainpress.tasks.languages.pt.facts import FACTS
from plainpress.tasks.languages.pt.grammar import PortugueseGrammar
from plainpress.tasks.languages.pt.wording import WORDING
from plainpress.tasks.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="pt",
    names=words("por portuguese português portugues portugiesisch"),
    pipeline=SpacyPipeline(
        "pt_core_news_md", "3.8.0", "deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
    masked_model="neuralmind/bert-base-portuguese-cased",
    profiles={"A1": Profile(10, 0.5), "A2": Profile(13, 0.7), "B1": Profile(15, 0.85), "simple": Profile(14, 0.2)},
    grammar=PortugueseGrammar(),
    facts=FACTS,
    wording=WORDING,
    function_words=words("""
        o a os as um uma uns umas esse essa esses essas este esta estes estas isso isto aquele aquela todos todas
        eu ele ela eles elas nós você se lhe seu sua seus suas
        que quem qual quais cujo cuja onde quando como quanto
        e mas ou nem porém porque pois embora enquanto caso
        de do da dos das em no na nos nas num numa por pelo pela pelos pelas para com sem sobre entre até desde após
        ao aos à às contra durante segundo apesar além nesse nessa neste nesta desse dessa disso
        é são foi foram era eram será serão ser está estão estava tem têm tinha há
        não também já ainda só depois antes então assim lá agora hoje mais contudo entretanto
    """),
    clause_openers=phrases(r"""
        que, porque, quando, embora, enquanto, onde, cuj[oa]s?, qual, quais, pois, (?<=,\s)\w+ndo
    """),
    abbreviations=words("etc ltda cia inc jr min séc a.c d.c jan fev abr jun jul ago nov hab spp"),
    leading_abbreviations=words("""
        sr sra srs sras srta dr dra drs prof profa eng exmo exma ilmo av sto sta st mr mrs gen cel ten sgt dep des
        gov pe aprox p.ex cf vs apto
    """),
    number_abbreviations=words("art arts n nº núm pág págs p pp fl fls tel cap vol proc r"),
    leans_back=phrases(r"""
        ^\W*(?:\S+ ){0,4}(?:[dn]?el[ea]s?|[dn]?ess[ea]s?|[dn]?isso|seus?|suas?|amb[oa]s|outr[oa]s?|tal|tais),
        ^\W*(?:mas|e|ou|já|então|assim|depois|lá|ali|est[ea]s?|isto|ainda|em seguida|na ocasião|à época|na época),
        ^\W*(?:disse|afirmou|diz|afirma|foi|foram|era|tem|teve|está|estava),
        porém, contudo, entretanto, no entanto, também, portanto, por outro lado, por sua vez, por exemplo, o mesmo,
        (?:disse|afirmou|completou|acrescentou|declarou|diz|afirma)\W*$, segundo el[ea]s?, lá, ali,
        ^\W*(?:\S+ ){0,4}[oa] (?:empresa|companhia|grupo|partido|clube|homem|mulher|ministr[oa]|deputad[oa]|senadora?
        |juiz|juíza|advogad[oa]|órgão|país|cidade|estudo|documento|caso),
        ^(?:n[oa]s?|em|ao|à|com|após|entre) [^,]{1,60},(?:\s[^,]{1,60},)?\s(?:\w{2,}(?:ou|eu|iu|ram)|fez|foi|teve|disse)
    """),
    definite=phrases(r"^[oa]s? (?-i:[a-zà-ú])\S*"),
    names_source=phrases(r"""
        as? (?:informaç(?:ão|ões)|afirmação|declaração|avaliação|conclusão|acusação) (?:é|são|foi|foram|consta),
        os dados (?:são|foram|constam), (?:é|foi) o que, quem (?:diz|afirma|conta)
    """),
    leads_on=phrases("(?:por|de) um lado(?!.*outro), ^a princípio, ^inicialmente"),
    accusation=phrases(r"acus\w+, denunciad[oa]s?, suspeit[oa]s? de, boatos?"),
    denial=phrases(r"""
        neg(?:a|am|ou|aram), desment(?:e|iu|iram), contest(?:a|ou), refut(?:a|ou), rebat(?:e|eu), inocente, corrigiu,
        (?:é|era|são) fals[oa]s?, não (?:é|era) verdade, absolvid[oa]s?
    """),
    boilerplate=phrases(r"""
        (?:leia|veja|saiba) (?:mais|também), clique aqui, assista ao vídeo, \(?(?:foto|crédito|imagem)s?:.*, ©.*,
        \+\+\+.*,
        por (?-i:(?:[A-ZÀ-Ý][\w.-]* (?:d[aeo]s? )?){1,3}[A-ZÀ-Ý][\w-]+)(?:$|(?:,| e)[^.]{0,60}$)
    """),
)
