"""Portuguese sentences that must be split, and exactly how, and traps. A bar marks each cut."""

import pytest

import plainpress
from plainpress import Article, Settings
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting.splitter import load_splitter
from plainpress.tasks.text.sentences import find_sentences

SPLITS = [
    (
        "Em nota, a prefeitura informou que a ponte do centro vai ficar fechada até o fim de junho.",
        "Em nota, a prefeitura informou:|A ponte do centro vai ficar fechada até o fim de junho.",
    ),
    (
        "De acordo com os bombeiros, o fogo começou na cozinha de um restaurante do centro da cidade.",
        "Os bombeiros dizem:|O fogo começou na cozinha de um restaurante do centro da cidade.",
    ),
    (
        "O preço do arroz subiu muito nas cidades do interior do país, segundo dados do governo.",
        "Dados do governo indicam:|O preço do arroz subiu muito nas cidades do interior do país.",
    ),
    (
        '"A equipe treinou muito durante todo o ano, o time merece muito essa vitória", disse a treinadora à rádio.',
        'A treinadora disse à rádio:|"A equipe treinou muito durante todo o ano.|O time merece muito essa vitória".',
    ),
    (
        "Para a ministra, a nova regra do imposto é injusta com as cidades pequenas do interior.",
        "A ministra avalia:|A nova regra do imposto é injusta com as cidades pequenas do interior.",
    ),
    (
        "Os moradores do bairro entregaram uma carta ao prefeito da cidade, Pedro Almeida, na semana passada.",
        "Os moradores do bairro entregaram uma carta a Pedro Almeida na semana passada.|"
        "Pedro Almeida é prefeito da cidade.",
    ),
    (
        "A polícia encontrou no fim da tarde um vídeo que mostra a fuga dos dois ladrões.",
        "A polícia encontrou no fim da tarde um vídeo.|Esse vídeo mostra a fuga dos dois ladrões.",
    ),
    (
        "Como a chuva alagou o campo da escola, a prova de corrida foi adiada para maio.",
        "A chuva alagou o campo da escola.|Por isso, a prova de corrida foi adiada para maio.",
    ),
    (
        "Em nota, a prefeitura informou que vai reformar a ponte do centro até o fim de junho.",
        "Em nota, a prefeitura informou:|A prefeitura vai reformar a ponte do centro até o fim de junho.",
    ),
    (
        "Para evitar novos roubos nas lojas, a prefeitura instalou vinte câmeras nas ruas do centro.",
        "A prefeitura instalou vinte câmeras nas ruas do centro.|O objetivo era evitar novos roubos nas lojas.",
    ),
    (
        "O juiz Pedro Almeida, da Vara Federal de Recife, mandou fechar a fábrica de cimento na semana passada.",
        "Pedro Almeida é da Vara Federal de Recife.|"
        "O juiz Pedro Almeida mandou fechar a fábrica de cimento na semana passada.",
    ),
]

# Each sentence, and the rule that must leave it alone.
TRAPS = [
    ("reported_statement", "A prefeita não disse que a ponte do centro vai ficar fechada até o fim de junho."),
    ("reported_statement", "A diretora da escola disse que a obra do ginásio acabou em maio e pediu calma aos pais."),
    ("reported_statement", "A pesquisadora explica que o remédio já foi testado em ratos e planeja viajar em maio."),
    ("reported_statement", "O ministro da Saúde afirmou que a vacina chega em maio, mas não deu outros detalhes."),
    ("reported_statement", "O prefeito da cidade disse ontem que ele não sabia nada sobre o contrato da merenda."),
    ("named_source", "Segundo colocado na eleição, o candidato vai disputar uma vaga no Senado no ano que vem."),
    ("named_source", "Segundo o costume, a noiva entra na igreja depois de todos os convidados da festa."),
    ("named_source", "A loja fechou em maio e o dono fugiu do país com todo o dinheiro, segundo a polícia."),
    ("viewpoint", "Para o ministro, a pena é de dez anos de prisão em regime fechado na capital."),
    ("office_and_name", "Os jornalistas falaram ontem com o advogado do dono da loja, Pedro Almeida, na delegacia."),
    ("office_and_name", "Em 1990, os alunos escreveram ao prefeito da cidade, Pedro Almeida, sobre a nova escola."),
    ("indefinite_relative", "A escola do bairro procura desde maio um professor que fale alemão e francês muito bem."),
    ("indefinite_relative", "Um menino caiu em um poço que fica nos fundos da escola, na tarde de domingo."),
    ("purpose", "O juiz deu aos advogados da empresa um prazo curto para analisar as provas do processo."),
    ("described_person", "A rádio ouviu ontem Pedro Almeida, um dos chefes da operação no porto, há oito anos."),
    ("closing_gerund", "A defesa entregou ao juiz vários papéis, como uma carta do dono, pedindo o pagamento."),
    ("reported_statement", "A defesa afirma que a acusação é fraca, e o réu já depôs duas vezes na delegacia."),
    ("reported_statement", "Pedro Almeida confirmou ontem que os dois contratos da obra aparecem na agenda dele."),
    ("reported_statement", "O vereador da cidade contou que a polícia levou o seu computador na noite de domingo."),
    ("reported_statement", "A polícia da cidade informou ontem que fugiu de moto pela estrada velha durante a noite."),
    ("named_source", "Segundo o vereador Pedro Almeida, a polícia levou o computador dele na noite de domingo."),
    ("viewpoint", "Para a ministra Ana Lima, a nova regra do imposto é injusta com a família dela no interior."),
    ("described_person", "A Secretaria de Obras da gestão Pedro Almeida, responsável pelas pontes, fechou a estrada."),
    ("described_person", "A fábrica de cimento de Pedro Almeida, uma das maiores do estado, fechou no mês passado."),
    ("purpose", "A escola contestou na Justiça a multa aplicada pela prefeitura para evitar novos atrasos na obra."),
    ("place_or_time_clause", "O pedido dos pais chegou cedo à Câmara de Olinda, onde três escolas fecharam em maio."),
    ("place_or_time_clause", "A escola teve uma alta de dez alunos em relação a 2016, quando recebeu cem matrículas."),
    (
        "joined_clause",
        "A loja fechou cedo [foto] o acordo entre a fábrica e a prefeitura foi assinado em maio na capital.",
    ),
    (
        "loose_relative",
        "Após uma ofensa ao rival, Rui Melo, que foi gravada em vídeo, Ana Lima deixou a sala do clube.",
    ),
    ("leading_cause", "Como o jornal mostrou na semana passada, a prova de corrida foi adiada para maio."),
    ("office_and_name", "A governadora demitiu ontem o secretário de Obras, Pedro Almeida, após a queda da ponte."),
    ("office_and_name", "Os pais esperam que o plano, apresentado pelo diretor da escola, Pedro Almeida, seja aceito."),
    ("office_and_name", "A rádio ouviu ontem o tio do aluno, Pedro Almeida, que cuida dele desde o verão passado."),
    ("office_and_name", "O juiz obrigou o presidente do Instituto Sol, Pedro Almeida, a devolver o carro à entidade."),
    (
        "second_statement",
        "Almeida afirmou que teve um encontro com o prefeito, e que ele perguntou sobre a obra da ponte.",
    ),
    ("time_phrase", "O vereador criticou na manhã desta quinta-feira, 18, pelo rádio, a demora da obra da ponte."),
    (
        "closing_tag",
        "A fábrica foi fechada após a enchente de 2001, confirmou um diretor em depoimento, em maio daquele ano.",
    ),
    (
        "closing_tag",
        '"A obra vai custar caro demais para a cidade", enfatizou o advogado de Almeida na tribuna da Câmara.',
    ),
    (
        "coordinated_clauses",
        "O ator falou sobre os filmes que fez, e também sobre a família – ele costuma evitar esse tema.",
    ),
    (
        "coordinated_clauses",
        "O dono pode recorrer da multa ao prefeito e ao juiz, no entanto, ele deve fechar a loja hoje.",
    ),
    ("trailing_link", "A reforma da escola começará no fim de maio, enquanto o prefeito falou em uma obra rápida."),
    ("trailing_link", "O dono da loja foi levado pela polícia, para depor no inquérito sobre o roubo das joias."),
    (
        "coordinated_predicates",
        "Sem citar a greve, Almeida postou um vídeo nas redes sociais e afirmou que a escola vai bem.",
    ),
    (
        "second_predicate",
        "Sem citar a greve, Almeida postou um vídeo nas redes sociais e afirmou que a escola vai bem.",
    ),
    ("closing_comment", "A banda tocou todas as músicas do disco e, no fim, o que se viu foi uma festa muito bonita."),
    ("closing_comment", "A diretora conduz a escola com rigor, o que é bom, mas com respeito aos alunos e aos pais."),
    (
        "reported_statement",
        "Médicos afirmam que o frio foi importante para o aumento da gripe, Citam também a falta de vacinas.",
    ),
    (
        "closing_gerund",
        "Na Câmara da cidade, três emendas foram apresentadas ao texto, reduzindo o valor da taxa de lixo.",
    ),
]


def split(text):
    language = get_language("pt")
    sentences = [found.passage for found in find_sentences(text, language.sentence_rules)]
    [state] = load_splitter(Settings()).split(
        sentences, language, language.profiles["A2"], "safe", Parser(language).parse
    )
    return state


@pytest.mark.parametrize(("text", "expected"), SPLITS)
def test_it_is_split(text, expected):
    assert "|".join(each.text for each in split(text).sentences) == expected


@pytest.mark.parametrize(("rule", "text"), TRAPS)
def test_the_rule_leaves_it_alone(rule, text):
    state = split(text)
    assert rule not in state.rules[:1]


def test_a_repeated_subject_keeps_to_those_that_its_clause_picks_out():
    state = split(
        "As lojas que abriram no domingo venderam muitos brinquedos, mas pagaram uma multa alta à prefeitura."
    )
    assert "Mas as lojas" not in " ".join(each.text for each in state.sentences)


def test_the_opening_of_a_statement_does_not_go_to_its_source():
    state = split("Segundo Pedro Almeida, do valor total, a empresa pagou só uma pequena parte aos donos das casas.")
    assert "total, diz" not in state.sentences[0].text


def test_no_sentence_opens_with_a_pronoun_for_an_earlier_predicate():
    state = split("Ele visitou a vila, cuja festa não foi lembrada pelo prefeito, mas o está sendo pelos moradores.")
    assert not any(each.text.startswith("Mas o está") for each in state.sentences)


def test_a_speaker_keeps_all_of_the_description():
    state = split(
        '"A obra vai custar caro demais para a cidade", diz Pedro Almeida, engenheiro contrário a uma nova ponte.'
    )
    assert "diz a uma" not in " ".join(each.text for each in state.sentences)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Não entrei na sala do diretor da escola naquela tarde e pedi um aumento de salário para mim.", "|"),
        ("O vereador não entrou na sala do diretor da escola e exigiu uma vaga para o filho mais novo.", "|"),
        (
            "Essa senhora monta a banca na praça, atende os vizinhos, cujos nomes estão anotados, e prepara a sopa.",
            "|",
        ),
        (
            "A vereadora Ana Lima afirmou ao prefeito da cidade, Pedro Almeida, que prefere o campo, em vez da praia.",
            "Almeida é",
        ),
        (
            "A vereadora Ana Lima contou ao prefeito da cidade, Pedro Almeida, que trabalhou na feira por dez anos.",
            "|Pedro",
        ),
        (
            "A loja enviou resposta ao ofício do prefeito da cidade, Pedro Almeida, no qual o fiscal critica a obra.",
            "Almeida no qual",
        ),
        ("O juiz da comarca determinou a demolição do prédio da escola após o fim das aulas do segundo semestre.", "|"),
        (
            "O prefeito da pequena cidade do litoral proibiu a venda de bebidas em garrafas de vidro "
            "durante a festa do padroeiro da vila.",
            "|",
        ),
        ("A polícia apura vários crimes na região do porto, como roubo de cargas, venda de carros e motos.", "|"),
        ("A polícia apura vários crimes na região do porto da cidade, como roubo de carros, motos e barcos.", "|"),
        ("Nas férias de verão, ela dividiu uma casa na praia com a amiga de faculdade, Ana Lima.", "|"),
        ("Pedro Almeida, amigo de infância, levou o cantor ao hospital da cidade na noite de sábado.", "é amigo"),
        ("A prefeitura contratou vinte guardas da capital para reforçar a segurança das praias no mês passado.", "|"),
        ("O livro traz longas conversas com os moradores sobre a vida no campo, o que é ser pai, fé e velhice.", "|"),
        (
            "Em setembro de 2010, época da cheia, a polícia prendeu o dono de um bar e o filho de um rei do samba.",
            "Isso foi",
        ),
        ('O diretor da escola disse que "a obra terminou no prazo e que os alunos voltam às aulas em março".', "|"),
        (
            "Lima votou a favor da obra e o vereador Pedro Almeida votou contra o projeto, porque achou o preço alto.",
            "é que achou",
        ),
    ],
)
def test_no_cut_changes_what_belongs_together(text, wrong):
    assert wrong not in "|".join(each.text for each in split(text).sentences)


@pytest.mark.parametrize(
    "text",
    [
        "O caso foi noticiado e discutido amplamente pelos jornais.",
        "O montante subiu para 900 alunos.",
        "Ela vai pleitear mais dois anos na chefia.",
        "Quando a censura foi instaurada, o processo parou.",
    ],
)
def test_a_word_stays_where_the_easier_one_does_not_fit(text):
    [result] = plainpress.stream([Article(text)], Settings(level="A2", lang="pt"))
    assert result.text == text
