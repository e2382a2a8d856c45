"""German."""

from plainpress.tasks.languages.de.facts import FACTS
from plainpress.tasks.languages.de.grammar import GermanGrammar
from plainpress.tasks.languages.de.wording import WORDING
from plainpress.tasks.languages.language import Language, Profile, phrases, words
from plainpress.tasks.spacy_pipelines import SpacyPipeline

LANGUAGE = Language(
    code="de",
    names=words("deu ger german deutsch alemão"),
    # The small pipeline takes too many verbs for nouns and adjectives.
    pipeline=SpacyPipeline(
        "de_core_news_md", "3.8.0", "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc"
    ),
    masked_model="google-bert/bert-base-german-cased",
    profiles={"A1": Profile(9, 0.4), "A2": Profile(10, 0.45), "B1": Profile(12, 0.6), "simple": Profile(11, 0.05)},
    grammar=GermanGrammar(),
    facts=FACTS,
    wording=WORDING,
    function_words=words("""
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
    """),
    capitalises_nouns=True,
    clause_openers=phrases(r"""
        dass, weil, wenn, obwohl, während, nachdem, bevor, falls, ob, damit, sodass, indem, wobei, wo, sofern,
        (?<=,\s)(?:\w+ )?(?:d(?:er|ie|as|em|en|eren|essen|enen)|welche\w?), (?<=,\s)(?:um|was|wie|als|da)
    """),
    abbreviations=words("""
        usw etc mio mrd tsd mill min sek std jh jhd jr jun sen co inc ltd ges str pkt proz chr ff dgl mwst
        jan feb febr apr aug sep sept okt nov dez fr hbf
    """),
    leading_abbreviations=words("""
        dr prof dipl ing mag med phil jur rer nat univ hr mr mrs st wr hl bzw ca vgl ggf evtl inkl exkl zzgl bzgl
        sog geb gest ehem stellv stv anm lt vs bez z.b d.h u.a v.a z.t u.u bspw gem rd mind österr kath evang engl
    """),
    number_abbreviations=words("nr art abs tel kap bd abb ziff az max rn"),
    dotted_ordinals=True,
    before_ordinals=words("dem den der des die das im beim ins jeder jede jedes jeden seinem seinen ihrem ihren"),
    before_cardinals=words("""
        platz rang nummer nr. seite kapitel paragraf paragraph artikel absatz gleis linie stufe klasse runde minute
        januar jänner februar märz april mai juni juli august september oktober november dezember
        windows formel hartz corona covid waren war ist sind wurde wird
    """),
    leans_back=phrases(r"""
        ^\W*(?:\S+ ){0,4}(?:er|sie|ihn|ihm|ihnen|seine?[mnrs]?|ihre?[mnrs]?|dies|diese[mnrs]?|solche[mnrs]?|beiden?),
        ^\W*(?:aber|und|oder|doch|denn|so|dann|da|dort|auch|deren|dessen|andere|weitere|gleichzeitig|zugleich|zuvor),
        ^\W*(?:das|der|die) (?:ist|war|sei|sind|hat|habe|wird|soll|kann|\w+te|geht|gilt|heißt|zeigt|bedeutet),
        ^\W*da(?:bei|für|zu|her|durch|von|mit|nach|gegen|r[aeiouü]\w+), ^\W*(?:anschließend|später|stattdessen|sonst),
        deshalb, deswegen, demnach, demzufolge, außerdem, zudem, allerdings, jedoch, dennoch, trotzdem, hingegen,
        aber, ebenfalls, ebenso, letztere[mnrs]?, sei, seien, habe, hätten?, werde, könne, müsse, solle, wolle, gebe,
        (?:sagte|so|betonte|erklärte) (?:er|sie), hieß es, heißt es, würden?, ich, wir, unser\w*, damals, vorher,
        d\w{2}selben?,
        da(?:bei|für|zu|durch|von|gegen|nach|hinter|r[aeiouü]\w+)(?!,), mache, liege, gehe, stehe, komme, bleibe, lasse,
        dürfe, wisse, sehe, gelte, handle, weitere[mnrs]?, andere[mnrs]?, dort, hier,
        ^\W*(?:\S+ ){0,4}(?:der|die|das) (?:unternehmen|konzern|firma|verein|klub|partei|mann|frau|minister(?:in)?
        |sprecher(?:in)?|behörde|gericht|land|stadt|studie|bericht|\d+-jährigen?)
    """),
    definite=phrases(r"^(?:der|die|das) \S+(?= (?-i:[a-zäöü]))"),
    names_source=phrases(r"""
        (?:das|dies|so) (?:\w+ )?(?:(?:teil|sag|erklär|bestätig|ergab|zeig|schreib|schrieb|bericht|meld|behaupt|gab)\w*
        |geht aus|hei(?:ß|ss)t es|hie(?:ß|ss) es|lautet),
        (?:das|dies) (?:hat|haben) .{1,80} (?:mitgeteilt|gesagt|ergeben)
    """),
    leads_on=phrases(
        "zwar(?!.*\\b(?:aber|doch|jedoch|allerdings)\\b), einerseits(?!.*andererseits), zum einen(?!.*zum anderen)"
    ),
    accusation=phrases(
        r"\w*vorw[uü]rf\w*, vorgeworfen, beschuldig\w+, behaupte\w+, gerücht\w*, (?:wirft|warf|werfen) .{1,80} vor"
    ),
    denial=phrases(r"""
        bestr(?:itt|itten|eitet|eiten), dementi\w+, widersp(?:rach|richt), (?:wies|weist|wiesen|weisen) .{1,80} zurück,
        zurückgewiesen, unschuldsvermutung, nicht schuldig, (?:stritt|streitet) .{1,80} ab, korrigierte?, falschmeldung,
        als (?:falsch|unwahr|haltlos), (?:stimm[te]|zutreffend) nicht, freigesprochen
    """),
    boilerplate=phrases(r"""
        lesen sie (?:auch|mehr), mehr zum thema, (?:foto|bild|bildrechte|quelle|text|autor(?:in)?)s?:.*,
        dieses thema im,
        \((?:apa|dpa|afp|sda|red|reuters), \([^()]{3,60}\d{4}\)$.*, ©.*, MDR(?: \w+)? \([\w/,\s]+\)$.*,
        von (?-i:(?:[A-ZÄÖÜ][\w.-]* ){1,2}[A-ZÄÖÜ][\w-]+)(?:$|(?:,| und)[^.]{0,60}$)
    """),
)
