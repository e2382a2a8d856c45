"""Easier German words. A noun's replacement has its gender, and a verb's takes the same objects."""

from plainpress.tasks.interfaces.lexicon import Wording
from plainpress.tasks.languages.de.compounds import compound_parts, hyphenate, is_common_noun, may_be_name
from plainpress.tasks.languages.word_lists import contexts, phrases, replacements, rewrites


def _declined(stems: str) -> dict[str, str]:
    pairs = replacements(stems).items()
    return {hard + ending: easy + ending for hard, easy in pairs for ending in ("e", "em", "en", "er", "es")}


_PERIODS = r"Jahr(?:e[ns]?)?|Wochen?|Monat(?:e[ns]?|s)?|Tagen?|Saison|Nacht|Sommer|Herbst|Winter"
# After an abbreviation, these show that its full stop does not also end a sentence inside the line.
_GOES_ON = r"(?=$|[,;:]| [a-zäöü(])"
_UNIT = (
    r"(?=$|[,;:]| [a-zäöü(]| (?:Euro|EUR|€|(?:US-)?Dollar|Franken|Fr\.|CHF|Pfund|Yen|Tonnen|Liter|Kubikmeter)(?!\w))"
)
_ONE = r"(?:(?<=(?<![\d,.])1 )|(?<=\beine )|(?<=\beiner ))"
_CROWDS = "Teilnahme|Besuch|Erscheinen|Beteiligung|Publikum|Familie"  # before these, "zahlreich" is "large"

WORDING = Wording(
    rare=replacements("""
        lediglich=nur; oftmals=oft; stets=immer; überdies=außerdem; gleichwohl=trotzdem; nichtsdestotrotz=trotzdem;
        abermals=wieder; nunmehr=jetzt; nahezu=fast; zirka=etwa; circa=etwa; vorwiegend=hauptsächlich;
        insbesondere=vor allem; beispielsweise=zum Beispiel; umgehend=sofort; unverzüglich=sofort; obgleich=obwohl;
        zum jetzigen Zeitpunkt=jetzt; sämtliche=alle; sämtlicher=aller; verstarb=starb; verstarben=starben;
        verstorben=gestorben; ereignete sich=passierte; ereigneten sich=passierten; Salär=Gehalt; Resultat=Ergebnis;
        Resultate=Ergebnisse; Resultaten=Ergebnissen; Autolenker=Autofahrer; Autolenkerin=Autofahrerin
    """)
    | _declined("einstig=früher; derzeitig=jetzig; prekär=schwierig; renommiert=angesehen"),
    formal=replacements("""
        bereits=schon; zudem=außerdem; dennoch=trotzdem; erneut=wieder; mittlerweile=inzwischen; bislang=bisher;
        beinahe=fast; künftig=in Zukunft; zukünftig=in Zukunft; zuvor=vorher; anschließend=danach;
        anschliessend=danach; rasch=schnell; heuer=dieses Jahr; sofern=wenn; zu Beginn=am Anfang;
        zahlreiche=viele; zahlreichen=vielen; erforderlich=nötig; notwendig=nötig; exakt=genau; permanent=ständig;
        benötigen=brauchen; benötige=brauche; ums Leben gekommen=gestorben;
        ins Spital=ins Krankenhaus; im Spital=im Krankenhaus; ein Spital=ein Krankenhaus; Spitäler=Krankenhäuser;
        Spitälern=Krankenhäusern
    """)
    | _declined("rasch=schnell; ehemalig=früher; erforderlich=nötig; enorm=riesig"),
    contexts=contexts(
        {
            ", ".join(_declined("prekär=")): "⟧ (?:Lage|Situation)",  # "prekäre Beschäftigung" is a fixed term
            ", ".join(_declined("ehemalig=; einstig=; rasch=")): r"⟦[a-z].*⟧ \w",  # with a capital, a noun or a name
            "sämtliche, sämtlicher": r"⟧ (?:\d+ )?(?:[a-zäöü]+en,? )*[A-ZÄÖÜ]",  # "alle" takes only weak endings
            "rasch, stets": "⟦[a-z]",
            "heuer": r"(?<!\bvon )(?<!\bab )(?<!\bseit )(?<!\bbis )(?<!\bmit )(?<!\bzu )(?<!über )(?<!\bnoch )⟦h",
            "zuvor": r"^(?!.*\b(?:k[aä]m|komm|[Tt]ags ⟦))",  # "Sie kam ihm zuvor", "tags zuvor"
            "umgehend": "⟧(?!,)",  # "das Verbot umgehend, …"
            "zu Beginn": r"(?<!\b[Bb]is )⟦",
            "zahlreiche, zahlreichen": rf"(?<!\beine )(?<!\beine[nr] )⟦.*⟧ (?!(?:{_CROWDS})\b)",
            "ins Spital, im Spital, ein Spital": r"⟧(?! (?:[A-ZÄÖÜ]|am |zum ))",  # "im Spital Limmattal"
        }
    ),
    exceptions=["daran anschließend", "anschließend an", "wieder erneut", "schon bereits", "in sofern"],
    rewrites=rewrites(
        (rf"(?<!längst )\bvergangen(?=e[mnrs]? (?:{_PERIODS}|Wochenende|Mittwoch|\w+tag)\b)", "letzt"),
        (rf"\bkommend(?=e[mnrs]? (?:{_PERIODS})\b)", "nächst"),  # "nächsten Freitag" may be a week later
        (r"\b(?:aufgrund|infolge)(?= (?:de[rs]|eine[rs]|seine[rs]|ihre[rs]) )", "wegen"),
        (r"\b(?:Aufgrund|Infolge)(?= (?:de[rs]|eine[rs]|seine[rs]|ihre[rs]) )", "Wegen"),
        (rf"{_ONE}Mio(?:\.{_UNIT}|(?=[ ,]))", "Million"),
        (rf"{_ONE}(?:Mrd(?=[ ,])|(?:Mrd|Mia)\.{_UNIT})", "Milliarde"),
        (rf"(?<=\d )Mio(?:\.{_UNIT}|(?=[ ,]))", "Millionen"),
        (rf"(?<=\d )(?:Mrd(?=[ ,])|(?:Mrd|Mia)\.{_UNIT})", "Milliarden"),
        (r"(?<=\d) ?%(?![\w-])", " Prozent"),
        (r"(?<=\d) ?€(?![\w-]| ?\d)", " Euro"),
        (r"(?<=\d) ?km/h\b(?!-)", " Kilometer pro Stunde"),
        (r"(?<=\d) ?km\b(?![/²-])", " Kilometer"),
        (r"(?<=\d) ?kg\b(?![/-])", " Kilogramm"),
        (r"\b([zZ])\. ?B\.", r"\1um Beispiel"),
        (r"\b([dD])\. ?h\.", r"\1as heißt"),
        (r"\b([vV])\. ?a\.", r"\1or allem"),
        (rf"\b([zZ])\. ?T\.{_GOES_ON}", r"\1um Teil"),
        (r"\bbzw\.", "beziehungsweise"),
        (r"\bca\.(?= (?:\d|[a-zäöü]))", "etwa"),
        (rf"\busw\.{_GOES_ON}", "und so weiter"),
        (rf"\bevtl\.{_GOES_ON}", "eventuell"),
        (rf"\binkl\.{_GOES_ON}", "inklusive"),
        (r"\bNr\.(?= \d)", "Nummer"),
    ),
    first_person=phrases(r"ich, wir, mich, mir, uns, unser\w*"),
    compound_parts=compound_parts,
    hyphenate=hyphenate,
    may_be_name=may_be_name,
    is_common_noun=is_common_noun,
)
