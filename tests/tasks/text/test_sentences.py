import textwrap

import pytest

from plainpress.tasks.languages import get_language
from plainpress.tasks.text.paragraphs import find_paragraphs
from plainpress.tasks.text.quotations import find_quotations
from plainpress.tasks.text.sentences import find_sentences


def sentences(text, lang):
    return [sentence.passage.text for sentence in find_sentences(text, get_language(lang).sentence_rules)]


# A bar marks each boundary.
@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "Dr. Ames met Mr. J. K. Hale at 5 p.m. on Jan. 3.|They talked."),
        ("en", "It cost $3.5m.|Sales rose 4.2%.|Prices did not."),
        ("en", "The U.S. Senate met.|It sits in the U.S.|The vote is next week."),
        ("en", "She works at Acme Inc. in Ohio.|He left Acme Inc.|But he came back."),
        ("en", "She lives at No. 10.|He said no.|Nobody minded."),
        ("en", "They met the PM.|Talks went well."),
        ("en", "He beat Sen. Ortiz and Gov. Lee in St. Louis."),
        ("en", '"We won.|We are glad," she said.|"Are you?" he asked.'),
        ("en", "She said: “It is over.”|Then she left."),
        ("en", "Shares in Yahoo! rose (see p. 4. It has more) today."),
        ("en", "He waited... Smith never came."),
        ("en", "Visit example.com.|It opens at 9.30.|Bring a hat!|Why?|Rain."),
        ("de", "Das Fest beginnt am 9. Mai um 10 Uhr.|Es endet am 12. 5. am Abend."),
        ("de", "Das war im Jahr 1998.|Berger zog dann um."),
        ("de", "Sie traf in der 89. Minute zum 2:1.|Rapid verlor."),
        ("de", "Er kam auf Platz 3.|Huber gewann."),
        ("de", "Sie wurde am Montag 80.|Die Stadt feierte ihren 80. Geburtstag."),
        ("de", "Der 1. FC Lindenau spielt vom 3. bis 5. Juni im 19. Bezirk."),
        ("de", "Prof. Dr. Lang zahlte ca. 3 Mio. Euro, z. B. für Bücher bzw. Hefte."),
        ("de", "Es waren 3 Mio.|Das ist viel."),
        ("de", "Der Angeklagte Peter M. schwieg.|Papst Johannes XXIII. Roncalli kam nach St. Pölten."),
        ("de", "Sie sagte: „Es reicht.“|Dann ging sie."),
        ("de", "1. Die Stadt baut eine Schule."),
        ("pt", "Vieram aprox. 40 pessoas.|O Sr. Lima e a Dra. Reis falaram."),
        ("pt", "A multa é de R$ 1.500,00.|O art. 5º da lei vale na Av. Brasil."),
        ("pt", "Trouxe livros, mapas etc.|Depois saiu."),
        ("pt", "Ele chegou em 2018.|Costa saiu no dia 9.|Ninguém viu."),
        ("pt", "A obra de J. R. Prado saiu pela Editora Sol S.A. em maio."),
        ("pt", "Ela disse quem é.|Silva negou."),
        ("de", "Sie wohnt in der Lindenstr. 8 und arbeitet am Marktpl. 2."),
        ("de", "Der Kanton zahlt 4 Mia. Franken an die Gde. Hinwil auf 565 m ü. M. und dankt."),
        ("de", "Die Abt. Verkehr fragte den Ltd. Oberarzt.|Das half."),
        ("de", "Er wohnt in der Lindenstr.|Dort ist es laut."),
        ("de", "Es war so.|Berger ging."),
        ("en", "They thanked Asst. Supt. Ortiz and the Bldg. Dept. staff."),
        ("en", "She met Ann Quist.|Police came later."),
        ("en", "They gave it to two NGOs.|Police came later."),
        ("pt", "A Enf. Sousa e o Ten. Cel. Prado vivem na Trav. Nova."),
        ("en", '"Get out!" Quist shouted.|"Why?" I asked.|"Go!"|The door closed.'),
    ],
)
def test_boundaries(lang, marked):
    assert sentences(marked.replace("|", " "), lang) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('She said "yes" and he said "no".', ['"yes"', '"no"']),
        ("Er sagte „ja“ und »nein« und «doch».", ["„ja“", "»nein«", "«doch»"]),
        ("The players' union can't call it 'fair' in the '90s.", ["'fair'"]),
        ("'The players' union is right,' she said.", ["'The players' union is right,'"]),
        ('"We won. "We are glad." He left.', ['"We won. "We are glad."']),
        ("“He said “no” to us”, she said.", ["“He said “no” to us”"]),
        ('He said: "This goes on', ['"This goes on']),
        ('and it ends here," he said.', ['and it ends here,"']),
        ('A 5" nail.', []),
        ("— Não vou — disse ela.", ["— Não vou — disse ela."]),
    ],
)
def test_quotations(text, quoted):
    assert [text[start:end] for start, end in find_quotations(text, (0, len(text)))] == quoted


def test_hard_wrapped_text_has_the_sentences_of_the_unwrapped(samples):
    for sample in samples:
        for width in (60, 72, 100):
            wrapped = "\n\n".join(textwrap.fill(part, width) for part in sample["text"].split("\n\n"))
            lang = {"harbour-bridge": "en", "freibad": "de", "biblioteca": "pt"}[sample["id"]]
            assert sentences(wrapped, lang) == sentences(sample["text"], lang)
            assert len(find_paragraphs(wrapped)) == 3


def test_headings_and_short_paragraphs_stay_apart():
    text = "A new bridge for the old harbour town\nThe bridge opened on Monday morning.\nIt is made of steel."
    assert len(find_paragraphs(text)) == 3


def test_stray_spaces_and_doubled_stops_are_tidied():
    text = 'Ele saiu , às 9h ( de carro ) . Voltou cedo.. Disse "sim". . E então... . Pagou R$ 5 ,50 . . . e só.'
    assert sentences(text, "pt")[:3] == ["Ele saiu, às 9h (de carro).", "Voltou cedo.", 'Disse "sim".']
    assert sentences(text, "pt")[-1] == "Pagou R$ 5 ,50 . . . e só."


def test_invisible_characters_and_decomposed_accents_are_tidied_and_still_traced():
    text = "Die Bru\u0308\u00adcke  ist\u00a0zu. Cafe\u0301"
    found = find_sentences(text, get_language("de").sentence_rules)
    assert [sentence.passage.text for sentence in found] == ["Die Brücke ist zu.", "Café"]
    assert [sentence.passage.source_spans(text) for sentence in found] == [((0, 21),), ((22, 27),)]
