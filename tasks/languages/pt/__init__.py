"""Portuguese."""

from plainpress.tasks.interfaces.language import Language
from plainpress.tasks.languages.profiles import profiles
from plainpress.tasks.languages.pt.facts import FACTS
from plainpress.tasks.languages.pt.grammar import GRAMMAR
from plainpress.tasks.languages.pt.rules import RULES
from plainpress.tasks.languages.pt.sentences import FUNCTION_WORDS, SENTENCE_RULES
from plainpress.tasks.languages.pt.wording import WORDING
from plainpress.tasks.languages.word_lists import phrases
from plainpress.tasks.models.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="pt",
    pipeline=SpacyPipeline(
        "pt_core_news_md", "3.8.0", "deb8baca04613fa8492d3219fc59217801355dc63aa5f3b6f7bb5b635cee6569"
    ),
    masked_model="neuralmind/bert-base-portuguese-cased",
    profiles=profiles(
        words_per_sentence={"A1": 10, "A2": 13, "B1": 15, "simple": 14},
        keep={"A1": 0.5, "A2": 0.7, "B1": 0.85, "simple": 0.2},
    ),
    grammar=GRAMMAR,
    rules=RULES,
    facts=FACTS,
    wording=WORDING,
    sentence_rules=SENTENCE_RULES,
    function_words=FUNCTION_WORDS,
    clause_openers=phrases(r"""
        que, porque, quando, embora, enquanto, onde, cuj[oa]s?, qual, quais, pois, (?<=,\s)\w+ndo
    """),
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
