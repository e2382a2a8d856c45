"""Right edits that the checks must not take for a changed name, date or speaker."""

# ruff: noqa: E501

import pytest

import plainpress

TEXTS = [
    ("de", "Nach Einschätzung der Staatsanwaltschaft Gera hatte sich der Vorfall so aber nicht zugetragen."),
    ("de", "Das Haus am Fluss brannte in der Nacht völlig aus, wie die Nachrichtenagentur PTI unter Berufung auf die Polizei berichtete."),
    ("de", "Der Landkreis baut. Die Straße zwischen Lobeda und Kahla ist nach Angaben des Landkreises seit Montag wieder frei."),
    ("en", "But the unions say government proposals - which include two new schools for the north of the city by 2030 - are unrealistic."),
    ("pt", "O contrato era válido até abril de 2030, e inspeção da obra (anual) estava válida até abril de 2027."),
    ("pt", "Segundo informou o Blog da Ana Lima, a defesa de Melo pediu ao tribunal que as contas da campanha sejam separadas."),
]  # fmt: skip


@pytest.mark.parametrize(("lang", "text"), TEXTS)
def test_a_right_edit_gets_no_flag(lang, text):
    result = plainpress.split(text, lang=lang, split_style="many")
    assert result.text != text
    assert [flag.kind for flag in result.flags if flag.severity != "note"] == []
