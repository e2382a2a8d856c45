"""The German words of accusations and replies."""

from plainpress.tasks.interfaces.lexicon import DisputeWords
from plainpress.tasks.languages.word_lists import phrases

DISPUTES = DisputeWords(
    accusation=phrases(r"""
        [\w-]*vorw[uü]rf\w*, vorgeworfen, (?:wirft|warf|werfen|warfen) [^.]{1,120} vor, [ab]\w+schuldig(?:t|un)\w*,
        bezichtig\w+, zur last, angelastet, soll(?:en)? [^.]{1,160} haben, mutma(?:ß|ss)lich\w*, ärger, verärger\w+,
        widersprechen, [\w-]*affäre, [\w-]*skandal\w*, causa, \w*betrug\w*, untreue, korruption\w*, \w*missbrauch\w*,
        versto(?:ß|ss)\w*, rechtswidrig\w*, illegal\w*, kritik\w*, kritisier\w+, bemängel\w+, beanstand\w+, monier\w+,
        (?:ge)?rüg\w+, \w*pranger\w+, attackier\w+, empör\w+, protest\w*, umstritten\w*, unter (?:druck|beschuss),
        missst[aä]nd\w*, versagen, versäumnis\w*, \w*klag(?:e|en|t|te|ten), \w*kläger\w*, \w*beschwerden?, \w*anzeige,
        angezeigt, schadens?ersatz\w*, \w*gericht\w?, \w*verd[aä]cht\w*, ermitt[el]\w+, razzia, \w*durchsuchung\w*,
        festgenommen, festnahme\w*, verhaftet, \w*haftbefehl, u-haft, untersuchungshaft, staatsanw\w+, verurteil\w+,
        urteil\w?, schuldig, \w+strafe, \w*bu(?:ß|ss)(?:e|geld), suspendiert, \w*streit, \w*streik\w*,
        forder(?:t|te|ten|n), aufgefordert, gerücht\w*
    """),
    rebuttal=phrases(r"""
        bestr(?:eit|itt)\w*, dementi\w*, (?:weis(?:t|e|en)|wies(?:en)?) [^.]{0,120}(?:zurück|von sich),
        zurück(?:gewiesen|(?:zu)?weis\w+|wies\w*), (?:streitet|stritt(?:en)?) [^.]{1,80} ab, abgestritten,
        (?:ge)?leugn\w+, vernein\w+, widerspr(?:ach|icht), in abrede, nicht (?:schuldig|geständig), unschuld\w*,
        haltlos\w*, unbegründet\w*, unwahr\w*, keiner schuld, aus der luft gegriffen, jede[r]? grundlage,
        nichts (?:\w+ ){0,3}(?:zu tun|gewusst), politisch motiviert\w*, (?:stimm[te]|zutreffend) nicht,
        nicht (?:richtig|wahr|zutreffend), (?:gelten|stehen|sitzen) lassen, beteuer\w+, berufung(?! auf)\w*, revision,
        rechtsmittel\w*, einspruch, rekurs, nichtigkeitsbeschwerde, an(?:zu)?fecht\w+, angefochten, bedenkzeit,
        (?:will|werde|wird|wolle) (?:\S+ ){0,6}berufen, alle instanzen, nächste\w? instanz, weiter(?:zu)?ziehen,
        frei(?:spruch|gesprochen), mangels beweisen, (?:verfahren|ermittlung)\w* [^.]{0,80}eingestellt,
        einstellung de[rs] (?:verfahren|ermittlung)\w*, kein\w* (?:kommentar|stellungnahme|auskunft),
        nicht (?:\S+ ){0,8}(?:kommentier\w+|äu(?:ß|ss)er\w+|geäu(?:ß|ss)ert|erreichbar|zu erreichen|stellung nehmen),
        (?:kommentiert|äu(?:ß|ss)ert)e?n? [^.]{0,60}nicht, unbeantwortet, schw(?:eigt|ieg),
        verweigert\w* (?:die|jede) aussage
    """),
    correction=phrases(r"""
        richtigstellung, berichtig\w+, korrektur, korrigiert\w*, gegendarstellung, falschmeldung, fehlalarm, widerrief,
        in einer früheren (?:version|fassung), als (?:falsch|unwahr|irrtum), stellte sich [^.]{0,80}heraus,
        nicht rechtskräftig, unschuldsvermutung, entwarnung
    """),
    response=phrases(r"""
        verteidig(?:t|te|ten), rechtfertig\w+, entgegne\w+, erwider\w+, konter(?:t|te|ten),
        (?:ver)?w[ea]hr(?:t|te|ten|en) sich, (?:hält|hielt) [^.]{0,60}(?:dagegen|entgegen), versicher(?:t|te|ten),
        (?:beruft|berief) sich, seinerseits, ihrerseits, kooperier\w+, rechtmä(?:ß|ss)ig\w*, \w+konform, bedauer\w+,
        entschuldig\w+, räum(?:t|te|ten) [^.]{0,80}ein, stell(?:t|te) [^.]{0,60}klar, geständig, gestand
    """),
    representative=phrases(r"""
        [\w-]*sprecher(?:in)?, (?:rechts)?anw[aä]lt(?:in|e|s)?, verteidig(?:er|erin|ung),
        rechts(?:vertreter\w*|beistand), mandant\w*, pressestelle, stellungnahme,
        (?:auf|zur) [\w-]*(?:anfrage|nachfrage)
    """),
    accuser=phrases(r"\w*polizei\w*, staatsanw\w+, \w*gericht\w*, \w*kläger\w*, opfer\w*, feuerwehr\w*"),
    party=phrases(r"""
        \w*regierung, \w*minister(?:in|ium)?, behörde, stadt, gemeinde, unternehmen, konzern, firma, bank, verein, klub,
        klinik, spital, schule, partei, betreiber(?:in)?, eigentümer(?:in)?, vermieter(?:in)?, arbeitgeber,
        bürgermeister(?:in)?, geschäftsführ(?:er|erin|ung), vorstand, angeklagten?, beschuldigten?, verdächtigen?
    """),
    contrast=phrases(r"^\W*(?:aber|doch|dennoch|trotzdem|tatsächlich), allerdings, jedoch, hingegen, dagegen(?!,|\.)"),
)
