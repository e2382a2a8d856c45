"""German sentences that must be split, and exactly how, and sentences that only look like them."""

# ruff: noqa: E501

import pytest
import spacy

import plainpress
from plainpress.tasks.languages.de.relatives import pronoun_of
from plainpress.tasks.languages.de.verbs import separate

# A bar marks each cut.
SPLITS = {
    "Der alte Hafen werde im kommenden Jahr für Autos gesperrt, sagte Bürgermeisterin Anna Berg am Dienstag.": "Bürgermeisterin Anna Berg sagte am Dienstag:|Der alte Hafen werde im kommenden Jahr für Autos gesperrt.",
    "Die Suche werde am nächsten Morgen mit Hunden fortgesetzt, sagte ein Sprecher der Nachrichtenagentur dpa.": "Ein Sprecher der Nachrichtenagentur dpa sagte:|Die Suche werde am nächsten Morgen mit Hunden fortgesetzt.",
    "Die Schule brauche dringend ein neues Dach und neue Fenster, sagte Anna Berg der Zeitung.": "Anna Berg sagte der Zeitung:|Die Schule brauche dringend ein neues Dach und neue Fenster.",
    "Die Schule brauche dringend ein neues Dach und neue Fenster, so der Bürgermeister.": "Der Bürgermeister sagte:|Die Schule brauche dringend ein neues Dach und neue Fenster.",
    "Der Betrieb werde bis zum Sommer ganz eingestellt, hieß es in einem Brief.": "In einem Brief hieß es:|Der Betrieb werde bis zum Sommer ganz eingestellt.",
    "Wie die Feuerwehr am Sonntag mitteilte, hat sich der Rauch schnell im Haus verteilt.": "Die Feuerwehr teilte am Sonntag mit:|Der Rauch hat sich schnell im Haus verteilt.",
    "Der Verein teilte am Freitag mit, dass der Trainer im Sommer aufhört.": "Der Verein teilte am Freitag mit:|Der Trainer hört im Sommer auf.",
    "Die Wirtin sagte am Montag vor Gericht, der Keller sei seit Jahren feucht.": "Die Wirtin sagte am Montag vor Gericht:|Der Keller sei seit Jahren feucht.",
    "Die Kosten sind nach Angaben des Ministeriums in zwei Jahren stark gestiegen.": "Das Ministerium sagt:|Die Kosten sind in zwei Jahren stark gestiegen.",
    "Bei einem Unfall auf der Autobahn bei Gera wurden zwei Kinder und ein Lehrer verletzt.": "Zwei Kinder und ein Lehrer wurden verletzt.|Das war bei einem Unfall auf der Autobahn bei Gera.",
    "Als der Zug in den Bahnhof kam, standen viele Menschen auf dem Bahnsteig.": "Der Zug kam in den Bahnhof.|Da standen viele Menschen auf dem Bahnsteig.",
    # It may be the end of longer speech that has lost its marks, so the tag stays last.
    "Wir haben in diesem Jahr viel zu wenig Geld für unsere Schulen, sagte die Bürgermeisterin am Montag.": "Wir haben in diesem Jahr viel zu wenig Geld für unsere Schulen.|Das sagte die Bürgermeisterin am Montag.",
    "Das neue Rad fährt auf glatten Straßen sehr leise, ist aber für Kinder zu schwer.": "Das neue Rad fährt auf glatten Straßen sehr leise.|Das neue Rad ist aber für Kinder zu schwer.",
    "Um den Lärm in der Altstadt zu senken, baut die Gemeinde eine neue Straße am Fluss.": "Das Ziel ist, den Lärm in der Altstadt zu senken.|Dafür baut die Gemeinde eine neue Straße am Fluss.",
    "Das Fest fiel am Sonntag aus, weil der Regen den Platz flutete und der Wind das Zelt zerriss.": "Das Fest fiel am Sonntag aus.|Der Grund war, dass der Regen den Platz flutete und der Wind das Zelt zerriss.",
    "Während die städtischen Mieten immer weiter steigen, sinken die Preise auf dem Land seit Jahren.": "Die städtischen Mieten steigen immer weiter.|Dagegen sinken die Preise auf dem Land seit Jahren.",
    "Der Polizei zufolge fuhr der Wagen am Abend viel zu schnell durch das kleine Dorf.": "Die Polizei sagt:|Der Wagen fuhr am Abend viel zu schnell durch das kleine Dorf.",
    "Der Verein teilte am Freitag mit, dass der Trainer im Sommer aufhört und der Vorstand einen Nachfolger sucht.": "Der Verein teilte am Freitag mit:|Der Trainer hört im Sommer auf.|Der Vorstand sucht einen Nachfolger.",
    "Am Montag eröffnete die sächsische Kulturministerin Anna Berg die neue Ausstellung im Schloss.": "Am Montag eröffnete Anna Berg die neue Ausstellung im Schloss.|Anna Berg ist die sächsische Kulturministerin.",
    "Wie die Feuerwehr am Montag mitteilte, war in Lobeda im Saaletal ein alter Schuppen in Brand geraten.": "Die Feuerwehr teilte am Montag mit:|In Lobeda im Saaletal war ein alter Schuppen in Brand geraten.",
    "Die Kinder hätten in einem Dorf am Fluss gelebt, sagte eine Sprecherin des Krankenhauses in Linz.": "Eine Sprecherin des Krankenhauses in Linz sagte:|Die Kinder hätten in einem Dorf am Fluss gelebt.",
}
WHOLE = [
    # "Was" belongs to "das".
    "Die Gemeinde hat in diesem Winter genau das getan, was nach dem Sturm dringend nötig war.",
    # The second verb names the source, and "Miete" is not its subject.
    "Die Miete steigt im nächsten Jahr um vier Prozent, geht aus einem Brief des Vermieters hervor.",
    # "Um" says what it is a way to, and gives no aim.
    "Das Fahrrad ist für viele Pendler die beste Möglichkeit, um am Morgen pünktlich zur Arbeit zu kommen.",
    # "Damit" would point to the relative clause.
    "Anna Berg, die im Vorjahr den zweiten Platz belegte, verpasst damit das Finale in Rom.",
    # The second clause says which days are meant.
    "In jedem langen Winter gibt es Tage, an denen möchte man das Haus am liebsten verkaufen.",
    # Before the statement, "er" would be another man than the baker, or than "dieser".
    "Der junge Bäcker stand damals jeden Morgen um drei Uhr in der Backstube, erzählt er im Gespräch.",
    "Dieser habe das Angebot der Firma nach kurzer Zeit dankend abgelehnt, wie er am Montag betonte.",
    # After the speaker, "er" would be the speaker.
    "Er habe die Kasse des Vereins über viele Jahre geplündert, sagte der Staatsanwalt am Montag.",
    # "Er" would come a sentence before its noun.
    "Weil er die Rechnung nie bezahlt hat, wird dem Wirt nun Betrug zur Last gelegt.",
    # Both happen at once, and nothing is compared.
    "Während die Familie im Garten saß, stiegen die Diebe durch ein offenes Fenster ein.",
    # Nobody asserts it.
    "Der Minister sagte am Montag in Berlin nicht, dass die Steuern im Herbst steigen.",
    "Der Minister bestritt am Montag in Berlin, dass die Steuern im Herbst steigen.",
    "Der Minister warnte am Montag in Berlin davor, dass die Steuern im Herbst steigen.",
    "Die neue Brücke werde den Verkehr in der ganzen Stadt entlasten, so die große Hoffnung.",
    "Die Stadt will mit den Anwohnern darüber sprechen, wie der Fehler behoben werden kann.",
    # After a colon, "er" would be somebody else.
    "Der Trainer des Vereins sagte am Montag, dass er im Sommer nach Wien geht.",
    # The demand is no part of what was said.
    "Die Eltern erklären, die Halle sei für den Sport zu klein und fordern einen Neubau.",
    # "Sein" would come before the man it points to.
    "Der Angeklagte bleibt wegen einer schweren Krankheit zu Hause, erklärte sein Anwalt am Montag.",
    # The date is not that of the main verb, or the sentence is true only with it.
    "Der Verband hat alle Läden aufgerufen, am 29. November aus Protest geschlossen zu bleiben.",
    "Die Feuerwehr hat erst am Montag gegen 18 Uhr einen Hund aus dem Fluss gerettet.",
    "Die Feuerwehr hat am Montag gegen 18 Uhr keinen Hund aus dem Fluss gerettet.",
    "Die Feuerwehr soll am Montag gegen 18 Uhr einen Hund aus dem Fluss gerettet haben.",
    # The clause says which one is meant.
    "Gera ist die einzige Stadt im östlichen Thüringen, in dem noch eine Straßenbahn fährt.",
    # The speaker is the sister, not Berg.
    "Das Urteil sei für die ganze Familie ein Schock, sagte Bergs nach Wien gezogene Schwester am Montag.",
    # The ministry is criticised, and says nothing.
    "Die Verbände lobten am Montag den neuen Plan, kritisierten das Ministerium aber auch für sein Tempo.",
    # The name is the minister's, not the speaker's.
    "Der Sprecher des sächsischen Ministers Max Berg eröffnete die neue Ausstellung im Schloss.",
    # The verb would come between a noun and its phrase.
    "Wie das Freibad am Montag mitteilte, werden Gäste mit kleinen Hunden gebeten, den hinteren Eingang zu nehmen.",
    "Wie die Gemeinde am Montag mitteilte, können die Karten dafür ab Juni im Rathaus abgeholt werden.",
    "Laut Polizei wurden der junge Fahrer und seine Schwester aus dem Harz in eine Klinik gebracht.",
    # The means, the time or the agent holds for both verbs.
    "Die Gemeinde will mit der Spende das Dach der Schule erneuern und den Spielplatz am Fluss vergrößern.",
    "Die Geräte werden drei Jahre lang in der Werkstatt geprüft und mit neuen Teilen versorgt.",
    "Das lange Lied wurde von der jungen Lehrerin aus dem Nachbardorf geschrieben und gesungen.",
    "Heuer werde Chile täglich rund 500 Tonnen Kupfer fördern und zusätzlich rund 200 Tonnen Stahl einführen.",
    # The infinitive belongs to the relative clause.
    "Eröffnet wurde das Fest am Abend von einer Rede, in der Anna Berg dazu aufrief, einander zuzuhören.",
    # It is the first time only for such a school.
    "Erstmals hat eine kleine Schule, die ganz ohne Noten arbeitet, den großen Preis des Landes gewonnen.",
    # The aside defines a word, or is a headline.
    "Für den neuen Tarif und für die Sparoption – statt der Prämie können Kunden zwei Freifahrten wählen – sind eigene Anträge nötig.",
    "Großes Fest am 3. Mai – Wirtin Berg kocht tagelang vor – Auch ein Konzert wird im Radio übertragen.",
    # The visit is not past, and "dafür" would clash with "für".
    "Nach dem Ende der Messe statten sie am Wochenende dem Hafen einen Besuch ab, um einem Streik der Arbeiter vorzubeugen.",
    "Um schwere Unfälle vor der Schule zu verhindern, sprechen sich die Eltern für eine neue Ampel aus.",
    # Only the name before it tells which government or firm speaks.
    "In Portugal waren nach Angaben der Regierung rund 500 Schulen und Kindergärten ohne Strom.",
    "Für das neue Werk am Fluss erhielt Siemens die letzte Genehmigung, wie der Münchner Konzern am Freitag bestätigte.",
    # The second verb has no subject.
    "Die Wirtin erzählt, dass der Koch am Abend im Hof bedroht worden war und nach ihm getreten wurde.",
    # The main clause resumes after the reason.
    "Das hat uns an dem kalten Morgen, weil es ein Spielplatz ist, schon sehr erschrocken.",
    "Die alten Bäume im Park brauchen im Sommer viel mehr Wasser, sagt Anna Berg.",
    "Die alten Bäume im Park bräuchten im Sommer viel mehr Wasser, sagt ein Sprecher der MA 42.",
    "Während das Rathaus umgebaut wird, gibt es in der alten Schule einen Schalter für die Bürger.",
    "In Graz dauerte es am Sonntag bis zur zweiten Halbzeit, ehe die Gäste das erste Tor schossen.",
    "Um die alten Brücken der Stadt zu erhalten, steigen die jährlichen Kosten auf zwei Millionen Euro.",
    "Um die Dörfer besser vor dem Hochwasser zu schützen, hat der Landtag ein neues Gesetz beschlossen.",
    "Das große Konzert der Musikschule wurde nach dem Brand in der Stadthalle auf den Herbst verschoben.",
    "Die Männer zerschnitten den Zaun und betäubten den Hund, um sich die Pferde zu holen.",
]


def lines(text):
    return " ".join(plainpress.split(text, lang="de").text.split())


@pytest.mark.parametrize("source", SPLITS)
def test_a_sentence_is_split_exactly_so(source):
    assert lines(source) == SPLITS[source].replace("|", " ")


@pytest.mark.parametrize("source", WHOLE)
def test_a_sentence_stays_whole(source):
    assert lines(source) == source


def test_an_empty_clause_has_no_relative_pronoun():
    assert pronoun_of(spacy.blank("de")("Anna Berg, , die lacht")[3:3]) is None


@pytest.mark.parametrize("verb", ["fehlten", "teilten", "bereitete"])
def test_an_ending_is_not_taken_for_the_verb_after_a_prefix(verb):
    assert separate(verb) in (None, ("", verb))
