"""The Portuguese words by which a sentence depends on another."""

from plainpress.tasks.interfaces.lexicon import Cohesion
from plainpress.tasks.languages.word_lists import phrases

COHESION = Cohesion(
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
)
