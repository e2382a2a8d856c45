import pytest

import plainpress
from plainpress.tasks.analysis.levels import CEFR

LADDERS = {
    "en": [
        "The town has a new bus. The bus is red. It goes to the park.",
        "The town council has bought several electric buses, which will serve the northern districts from May.",
        "Notwithstanding protracted deliberations concerning procurement irregularities, which auditors characterised "
        "as systemic, the municipality inaugurated an electrified fleet whose amortisation remains contentious.",
    ],
    "de": [
        "Die Stadt hat einen Bus. Der Bus ist neu. Er fährt zum Park.",
        "Die Stadt hat mehrere neue Busse gekauft, die ab Mai im Norden fahren.",
        "Ungeachtet langwieriger Erörterungen vergaberechtlicher Verstöße, die der Rechnungshof beanstandete, "
        "beschaffte die Stadtverwaltung eine Elektrobusflotte, deren Wirtschaftlichkeit umstritten bleibt.",
    ],
    "pt": [
        "A cidade tem um ônibus. O ônibus é novo. Ele vai ao parque.",
        "A prefeitura comprou vários ônibus novos, que vão atender os bairros do norte a partir de maio.",
        "Não obstante as prolongadas deliberações concernentes a irregularidades licitatórias, que os auditores "
        "qualificaram de sistêmicas, a municipalidade inaugurou uma frota cuja amortização permanece controversa.",
    ],
}


@pytest.mark.parametrize("lang", LADDERS)
def test_harder_text_gets_a_higher_level(lang):
    easy, middling, hard = (plainpress.split(text, lang=lang).measured["before"]["level"] for text in LADDERS[lang])
    assert (easy, hard) == ("A1", "C2")
    assert middling in CEFR[1:4]


def test_a_split_lowers_the_score():
    text = "The bridge was opened on Monday after many repairs, but heavy lorries must still take the ring road."
    measured = plainpress.split(text, lang="en").measured
    assert measured["after"]["score"] < measured["before"]["score"] - 1


@pytest.mark.parametrize(
    ("rung", "required", "status", "flags"),
    [(0, True, "ok", []), (2, False, "ok", ["level-not-reached"]), (2, True, "review", ["level-not-reached"])],
)
def test_a_missed_level_is_flagged_and_needs_review_only_if_required(rung, required, status, flags):
    settings = plainpress.Settings(level="A2", lang="en", require_level=required)
    (result,) = plainpress.stream([LADDERS["en"][rung]], settings)
    assert (result.status, [flag.kind for flag in result.flags]) == (status, flags)
