"""Sentences that must be split, and exactly how. A bar marks each cut."""

import pytest

import plainpress
from plainpress.tasks.languages.de.verbs import separate
from plainpress.tasks.languages.en.verbs import simple_past

ENGLISH = {
    "The council approved the plan on Monday, but the mayor has not signed it yet.": "The council approved the plan on Monday.|But the mayor has not signed it yet.",
    "The firm opened two shops in Leeds last year and it now employs forty people there.": "The firm opened two shops in Leeds last year.|It now employs forty people there.",
    "Finance minister Laura Benn flew to Paris on Friday and met the heads of three banks.": "Finance minister Laura Benn flew to Paris on Friday.|Laura Benn met the heads of three banks.",
    "A lorry hit the railway bridge on Sunday and blocked the main road for six hours.": "A lorry hit the railway bridge on Sunday.|The lorry blocked the main road for six hours.",
    "Farmers blocked the main road on Sunday and demanded a better price for their milk.": "Farmers blocked the main road on Sunday.|They demanded a better price for their milk.",
    "The tall 400 metres runner has had a poor season but hopes to do better in Rome.": "The tall 400 metres runner has had a poor season.|But the runner hopes to do better in Rome.",
    "According to the report, the dam was badly built, but the inspectors signed every form.": "According to the report, the dam was badly built.|But, according to the report, the inspectors signed every form.",
    "The club has sold its old ground and bought a new site near the river.": "The club has sold its old ground.|The club has bought a new site near the river.",
    "Ms Harlow, who runs the only bakery in the village, will retire in June.": "Ms Harlow runs the only bakery in the village.|Ms Harlow will retire in June.",
    "Peter Stone, head of research at the bank, expects a quiet year for the markets.": "Peter Stone is head of research at the bank.|Peter Stone expects a quiet year for the markets.",
    "The jury gave the first prize to Helen Marsh, who has written nine novels.": "The jury gave the first prize to Helen Marsh.|Helen Marsh has written nine novels.",
    "The school closed for two days last week because the heating system had failed.": "The school closed for two days last week.|This was because the heating system had failed.",
    "Although the harvest was poor this year, the price of bread has stayed the same.": "The harvest was poor this year.|But the price of bread has stayed the same.",
    "The river burst its banks on Tuesday night, forcing hundreds of families to leave their homes.": "The river burst its banks on Tuesday night.|This forced hundreds of families to leave their homes.",
    '"We will fight on," said Mary Olsen, who leads the union.': 'Mary Olsen, who leads the union, said:|"We will fight on."',
}
GERMAN = {
    "Die Stadt baut eine neue Schule am Fluss, aber das Land zahlt nur die Hälfte der Kosten.": "Die Stadt baut eine neue Schule am Fluss.|Aber das Land zahlt nur die Hälfte der Kosten.",
    "Graz – Der Gemeinderat tagte am Montag bis zum Abend und billigte den Haushalt für das kommende Jahr.": "Graz – Der Gemeinderat tagte am Montag bis zum Abend.|Der Gemeinderat billigte den Haushalt für das kommende Jahr.",
    "Ein Unbekannter brach in der Nacht in das Geschäft ein und erbeutete mehrere teure Uhren.": "Ein Unbekannter brach in der Nacht in das Geschäft ein.|Der Unbekannte erbeutete mehrere teure Uhren.",
    "Die Frau wurde aus dem brennenden Auto gerettet und in ein Krankenhaus gebracht.": "Die Frau wurde aus dem brennenden Auto gerettet.|Die Frau wurde in ein Krankenhaus gebracht.",
    "Der Verein sucht einen neuen Trainer, weil der alte Trainer im Sommer aufhört.": "Der Verein sucht einen neuen Trainer.|Denn der alte Trainer hört im Sommer auf.",
    "Die Preise steigen seit dem Herbst deutlich, weil sich die Lage stark verschlechtert hat.": "Die Preise steigen seit dem Herbst deutlich.|Denn die Lage hat sich stark verschlechtert.",
    "Weil der Platz völlig unter Wasser stand, fiel das Spiel am Sonntag aus.": "Der Platz stand völlig unter Wasser.|Deshalb fiel das Spiel am Sonntag aus.",
    "Der Sturm beschädigte das Dach der Halle, weshalb das Konzert am Freitag abgesagt werden musste.": "Der Sturm beschädigte das Dach der Halle.|Deshalb musste das Konzert am Freitag abgesagt werden.",
    "Die Polizei nahm den Mann am Montag fest, nachdem ein Zeuge ihn am Bahnhof erkannt hatte.": "Die Polizei nahm den Mann am Montag fest.|Zuvor hatte ein Zeuge ihn am Bahnhof erkannt.",
    "Anna Berger, die den Laden seit zwanzig Jahren führt, geht im Juni in Rente.": "Anna Berger führt den Laden seit zwanzig Jahren.|Anna Berger geht im Juni in Rente.",
    "Die Feuerwehr räumte in der Nacht ein Haus, in dem zwei Familien mit Kindern wohnen.": "Die Feuerwehr räumte in der Nacht ein Haus.|In diesem Haus wohnen zwei Familien mit Kindern.",
    "Die Polizei stoppte am Abend einen Wagen, der ohne Licht auf der Autobahn fuhr.": "Die Polizei stoppte am Abend einen Wagen.|Dieser fuhr ohne Licht auf der Autobahn.",
    "Die Lage sei seit dem Herbst sehr ernst, aber die Stadt habe noch genug Geld.": "Die Lage sei seit dem Herbst sehr ernst.|Aber die Stadt habe noch genug Geld.",
}
PORTUGUESE = {
    "A prefeitura abriu duas escolas neste ano, mas o número de vagas ainda é pequeno.": "A prefeitura abriu duas escolas neste ano.|Mas o número de vagas ainda é pequeno.",
    "Uma árvore caiu sobre a avenida durante a noite e bloqueou o trânsito por três horas.": "Uma árvore caiu sobre a avenida durante a noite.|A árvore bloqueou o trânsito por três horas.",
    "A empresa abriu uma fábrica no interior e se tornou a maior produtora de sucos do estado.": "A empresa abriu uma fábrica no interior.|A empresa se tornou a maior produtora de sucos do estado.",
    "A ponte, que foi construída há mais de cem anos, ficará fechada até o fim de março.": "A ponte foi construída há mais de cem anos.|A ponte ficará fechada até o fim de março.",
    "O presidente do sindicato, Carlos Mota, participou da reunião com os donos das fábricas.": "Carlos Mota é presidente do sindicato.|Carlos Mota participou da reunião com os donos das fábricas.",
    "O projeto foi apresentado ontem pela vereadora, que trabalha com o tema há dez anos.": "O projeto foi apresentado ontem pela vereadora.|A vereadora trabalha com o tema há dez anos.",
    "O prêmio foi entregue ontem a Marcos Teixeira, que escreveu nove livros para crianças.": "O prêmio foi entregue ontem a Marcos Teixeira.|Marcos Teixeira escreveu nove livros para crianças.",
    "Segundo a polícia, o motorista estava bêbado e avançou dois sinais vermelhos no centro.": "A polícia diz:|O motorista estava bêbado.|O motorista avançou dois sinais vermelhos no centro.",
    "O ministro disse que o banco escondeu as perdas e que os auditores ajudaram a diretoria.": "O ministro disse:|O banco escondeu as perdas.|Os auditores ajudaram a diretoria.",
    "A chuva derrubou a única ponte da região, o que deixou três vilas sem acesso.": "A chuva derrubou a única ponte da região.|Isso deixou três vilas sem acesso.",
    "A escola ficou fechada por dois dias, pois a chuva destruiu uma parte do telhado.": "A escola ficou fechada por dois dias.|O motivo é que a chuva destruiu uma parte do telhado.",
}
CASES = [
    (lang, *case) for lang, cases in (("en", ENGLISH), ("de", GERMAN), ("pt", PORTUGUESE)) for case in cases.items()
]


@pytest.mark.parametrize(("lang", "source", "expected"), CASES)
def test_split(lang, source, expected):
    result = plainpress.split(source, lang=lang)
    assert "|".join(sentence.text for sentence in result.sentences) == expected, result.measured["refusals"]


def test_pieces_are_split_again():
    text = (
        "Ms Harlow, who runs the only bakery in the village, will retire at the end of June, "
        "but her son will keep the shop open."
    )
    assert len(plainpress.split(text, lang="en").sentences) == 3


def test_only_the_style_many_splits_a_short_sentence():
    text = "The shop is open, but the bank is closed."
    assert plainpress.split(text, lang="en").text == text
    assert plainpress.split(text, lang="en", split_style="many").text == "The shop is open. But the bank is closed."


def test_the_unguarded_style_asks_for_review():
    result = plainpress.split("The shop is open, and the bank is closed.", lang="en", split_style="paper")
    assert (len(result.sentences), result.status, result.flags[0].kind) == (2, "review", "unguarded")


def test_a_repeated_subject_points_back_at_its_source():
    text = "Ms Harlow, who runs the only bakery in the village, will retire in June."
    spans = plainpress.split(text, lang="en").sentences[1].source
    assert [text[start:end] for start, end in spans] == ["Ms Harlow", "will retire in June."]


@pytest.mark.parametrize(
    ("form", "parts"),
    [
        ("aufhört", ("auf", "hört")),
        ("zurückkehrte", ("zurück", "kehrte")),
        ("stattfindet", ("statt", "findet")),
        ("herausfand", ("heraus", "fand")),
        ("bezahlt", ("", "bezahlt")),
        ("antwortete", ("", "antwortete")),
        ("arbeitet", ("", "arbeitet")),
        ("unterstützt", ("", "unterstützt")),
        ("umfährt", None),
        ("leidtut", None),
    ],
)
def test_german_separable_verbs(form, parts):
    assert separate(form) == parts


def test_english_past_forms():
    forms = ["dropping", "trying", "agreeing", "closing", "winning", "hurting", "being"]
    assert list(map(simple_past, forms)) == ["dropped", "tried", "agreed", "closed", "won", None, None]


@pytest.mark.parametrize("teachers", ["Lehrer", "Lehrer*innen", "Lehrer:innen"])
def test_a_colon_inside_a_word_ends_no_clause(teachers):
    text = f"Das Land baut im Herbst zwei neue Schulen, aber die {teachers} bekommen in diesem Jahr kein Geld."
    assert plainpress.split(text, lang="de").text == text.replace(", aber", ". Aber")


@pytest.mark.parametrize(
    ("subject", "wrong"),
    [("Beschäftigte", "Die Beschäftigte "), ("Streikende", "Die Streikende "), ("Versicherte", "Die Versicherte ")],
)
def test_a_noun_that_declines_like_an_adjective_is_repeated_in_its_right_form_or_not_at_all(subject, wrong):
    text = f"{subject} fordern in den Städten höhere Zahlungen und planen für den Montag einen großen Protest."
    assert wrong not in plainpress.split(text, lang="de").text


@pytest.mark.parametrize(
    ("lang", "source", "expected"),
    [
        (
            "en",
            "The minister said that the bank had hidden its losses and the auditors had helped it.",
            "The minister said:\nThe bank had hidden its losses. The auditors had helped it.",
        ),
        (
            "en",
            "The driver was drunk and he ran two red lights before the crash, police said.",
            "Police said:\nThe driver was drunk. He ran two red lights before the crash.",
        ),
        (
            "en",
            "The dam was badly built and the inspectors took bribes, according to the report.",
            "According to the report:\nThe dam was badly built. The inspectors took bribes.",
        ),
        (
            "en",
            "The coach was clear: the team played badly and the referee helped the other side.",
            "The coach was clear:\nthe team played badly and the referee helped the other side.",
        ),
        (
            "de",
            "Laut Polizei war der Fahrer betrunken und überfuhr zwei rote Ampeln in der Innenstadt.",
            "Die Polizei sagt:\nDer Fahrer war betrunken. Der Fahrer überfuhr zwei rote Ampeln in der Innenstadt.",
        ),
        (
            "de",
            "Der Fahrer war betrunken und er überfuhr zwei rote Ampeln, teilte die Polizei mit.",
            "Die Polizei teilte mit:\nDer Fahrer war betrunken. Er überfuhr zwei rote Ampeln.",
        ),
        (
            "de",
            "Wie die Polizei mitteilte, war der Fahrer betrunken und er überfuhr zwei rote Ampeln.",
            "Die Polizei teilte mit:\nDer Fahrer war betrunken. Er überfuhr zwei rote Ampeln.",
        ),
        (
            "pt",
            "O motorista, segundo a polícia, estava bêbado e avançou dois sinais vermelhos no centro.",
            "A polícia diz:\nO motorista estava bêbado. O motorista avançou dois sinais vermelhos no centro.",
        ),
        (
            "pt",
            "O ministro disse que o banco escondeu as perdas e os auditores ajudaram a diretoria.",
            "O ministro disse:\nO banco escondeu as perdas. Os auditores ajudaram a diretoria.",
        ),
        (
            "pt",
            "O motorista estava bêbado e avançou dois sinais vermelhos no centro, afirmou o delegado.",
            "O delegado afirmou:\nO motorista estava bêbado. O motorista avançou dois sinais vermelhos no centro.",
        ),
        (
            "pt",
            "Para especialistas, o surto preocupa muito, pois nada pode ser feito contra o vírus.",
            "Especialistas avaliam:\nO surto preocupa muito. O motivo é que nada pode ser feito contra o vírus.",
        ),
        (
            "pt",
            "O pedido foi arquivado na semana passada pelo presidente, mas coube recurso ao plenário.",
            "O pedido foi arquivado na semana passada pelo presidente. Mas coube recurso ao plenário.",
        ),
        (
            "en",
            '"The plan has failed, but the government will never admit it in public," she said.',
            'She said:\n"The plan has failed. But the government will never admit it in public."',
        ),
        (
            "en",
            "'The plan has failed, but the government will never admit it in public.'",
            "'The plan has failed. But the government will never admit it in public.'",
        ),
        (
            "en",
            '"It is sad. The plan has failed, but the government will never admit it in public. We know."',
            '"It is sad. The plan has failed. But the government will never admit it in public. We know."',
        ),
        (
            "de",
            "„Der Plan ist gescheitert, aber die Regierung gibt das in der Öffentlichkeit niemals zu.“",
            "„Der Plan ist gescheitert. Aber die Regierung gibt das in der Öffentlichkeit niemals zu.“",
        ),
        (
            "de",
            "Die Suche dauert oft lange, weil die Regeln von Stadt zu Stadt sehr deutlich schwanken können.",
            "Die Suche dauert oft lange. Der Grund ist, dass die Regeln von Stadt zu Stadt sehr deutlich schwanken können.",
        ),
        (
            "pt",
            "O relator do projeto e o secretário da Fazenda, Paulo Reis, foram ao encontro dos prefeitos.",
            "Paulo Reis é secretário da Fazenda. O relator do projeto e Paulo Reis foram ao encontro dos prefeitos.",
        ),
    ],
)
def test_a_claim_stays_under_its_speaker_and_a_quotation_inside_its_marks(lang, source, expected):
    result = plainpress.split(source, lang=lang, split_style="many")
    assert (result.text, result.status) == (expected, "ok")
