"""Words that belong together. A sentence may be split elsewhere, but the words in brackets must stay as they are."""

# ruff: noqa: E501

import re

import pytest

import plainpress
from plainpress.tasks.steps.splitting import ranker

TIES = {
    "en": [
        "Last year the singer Ann Lee fainted in [Leeds while the choir was on stage], having caught a bad cold.",
        "Acme shares fell to 17 [pence after the bid was announced] while Bolt shares were up at 31 pence.",
        "The choir sang new versions of their [songs Blue River, I've Been Away], Night Train and Home to the crowd on Monday.",
        "The tax office is looking into the accounts of the insurance broker Acme [Holdings, the firm has said].",
        "[Manchester United boss Gary Smith] could face a trip back to old club Leeds if they win their replay.",
        "For many long years she has served [under Presidents Tom Hill], Bill Moore, Ann Lee, and Mary Stone.",
    ],
    "de": [
        # When and where.
        "Der junge Mann aus Gera wurde am Montag bei einem Unfall in der Nähe [von einem Lastwagen überrollt].",
        "Sein schönstes Tor für den Verein hatte der junge [Stürmer im Mai 2003] erzielt.",
        "Rund 200 Menschen [gedachten am Montagabend in Gera] der Opfer des schweren Anschlags in Halle.",
        # Who says so.
        "Nach gängiger Vorstellung herrscht der Markt über die [Politik, die] ihrerseits über die Bürger herrscht.",
        "Kritik an dem neuen Plan gibt es [Bürgermeister Berg] zufolge noch aus den Reihen der Opposition.",
        "Die letzte Fähre fuhr am Montag, wie Max Berg von der Nordbau [GmbH in Kiel] berichtete.",
        # Word order.
        "Wie Bürgermeisterin Anna Berg am Montag erklärte, sei das Geld für Hilfen an die Schule [in Gera gedacht].",
        "Dieser zeigt, [dass 60 Prozent] der Belegschaft weiblich ist und 40 Prozent der Mitarbeiter in den USA schwarzer Hautfarbe sind.",
        "Neue Messungen der Behörde ergaben, dass auch die [Inseln draußen] auf See stark mit Öl verschmutzt sind.",
        "Sie forscht seit Jahren mit Kollegen vom Institut für Angewandte [Ökologie: Wasser], Boden, Luft der Universität Graz.",
        "Das bedeutet, ich gucke in meinem Verein und in meiner [Familie, wen] können wir fragen.",
        # Links.
        "Am Ende ging es der Stadt darum, die optimale Lösung zu [finden, bei der] der Park am wenigsten gestört wird.",
        "Auch in Hessen ist ein ähnliches Gesetz [geplant, um] die Zahl der leeren Wohnungen in Kassel zu senken.",
        "Die Regel ist für sich betrachtet [absurd, da] das Amt für weniger Lärm in den Straßen sorgen sollte.",
        "Den Hut tragen [Männer, weil] sie ihn schön finden (oder das Kämmen am Morgen lästig).",
        "Es handelte sich um einen alten [Schuppen, wobei] nun ein neues technisches Gutachten eingeholt werde.",
    ],
    "pt": [
        "“A decisão do tribunal aumenta a nossa confiança na vitória”, disse o ex-prefeito Rui Melo, pré-candidato [do PV ao governo] da Bahia.",
        "De acordo com o Dr. Rui [Melo, chefe] da equipe médica que atende a cantora, ela já tinha uma doença antiga no coração.",
        "[Segundo o advogado, a prefeitura] colaborou com a investigação, dando como exemplo os documentos da obra.",
        'O juiz disse [também que o projeto] poderia ajudar os fraudadores do país, "um ladrão não vai declarar o dinheiro. Vai ser difícil."',
        "Ou avançamos com as obras da [ponte e abrimos] a estrada ou vamos cair num buraco muito fundo.",
        "A Norte Minerais diz que fará a pesquisa em uma pequena [área e que esta] respeitará os animais dali.",
        "Na conversa com os jornalistas, Melo disse simultaneamente que tem pouco [dinheiro e que] vai aumentar os salários.",
        "Na festa, Melo elogiou a criação de empregos na cidade, falou das obras de seu governo, em especial para os [pobres, e visitou] a nova fábrica.",
        "Trata-se de uma mudança importante na política da [cidade, pois] até então a prefeitura apenas vinha multando os donos.",
    ],
}


@pytest.mark.parametrize(("lang", "marked"), [(lang, marked) for lang, own in TIES.items() for marked in own])
def test_words_that_belong_together_stay_together(lang, marked, monkeypatch):
    monkeypatch.setattr(ranker, "chance", lambda proposal: 1.0)  # the rules and the guard must do it alone
    before, tie, after = re.split(r"[][]", marked)
    assert tie in plainpress.split(before + tie + after, lang=lang, split_style="many").text


def test_a_comma_and_a_space_before_the_closing_mark_become_a_full_stop():
    text = '"The council is giving way to pressure from the big firms, " party spokesman Tom Hill said.'
    assert plainpress.split(text, lang="en").text.endswith('the big firms."')
