"""Easier German words. A noun's replacement has its gender, and a verb's takes the same objects."""

import re

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.de.compounds import hyphenate, is_common_noun
from plainpress.tasks.languages.word_lists import replacements, rewrites


def _declined(stems: str) -> dict[str, str]:
    pairs = replacements(stems).items()
    return {hard + ending: easy + ending for hard, easy in pairs for ending in ("e", "em", "en", "er", "es")}


_TIMES = (
    r"Jahr(?:e[ns]?)?|Wochen?|Wochenende|Monat(?:e[ns]?|s)?|Tagen?|Saison|Nacht|Sommer|Herbst|Winter|Mittwoch|\w+tag"
)

WORDING = Wording(
    rare=replacements("""
        lediglich=nur; oftmals=oft; stets=immer; überdies=außerdem; gleichwohl=trotzdem; nichtsdestotrotz=trotzdem;
        abermals=wieder; nunmehr=jetzt; nahezu=fast; zirka=etwa; circa=etwa; vorwiegend=hauptsächlich;
        insbesondere=vor allem; beispielsweise=zum Beispiel; umgehend=sofort; unverzüglich=sofort; obgleich=obwohl;
        unentgeltlich=kostenlos; zum jetzigen Zeitpunkt=jetzt; sämtliche=alle; sämtlicher=aller; diverse=verschiedene;
        diversen=verschiedenen; verstarb=starb; verstarben=starben; verstorben=gestorben; ereignete sich=passierte;
        ereigneten sich=passierten; Areal=Gelände; Areals=Geländes; Salär=Gehalt; Resultat=Ergebnis;
        Resultate=Ergebnisse; Resultaten=Ergebnissen; Autolenker=Autofahrer; Autolenkerin=Autofahrerin
    """)
    | _declined("einstig=früher; derzeitig=jetzig; prekär=schwierig; unentgeltlich=kostenlos; renommiert=angesehen"),
    formal=replacements("""
        bereits=schon; zudem=außerdem; dennoch=trotzdem; erneut=wieder; mittlerweile=inzwischen; bislang=bisher;
        beinahe=fast; künftig=in Zukunft; zukünftig=in Zukunft; zuvor=vorher; anschließend=danach;
        anschliessend=danach; rasch=schnell; ebenfalls=auch; heuer=dieses Jahr; sofern=wenn; zu Beginn=am Anfang;
        zahlreiche=viele; zahlreichen=vielen; erforderlich=nötig; notwendig=nötig; exakt=genau; permanent=ständig;
        benötigen=brauchen; benötige=brauche; ums Leben gekommen=gestorben; Personen=Menschen;
        ins Spital=ins Krankenhaus; im Spital=im Krankenhaus; ein Spital=ein Krankenhaus; Spitäler=Krankenhäuser;
        Spitälern=Krankenhäusern
    """)
    | _declined("rasch=schnell; ehemalig=früher; erforderlich=nötig; notwendig=nötig; exakt=genau; enorm=riesig"),
    exceptions=[
        "Ebenfalls",
        "daran anschließend",
        "anschließend an",
        "juristische Personen",
        "juristischen Personen",
        "natürliche Personen",
        "natürlichen Personen",
        "noch heuer",
        "wieder erneut",
        "die Ehemaligen",
        "schon bereits",
    ],
    rewrites=rewrites(
        (rf"(?<!längst )\bvergangen(?=e[mnrs]? (?:{_TIMES})\b)", "letzt"),
        (rf"\bkommend(?=e[mnrs]? (?:{_TIMES})\b)", "nächst"),
        (r"\berhielt\b(?!.*(?:aufrecht|am Leben))", "bekam"),
        (r"\berhielten\b(?!.*(?:aufrecht|am Leben))", "bekamen"),
        (r"\b(?:aufgrund|infolge)(?= (?:de[rs]|eine[rs]|seine[rs]|ihre[rs]) )", "wegen"),
        (r"\b(?:Aufgrund|Infolge)(?= (?:de[rs]|eine[rs]|seine[rs]|ihre[rs]) )", "Wegen"),
        (r"(?:(?<=(?<![\d,.])1 )|(?<=\beine )|(?<=\beiner ))Mio\b\.?(?!-)", "Million"),
        (r"(?:(?<=(?<![\d,.])1 )|(?<=\beine )|(?<=\beiner ))Mrd\b\.?(?!-)", "Milliarde"),
        (r"(?<=\d )Mio\b\.?(?!-)", "Millionen"),
        (r"(?<=\d )Mrd\b\.?(?!-)", "Milliarden"),
        (r"(?<=\d) ?%(?![\w-])", " Prozent"),
        (r"(?<=\d) ?€(?![\w-]| ?\d)", " Euro"),
        (r"(?<=\d) ?km/h\b(?!-)", " Kilometer pro Stunde"),
        (r"(?<=\d) ?km\b(?![/²-])", " Kilometer"),
        (r"(?<=\d) ?kg\b(?![/-])", " Kilogramm"),
        (r"\b([zZ])\. ?B\.", r"\1um Beispiel"),
        (r"\b([dD])\. ?h\.", r"\1as heißt"),
        (r"\b([vV])\. ?a\.", r"\1or allem"),
        (r"\b([zZ])\. ?T\.", r"\1um Teil"),
        (r"\bbzw\.", "beziehungsweise"),
        (r"\bca\.", "etwa"),
        (r"\busw\.", "und so weiter"),
        (r"\bevtl\.", "eventuell"),
        (r"\binkl\.", "inklusive"),
        (r"\bNr\.(?= ?\d)", "Nummer"),
    ),
    asides=re.compile(
        r" \((?:siehe|im Bild|Foto|wir berichteten)\b[^()]*\)"
        r"|(?:(?<=Dollar)|(?<=Pfund)|(?<=Franken)) \((?:umgerechnet |rund |etwa )*\d[\d.,]* (?:M\w+\.? )?Euro\)"
        r"| ([-–]) (?:darunter|zum Beispiel|unter anderem|unter ihnen) [^-–]+ \1(?= [a-zäöü])"
        r"|(?:,| [-–]) (?:darunter|zum Beispiel|beispielsweise|unter anderem|unter ihnen) [^,;:–]+[^\W\d](?=\.$)"
    ),
    hyphenate=hyphenate,
    is_common_noun=is_common_noun,
)
