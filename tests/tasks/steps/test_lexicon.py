"""The lexicon of easier words, the shipped explanations, the hard words that remain, and the easy headline."""

import csv
import io

import pytest
from conftest import write_jsonl

import plainpress
from plainpress import Article, Explanation, Settings
from plainpress.tasks.glossary import Glossary
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages.data import FORMS, LEXICON, TERMS, read_rows
from plainpress.tasks.text.passage import count_words


def eased(text, lang="en", title=None, **options):
    return next(plainpress.stream([Article(text, title=title)], Settings(**{"level": "A2", "lang": lang} | options)))


@pytest.mark.parametrize("code", supported_codes())
def test_the_data_files_are_whole_and_in_step(code):
    lexicon = {(hard.partition(",")[0], pos) for hard, pos in read_rows(code, LEXICON, 2)}
    assert lexicon == {(lemma, pos) for _, _, pos, _, lemma in read_rows(code, FORMS, 5)}, "run `make lexicon`"
    terms = read_rows(code, TERMS, 2)
    assert (len(lexicon) >= 200, len(terms) >= 300, len({term for term, _ in terms})) == (True, True, len(terms))
    assert all(text.endswith((".", "“", '"', "”")) and 2 < count_words(text) <= 30 for _, text in terms)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "Two glitches vanished on Monday.", "Two problems disappeared on Monday."),
        ("en", "They hurled an immense stone.", "They threw a huge stone."),
        ("en", "They have hurled stones.", "They have thrown stones."),
        ("en", "He bought a firearm.", "He bought a gun."),
        ("en", "He faces a firearms charge.", None),
        ("en", "The second task was more arduous.", None),
        ("en", 'He called it "an immense task".', None),
        ("en", "We hurled stones at them.", None),
        ("de", "Der Club bezwang den Meister auf dem Areal.", "Der Club besiegte den Meister auf dem Gelände."),
        ("de", "Die Stadt hat die Namen erläutert.", "Die Stadt hat die Namen erklärt."),
        ("de", "Er dankte den couragierten Frauen.", "Er dankte den mutigen Frauen."),
        ("pt", "Os vizinhos ouviram dois disparos.", "Os vizinhos ouviram dois tiros."),
        ("pt", "Os moradores bradaram por horas.", "Os moradores gritaram por horas."),
        ("pt", "O disparo de mensagens parou.", None),
        ("pt", "Depois, Melo relata uma viagem que fez com o pai.", None),
    ],
)
def test_a_word_is_replaced_in_its_form_and_stays_where_it_must(lang, text, expected):
    result = eased(text, lang)
    assert (result.text, result.status) == (expected or text, "ok")


@pytest.mark.parametrize(
    ("lang", "text", "terms"),
    [
        ("en", "The prosecutors fear inflation. Inflation is high.", ["prosecutor", "inflation"]),
        ("en", "She works at Coalition House.", []),
        ("de", "Die Koalitionen in den Landtagen sind neu.", ["Koalition", "Landtag"]),
        ("pt", "As liminares chegaram pela manhã.", ["liminar"]),
    ],
)
def test_terms_are_explained_once_in_any_form_and_beside_the_text(lang, text, terms):
    result = eased(text, lang)
    assert ([each.term for each in result.explanations], result.text) == (terms, text)
    assert eased(text, lang, task="split").explanations == ()


def test_the_publishers_glossary_comes_first_and_matches_inflected_forms():
    glossary = [("prosecutor", "", "A state lawyer."), ("levy", "extra tax"), ("Deich", "Damm", "Er hält Wasser ab.")]
    result = eased("The prosecutors dislike the levies.", glossary=glossary)
    assert result.text == "The prosecutors dislike the extra taxes. A state lawyer."
    assert result.explanations == (Explanation("prosecutor", "A state lawyer."),)
    # A German replacement is not inflected by guessing, so this form stays and is explained.
    assert eased("Die Deiche sind alt.", "de", glossary=glossary).text == "Die Deiche sind alt. Er hält Wasser ab."


@pytest.mark.parametrize(
    ("lang", "text", "hard"),
    [
        ("en", "The poorest wouldn't see www.zorblat.com or the quayside.", ["quayside"]),
        ("de", "Am Montagabend brannte in Neuenkirchen ein Gestrüpp.", ["Gestrüpp"]),
        ("pt", "Eles querem que paguem o alambrado.", ["alambrado"]),
    ],
)
def test_hard_words_hold_no_place_plain_compound_or_form_of_a_basic_word(lang, text, hard):
    assert eased(text, lang).measured["hard_words"] == hard


def test_the_easy_headline_has_only_safe_replacements():
    changed, same = (eased("It rains.", title=title) for title in ("Numerous roads shut", "Ten roads shut"))
    assert (changed.title, changed.easy_title, same.easy_title) == ("Numerous roads shut", "Many roads shut", None)
    assert eased("It rains.", title='"Numerous roads shut"').easy_title is None


def test_the_commonest_unexplained_words_come_as_a_glossary_to_fill_in(cli, tmp_path):
    texts = ["The quayside has inflation.", "The quayside has two bollards.", "The quayside has a bollard and a jetty."]
    cli("run", write_jsonl("in.jsonl", [{"text": text} for text in texts]), "-o", "out/", "--lang", "en")
    listed = cli("hard-words", "out/", "--most", 2).stdout
    rows = list(csv.reader(io.StringIO(listed)))[1:]
    assert rows == [["quayside", "", "", "en", "3"], ["bollard", "", "", "en", "2"]]
    (tmp_path / "filled.csv").write_text(listed.replace("bollard,,", "bollard,post,"))
    assert ("bollard", "post", "", "en") in Glossary.read(tmp_path / "filled.csv")
