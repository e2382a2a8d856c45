"""What the checks of names, figures and quotations make of a free rewrite, with no checker installed."""

import pytest

import plainpress


def errors(source, output, lang):
    return {flag.kind for flag in plainpress.check(source, output, lang=lang).flags if flag.severity == "error"}


@pytest.mark.parametrize(
    ("lang", "source", "output", "kind"),
    [
        ("en", "The contract was awarded to Norvex.", "A firm called Altamar got the job.", "name"),
        ("en", "The scheme attracted 11,870 applicants.", "About 15,000 people wanted to join.", "number"),
        ("en", "The scheme attracted 11,870 applicants.", "More than 12,000 people wanted to join.", "number"),
        ("en", "Some 30% of members abstained.", "Half of the members did not vote.", "number"),
        ("en", "Temperatures plunged to -7 degrees.", "It got as cold as 7 degrees.", "number"),
        ("en", "He led the past four Bond films.", "He played Bond in the last five films.", "number"),
        ("en", "Some 40 jobs are to go.", "Thousands of jobs will go.", "number"),
        ("en", "The route extends over 40 km.", "The way is 40 miles long.", "unit"),
        ("en", "Talks resume on Tuesday.", "They will talk again on Friday.", "date"),
        ("en", "The plant was mothballed in 2019.", "The factory closed in about 2020.", "date"),
        ("en", '"We are weighing every option," she said.', 'She said: "We will close the school."', "quotation"),
        ("de", "Den Zuschlag erhielt eine Firma aus Graz.", "Eine Firma aus Salzburg bekommt den Auftrag.", "name"),
        ("de", "Den Zuschlag erhielt eine Firma aus Graz.", "Eine Firma aus Berlin bekommt den Auftrag.", "name"),
        ("de", "Der Schaden beläuft sich auf 3 Millionen Euro.", "Das kostet 3 Milliarden Euro.", "number"),
        ("de", "Mehr als 200 Gäste reisten an.", "Es kamen weniger als 200 Menschen.", "number"),
        ("pt", "A obra foi orçada em R$ 4 milhões.", "A obra vai custar 4 milhões de dólares.", "unit"),
        ("pt", "O julgamento foi marcado para março.", "Os juízes vão decidir em agosto.", "date"),
    ],
)
def test_a_changed_fact_in_other_words_is_an_error(lang, source, output, kind):
    assert kind in errors(source, output, lang)


@pytest.mark.parametrize(
    ("lang", "source", "output"),
    [
        ("en", "The scheme attracted 11,870 applicants.", "About 12,000 people wanted to join."),
        ("en", "The scheme attracted 11,870 applicants.", "More than 11,000 people wanted to join."),
        ("en", "50% of members abstained.", "Half of the members did not vote."),
        ("en", "The search drew 130 volunteers.", "More than 100 people helped."),
        ("en", "Some 480 jobs are to go.", "Hundreds of jobs will go."),
        ("en", "The plan was backed by 19 votes to 12.", "The plan won by seven votes."),
        ("en", "It led to the slaughter of 6.5 million animals.", "Six and a half million animals died."),
        ("en", "The tax would apply to 1% of the population.", "Only one person in 100 would pay."),
        ("de", "Um 15 Uhr werden die Sirenen eingeschaltet.", "Der Alarm beginnt um 3 Uhr nachmittags."),
        ("de", "Rund dreieinhalb Prozent waren infiziert.", "Etwa 3,5 Prozent waren krank."),
        ("pt", "O empresário tomará medidas judiciais.", "O empresário vai à Justiça."),
        ("en", "The strike lasted 48 hours.", "The strike went on for two days."),
        ("en", "Ann Lee won. Lee then left the club.", "Ann Lee won. Then she left the club."),
        ("en", "Ann Lee won. She then left the club.", "Ann Lee won. Then Ann Lee left the club."),
        ("en", '"We will repair the roof," Tom Reed said.', "Tom Reed says they will fix the roof."),
        ("en", "The United States ended the talks.", "The US stopped the talks."),
        ("en", "She advises the U.N. High Commissioner.", "She helps the United Nations High Commissioner."),
        ("en", "The order was issued by Gov. Ann Lee.", "It came from Governor Ann Lee."),
        ("en", "The ban was lifted on October 20.", "The ban ended on Oct. 20."),
        ("pt", "Das 68 faltas, muitas foram explicadas. Ele foi a 33 sessões.", "Ele perdeu 68 sessões."),
        ("en", "The Slovenian coach resigned.", "The coach from Slovenia left his job."),
        ("de", "Das Baden im See ist verboten.", "Das Baden im See ist nicht erlaubt."),
        ("de", "Es gingen 11.870 Anträge ein.", "Es gab etwa 12.000 Anträge."),
        ("de", "Die Mensa bietet drei Menüs an.", "In der Mensa gibt es Essen."),
        ("pt", "Faltaram 50% dos alunos.", "Metade dos alunos não foi."),
        ("pt", "O Supremo Tribunal Federal negou o pedido.", "O STF disse não ao pedido."),
    ],
)
def test_the_same_fact_in_other_words_is_none(lang, source, output):
    assert errors(source, output, lang) == set()


@pytest.mark.parametrize(
    ("lang", "frame", "names"),
    [
        ("en", "{} and {} signed the letter.", ["Ann Lee", "Tom Reed"]),
        ("en", "The firm has shops in {}, {} and {}.", ["Leeds", "York", "Bath"]),
        ("de", "Der Zug hält in {}, {} und {}.", ["Graz", "Linz", "Salzburg"]),
        ("pt", "O juiz ouviu {} e {} na sexta-feira.", ["Rui Melo", "Carlos Mota"]),
    ],
)
def test_reordered_names_are_no_finding(lang, frame, names):
    assert plainpress.check(frame.format(*names), frame.format(*names[::-1]), lang=lang).flags == ()


def test_a_period_that_has_changed_without_a_number_is_a_doubt():
    source, output = "The poll is scheduled for next month.", "The vote is next year."
    [flag] = [flag for flag in plainpress.check(source, output, lang="en").flags if flag.kind == "unit"]
    assert (flag.severity, source[slice(*flag.source[0])], output[slice(*flag.output[0])]) == ("doubt", "month", "year")


def test_a_speaker_who_is_named_once_covers_the_sentences_that_follow():
    source = "The mayor said that the bridge is old and the repairs are late."
    introduced = plainpress.check(source, "The mayor said: The bridge is old. The repairs are late.", lang="en")
    assert (introduced.status, introduced.flags) == ("ok", ())
    assert plainpress.check(source, "The bridge is old. The repairs are late.", lang="en").status == "review"


def test_a_sentence_that_nothing_vouches_for_is_a_doubt_that_names_the_remedy():
    found = plainpress.check("The club missed out on promotion.", "The team stays in its league.", lang="en")
    [flag] = found.flags
    assert (found.status, flag.kind, flag.severity) == ("review", "unsupported", "doubt")
    assert "plainpress model add checker" in flag.message
