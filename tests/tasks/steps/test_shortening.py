import re

import pytest

import plainpress

LEAD = "The city council approved a new tram line through the old town on Monday."
FILLER = [
    "Work on the tram line will start in the spring of next year.",
    "The weather in the region was mild for most of last winter.",
    "Several cafes near the river changed owners during the past decade.",
    "A street festival takes place in the old market every second August.",
    "Local schools close for six weeks during the long summer holiday.",
    "The regional museum shows a large collection of painted wooden clocks.",
]
KEEPS = [share / 20 for share in range(1, 21)]


def outputs(*sentences, separator=" "):
    return [plainpress.simplify(separator.join(sentences), lang="en", keep=keep).text for keep in KEEPS]


@pytest.mark.parametrize("keep", [0.3, 0.5, 0.7, 0.9])
def test_keep_is_honoured(keep):
    text = " ".join(sentence.replace("The", f"The {n}th") for n in range(4, 12) for sentence in [LEAD, *FILLER])
    measured = plainpress.simplify(text, lang="en", keep=keep).measured
    assert measured["after"]["words"] / measured["before"]["words"] == pytest.approx(keep, rel=0.1)


@pytest.mark.parametrize("level", ["A1", "A2", "B1"])
def test_a_level_drops_no_statement(samples, level):
    for result in plainpress.stream((sample["text"] for sample in samples), plainpress.Settings(level=level)):
        covered = {at for sentence in result.sentences for span in sentence.source for at in range(*span)}
        dropped = re.findall(r"\w+", "".join(" " if at in covered else c for at, c in enumerate(result.original)))
        assert all(len(word) < 9 and word.islower() for word in dropped)  # only conjunctions, at a split


def test_shortening_cuts_from_the_end():
    whole = " ".join([LEAD, *FILLER])
    assert all(whole.startswith(text) for text in outputs(LEAD, *FILLER))
    assert plainpress.simplify(whole, level="simple", lang="en").text == " ".join([LEAD, *FILLER[:2]])


@pytest.mark.parametrize(
    ("lang", "aside", "sentence"),
    [
        ("en", " ($7,000)", "The firm lost £5,000{} last week."),
        ("en", " (pictured)", "Helen Marsh{} won the race."),
        ("de", " (umgerechnet 40 Euro)", "Die Karte kostet 45 Dollar{} im Monat."),
        ("pt", " (veja o vídeo acima)", "A ponte caiu{} durante a chuva."),
    ],
)
def test_an_aside_with_no_fact_goes_unless_all_is_to_be_kept(lang, aside, sentence):
    assert plainpress.simplify(sentence.format(aside), lang=lang).text == sentence.format("")
    assert aside in plainpress.simplify(sentence.format(aside), lang=lang, keep=1).text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Helen Marsh (43) won the race."),
        ("en", "The fire ruined many things, including two pianos."),
        ("en", "The firm lost £5,000 (£7,000) last year."),
        ("en", "Pictures by Monet sold for a record sum."),
        ("en", "Reporting by the paper led to two arrests."),
        ("en", "Sign up rates fell by half."),
        ("pt", "A empresa respondeu (leia abaixo a íntegra da nota)."),
        ("de", "Karl Berg (SPD) lobte den Plan."),
        ("de", "Bild: Der Kanzler tritt zurück."),
        ("de", "(APA, 3.5.2020) Der Zug fährt wieder."),
        ("pt", "Leia mais: Ponte fecha A obra parou ontem. Ninguém sabe o motivo."),
    ],
)
def test_what_holds_a_fact_stays(lang, text):
    assert plainpress.simplify(text, lang=lang, level="A2").text == text


def test_keep_one_drops_no_sentence():
    text = "\n".join([LEAD, "Photo: Ann Lee", *FILLER])
    assert plainpress.simplify(text, lang="en", keep=1).text == text


def test_a_short_item_stays_whole():
    text = " ".join([LEAD, *FILLER[:2]])
    assert plainpress.simplify(text, level="simple", lang="en").text == text


def test_the_lead_always_stays_and_credits_go():
    for text in outputs("Photo: Ann Lee", LEAD, *FILLER, "Read more about trams here.", separator="\n")[:-1]:
        assert text.startswith(LEAD)
        assert "Read more" not in text


def test_a_heading_never_stands_alone():
    texts = outputs(LEAD, *FILLER[:3], "The new tram line", *FILLER[3:], separator="\n")
    assert all(("The new tram line\n" in text + "\n") == (FILLER[3] in text) for text in texts)


@pytest.mark.parametrize("byline", ["By Ann Lee", "By Ann Lee, transport reporter", "Image credit: City Archive"])
def test_a_byline_goes_but_a_sentence_like_one_stays(byline):
    lead = "By Monday Ann Lee had approved the tram line."
    assert plainpress.simplify(f"{byline}\n{lead}", lang="en").text == lead


def test_a_teaser_that_runs_into_a_quotation_takes_none_of_it_away():
    text = f'{LEAD} Read more: Trams "We waited for years. It was worth it," a baker said.'
    assert plainpress.simplify(text, lang="en").text == text


ACCUSATIONS = {
    "en": "Tenants accuse the builder Norvex of hiding cracks in their flats.",
    "de": "Mieter werfen der Baufirma Norvex gefährliche Mängel vor.",
    "pt": "Moradores acusam a construtora Norvex de esconder falhas.",
}
OTHER_NEWS = {
    "en": FILLER[1],
    "de": "Im Sommer feiert ein Chor sein Fest am See.",
    "pt": "No verão há festas perto do lago.",
}


@pytest.mark.parametrize(
    ("lang", "reply"),
    [
        ("en", "The builder denied any wrongdoing."),
        ("en", "Norvex said all flats had passed their tests."),
        ("en", '"We will appeal," a lawyer said.'),
        ("en", "Nobody there could be reached for comment."),
        ("en", "A baker owns the ground floor. She said the claims were unfounded."),
        ("de", "Norvex teilte mit, alle Wohnungen seien geprüft."),
        ("de", "Das Urteil ist nicht rechtskräftig."),
        ("de", "Ein Anwalt kündigte Berufung an."),
        ("pt", "A Norvex informou que todos os prédios passaram nos testes."),
        ("pt", "Procurada, a direção não se manifestou."),
    ],
)
def test_a_reply_stays_with_what_it_leans_on_wherever_it_stands(lang, reply):
    filler = [OTHER_NEWS[lang]] * 6
    result = plainpress.simplify(" ".join([ACCUSATIONS[lang], *filler, reply, *filler]), lang=lang, keep=0.3)
    assert result.text.endswith(reply)
    assert result.text.count(OTHER_NEWS[lang]) < 5
    assert result.status == "ok"


def test_a_block_quotation_keeps_the_name_below_it():
    texts = outputs(LEAD, *FILLER[:2], "“We have waited for years.”", "Nora Quist, baker", *FILLER[2:], separator="\n")
    assert {("waited" in text, "Quist" in text) for text in texts} == {(True, True), (False, False)}


def test_a_reply_goes_with_its_accusation():
    texts = outputs(LEAD, *FILLER[:3], ACCUSATIONS["en"], *FILLER[3:], "The builder denied any wrongdoing.")
    assert {("accuse" in text, "denied" in text) for text in texts} == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('"You have wasted our money!"', "Quist shouted from the back of the hall."),
        ('"You have wasted our money."', "Quist said so at the end of the meeting."),
        ('"We waited for years.', 'It will save the old town," one baker said.'),
        ("Fares will fall next year.", "However, only children will gain."),
    ],
)
def test_no_cut_parts_a_quotation_from_its_speaker_or_a_statement_from_its_limit(first, second):
    texts = outputs(LEAD, *FILLER[:2], first, second, *FILLER[2:])
    assert {(first in text, second in text) for text in texts} == {(True, True), (False, False)}
