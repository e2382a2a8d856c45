"""A statement that is set apart from its speaker, a list, and a split inside a quotation."""

import re

import pytest

import plainpress
from plainpress import Article, Result, Settings
from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.checks import run_checks
from plainpress.tasks.interfaces.check import AlignedPair
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting import guard
from plainpress.tasks.text.passage import Passage

SAID = "The mayor said that the old bridge will close in June and the new ferry will start in May."
QUOTED = '"We trained very hard all last winter and we deserved the cup this year," the captain told local radio.'


def eased(text, **options):
    return next(plainpress.stream([text], Settings(level="A2", lang="en", html=True, **options)))


def speakers(result):
    return [each.speaker and result.original[slice(*each.speaker)] for each in result.sentences]


def test_a_statement_has_its_speaker_and_an_empty_line_ends_it():
    result = eased(f"{SAID} Work starts soon.")
    assert result.text == (
        "The mayor said:\nThe old bridge will close in June. The new ferry will start in May.\n\nWork starts soon."
    )
    assert result.html == (
        "<p>The mayor said:</p>\n<blockquote><p>The old bridge will close in June. The new ferry will start in May.</p>"
        "</blockquote>\n<p>Work starts soon.</p>"
    )
    assert (result.status, speakers(result)) == ("ok", [None, "The mayor", "The mayor", None])
    assert Result.from_json(result.to_json()) == result


def test_a_quotation_is_split_without_a_changed_word_and_its_marks_end_it():
    result = eased(f"{QUOTED} Work starts soon.")
    assert result.text == (
        'The captain told local radio:\n"We trained very hard all last winter. And we deserved the cup this year." '
        "Work starts soon."
    )
    assert (result.status, speakers(result)) == ("ok", [None, "the captain", "the captain", None])


def test_a_quotation_of_several_sentences_keeps_its_speaker_and_its_tag():
    opened = eased('The captain of the team told local radio on Monday: "We trained very hard all winter. We won."')
    assert speakers(opened) == [None, "The captain of the team", "The captain of the team"]
    closed = eased(f'"It was cold. {QUOTED[1:]}')
    assert closed.text == (
        '"It was cold. We trained very hard all last winter. And we deserved the cup this year," '
        "the captain told local radio."
    )


def test_nothing_is_set_apart_for_the_sake_of_two_words():
    text = "She said the old bridge over the river in the north of the town will close."
    assert eased(text).text == text


def test_a_list_becomes_a_list():
    result = eased(
        "The museum in the old town hall has bought three paintings, two statues and a clock. It comes soon."
    )
    assert result.text == (
        "The museum in the old town hall has bought:\n- three paintings\n- two statues\n- a clock\n\nIt comes soon."
    )
    assert "<ul><li>three paintings</li><li>two statues</li><li>a clock</li></ul>" in result.html
    assert result.status == "ok"


def test_markup_in_a_statement_stays_text():
    html = eased(SAID.replace("bridge", "<b>[bridge]</b>")).html
    assert ("<b>" in html, "[" in html) == (False, False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("The mayor said that the bridge will close in June.", None),
        ("The mayor denied that the bridge will close in June.", "attribution"),
        ("The mayor never said that the bridge will close in June.", "scope"),
        ("The mayor hasn't said that the bridge will close in June.", "scope"),
        ("The mayor might have said that the bridge will close in June.", "scope"),
        ("The mayor said that the bridge will close, but the police said it is safe.", "attribution"),
        ('"The mayor said that the bridge will close in June."', "quotation"),
    ],
)
def test_the_guard_sets_apart_only_what_the_speaker_asserts(text, reason):
    [article] = analyse([Article(text)], get_language("en"))
    [sentence] = article.parse([each.passage for each in article.sentences])
    that = next(token.i for token in sentence.doc if token.text == "that")
    pieces = piece(sentence.doc[:that]), piece(sentence.doc[that + 1 :])
    assert guard.judge(sentence, Edit(pieces, form="statement", speaker=tuple(sentence.doc[:2]))) == reason


@pytest.mark.parametrize(
    ("output", "is_flagged"),
    [
        ("The mayor said:\nThe old bridge will close in June. The new ferry will start in May.", False),
        ("The mayor said:\nThe old bridge will close in June.\n\nThe new ferry will start in May.", True),
        ("The mayor said the old bridge will close in June. The new ferry will start in May.", True),
    ],
)
def test_the_checks_refuse_a_claim_that_stands_outside_the_statement(output, is_flagged):
    [article] = analyse([Article(SAID)], get_language("en"))
    made = [Passage(found[0], range(*found.span())) for found in re.finditer(r"\w[^.:]*[.:]", output)]
    pair = AlignedPair(article, [article.sentences[0].passage], made, [[0]] * len(made), is_free_rewrite=False)
    assert [flag.kind for flag in run_checks([pair])[0].flags] == ["attribution"] * is_flagged
