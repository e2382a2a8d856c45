"""Signs, scores, dates in figures, and Swiss and Portuguese sums."""

import pytest

import plainpress

FRAMES = {
    "en": "The office gave {} on its website.",
    "de": "Das Amt nannte {} auf seiner Seite.",
    "pt": "O órgão indicou {} na sua página.",
}


def kinds(lang, before, after):
    return {flag.kind for flag in plainpress.check(*map(FRAMES[lang].format, (before, after)), lang=lang).flags}


@pytest.mark.parametrize(
    ("lang", "before", "after"),
    [
        ("en", "−7 degrees", "7 degrees"),
        ("en", "7 degrees", "minus 7 degrees"),
        ("en", "7 degrees below zero", "7 degrees"),
        ("en", "-£3m", "£3m"),
        ("en", ".25 percent", "25 percent"),
        ("en", "2-0", "0-2"),
        ("en", "5/6/2024", "6/5/2024"),
        ("de", "–1,2 Prozent", "+1,2 Prozent"),
        ("de", "2:0", "0 zu 2"),
        ("de", "5.6.2024", "6.5.2024"),
        ("de", "2024-06-05", "5. Mai 2024"),
        ("de", "4 Mia. Franken", "4 Mio. Franken"),
        ("de", "Fr. 35.–", "35 Euro"),
        ("de", "35,- Euro", "35 Franken"),
        ("pt", "3 graus negativos", "3 graus"),
        ("pt", "2 a 0", "0 a 2"),
        ("pt", "5/6/2024", "6/5/2024"),
        ("pt", "3 biliões de euros", "3 mil milhões de euros"),
        ("pt", "12 M€", "12 euros"),
    ],
)
def test_a_changed_figure_is_flagged(lang, before, after):
    assert kinds(lang, before, after) & {"number", "date", "unit"}


@pytest.mark.parametrize(
    ("lang", "before", "after"),
    [
        ("en", "−7 degrees", "minus 7 degrees"),
        ("en", "-7 degrees", "7 degrees below zero"),
        ("en", ".25 percent", "0.25 percent"),
        ("en", "3-5 days", "3 to 5 days"),
        ("en", "25/6/2024", "25 June 2024"),
        ("de", "+1,2 Prozent", "1,2 Prozent"),
        ("de", "2:0", "2 zu 0"),
        ("de", "5.6.2024", "5. Juni 2024"),
        ("de", "05.06.2024", "5.6.2024"),
        ("de", "4 Mia. Fr.", "4 Milliarden Franken"),
        ("de", "Fr. 1'350.–", "1350 Franken"),
        ("pt", "-3 graus", "3 graus negativos"),
        ("pt", "05/06/2024", "5 de junho de 2024"),
        ("pt", "12 M€", "12 milhões de euros"),
        ("pt", "3 mil M€", "3 mil milhões de euros"),
    ],
)
def test_the_same_figure_in_another_form_is_not(lang, before, after):
    assert kinds(lang, before, after) == set()
