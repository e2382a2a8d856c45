"""Sentences that tempt a rule to give words to the wrong subject, speaker or occasion."""

import pytest

import plainpress
from plainpress import Article
from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.languages import get_language
from plainpress.tasks.languages.pt.rules import closing_tag

TRAPS = [
    (
        "de",
        "Erst 1990 wurde Berger in Spanien verhaftet, Paul Lang, der bekannte Ermittler, hatte aber "
        "lange nach ihm gesucht.",
    ),
    (
        "de",
        "Ein Wachmann hatte das Treiben vor der Halle aus der Ferne beobachtet, darunter auch die "
        "Fahrten zum und vom Bahnhof.",
    ),
    (
        "de",
        "Schon viele Klagen beim Gericht – Berger: Mieter haben Anspruch auf eine warme Wohnung – Stadt "
        "will rasch handeln.",
    ),
    (
        "de",
        "Spätestens seit in Blaue Küste: Der Film die Piraten ihrem König den Krieg erklärten, kennt "
        "man die kleine Insel.",
    ),
    ("de", "Während ein Motor die Klappe öffnet, kümmert sich ein zweiter um die Steuerung der Pumpe."),
    (
        "de",
        "Viele Eltern suchen einen neuen Hort, weil die Schule im Sommer schließt, wie die Stadt am Montag mitteilte.",
    ),
    (
        "de",
        "Wie das Presseamt der im Stadtrat regierenden konservativen Volkspartei weiter mitteilte, "
        "ereignete sich der Unfall östlich von Graz.",
    ),
    ("de", "So sparen die Kunden viel Geld und kommen schneller an ihr Ziel."),
    (
        "de",
        "Erst 1975 wurde Berger in Brasilien verhaftet; Paul Lang, der sogenannte Spürhund, hatte aber "
        "vermutet, dass Berger oft nach Graz gereist war, er hatte dort gewartet.",
    ),
    (
        "en",
        "Although new buses had helped the town in the past ten years, he feared there might now be too many routes.",
    ),
    (
        "en",
        "It is hard for me to understand that only two years ago the bridge was called unsafe, but now "
        "we are told it is fine.",
    ),
    (
        "en",
        "Three towns in the north accepted the county offer, which was criticised by some farmers as being too little.",
    ),
    (
        "en",
        "The brothers have been charged with faking a boat accident on the day of the race, which led "
        "to them spending a week in hospital.",
    ),
    (
        "en",
        "The survey added that demand for small flats in the north remained strong and that demand for "
        "office space strengthened in most towns.",
    ),
    (
        "en",
        "The closed branches include Leeds and York in the north, with local staff replacing managers in another ten.",
    ),
    ("pt", "Os soldados chegaram à cidade em março de 2015, quando ocorreu a fuga de vinte presos da cadeia."),
    ("pt", "O piloto da equipe tornou-se conhecido no ano passado, quando pousou um avião numa praia cheia."),
    ("pt", "O dinheiro da obra foi parar num clube de surfe de uma pequena cidade, onde nem se sabia haver praia."),
    (
        "pt",
        "Os alunos que estavam no pátio da escola pararam, junto com dois professores, para acompanhar "
        "o discurso da nova diretora da escola.",
    ),
    ("pt", "É o que diz Almeida, já que o efeito de uma nova ponte seria pequeno."),
    (
        "pt",
        "O caso mais grave é o de Olinda, cujo ex-secretário Rui Melo chegou a ser condenado a dez anos "
        "de prisão, mas esse ano recebeu perdão da pena e foi solto.",
    ),
    (
        "pt",
        "O vereador de Olinda Pedro Almeida (PV), que criou o Dia do Ciclista, também é autor da lei "
        "que proíbe carros na praia.",
    ),
    (
        "pt",
        "Segundo a acusação, o empresário teria mentido ao declarar “uma casa que não lhe pertencia”, "
        "seguem os promotores.",
    ),
    ("pt", "O que será ainda mais difícil, uma vez que muitos moradores têm deixado a cidade nos últimos anos."),
    ("pt", "No primeiro, o ministro da Educação, Pedro Almeida, apresentará o plano defendido pelo governo estadual."),
    (
        "pt",
        "O prefeito, Rui Melo, acredita que o secretário da Fazenda e candidato ao governo do estado, "
        "Pedro Almeida (PV), deveria apresentar aos moradores um plano para o porto.",
    ),
]


@pytest.mark.parametrize(("lang", "text"), TRAPS)
def test_the_sentence_stays_as_it_was(lang, text):
    assert plainpress.split(text, lang=lang).text == text


@pytest.mark.parametrize(
    ("lang", "text", "wrong"),
    [
        (
            "de",
            "Das Dorf sucht einen neuen Namen, da der Bezirk Graz-Umgebung ab 1. Jänner 2030 nicht mehr existiert.",
            "2030 existiert",
        ),
        (
            "en",
            "Shochiku music schools, which was founded 90 years ago, will become the first firm to receive the award.",
            "The Shochiku",
        ),
    ],
)
def test_a_noun_phrase_keeps_its_bounds(lang, text, wrong):
    assert wrong not in plainpress.split(text, lang=lang).text


def test_a_heading_is_no_part_of_the_quotation_after_it():
    text = 'Ana Lima, senadora "A cidade precisa de mais escolas", afirmou Ana Lima em nota.'
    [article] = analyse([Article(text)], get_language("pt"))
    [sentence] = article.parse([each.passage for each in article.sentences])
    assert not list(closing_tag.propose(sentence, NO_LEVEL))
