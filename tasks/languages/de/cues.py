"""The German words that the guard looks for."""

from plainpress.tasks.interfaces.grammar import Cues
from plainpress.tasks.languages.word_lists import links, phrases, words

CUES = Cues(
    coordinators=words("und aber doch denn"),
    contrasts=words("aber doch obwohl"),
    relatives=words("der die das den dem denen"),
    personal_pronouns=words("er sie ihn ihm ihnen sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer"),
    links=links("""
        aber=aber doch=doch denn=denn weil=denn,deshalb,grund,dass da=denn,deshalb,grund,dass
        obwohl=dabei,trotzdem nachdem=zuvor,danach
        bevor=danach ehe=danach weshalb=deshalb weswegen=deswegen sodass=deshalb wodurch=dadurch womit=damit
        woraufhin=daraufhin wobei=dabei wofür=dafür wo=dort was=das wohingegen=dagegen um=ziel,dafür
        als=da während=dagegen wenngleich=allerdings,trotzdem obgleich=dabei,trotzdem
    """),
    glue=words("und der die das dieser diese dieses diesen diesem ist sind war waren"),
    plural_pronoun="sie",
    reporting=phrases(r"""
        (?:ge)?(?:sag|mein|glaub|hoff|warn|schätz|klag|frag|zeig|droh|plan|forder|äußer|schilder|urteil)(?:t|te|ten|en|n),
        (?:erklär|beton|bestätig|erzähl|ergänz|erläuter|versicher|kritisier|argumentier|informier)(?:t|te|ten|en|n),
        (?:bericht|behaupt|vermut|befürcht|fürcht|erwart|meld|gemeld|verkünd|antwort|begründ|rechn)(?:et|ete|eten|en),
        (?:teil|kündig|räum|füg|twitter|bekräftig|bezweifel|scherz|dementier|verlang|prognostizier)(?:t|te|ten|en|n),
        mit(?:ge)?teil\w+, an(?:ge)?kündig\w+, hei(?:ß|ss)t, hie(?:ß|ss), schr(?:eibt|ieb|ieben), bestr(?:itt|eitet),
        (?:gab|gibt|gaben) (?=[^,]*\b(?:an|bekannt|zu)\b)\w+, bekannt ?g\w+, (?:wirft|warf|werfen|warfen), vorgeworfen,
        h(?:ält|alten|ielt|ielten) (?=[^,]*\bfür\b)\w+, beschr(?:eibt|ieb|ieben), bezeichne(?:t|te|ten|n), lobte?,
        findet, denkt, verspr(?:ach|icht), ergab, erfuhr, unterstrich, verlautete?, vorwurf, verdacht, überzeugt
    """),
    asserting=phrases(r"""
        (?:ge)?(?:sag|mein|warn|schätz)(?:t|te|ten|en), (?:erklär|beton|bestätig|erzähl|ergänz|erläuter)(?:t|te|ten|en),
        (?:bericht|behaupt|meld|verkünd)(?:et|ete|eten|en), teil(?:t|te|ten|en), mitgeteilt, schr(?:eibt|ieb|ieben),
        mitteil(?:t|te|ten|en), (?:kritisier|argumentier|versicher|bekräftig|informier|schilder|twitter)(?:t|te|ten),
        (?:kündig|räum|füg)(?:t|te|ten)(?=.*\b(?:an|ein|hinzu)\b), an(?:ge)?kündig(?:t|te|ten), eingeräumt, unterstrich,
        (?:gab|gaben|gibt)(?=.*\b(?:an|bekannt)$), (?:stell|mach)(?:t|te|ten)(?=.*\b(?:fest|klar|deutlich)$),
        (?:hei(?:ß|ss)t|hie(?:ß|ss))(?= es\b), (?<=\bes\s)(?:hei(?:ß|ss)t|hie(?:ß|ss)), (?:ge)?zeig(?:t|te|ten|en),
        ergab(?:en)?, (?:ge)?meldet, antwortete, (?:be)?klag(?:t|te|ten), resümiert?e?, bilanzierte?, bedeutet,
        festgestellt, klargestellt, herausgefunden, fand(?:en)?(?=.*\bheraus$), entschied(?:en)?, urteilte?, bekanntgab,
        beschloss(?:en)?, festgelegt, vermeldete?, beteuerte?, konstatierte?, präzisierte?, rechnete?(?=.*\bvor$),
        (?:wies|weist|wiesen|weisen)(?=.*\bdarauf hin$), (?:geht|gehen|ging|gingen)(?=.*\bdavon aus$),
        (?:hob|hebt)(?=.*\bhervor$), führte?(?=.*\bweiter aus$),
        findet(?!.*\bstatt\b), glaubt, vermute(?:t|te|ten|n), signalisierte?, verspr(?:ach|icht), kommentierte?
    """),
    statement_glue=words("""
        dass wie so sagt sagte sagen sagten laut zufolge nach angaben aussage aussagen auskunft von der die das
        ansicht einschätzung auffassung meinung darstellung meint meinen
    """),
    sourcing=phrases(r"""
        laut, zufolge, demnach, \w*angaben, angeblich, offenbar, (?<=,\s)so (?!dass)\w+, gemäss, gemäß,
        nach (?:ansicht|aussagen?|meinung|einschätzung|informationen|auffassung|darstellung|worten),
        aus (?:\w+ )?sicht, (?:seiner|ihrer) (?:ansicht|meinung), ^de[mnr] \S+ nach,
        nach (?:\w+ ){1,2}(?:erkenntnissen|ermittlungen|informationen|stand),
        nach (?!der |einer )\w+er (?:vorstellung|ansicht|meinung|auffassung|einschätzung|darstellung|lesart),
        nach \S*(?:erkenntnissen|informationen|recherchen|schätzungen|berichten)
    """),
    hedge=phrases(r"""
        sei, seien, habe, hätten?, wären?, werde, würden?, könne, könnten?, müsse, müssten?, solle, sollen?, sollten?,
        soll, wolle, dürften?, gebe, gehe, stehe, liege, komme, bleibe, vielleicht, möglicherweise, vermutlich, wohl,
        hoffentlich,
        wahrscheinlich, mutmaßlich, voraussichtlich
    """),
    doubt=phrases(r"(?:mutma(?:ß|ss)lich|angeblich|vermeintlich|möglich|falsch|ehemalig|früher|künftig)e[mnrs]?"),
    negation=phrases("nicht, nichts, kein, keine[mnrs]?, nie, niemals, niemand, weder, kaum, ohne"),
    condition=phrases("wenn, falls, sofern, ob, solange, sobald, außer, im falle?, andernfalls, sonst, ansonsten"),
    limit=phrases(r"""
        bis, seit, seither, früher, einst, bisher, bislang, anfangs, \w+elang, lange,
        (?:im|in \w+) (?:traum|film|roman|stück|szenario|übung)
    """),
    paired=phrases("nicht nur, entweder, weder, sowohl, je (?=\\w+er\\b)\\w+, einerseits, zum einen"),
)
