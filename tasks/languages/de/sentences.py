"""The words that tell whether a full stop ends a German sentence."""

from plainpress.tasks.languages.abbreviations import may_be_abbreviation
from plainpress.tasks.languages.word_lists import words
from plainpress.tasks.text.sentences import SentenceRules

FUNCTION_WORDS = words("""
    der die das den dem des deren dessen denen ein eine einen einem einer eines kein keine
    dieser diese dieses diesen diesem dies alle viele einige beide jeder jede jedes mehr
    ich du er sie es wir ihr man sich ihn ihm ihnen sein seine seinen seinem seiner ihre ihren ihrem ihrer
    wer was wo wie wann warum welche welcher welches wobei weshalb wodurch
    und aber oder doch denn sondern sowie weil da obwohl während nachdem bevor wenn falls als dass ob damit sodass
    in im an am auf aus bei beim mit nach von vom zu zum zur für gegen ohne um durch über unter vor seit bis ab
    zwischen wegen trotz laut neben
    ist sind war waren wird werden wurde wurden hat haben hatte hatten sei seien habe soll sollen kann können muss
    nicht auch nur noch schon bereits so dann danach zuvor dort hier nun jetzt heute dabei dafür dazu daher darum
    deshalb dadurch davon außerdem zudem allerdings jedoch dennoch trotzdem insgesamt zunächst erst derzeit
""")
_STREETS = ("str", "pl")  # "Goethestr.", "Marktpl."

SENTENCE_RULES = SentenceRules(
    function_words=FUNCTION_WORDS,
    may_be_abbreviation=lambda word, follows: word.endswith(_STREETS) or may_be_abbreviation(word, follows, "de"),
    abbreviations=words("""
        usw etc mio mrd tsd mill min sek std jh jhd jr jun sen co inc ltd ges str pkt proz chr ff dgl mwst
        jan feb febr apr aug sep sept okt nov dez fr hbf mia bio bill mt rp sfr ew einw inh aufl ausg verf vors dir
        univ inst ggü abs az zi whg og eg ug geb gesch verh led jew urspr allg ang ehrenamtl
    """),
    leading_abbreviations=words("""
        dr prof dipl ing mag med phil jur rer nat univ hr mr mrs st wr hl bzw ca vgl ggf evtl inkl exkl zzgl bzgl
        sog gest ehem stellv stv anm lt vs bez z.b d.h u.a v.a z.t u.u bspw gem rd mind österr kath evang engl
        kt fa fam ev ref lkr ldkr gde bgm abg pfr mgr oberstlt hptm priv doz dkfm mmag ddr gebr eidg kant städt
    """),
    number_abbreviations=words("nr art abs tel kap bd abb ziff az max rn"),
    dotted_ordinals=True,
    before_ordinals=words("dem den der des die das im beim ins jeder jede jedes jeden seinem seinen ihrem ihren"),
    before_cardinals=words("""
        platz rang nummer nr. seite kapitel paragraf paragraph artikel absatz gleis linie stufe klasse runde minute
        januar jänner februar märz april mai juni juli august september oktober november dezember
        windows formel hartz corona covid waren war ist sind wurde wird
    """),
)
