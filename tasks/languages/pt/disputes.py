"""The Portuguese words of accusations and replies."""

from plainpress.tasks.interfaces.lexicon import DisputeWords
from plainpress.tasks.languages.word_lists import phrases

DISPUTES = DisputeWords(
    accusation=phrases(r"""
        acus\w+, den[uú]nci\w+, dela(?:t|ç)\w+, envolvimento, suposta?\w*, alegadamente, responsabiliz\w+, culp\w+,
        escândalos?, esquema, propinas?, corrupção, fraud\w+, desvi(?:os?|ar|ad\w+), lavagem, branqueamento,
        caixa (?:dois|2), irregular\w*, abusos?, assédio, ilega\w+, cr[ií]tic(?:as?|ou|am|aram|ad\w+), repúdio,
        repudi\w+, reclam\w+, protest\w+, pol[êé]mic\w+, alvo d\w+, omissão, negligência, processad\w+, processou,
        (?:ação|representação|processo) contra, ação (?:penal|civil), queixas?, inden?m?ização, improbidade, suspeit\w+,
        investig\w+, inquéritos?, sindicância, indícios, indiciad\w+, réus?, ré, arguid\w+, pres[oa]s?, prisão,
        detid\w+, conden\w+, sentença, multad\w+, autuad\w+, cassad\w+, cassação, afastad\w+, exig(?:e|em|iu), greve,
        boatos?
    """),
    rebuttal=phrases(r"""
        neg(?:a|am|ou|aram|ad[oa]s?|ando|ar), refut\w+, rebat\w+, rechaç\w+, desment\w+, contest(?:a|am|ou|aram),
        inoc[eê]n\w+, rejeit\w+ (?:\S+ ){0,2}(?:acusaç|crític|denúncia)\w*, infundad\w+, improcedentes?, inverídic\w+,
        mentir\w+, cal[uú]ni\w+, (?:sem|não há|não existem|falta de) provas?, não (?:é|era) verdade,
        (?:disse|afirmou|diz|afirma) (?:\S+ ){0,3}(?:nunca|jamais), desconhec(?:e|em|er|ia),
        não (?:tem|ter|tinha|teve) conhecimento, outro lado(?<!por outro lado), com a palavra,
        procurad[oa]s?(?:,| pel| por| para| a respeito)\w*, (?:se defend\w+|defendeu-se), à disposição d\w+,
        recorr(?:er|eu|eram|erá|erão)(?! (?:a|à|às|aos)\b), (?:entrou com|apresentou|interpôs) (?:um )?recurso,
        apelação, absolv\w+, ilibad\w+, arquiv(?:ou|ad[oa]s?|amento), não (?:é|são) investigad\w+,
        não (?:\S+ ){0,3}(?:coment|fala(?=r)|manifest|pronunci|respond|retorn|localizad|encontrad)\w+,
        não (?:\S+ ){1,2}(?:contato|resposta|retorno), aguarda\w* (?:\S+ ){0,2}(?:posicionamento|retorno|resposta),
        em silêncio
    """),
    correction=phrases(r"""
        correção, corrigiu, corrigid[oa], errata, erramos, retific\w+, mal-entendido, alarme falso,
        (?:é|era|são|eram) fals[oa]s?, (?:diferentemente d|ao contrário d)o (?:que foi )?(?:publicado|informado),
        cabe recurso, presunção de inocência
    """),
    response=phrases(r"""
        respondeu, em resposta, aleg(?:a|am|ou|aram), sustent(?:a|am|ou), reiter\w+, reafirm\w+, justific(?:a|ou),
        por sua vez, colabor(?:a|ar|ando) com, lament(?:a|ou), desculpas?, admit(?:e|iu), esclarec(?:e|eu)
    """),
    representative=phrases(r"""
        (?:^|(?:a|sua|as|pela) )defesas?, advogad[oa]s?, defensor(?:a|es)?, (?:seu|sua|o) cliente, porta-voz,
        assessori?a?, íntegra, (?:em|por|d[aeo]|uma|na|a|o) (?:nota|comunicado)
    """),
    accuser=phrases(r"polícia, pf, ministério público, mpf?, procurador\w*, promotor\w*, vítimas?"),
    party=phrases(r"""
        governo, ministr[oa], ministério, secretaria, prefeitura, prefeit[oa], empresa, companhia, banco, clube,
        hospital, escola, partido, direção, presidente, governadora?, deputad[oa], senadora?, vereadora?, empresári[oa],
        réu, ré
    """),
    contrast=phrases(
        r"^\W*(?:mas|só que|na verdade|apesar disso|mesmo assim), porém, contudo, no entanto, entretanto, todavia"
    ),
)
