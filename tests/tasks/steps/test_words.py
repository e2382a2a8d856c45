import pytest

import plainpress
from plainpress.tasks.languages.de.compounds import hyphenate


def edited(text, lang, level="A2", keep=None):
    result = plainpress.simplify(text, lang=lang, level=level, keep=keep)
    assert result.status == "ok"
    return result.text


@pytest.mark.parametrize(
    ("lang", "before", "after"),
    [
        ("en", "Work commenced prior to the vote.", "Work started before the vote."),
        ("en", "It is an enormous task.", "It is a huge task."),
        ("en", "However, numerous shops lost £5m.", "But many shops lost £5 million."),
        ("en", "The 100m runner paid 2bn euros.", "The 100m runner paid 2 billion euros."),
        ("de", "Bereits ca. 5 Mio. Euro fehlen.", "Schon etwa 5 Millionen Euro fehlen."),
        ("de", "Sämtliche befragten Nachbarn schwiegen.", "Alle befragten Nachbarn schwiegen."),
        ("de", "Der Bau kostet 1 Mrd.", "Der Bau kostet 1 Milliarde."),
        ("de", "Im vergangenen Jahr kamen 5 % mehr.", "Im letzten Jahr kamen 5 Prozent mehr."),
        ("de", "Der ehemalige Chef bekam z. B. Geld.", "Der frühere Chef bekam zum Beispiel Geld."),
        ("pt", "Contudo, a obra custou R$ 1,5 bi.", "Mas a obra custou R$ 1,5 bilhão."),
        ("pt", "O ator faleceu em decorrência da queda.", "O ator morreu por causa da queda."),
    ],
)
def test_words_are_eased(lang, before, after):
    assert edited(before, lang) == after


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", '"We purchased numerous cars," she said.'),
        ("en", "The faults were more numerous."),
        ("en", "The farm is worth £4m-£5m."),
        ("en", "The port cost $900m-$1.2bn."),
        ("en", "The firm built two concept bikes."),
        ("en", "He missed the crucial penalty."),
        ("de", "Our shop sold 20% more when we opened the garden."),
        ("de", "Sämtliche befragte Nachbarn schwiegen."),
        ("en", "Massive Attack played first."),
        ("en", "It never occurred to her."),
        ("de", "Er erhielt die Klage aufrecht."),
        ("de", "Das gilt für juristische Personen."),
        ("de", "Die 30-km/h-Zone bleibt."),
        ("pt", "A ideia lhe ocorreu ontem."),
        ("en", "A physician assistant signed the form."),
        ("en", "The town pays housing assistance to ten homes."),
        ("en", "The tip takes hazardous waste."),
        ("en", "He scored in additional time."),
        ("en", "She ran in the event that closed the games."),
        ("en", "The shares were pledged to the bank."),
        ("en", "They need no permit for permitted development."),
        ("de", "Viele leben in prekärer Beschäftigung."),
        ("de", "Die Polizei kam dem Dieb zuvor."),
        ("de", "Tags zuvor war das Bad noch offen."),
        ("de", "Ehemalige trafen sich am See."),
        ("de", "Das gilt seit heuer."),
        ("de", "Der Verein bittet um zahlreiche Teilnahme."),
        ("de", "Das Autolenker- und Radlerfest fällt aus."),
        ("pt", "O salão automóvel abre hoje."),
        ("pt", "A taxa de êxito subiu."),
        ("en", "Write to additional.staff@example.org or see example.org/numerous."),
        ("en", "The tag was #currently and the file is lengthy.pdf."),
        ("de", "Mehr steht auf www.example.org/bereits/5%rabatt."),
        ("de", "Die Schulden stiegen auf 7 Mrd. Anleger sind besorgt."),
        ("de", "Es fehlen noch 2 Mio. 40 Stellen sind bedroht."),
        ("de", "Man verkauft Brot, Käse usw. Gäste zahlen bar."),
        ("de", "Das Frühstück ist inkl. Kinder zahlen nichts."),
    ],
)
def test_a_word_stays_where_it_is_quoted_or_its_sense_is_another(lang, text):
    assert edited(text, lang) == text


def test_easing_follows_the_level_and_the_split_task_changes_no_word():
    text = "She purchased it whilst abroad."
    assert edited(text, "en", "B1") == "She purchased it while abroad."
    assert edited(text, "en", "A2") == "She bought it while abroad."
    assert plainpress.split(text, lang="en").text == text


@pytest.mark.parametrize(
    "word",
    [
        "Bundes-Regierung",
        "Bundes-Verfassungs-Gericht",
        "Kranken-Häuser",
        "Wissenschaft",
        "Gesellschaften",
        "Recklinghausen",
        "Schwarzenberger",
        "Unterrichtung",
        "Zwischenfall",
        "Verantwortlichen",
        "Rathaus",
    ],
)
def test_only_long_compounds_get_hyphens(word):
    assert hyphenate(word.replace("-", "").capitalize()) == word


@pytest.mark.parametrize(
    "text",
    [
        "Frau Baumeister wohnt in Friedrichshafen.",
        "Die Gemeinde Neuenkirchen liegt bei Oberhausen.",
        "Der Vorsitzende traf Durchreisende.",
        "Fragen gehen an Stadtverwaltung@example.org.",
    ],
)
def test_names_participles_and_addresses_get_no_hyphen(text):
    assert edited(text, "de", "A1") == text


def test_a1_has_hyphens_and_one_sentence_on_each_line():
    text = "Die Bundesregierung tagt. Sie nennt das „Bundesregierung neu“.\nDas Treffen endet heute."
    assert edited(text, "de", "A1", keep=1).split("\n") == [
        "Die Bundes-Regierung tagt.",
        "Sie nennt das „Bundesregierung neu“.",
        "",
        "Das Treffen endet heute.",
    ]


def test_an_eased_sentence_still_points_at_its_whole_source():
    text = "It rained. Approximately ten shops shut."
    assert plainpress.simplify(text, lang="en").sentences[1] == plainpress.Sentence(
        "About ten shops shut.", ((11, 40),)
    )


def test_hard_words_are_listed_without_names():
    english = plainpress.simplify("Ms Quistgaard called the plan preposterous and good.", lang="en", level="A2")
    german = plainpress.simplify("In Wilchingen begann die Flurbereinigung.", lang="de")
    assert [result.measured["hard_words"] for result in (english, german)] == [["preposterous"], ["Flurbereinigung"]]
