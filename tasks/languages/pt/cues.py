"""The Portuguese words that the guard looks for."""

from plainpress.tasks.interfaces.grammar import Cues
from plainpress.tasks.languages.word_lists import links, phrases, words

CUES = Cues(
    coordinators=words("e mas porém"),
    contrasts=words("mas porém"),
    relatives=words("que qual onde quando"),
    personal_pronouns=words("ele ela eles elas dele dela deles delas seu sua seus suas lhe"),
    links=links("""
        mas=mas porém=porém pois=motivo porque=motivo já=motivo vez=motivo onde=lá quando=ocasião para=objetivo
        fim=objetivo com=objetivo objetivo=objetivo como=isso
    """),
    glue=words(
        "e o a os as um uma de na que sendo esse essa esses essas isso é são era foi foram aconteceu também por"
    ),
    reporting=phrases(r"""
        di(?:z|zem|sse|sseram|zia|zer|zendo|to), (?:v|prev)(?:ê|eem|iu), cr(?:ê|eem), sup(?:õe|õem|ôs), leu, lê-se,
        (?:afirm|declar|inform|explic|cont|relat|acrescent|complet|coment|ressalt|destac|lembr|avali)(?:a|am|ou|aram|ava|ar|ando),
        (?:aleg|argument|sustent|apont|revel|anunci|confirm|neg|acredit|ach|pens|consider|estim)(?:a|am|ou|aram|ava|ar|ando),
        (?:suspeit|acus|denunci|indic|mostr|alert|avis|observ|fris|salient|reiter|assegur|esper)(?:a|am|ou|aram|ava|ar|ando),
        (?:notici|public|divulg|apur|reclam|critic|justific|ponder|pergunt|question|determin|anot)(?:a|am|ou|aram|ava|ar|ando),
        (?:enfatiz|reforç|confess|narr|calcul|projet|constat|detalh|comunic|duvid|lament|opin)(?:a|am|ou|aram|ava|ar|ando),
        (?:brinc|ironiz|desabaf|record|reafirm)(?:a|am|ou|aram|ava|ando),
        (?:escrev|respond|defend|entend|reconhec|promet|esclarec|tem(?=e)|rebat|descrev)(?:e|em|eu|eram|ia|er|endo),
        (?:admit|garant|conclu|insist|ped|decid|sug[ei]r|advert|resum|exig|descobr)(?:e|i|em|iu|iram|ia|ir|indo),
        (?:acusad|suspeit|denunciad|investigad)[oa]s?, suspeitas?, acusaç(?:ão|ões), hipótese, tese, boatos?, indícios,
        expectativa, previsão, avaliação, versão, argumento, informação, possível, provável, mentira, verdade
    """),
    asserting=phrases(r"""
        di(?:z|zem|sse|sseram), (?:escrev|respond)(?:e|em|eu|eram),
        (?:admit|garant|conclu|resum|insist)(?:e|i|em|iu|iram),
        (?:acredit|constat|calcul|notici|detalh|record|reafirm|confess|avis|reclam)(?:a|am|ou|aram),
        (?:esclarec|reconhec|entend)(?:e|em|eu|eram), advert(?:e|iu),
        (?:avali|apont|lembr|coment|observ|fris|salient|reiter|assegur|alert|enfatiz|reforç)(?:a|am|ou|aram),
        (?:ponder|revel|confirm|complet|opin|estim|indic|mostr|comunic|justific|sustent|sublinh)(?:a|am|ou|aram),
        (?:afirm|declar|inform|explic|cont|relat|acrescent|ressalt|destac|aleg|argument|anunci)(?:a|am|ou|aram)
    """),
    statement_glue=words("que segundo conforme de acordo com diz dizem indica indicam para avalia avaliam"),
    sourcing=phrases(r"""
        (?<!\bo\s)(?<!\bno\s)(?<!\bdo\s)(?<!\bum\s)(?<!\bem\s)(?<!\bao\s)(?<!\bseu\s)segundo, de acordo com, conforme,
        supostamente, aparentemente, na (?:avaliação|opinião|visão|versão) d\w+,
        ^(?:já )?para (?!isso)\w*[^\Wr], ^(?:já )?para (?-i:[A-Z])\w+
    """),
    hedge=phrases(r"""
        (?:te|se|esta|pode|deve|have|fa|i)riam?, (?-i:[a-zç]{3,}(?:a|e|i)riam), pode, podem, deve, devem, talvez,
        provavelmente, possivelmente, possibilidade
    """),
    doubt=phrases("(?:supost|alegad|fals|futur)[oa]s?, possíve(?:l|is), prováve(?:l|is), eventua(?:l|is), então"),
    negation=phrases("não, nunca, jamais, nem, nenhum, nenhuma, ninguém, nada, sem"),
    condition=phrases(r"""
        (?:^|(?<=,\s)|(?<=\be\s)|(?<=que\s)|(?<=mas\s))(?:se|caso), desde que, a menos que, a não ser que, contanto que,
        em caso de, (?:se|caso) (?:o|a|os|as|el[ea]s?|não|for|forem|houver|tiver|fosse|haja|seja|isso|um|uma),
        quando (?:for|forem|houver|tiver|estiver), sempre que, exceto, salvo
    """),
    limit=phrases(r"""
        até, desde, antes, antigamente, no passado, (?:por|durante) (?:\S+ ){0,2}(?:dias|semanas|meses|anos|décadas),
        n\w+ (?:sonho|filme|romance|novela|trama|peça|simulação)
    """),
    paired=phrases(r"""
        não (?:só|apenas|somente), tanto, (?:^|(?<=[,:]\s)|(?<=que\s))ou(?=.*\bou\b),
        (?:simultaneamente|ao mesmo tempo)(?= que\b.*\be que\b)
    """),
)
