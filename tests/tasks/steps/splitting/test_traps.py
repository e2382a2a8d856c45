"""Sentences that a careless split would falsify or break. Each must come back as it was."""

import pytest

import plainpress

TRAPS = {
    "doubt": [
        ("de", "Ein mutmaßlicher Täter floh am Abend über die Brücke und versteckte sich in einem Keller."),
        ("en", "A suspected burglar climbed over the garden wall at night and hid inside an old shed."),
    ],
    "attribution": [
        ("en", "The union claims the firm has broken the law, but the managers have kept it quiet."),
        ("en", "The plan has failed, she said, but the government will never admit it in public."),
        ("en", "He denied that he had taken the money and had hidden it in a foreign bank."),
        ("en", "The mayor allegedly took the money from the fund and spent it on a boat."),
        ("en", "The car stopped at the light and the cyclist rode into it, in the driver's version of events."),
        ("en", "Witnesses described how the driver lost control, and the bus rolled down the hill."),
        ("de", "Der Anklage nach fälschte er die Papiere im März und schickte sie an die Bank."),
        ("de", "Kritiker halten den Plan für falsch, er kostet zu viel und bringt den Bürgern nichts."),
        ("de", "Der Bürgermeister blieb am Montag gelassen, die Lage entspanne sich von Tag zu Tag."),
        ("de", "In einer Umfrage findet fast jeder Zweite, das Angebot an Bussen ist zu schlecht."),
        ("de", "Der Mann soll das Geld genommen haben und seine Frau kaufte davon ein großes Haus."),
        ("de", "Aus ihrer Sicht ist der Plan gescheitert und die Stadt verliert jeden Tag viel Geld."),
        ("pt", "Ele disse que a empresa investe em pesquisa e que se associou a um grupo europeu."),
        ("pt", "O prefeito teria desviado o dinheiro da obra e comprou uma fazenda no interior."),
    ],
    "condition": [
        ("en", "If the talks fail, the drivers will strike on Monday and the schools will close."),
        ("en", "The drivers will strike on Monday and the schools will close if the talks fail."),
        ("en", "Under the new plan, the city will close two schools and it will sell the land."),
        ("en", "Unless the bank pays, the firm will close, but its owners will keep the land."),
        ("en", "The company will move to Leeds, provided the council pays, and it will hire 200 staff."),
        ("en", "The drug is safe for adults and works well, except when it is taken with alcohol."),
        ("en", "Until 2010, the firm built its own engines and it employed four hundred people in Leeds."),
        ("de", "Früher baute die Firma ihre Motoren selbst und beschäftigte vierhundert Menschen in Gera."),
        ("pt", "Até 2010, a empresa fabricou os seus motores e empregou quatrocentas pessoas na cidade."),
        ("pt", "Quando os preços sobem, as pessoas compram menos e as empresas cortam vagas."),
        ("de", "Wenn die Gespräche scheitern, streiken die Fahrer am Montag und die Schulen bleiben zu."),
        ("de", "Scheitern die Gespräche am Freitag, streiken die Fahrer und die Schulen bleiben geschlossen."),
        ("de", "Öffnet man den Anhang, startet das Programm sofort und löscht alle Dateien auf dem Rechner."),
        ("de", "Bei einem Sieg steigt der Verein in die erste Liga auf und bekommt mehr Geld."),
        ("pt", "Se as conversas falharem, os motoristas entram em greve e as escolas fecham na segunda."),
        ("pt", "Caso o banco não pague, a empresa fecha as portas e os donos vendem o terreno."),
    ],
    "negation, modal or question": [
        ("en", "She did not leave the party because she had lost the vote on the budget."),
        ("en", "It is not true that the mayor resigned, and the council sold the land to his brother."),
        ("en", "Nobody came to the meeting on Monday and asked about the cost of the plan."),
        ("en", "Few voters read the long report and understood what it meant for their taxes."),
        ("en", "The firm could close its plant in Leeds, which would cost four hundred jobs, and move abroad."),
        ("en", "The firm may close its plant in Leeds and move the work to Poland next year."),
        ("en", "Did the bank hide its losses, and did the auditors help it for many years?"),
        ("de", "Sie verließ die Partei nicht, weil sie die Abstimmung über den Haushalt verloren hatte."),
        ("de", "Kein Besucher kam am Montag zur Sitzung und fragte nach den Kosten des Plans."),
        ("de", "Der Mann wurde nicht von der Polizei verhaftet und in ein Gefängnis gebracht."),
        ("pt", "Ela não deixou o partido porque perdeu a votação sobre o orçamento da cidade."),
        ("pt", "Nenhum morador foi à reunião de segunda e perguntou sobre o custo da obra."),
    ],
    "a clause inside a clause": [
        ("en", "The police found the man who stole the car and drove it into the river."),
        ("en", "Prices rose sharply when the port closed and the ships went to other countries."),
        ("en", "The firm plans to cut its costs next year and raise the price of its cars."),
        ("en", "Ten people were injured in the storm and five hundred left homeless across the region."),
        ("de", "Wir wollten die Messung noch machen, bevor die Sonde zu weit von der Sonne entfernt ist."),
        ("en", "The aim was to show that rather than being a burden, allowing visitors in would bring money."),
        ("de", "Die Polizei fand den Mann, der das Auto stahl und es in den Fluss fuhr."),
        ("pt", "A polícia encontrou o homem que roubou o carro e jogou as chaves no rio."),
    ],
    "restrictive clause": [
        ("en", "Workers who joined the firm after 2010 will get a smaller pension from next year."),
        ("de", "Die Arbeiter, die nach 2010 in die Firma kamen, bekommen künftig eine kleinere Rente."),
        ("de", "Das Hotel sucht für den Sommer einen Koch, der auch am Wochenende arbeiten kann."),
        ("de", "Die Stadt entschädigte am Montag nur die Familien, die ihr Haus im Hochwasser verloren haben."),
        ("de", "Am Montag war es Trainer Hans Huber, der die Mannschaft für ihre Fehler kritisiert hat."),
        ("de", "Es ist in diesem Jahr das dritte Fohlen, das die inzwischen alte Stute geboren hat."),
        ("pt", "Os operários que entraram na empresa depois de 2010 vão receber uma aposentadoria menor."),
    ],
    "name, amount or list": [
        ("en", "The Department of Health and Social Care will spend between 30 and 40 million pounds on it."),
        ("en", "She washed the car, painted the fence and cleaned the windows of the whole house."),
        ("en", "The young author from Leeds wrote and directed the best film of the whole year."),
        ("en", "The hall (it was built in 1900, but it burned in 1950) stands on the market square."),
        ("en", "Mills came in third, Stone was fourth and Parker took the fifth place."),
        ("de", "Der Turm ist ganz aus Holz, dreißig Meter hoch und hat eine Plattform für zwanzig Gäste."),
        ("pt", "Ele trabalhou na Rádio Sul, revista Campo e chegou à televisão no começo de 1990."),
        ("de", "Das Ministerium für Arbeit und Soziales zahlt zwischen 30 und 40 Millionen Euro für das Projekt."),
        ("pt", "O Ministério de Minas e Energia vai gastar entre 30 e 40 milhões de reais na obra."),
    ],
    "quotation": [
        ("pt", "“O plano fracassou, mas o governo nunca vai admitir isso diante dos seus eleitores.”"),
        ("pt", "— O plano fracassou, mas o governo nunca vai admitir isso diante dos seus eleitores."),
    ],
    "misleading parse": [
        ("en", "The actor Tom Reed, who was born in nearby Newport, made his first appearance there."),
        ("de", "Hoffentlich behält der Stadtrat in diesem Streit die Nerven und zieht die Reform durch."),
        ("de", "Ein Brand im Tunnel gehört zum schlimmsten, was den Fahrgästen eines Zuges widerfahren kann."),
        ("pt", "O partido afirmou, na sua última carta antes do julgamento, que não viu erros nas contas."),
        ("pt", "A atriz brinca que ela foi tratada como vilã, enquanto os colegas ficaram com a fama."),
        ("pt", "Segundo ela, o filho aprendeu a nadar sozinho, mas admitiu que o menino já foi ao rio."),
        ("pt", "O secretário de Obras da cidade, Paulo Reis, pediu demissão do cargo nesta manhã."),
        ("en", "The town is part of a network that is growing quickly, and where the smallest member has 300 people."),
        (
            "en",
            "They included a silver pocket watch and two handmade leather bags Tom gave her when they left the city.",
        ),
        ("en", "But the young nurse won her claim for lost wages, resulting from her transfer in May 2019."),
        ("de", "Der schwere Unfall eines Radfahrers, der im Wald von einem Weg abkam, war ein Versehen."),
        ("de", "Nun wurde das Plakat entdeckt und in vielen Briefen der Abriss der Wand gefordert."),
        ("de", "Nach wie vor gibt es in der Stadt große Unterschiede, was die Höhe der Mieten betrifft."),
        ("pt", "Errar é comum entre motoristas e não consta que o prefeito tenha pago a multa."),
        ("pt", "A infração não ocorre apenas quando há dano ao carro, mas quando o motorista foge do local."),
        ("pt", "Para as lojas, isso economiza papel e tinta, mas alguns reclamam da letra pequena."),
        ("pt", "O preço do milho caiu muito neste ano, com a baixa, em algumas regiões, chegando a 30% nas feiras."),
        ("pt", "O fazendeiro Rui Melo vendeu metade e arrendou metade das terras da família no vale."),
        ("pt", "O secretário de Obras na gestão do antigo prefeito, Paulo Reis, foi ouvido ontem."),
        ("pt", "Existe a possibilidade de atraso na entrega da obra porque o cimento chegou muito tarde."),
    ],
    "unclear reference": [
        ("en", "The police spoke to the brother of John Reed, who was seen near the house that night."),
        ("en", "Although he lost the first two sets, Martin Cole won the final on Sunday."),
        ("en", "The police fined the young owner of the dog, which had bitten a child in the park."),
        ("de", "Er schenkte seiner Schwester eine Katze, die sich schon lange ein Haustier gewünscht hatte."),
        ("de", "Die Polizei befragte einen Bruder von Hans Huber, der in der Nacht am Haus gesehen wurde."),
        ("pt", "A diretora criticou a reforma feita na escola, que torna as aulas muito mais difíceis."),
        ("pt", "A polícia ouviu o irmão de João Ramos, que foi visto perto da casa naquela noite."),
    ],
}


@pytest.mark.parametrize(("kind", "lang", "text"), [(kind, *trap) for kind, traps in TRAPS.items() for trap in traps])
def test_the_sentence_stays_as_it_was(kind, lang, text):
    assert plainpress.split(text, lang=lang, split_style="many").text == text


@pytest.mark.parametrize(
    ("lang", "text", "wrong"),
    [
        ("en", "Channel Two's Simply Go Baking, which saw chefs compete, is among five nominations.", "The Baking"),
        ("de", "Linz – Anna Berg war vier Jahre lang die Sprecherin der Stadt – und wurde oft gelobt.", "Linz wurde"),
        ("pt", "Porto Novo As aulas começam na quinta-feira (8) e vão até o dia 16 de março.", "Novo vão"),
        ("de", "Die Gäste blieben ruhig, der Verein aber kämpfte weiter und hatte auch seine Chancen.", "Sie hatte"),
        (
            "en",
            "The pills were made by firms, including Alpha and Beta, because they cause fewer problems.",
            "These included",
        ),
    ],
)
def test_a_piece_is_not_about_the_wrong_thing(lang, text, wrong):
    assert wrong not in plainpress.split(text, lang=lang, split_style="many").text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        (
            "en",
            "The young striker needed little time as the visitors stepped back to turn and score from twenty yards.",
        ),
        ("en", "The manager was flying back from Brazil, where she had gone when the bank closed its doors."),
        ("en", "The court ruled against Yukos. Police closed the office on Monday and took the files away."),
        ("de", "Ihr Fleiß und ihr guter Draht zum Verein in Bremen haben sie dahin gebracht, wo sie heute steht."),
        ("pt", "A tese, que vem sendo repetida pela oposição, de que o prefeito mentiu para todos, aparece no vídeo."),
    ],
)
def test_no_part_of_the_main_clause_leaves_with_another_clause(lang, text):
    assert plainpress.split(text, lang=lang).text == text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("pt", "A vitória foi decisiva para a reforma liderada pelo prefeito e à qual Ana Lima serviu como diretora."),
        ("pt", "A cidade comprou a fábrica fechada em março e na qual os moradores trabalharam por trinta anos."),
        ("pt", "O clube contratou o técnico demitido em março e com quem os jogadores ganharam dois títulos."),
        ("en", "The town bought the mill closed in March and in which the villagers had worked for thirty years."),
        ("en", "The club hired a coach sacked in March and whose players had won two titles in a row."),
    ],
)
def test_a_relative_clause_after_and_is_no_sentence(lang, text):
    assert plainpress.split(text, lang=lang, split_style="many").text == text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        (
            "en",
            "The mayor has refused to sign the new plan - which aims to cut traffic - calling it costly and unfair.",
        ),
        ("en", "The mayor has refused to sign the new plan, which aims to cut traffic, calling it costly and unfair."),
        ("pt", "A prefeita fez uma análise da crise, disse ter orgulho da equipe, e afirmou que a obra deve terminar."),
    ],
)
def test_no_aside_or_list_is_left_open(lang, text):
    assert plainpress.split(text, lang=lang).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Die Schule sei schon dadurch ein besserer Ort, doch es gibt noch viele offene Fragen.",
        "Der Verein verstärke seine Bemühungen und versucht daher stärker auf die Schulen zuzugehen.",
    ],
)
def test_reported_speech_that_slips_into_the_indicative_stays_whole(text):
    assert plainpress.split(text, lang="de").text == text


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("pt", "Na ocasião, o delegado responsável pelo caso, Rui Melo, informou a prisão de dois homens."),
        ("pt", "Em 2012, o delegado responsável pelo caso, Rui Melo, informou a prisão de dois homens."),
        ("en", "Ann Lee, the head of the school, closed two of its buildings in the summer of 2004."),
        ("de", "Die Leiterin der Schule, Anna Berg, schloss im Sommer 2004 zwei Gebäude am Fluss."),
    ],
)
def test_an_office_of_the_past_is_not_put_into_the_present(lang, text):
    assert plainpress.split(text, lang=lang).text == text
