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


def test_levels_keep_ever_less(samples):
    text = samples[0]["text"]
    words = [
        plainpress.simplify(text, level=level).measured["after"]["words"] for level in ("B1", "A2", "A1", "simple")
    ]
    assert words == sorted(words, reverse=True)
    assert len(set(words)) >= 3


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


@pytest.mark.parametrize(
    ("needed", "leaning"),
    [
        ("A baker from the north side spoke too.", "She wants the tram line through the old town."),
        ("Some shops fear the noise.", "However, the city council backs the new tram line."),
        ("A rival firm runs buses.", "The firm wants the new tram line through the old town."),
        ("Nora Quist owns a bakery.", "Quist wants the new tram line through the old town."),
        ('"We waited for years.', 'The new tram line will save the old town," one baker said.'),
        ("The builder denied any bribe.", "Critics say the city council sold the new tram line."),
    ],
)
def test_no_sentence_is_left_without_what_it_needs(needed, leaning):
    pair = [leaning, needed] if "denied" in needed else [needed, leaning]
    kept = [text for text in outputs(LEAD, *FILLER[:3], *pair, *FILLER[3:]) if leaning in text]
    assert len(kept) > 1
    assert all(needed in text for text in kept)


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


def test_a_claim_does_not_stay_while_a_later_denial_goes():
    claim, denial = "Critics accused the city council of selling the tram line.", "The mayor denied any wrongdoing."
    texts = outputs(LEAD, claim, *FILLER, denial)
    assert {denial in text for text in texts if claim in text} == {True}
    assert not all(claim in text for text in texts)


@pytest.mark.parametrize(
    ("lang", "lead", "first", "second", "filler"),
    [
        (
            "de",
            "Die Stadt baut eine neue Brücke.",
            "Die neue Brücke kostet die Stadt viel Geld.",
            "Das teilte ein Bauleiter mit.",
            "Im Sommer feiert ein Chor sein Fest am See.",
        ),
        (
            "de",
            "Die Stadt baut eine neue Brücke.",
            "Ein Anwohner sprach am Abend.",
            "Die Stadt habe die neue Brücke schlecht geplant.",
            "Im Sommer feiert ein Chor sein Fest am See.",
        ),
        (
            "pt",
            "A cidade vai construir uma ponte.",
            "Um rival tem uma fábrica.",
            "Em 2004, a empresa fez uma ponte na cidade.",
            "No verão há festas perto do lago.",
        ),
    ],
)
def test_speech_keeps_its_speaker_and_a_firm_its_introduction(lang, lead, first, second, filler):
    text = " ".join([lead, filler, filler, first, second, filler])
    texts = [plainpress.simplify(text, lang=lang, keep=keep).text for keep in KEEPS]
    leaning, needed = (first, second) if second.startswith("Das") else (second, first)
    assert {needed in text for text in texts if leaning in text} == {True}
