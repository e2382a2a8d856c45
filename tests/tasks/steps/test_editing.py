import pytest

import plainpress
from plainpress.tasks.languages.de.compounds import hyphenate


def edited(text, lang, level="A2", keep=0.999):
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
        ("de", "Der Bau kostet 1 Mrd.", "Der Bau kostet 1 Milliarde."),
        ("de", "Im vergangenen Jahr kamen 5 % mehr.", "Im letzten Jahr kamen 5 Prozent mehr."),
        ("de", "Der ehemalige Chef erhielt z. B. Geld.", "Der frühere Chef bekam zum Beispiel Geld."),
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
        ("en", "Massive Attack played first."),
        ("en", "It never occurred to her."),
        ("de", "Er erhielt die Klage aufrecht."),
        ("de", "Das gilt für juristische Personen."),
        ("de", "Die 30-km/h-Zone bleibt."),
        ("pt", "A ideia lhe ocorreu ontem."),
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


def test_a1_has_hyphens_and_one_sentence_on_each_line():
    text = "Die Bundesregierung tagt. Sie nennt das „Bundesregierung neu“.\nDas Treffen endet heute."
    assert edited(text, "de", "A1", keep=1).split("\n") == [
        "Die Bundes-Regierung tagt.",
        "Sie nennt das „Bundesregierung neu“.",
        "",
        "Das Treffen endet heute.",
    ]


@pytest.mark.parametrize(
    ("lang", "aside", "sentence"),
    [
        ("en", " ($7,000)", "The firm lost £5,000{} last week."),
        ("en", " (43)", "Helen Marsh{} won the race."),
        ("en", ", including two pianos", "The fire ruined many things{}."),
        ("en", ", which carries many old cars every working day,", "It rained. The bridge{} was closed in March."),
        ("de", " (SPD)", "Bürgermeister Karl Berg{} lobte den Plan."),
        ("de", " – darunter zwei Lehrer –", "Viele Gäste{} blieben bis zum Abend."),
        ("pt", " (veja o vídeo acima)", "A ponte caiu{} durante a chuva."),
    ],
)
def test_an_aside_goes_unless_all_is_to_be_kept(lang, aside, sentence):
    assert edited(sentence.format(aside), lang) == sentence.format("")
    assert aside.split()[-1].strip(",") in edited(sentence.format(aside), lang, keep=1)


@pytest.mark.parametrize(
    ("lang", "text", "kept"),
    [
        ("en", "Police held ten people, including the alleged leader.", "alleged"),
        ("en", "The fire ruined many things, including two pianos according to staff.", "according to staff"),
        ("en", "The fire ruined many things, including two pianos. Both pianos were old.", "including two pianos"),
        ("en", "The Green Party (GP) met today. The GP wants more trams.", "(GP)"),
        ("en", "The bridge, which carries many old cars every working day, was closed in March.", "old cars"),
        ("en", "Profit (before tax) rose sharply.", "(before tax)"),
        ("en", "It rained. The bridge, which may be unsafe for very heavy cars, was closed in March.", "may be unsafe"),
        ("de", "Die Polizei fasste zehn Männer, darunter den mutmaßlichen Anführer.", "mutmaßlichen"),
        ("de", "Viele Gäste – darunter laut Polizei zwei Lehrer – blieben.", "laut Polizei"),
        ("pt", "A polícia prendeu dez homens, incluindo o suposto chefe.", "suposto"),
    ],
)
def test_an_aside_stays_in_the_lead_or_with_a_hedge_a_source_or_something_that_comes_up_again(lang, text, kept):
    assert kept in edited(text, lang)


def test_an_eased_sentence_still_points_at_its_whole_source():
    text = "It rained. Approximately ten shops shut."
    assert plainpress.simplify(text, lang="en").sentences[1] == plainpress.Sentence(
        "About ten shops shut.", ((11, 40),)
    )


def test_hard_words_are_listed_without_names():
    english = plainpress.simplify("Ms Quistgaard called the plan preposterous and good.", lang="en", level="A2")
    german = plainpress.simplify("In Wilchingen begann die Tarifverhandlung.", lang="de")
    assert [result.measured["hard_words"] for result in (english, german)] == [["preposterous"], ["Tarifverhandlung"]]
