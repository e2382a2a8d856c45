import random

import pytest

import plainpress
from plainpress.tasks.checks.exact.amounts import read_amounts

EN = (
    "Police arrested the driver near Dover on Monday. The alleged thief took £3.5m from 12 shops, the judge said. "
    'Helen Marsh did not attend the hearing. "We will repair the roof this year," Tom Reed told the council. '
    "More than 40 people waited for three hours."
)
DE = (
    "Der Hund biss den Postboten am Montag in Graz. Der mutmaßliche Täter erbeutete 3,5 Millionen Euro, teilte die "
    "Polizei mit. Anna Berg hat keinen Anwalt. Ein Sprecher lobte die Zeugen. Er habe den Wagen sofort erkannt."
)
PT = (
    "O prefeito processou a empresa em março. O motorista teria fugido com R$ 2 mil, segundo a polícia. "
    "Carlos Mota não assinou o contrato. Rui Melo visitou a escola."
)
SOURCES = {"en": EN, "de": DE, "pt": PT}


@pytest.mark.parametrize(
    ("lang", "right", "wrong", "kind", "in_source", "in_output"),
    [
        ("en", "Helen Marsh", "Joan Price", "name", "Helen Marsh", "Joan Price"),
        ("en", "Helen Marsh", "Tom Reed", "name", "Helen Marsh", "Tom Reed"),
        ("en", "near Dover", "near US", "name", "Dover", "US"),
        ("en", "12 shops", "21 shops", "number", "12", "21"),
        ("en", "12 shops", "40 shops", "number", "12", "40"),
        ("en", "£3.5m", "£3.5bn", "number", "£3.5m", "£3.5bn"),
        ("en", "More than 40", "40", "number", "40", "40"),
        ("en", "£3.5m", "$3.5m", "unit", "£3.5m", "$3.5m"),
        ("en", "three hours", "three days", "unit", "three hours", "three days"),
        ("en", "Monday", "Friday", "date", "Monday", "Friday"),
        ("en", "did not attend", "attended", "negation", "not", "attended"),
        ("en", "Police arrested", "Police never arrested", "negation", "arrested", "never"),
        ("en", "alleged thief", "thief", "hedge", "alleged", "thief"),
        ("en", ", the judge said", "", "attribution", "said", "took"),
        ("en", "repair the roof", "replace the roof", "quotation", "repair", "replace"),
        ("en", "Police arrested the driver", "The driver arrested police", "roles", "Police", "driver"),
        ("en", "Police arrested the", "Police were arrested by the", "roles", "Police", "Police"),
        (
            "en",
            "three hours.",
            "three hours. This page is still being edited by volunteers.",
            "unsupported",
            "",
            "edited",
        ),
        ("en", "three hours.", "three hours. Die Leute mussten sehr lange warten.", "wrong-language", "", "Leute"),
        ("en", "the hearing.", "the hearing. Helen Marsh did not attend the hearing.", "repetition", "Helen", "Helen"),
        (
            "en",
            "for three hours",
            "for three hours and waited for three hours and waited for three hours",
            "repetition",
            "",
            "waited",
        ),
        ("de", "Der Hund biss den Postboten", "Der Postbote biss den Hund", "roles", "Hund", "Postbote"),
        ("de", "Graz", "Linz", "name", "Graz", "Linz"),
        ("de", "3,5 Millionen", "350.000", "number", "3,5 Millionen", "350.000"),
        ("de", "keinen", "einen", "negation", "keinen", "einen"),
        ("de", "mutmaßliche ", "", "hedge", "mutmaßliche", "Täter"),
        ("de", ", teilte die Polizei mit", "", "attribution", "teilte", "Täter"),
        ("de", "Er habe", "Er hat", "attribution", "habe", "hat"),
        ("pt", "O prefeito processou a empresa", "A empresa processou o prefeito", "roles", "prefeito", "empresa"),
        ("pt", "Carlos Mota", "Rui Melo", "name", "Carlos Mota", "Rui Melo"),
        ("pt", "março", "maio", "date", "março", "maio"),
        ("pt", "2 mil", "2 milhões", "number", "2 mil", "2 milhões"),
        ("pt", "teria fugido", "fugiu", "hedge", "teria", "fugiu"),
        ("pt", ", segundo a polícia", "", "attribution", "segundo", "motorista"),
        ("pt", "não assinou", "assinou", "negation", "não", "assinou"),
    ],
)
def test_a_fault_is_flagged_with_its_place_on_both_sides(lang, right, wrong, kind, in_source, in_output):
    source = SOURCES[lang]
    output = source.replace(right, wrong)
    flag = next(flag for flag in plainpress.check(source, output, lang=lang).flags if flag.kind == kind)
    assert in_source in " ".join(source[start:end] for start, end in flag.source)
    assert in_output in " ".join(output[start:end] for start, end in flag.output)


@pytest.mark.parametrize(
    ("lang", "old", "new"),
    [
        ("en", "£3.5m", "3,500,000 pounds"),
        ("en", "three hours", "3 hours"),
        ("en", "More than 40", "Over forty"),
        ("en", "did not", "didn't"),
        ("en", "Police arrested the driver", "The driver was arrested by police"),
        (
            "en",
            "The alleged thief took £3.5m from 12 shops, the judge said",
            "The judge said the alleged thief took £3.5m",
        ),
        ("en", " Helen Marsh did not attend the hearing.", ""),
        ("de", "3,5 Millionen", "3.500.000"),
        ("de", "3,5 Millionen Euro", "3,5 Mio. €"),
        ("de", "Der Hund biss den Postboten", "Den Postboten biss der Hund"),
        ("de", "Der Hund biss den Postboten am Montag", "Am Montag biss der Hund den Post-Boten"),
        ("pt", "R$ 2 mil", "2.000 reais"),
        ("pt", "O prefeito processou a empresa", "A empresa foi processada pelo prefeito"),
    ],
)
def test_the_same_fact_in_other_words_is_no_fault(lang, old, new):
    assert old in SOURCES[lang]
    assert plainpress.check(SOURCES[lang], SOURCES[lang].replace(old, new), lang=lang).flags == ()


@pytest.mark.parametrize(
    ("source", "output", "kind"),
    [
        ("The crash left 3 dead and 12 injured.", "The crash left 12 dead and 3 injured.", "number"),
        ("The firm denied the charge.", "The firm admitted the charge.", "negation"),
        (
            "The union said that the firm hid its losses and that the owner fled the country.",
            "The union said that the firm hid its losses. The owner fled the country.",
            "attribution",
        ),
        (
            "Die Stadt baut eine Brücke. Ein Anwohner sagte, das sei falsch. Die Firma habe den Rat bestochen.",
            "Die Stadt baut eine Brücke. Die Firma habe den Rat bestochen.",
            "attribution",
        ),
        ("The bridge is open again.", " ", "unsupported"),
        ("The bridge is open " + "and wide " * 300, "The bridge is shut " + "and wide " * 300, "unchecked"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_that_need_their_own_source(source, output, kind):
    assert kind in [flag.kind for flag in plainpress.check(source, output).flags]


@pytest.mark.parametrize(
    ("lang", "forms", "value"),
    [
        ("de", ["3,5 Millionen", "3.500.000", "3 500 000", "3'500'000", "3,5 Mio.", "3.5 Millionen"], "3500000"),
        ("de", ["fünfunddreißig", "35"], "35"),
        ("de", ["eine halbe Million", "500.000"], "500000"),
        ("en", ["half a million", "500,000", "£0.5m", "five hundred thousand"], "500000"),
        ("en", ["twenty-five", "25.0"], "25"),
        ("pt", ["vinte e cinco mil", "25.000", "25 mil"], "25000"),
        ("pt", ["1,5 bilhão", "R$ 1,5 bi"], "1500000000"),
    ],
)
def test_numbers_are_read_as_values(lang, forms, value):
    for form in forms:
        assert [amount.value for *_, amount in read_amounts(form, lang)] == [value], form


def test_rewritten_sentences_are_aligned_to_their_source():
    output = (
        "Over 40 people had to wait. The driver was arrested near Dover and Helen Marsh did not attend the hearing."
    )
    sentences = plainpress.check(EN, output).sentences
    assert [[EN[start:end][:12] for start, end in sentence.source] for sentence in sentences] == [
        ["More than 40"],
        ["Police arres", "Helen Marsh "],
    ]


def test_a_summary_is_flagged_only_for_what_it_leaves_out(samples):
    results = [plainpress.simplify(sample["text"], level="simple") for sample in samples]
    flags = [(result.original, flag) for result in results for flag in result.flags]
    assert [(flag.kind, source[slice(*flag.source[0])]) for source, flag in flags] == [
        ("omission", "The council has not yet said how long it will take or what it will cost.")
    ]


@pytest.mark.parametrize("level", ["A1", "A2", "B1"])
def test_the_edit_engines_output_passes(samples, level):
    for sample in samples:
        result = plainpress.simplify(sample["text"], level=level)
        assert result.status == "ok"
        assert plainpress.check(result.original, result.text).flags == ()


@pytest.mark.parametrize(
    ("source", "output"),
    [
        (
            "Es war unter Anna Berg so, es war unter Karl Roth so.",
            "Es war unter Anna Berg so. Es war unter Karl Roth so.",
        ),
        ("Fearing this reaction, the council made a rule.", "The council feared this reaction. So it made a rule."),
        ("Hoping for such a result, the council made a rule.", "The council hoped for such a result."),
        ("Er fand einen Pilz, der giftig sein könnte.", "Er fand einen Pilz. Dieser Pilz könnte giftig sein."),
        ("Reed lost and on Sunday blamed officials.", "Reed lost. On Sunday Reed blamed officials."),
        (
            "Em 1977, ele entrou no partido e, em 1986, ganhou a eleição.",
            "Em 1977, ele entrou no partido. Em 1986, ele ganhou a eleição.",
        ),
        ("Reed won the race and on Sunday thanked the club.", "Reed won the race. On Sunday Reed thanked the club."),
    ],
)
def test_a_right_split_is_no_fault(source, output):
    assert plainpress.check(source, output).flags == ()


def test_a_finding_sends_a_result_to_review(monkeypatch):
    from plainpress.tasks.steps.splitting.splitter import Splitter
    from plainpress.tasks.steps.splitting.state import SplitState

    def lose_the_negation(self, sentences, *_):
        whole = sentences[0]
        return [SplitState.of(whole.edited([(whole.text.index(" not"), whole.text.index(" sign"), "")]))]

    monkeypatch.setattr(Splitter, "split", lose_the_negation)
    result = plainpress.split("The mayor will not sign the contract.", lang="en")
    (flag,) = result.flags
    assert (result.status, flag.kind, flag.source, flag.output) == ("review", "negation", ((15, 18),), ((0, 33),))
    assert plainpress.Result.from_json(result.to_json()) == result


@pytest.mark.parametrize("lang", SOURCES)
def test_any_jumble_gives_flags_whose_spans_lie_in_their_texts(lang):
    chance = random.Random(1)
    odd = [
        "İ",
        "ǅ",
        "ß",
        "1.",
        "0,5",
        "9" * 40,
        "1.2.3",
        "²",
        "٣",
        "€",
        "m",
        "(",
        ")",
        '"',
        "-",
        "\n",
        "😀",
        "e\u0301",
        "_",
    ]
    pool = [*SOURCES[lang].split(), *odd]
    for _ in range(40):
        words = chance.choices(pool, k=chance.randrange(1, 40))
        source, output = " ".join(words), " ".join(chance.sample(words + odd[:9], len(words)))
        for flag in plainpress.check(source, output, lang=lang).flags:
            assert all(0 <= start <= end <= len(source) for start, end in flag.source)
            assert all(0 <= start <= end <= len(output) for start, end in flag.output)
        assert plainpress.simplify(source, lang=lang, level="A1").status != "failed"
