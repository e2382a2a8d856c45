"""Hyphens in long German nouns, as Leichte Sprache sets them: "Bundes-Regierung"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.frequency import zipf
from plainpress.tasks.languages.word_lists import words

if TYPE_CHECKING:
    from spacy.tokens import Token

_LONG, _LONGEST = 11, 45  # letters
_SHORTEST_PART = 4
_KNOWN = 3.3  # on the Zipf scale

# Only these may be a compound's last part. Nouns that also end other words or names ("-schaft", "-burg") are left out.
_HEADS = words("""
    abend abkommen abschluss aktion alter amt ämter anbieter änderung angebot angriff anlage anschlag anstalt anteil
    antrag anträge anwalt anwälte arbeit arbeiter arzt ärzte ausfall ausfälle ausschuss auto bahn band bank beamte
    bedingung behörde beitrag beiträge bereich bericht besitzer betreiber betrieb bewegung bewerber bewohner bild
    bildung brand brücke bund bündnis bürger büro busse chef daten demonstration dienst direktor einrichtung einsatz
    einsätze energie entwicklung ergebnis erhöhung fabrik fahrer fahrt fahrzeug fall fälle familie feier fest
    film firma firmen fläche förderung forscher forschung frage fraktion frau führer gebäude gebiet gebühr gefahr geld
    gemeinde gemeinschaft gerät gericht geschäft geschichte gesellschaft gesetz gespräch gipfel grenze gruppe hafen
    halle handel haus häuser haushalt hersteller hilfe industrie initiative institut jahr kammer kampf kandidat
    kanzler karte kasse katastrophe kind kirche klasse klinik kommission konferenz konto kontrolle konzept konzern
    konzert kosten kraft kräfte kreis krieg krise kultur lage lager land länder leben lehrer leistung leiter leitung
    liga linie liste lohn maßnahme mangel mannschaft markt märkte maschine massnahme meister meisterschaft minister
    ministerien ministerium mitarbeiter mitglied mittel modell morgen müll museum nachmittag nacht netz notfall nummer
    opfer ordnung organisation paket park partei partner patient pflicht plan pläne platz plätze politik politiker
    polizei präsident praxis preis problem produkt produktion programm projekt prozess prüfung punkt quote rat raum
    räume recht reform regel regelung regierung region reise richter runde schaden schäden schiff schrank schränke
    schule schüler schutz seite sekretär sender sicherheit sitzung spiel spieler sport sprache sprecher staat stadt
    städte stand station stelle steuer stoff straße strafe strasse strecke streik streit stunde suche system tag team
    technik teil termin test theater titel trainer treffen turnier unfall unfälle union unterkunft unterkünfte
    unternehmen unterricht urteil veranstaltung verband verbände verbot verein verfahren verfassung verhandlung
    verkehr verletzung versicherung versorgung versuch vertrag verträge vertreter verwaltung viertel virus vorsitzende
    waffe wagen wahl wandel wasser wechsel wehr welt werk wert wetter wirtschaft wissenschaft woche wohnung zahl zeit
    zeitung zentren zentrum ziel zimmer zug züge
""")
_ENDINGS = ("", "e", "en", "n", "s", "es", "er", "ern", "in", "innen")
# The part before a hyphen must be a word by itself. These only look like one, or mean something else alone.
_NO_FIRST_PART = re.compile(
    r"unter|über|wider|wieder|gegen|hinter|zwischen|durch|nach|voran|voraus|zusammen|zurück|heraus|herein|hoch|rück"
    r"|auseinander|mittel|jahr|haupt|nieder|ober|vorder|fort|fest|wohl|eigen|deutsch|.*(?:ver|be|ge)"
)
_LINKS = ("", "s", "es", "n", "en")
_NOUN_ENDING = re.compile(r".{3,}(?:ung|heit|keit|schaft|tion|ität|ismus|nis)(?:en|se|sen)?")
_TITLES = words("herr herrn frau familie dr. prof. namens")
_ENDS_LIKE_A_NAME = re.compile(
    r"(?:hafen|haus(?:en|er)?|häuser|kirchen?|stadt|städter?|lande?r?|länder|brücken?|meister|richter|bürger|schüler"
    r"|berger|wagen|wasser|halle|bahn|markt|feld|park|platz|straße|strasse|hof|schule|kreis|zimmer|kammer|lehrer)s?$"
)
_ARTICLES = words("ein eine einen einem einer eines dem den das des im zum zur beim vom")


def hyphenate(word: str) -> str:
    """The word with a hyphen before each part that is certain."""
    if not _LONG <= len(word) <= _LONGEST or not word.istitle():
        return word
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        first, head = word[:cut], word[cut:]
        if _is_head(head) and (_is_first_part(first.lower()) or hyphenate(first) != first):
            return f"{hyphenate(first)}-{head.capitalize()}"
    return word


def may_be_name(word: Token) -> bool:
    """The tagger misses many names, so the words before this one are asked too."""
    if word.tag_ != "NN" or word.ent_type_ == "PER":
        return True
    before = word.nbor(-1) if word.i else None
    if before is not None and (before.lower_ in _TITLES or before.tag_ in ("NN", "NE")):
        return True  # "Herr Steinmeister", "die Gemeinde Neuenkirchen"
    is_determined = before is not None and before.tag_ in ("ART", "APPRART", "ADJA", "PPOSAT", "PDAT", "PIAT", "CARD")
    return bool(word.ent_type_ or _ENDS_LIKE_A_NAME.search(word.text)) and not (
        is_determined and word.ent_type_ != "LOC"
    )


def compound_parts(word: str) -> Iterator[tuple[str, str]]:
    """ "Montagabend" may be "Montag" and "Abend"."""
    for cut in range(_SHORTEST_PART, min(len(word), _LONGEST) - _SHORTEST_PART + 1):
        if _is_head(word[cut:]) and not _NO_FIRST_PART.fullmatch(word[:cut].lower()):
            yield from ((word[:cut].removesuffix(link), word[cut:].capitalize()) for link in _LINKS)


def is_common_noun(previous: str, word: str) -> bool:
    if _ENDS_LIKE_A_NAME.search(word) and previous.lower() not in _ARTICLES:
        return False  # "in Neuenkirchen"
    is_compound = len(word) <= _LONGEST and any(
        _is_head(word[cut:]) for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    )
    return is_compound or bool(_NOUN_ENDING.fullmatch(word)) or (previous.lower() in _ARTICLES and word.istitle())


def _is_head(part: str) -> bool:
    if part == "hausen":  # ends only names of places
        return False
    return any(part.endswith(ending) and part.removesuffix(ending) in _HEADS for ending in _ENDINGS)


def _is_first_part(part: str) -> bool:
    stems = (part.removesuffix(link) for link in _LINKS)
    is_word = any(len(stem) >= _SHORTEST_PART and zipf(stem, "de") >= _KNOWN for stem in stems)
    return is_word and not _NO_FIRST_PART.fullmatch(part)
