"""The Portuguese words that carry facts."""

import re

from plainpress.tasks.interfaces.lexicon import FactWords
from plainpress.tasks.languages.word_lists import alias_groups, counting, phrases, synonyms, words

FACTS = FactWords(
    endings=re.compile(r"(?:[aei]ram|[aei]ndo|[ai]d[oa]s?|avam?|iam?|[aei]r|[oei]u|[ae]m|ões|ão|[aeo]s?|s)$"),
    thousands_mark=".",
    numbers=counting(
        """dois,duas três,terceiro,terceira quatro cinco seis sete oito nove dez onze doze,dúzia treze catorze,quatorze
        quinze dezesseis,dezasseis dezessete,dezassete dezoito dezenove,dezanove""",
        2,
    )
    | counting("vinte trinta quarenta cinquenta sessenta setenta oitenta noventa cem", 20, 10)
    | counting("duzentos,duzentas trezentos,trezentas quatrocentos,quatrocentas quinhentos,quinhentas", 200, 100),
    weak_numbers=synonyms("0=zero 0.5=meio,meia 1=um,uma,primeiro,primeira 2=segundo,segunda,ambos 4=quarto 5=quinto"),
    number_joint="e",
    and_a_half=" e mei[oa]",
    # Portugal's "bilião" is a thousand of Brazil's "bilhão".
    multipliers=synonyms("""
        100=centenas 1e3=mil,milhares,k 1e6=milhão,milhões,mi,m 1e9=bilhão,bilhões,bi
        1e12=trilhão,trilhões,tri,bilião,biliões 1e18=trilião,triliões
    """),
    short_multipliers=words("k m mi bi tri"),
    magnitudes=words("centenas milhares milhões bilhões"),
    minus=r"menos(?= [\d,]+ ?(?:graus|[°º]c))",  # elsewhere, "menos 5" is "5 fewer"
    below_zero="negativos?|abaixo de zero",
    has_day_first=True,
    units=synonyms("""
        %=%,por_cento points=pontos_percentuais,ponto_percentual,pontos BRL=r$,reais,de_reais EUR=€,euros,de_euros
        USD=us$,$,dólares,de_dólares GBP=£,libras,de_libras cents=centavos,cêntimos
        km=km,quilômetros,quilómetros,quilômetro
        m=m,metros,metro cm=cm,centímetros mm=mm,milímetros miles=milhas km/h=km/h kg=kg,quilos,quilo g=gramas
        t=toneladas,tonelada l=litros ha=hectares degrees=°c,ºc,graus s=segundos min=minutos,minuto,min
        h=horas,hora,h d=dias,dia weeks=semanas,semana months=meses,mês years=anos,ano decades=décadas
        pm=da_tarde,da_noite,horas_da_tarde,horas_da_noite
    """),
    bounds=synonyms("""
        more=mais_de,mais_da,mais_que,pelo_menos,ao_menos,acima_de
        less=menos_de,menos_da,menos_que,no_máximo,abaixo_de,quase
    """),
    roughly="cerca de|aproximadamente|perto de|por volta de|em torno de|uns|umas|mais ou menos",
    fractions=synonyms("""
        50=metade,a_metade 33.3=um_terço,um_em_cada_três 66.7=dois_terços 25=um_quarto,um_em_cada_quatro 75=três_quartos
        20=um_quinto,um_em_cada_cinco 10=um_décimo,um_em_cada_dez
    """),
    aliases=alias_groups(r"""
        EUA\b|Estados Unidos|[Aa]merican; Reino Unido|Grã-Bretanha|[Bb]ritânic; UE\b|[Ee]urop; ONU\b|Nações Unidas;
        Holanda|Países Baixos|[Hh]oland[eê]s; STF\b|Supremo; Rio\b|[Cc]arioca|[Ff]luminense; SP\b|São Paulo|[Pp]aulist;
        MG\b|Minas|[Mm]ineir; RS\b|Rio Grande do Sul|[Gg]aúch; Bahia|[Bb]aian; Espírito Santo|[Cc]apixaba
    """),
    capitalised_nouns=words("""
        tv justiça estado governo país união congresso câmara senado parlamento presidente presidência polícia internet
        constituição exército prefeitura igreja ministério república tribunal
    """),
    months=counting("janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro", 1),
    days=counting(
        "segunda-feira terça-feira,terça quarta-feira quinta-feira sexta-feira sábado domingo ontem hoje amanhã", 1
    ),
    negation=phrases("não(?! (?:só|apenas|somente)), nunca, jamais, nem, nenhum, nenhuma, ninguém, nada, sem"),
    denial=phrases(r"""
        neg(?:a|am|ou|aram), desment(?:e|iu|iram), contest(?:a|ou), refut(?:a|ou), rebat(?:e|eu), inocente, corrigiu,
        (?:é|era|são) fals[oa]s?, não (?:é|era) verdade, absolvid[oa]s?
    """),
    hedge=phrases("""
        supost(?:[oa]s?|amente), suspeit[oa]s?, alegad(?:[oa]s?|amente), aparente(?:s|mente)?, talvez,
        prov[aá]ve(?:l|is|lmente), poss[ií]ve(?:l|is|lmente), eventua(?:l|is), (?:te|se|esta|pode|have)riam?,
        pode, podem, deve, devem, parece, parecem, suspeitam, desconfiam?
    """),
    saying=phrases("""
        di(?:z|zem|sse|sseram), garant(?:e|iu), admit(?:e|iu), escreveu, respondeu, defende(?:u|m)?,
        (?:afirm|declar|inform|explic|relat|acrescent|ressalt|destac|avali|aleg|argument|sustent)(?:a|am|ou|aram),
        (?:apont|revel|anunci|confirm|acredit|estim|acus|alert|complet|coment)(?:a|am|ou|aram), cont(?:ou|aram)
    """),
    agent_marks=words("por pelo pela pelos pelas"),
    object_marks=words("ao aos à às de do da dos das com contra para em no na nos nas sobre"),
)
