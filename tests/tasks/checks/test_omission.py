import pytest

import plainpress

CLAIM = "Tenants accuse the builder Norvex of hiding cracks in their flats."
DETAIL = "The flats were built ten years ago near the river."


def omitted(source, output, lang="en"):
    flags = plainpress.check(source, output, lang=lang).flags
    return [source[slice(*flag.source[0])] for flag in flags if flag.kind == "omission"]


@pytest.mark.parametrize(
    ("lang", "kept", "reply"),
    [
        ("en", CLAIM, "The builder denied any wrongdoing."),
        ("en", CLAIM, "Norvex said all flats had passed their tests."),
        ("en", "A bridge fell into the river on Monday.", "The report turned out to be a hoax."),
        ("en", "Fares will fall next year.", "But only children will gain."),
        ("de", "Ein Gericht verurteilte den Wirt zu einer Geldstrafe.", "Das Urteil ist nicht rechtskräftig."),
        ("pt", "O tribunal condenou o prefeito.", "A defesa disse que vai recorrer."),
    ],
)
def test_a_dropped_reply_correction_or_limit_is_flagged_with_its_span(lang, kept, reply):
    assert omitted(f"{kept} {reply}", kept, lang) == [reply]


def test_a_dropped_detail_is_not():
    reply = "Norvex said all flats had passed their tests."
    assert omitted(f"{CLAIM} {reply} {DETAIL}", f"{CLAIM} {reply}") == []


def test_a_reply_to_what_is_dropped_too_is_not():
    assert omitted(f"{DETAIL} {CLAIM} Norvex said all had passed their tests.", DETAIL) == []


def test_shortening_that_may_have_cut_a_reply_goes_to_review():
    reply = "The council said that its engineer had seen no cracks."
    result = plainpress.simplify(" ".join([CLAIM, *[DETAIL] * 6, reply]), lang="en", keep=0.4)
    [flag] = [flag for flag in result.flags if flag.kind == "omission"]
    assert result.status == "review"
    assert (result.original[slice(*flag.source[0])], result.text[slice(*flag.output[0])]) == (reply, CLAIM)
