"""The German words that carry facts."""

import re

from plainpress.tasks.interfaces.lexicon import FactWords
from plainpress.tasks.languages.word_lists import alias_groups, counting, phrases, synonyms, words

_ONES = "ein zwei drei vier fünf sechs sieben acht neun"
_DAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag,Sonnabend Sonntag gestern heute"
_TENS = counting("zwanzig dreissig vierzig fünfzig sechzig siebzig achtzig neunzig", 20, 10)

FACTS = FactWords(
    endings=re.compile(r"^ge(?=.{4,}(?:t|en)$)|(?:e?ten|e?te|e[mnrst]|[enst])$"),
    thousands_mark=".",
    numbers=counting(
        """zwei,zweite,zweiten,zweiter drei,dritte,dritten,dritter vier,vierte,vierten fünf,fünfte,fünften
        sechs,sechste,sechsten sieben,siebte,siebten acht neun,neunte,neunten zehn,zehnte,zehnten elf zwölf,dutzend
        dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn""",
        2,
    )
    | _TENS
    | {
        f"{one}und{ten}": str(int(tens) + int(ones))
        for one, ones in counting(_ONES, 1).items()
        for ten, tens in _TENS.items()
    }
    | {f"{one}einhalb": f"{ones}.5" for one, ones in counting(_ONES, 1).items()}
    | {f"{one}mal": ones for one, ones in counting(_ONES, 1).items() if one != "ein"}
    | synonyms("1.5=anderthalb"),
    weak_numbers=synonyms(
        "0=null 0.5=halbe,halben 1=ein,eins,eine,einen,einem,einer,erste,ersten,erster 2=beide,beiden"
    ),
    multipliers=synonyms("""
        100=hundert,hunderte 1e3=tausend,tausende,tsd 1e6=million,millionen,mio,mill 1e9=milliarde,milliarden,mrd,mia
        1e12=billion,billionen,bio
    """),
    short_multipliers=words("tsd mio mill mrd mia bio"),
    magnitudes=words("hunderte tausende millionen milliarden"),
    minus="minus",
    below_zero="unter null|unter dem gefrierpunkt|minus(?= ?[.,;]|$)|kälte",
    has_day_first=True,
    units=synonyms("""
        %=%,prozent points=prozentpunkte,prozentpunkten,punkte,punkten permille=promille EUR=€,euro,eur
        USD=$,dollar,us-dollar CHF=franken,chf,fr.,sfr.,fr,sfr,schweizer_franken GBP=£,pfund
        cents=cent rappen=rappen,rp. km=km,kilometer,kilometern
        m=m,meter,metern cm=cm,zentimeter,zentimetern mm=mm,millimeter miles=meilen km/h=km/h,stundenkilometer
        m2=quadratmeter,quadratmetern kg=kg,kilogramm,kilo g=gramm t=tonnen l=liter,litern ha=hektar degrees=°c,grad
        s=sekunden min=minuten,minute h=stunden,stunde d=tage,tagen,tag weeks=wochen,woche months=monate,monaten,monat
        years=jahre,jahren,jahr decades=jahrzehnte,jahrzehnten
        pm=uhr_nachmittags,uhr_abends,uhr_am_nachmittag,uhr_am_abend
    """),
    bounds=synonyms("more=mehr_als,über,mindestens less=weniger_als,unter,bis_zu,höchstens,maximal,fast,knapp,nahezu"),
    roughly="etwa|rund|ungefähr|circa|zirka|ca|gut|um die|an die",
    fractions=synonyms("""
        50=hälfte,die_hälfte,der_hälfte,jeder_zweite,jede_zweite,jedes_zweite,jeden_zweiten
        33.3=ein_drittel,einem_drittel,jeder_dritte,jede_dritte,jedes_dritte,jeden_dritten
        66.7=zwei_drittel,zwei_dritteln 25=ein_viertel,einem_viertel,jeder_vierte,jede_vierte,jedes_vierte,jeden_vierten
        75=drei_viertel 20=ein_fünftel,jeder_fünfte,jede_fünfte,jeden_fünften
        10=ein_zehntel,jeder_zehnte,jede_zehnte,jeden_zehnten
    """),
    aliases=alias_groups(r"""
        USA?\b|Vereinigten? Staaten|[Aa]merika; EU\b|[Ee]urop; UNO?\b|Vereinten? Nationen;
        Gro(?:ß|ss)britannien|Vereinigte\w? Königreich|[Bb]rit(?:isch|e|in); Bayern|[Bb]ayr?e?r?isch;
        Deutschland|\w*[Dd]eutsch|[Bb]undes(?:weit|republik|gebiet); Holl[aä]nd|[Nn]iederl[aä]nd;
        Polen|[Pp]olnisch; Irland|[Ii]risch|Iren; Steiermark|\w*[Ss]teir(?:isch|er); Sachsen|[Ss]ächsisch
    """),
    months=counting(
        "Januar,Jänner Februar,Feber März April Mai Juni Juli August September Oktober November Dezember", 1
    ),
    days={
        day + time: number
        for day, number in counting(_DAYS, 1).items()
        for time in ("", "morgen", "vormittag", "mittag", "nachmittag", "abend", "nacht", "früh")
    },
    negation=phrases(
        "nicht(?! nur), nichts, kein, keine[mnrs]?, keinerlei, keineswegs, nie, niemals, niemand\\w*, weder, ohne"
    ),
    denial=phrases(r"""
        bestr(?:itt|itten|eitet|eiten), dementi\w+, widersp(?:rach|richt), (?:wies|weist|wiesen|weisen) .{1,80} zurück,
        zurückgewiesen, unschuldsvermutung, nicht schuldig, (?:stritt|streitet) .{1,80} ab, korrigierte?, falschmeldung,
        als (?:falsch|unwahr|haltlos), (?:stimm[te]|zutreffend) nicht, freigesprochen
    """),
    hedge=phrases(r"""
        (?:mutma(?:ß|ss)|angeb|vermut|vermeint|wahrschein|voraussicht)lich(?:e[mnrs]?)?, offenbar, anscheinend, wohl,
        vielleicht, möglicherweise, womöglich, eventuell(?:e[mnrs]?)?, möglich(?:e[mnrs]?), soll, sollen, könnten?,
        dürften?, schein(?:t|en), unbestätigt\w*, verdacht, \w*verdächtig\w*, vermute(?:n|t|te|ten)
    """),
    saying=phrases(r"""
        (?:ge)?(?:sag|mein|warn|schätz|glaub)(?:t|te|ten|en), (?:erklär|beton|bestätig|erzähl|kritisier)(?:t|te|ten),
        (?:ge)?(?:bericht|behaupt|vermut|befürcht|meld|verkünd)(?:et|ete|eten|en), mit(?:ge)?teil\w+,
        teil(?:t|te|ten)(?=[^,.]*\bmit\b), (?:gab|gibt|gaben)(?=[^,.]*\b(?:an|bekannt)\b), bekannt ?g\w+,
        (?:hei(?:ß|ss)t|hie(?:ß|ss))(?= es), (?<=es\s)(?:hei(?:ß|ss)t|hie(?:ß|ss)), schr(?:eibt|ieb|ieben),
        (?:wirft|warf|werfen|warfen)(?=[^,.]*\bvor\b), vorgeworfen, versicherte?, erläuterte?, ergänzte
    """),
    reported_mood=phrases(
        "sei, seien, (?<!ich\\s)(?:habe|werde|gebe|gehe|stehe|liege), könne, müsse, solle, wolle, dürfe"
    ),
    agent_marks=words("von vom durch"),
    object_marks=words("""
        den dem des einen einem eines seinen seinem ihren ihrem diesen diesem
        mit gegen für an am auf bei beim zu zum zur nach aus in im über um vor
    """),
)
