"""The guard alone, on splits that no grammar of ours proposes."""

import pytest

import plainpress
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting import guard
from plainpress.tasks.steps.splitting.splitter import load_splitter
from plainpress.tasks.steps.splitting.typesetting import typeset
from plainpress.tasks.text.sentences import find_sentences


def parsed(text, lang):
    return Parser(get_language(lang)).parse(
        [each.passage for each in find_sentences(text, get_language(lang).sentence_rules)]
    )


def verdict(text, pieces, lang="en"):
    """In `pieces`, 0:3 copies those tokens of the source, a word is new, and a bar is the cut."""
    language, [sentence] = get_language(lang), parsed(text, lang)

    def part(item):
        return sentence.doc[slice(*map(int, item.split(":")))] if ":" in item else item

    split = Edit(tuple(piece(map(part, half.split())) for half in pieces.split("|")))
    typed = [typeset(half, sentence, language.function_words) for half in split.pieces]
    return guard.judge(sentence, split) or guard.judge_pieces(Parser(language).parse(typed))


NURSE = "The nurse opened the door and called the old doctor."


@pytest.mark.parametrize(
    ("text", "pieces", "reason"),
    [
        (NURSE, "0:5 | 0:2 6:10", None),
        (NURSE, "0:5 | 0:2 6:8 9:10", "content-lost"),
        (NURSE, "0:5 | 0:2 quickly 6:10", "content-invented"),
        (NURSE, "0:5 | 0:2 6:10 9:10", "content-repeated"),
        (NURSE, "0:5 | 0:10", "content-repeated"),
        (NURSE, "0:5 | she 6:10", "pronoun"),
        (NURSE, "0:5 | 6:10", "fragment"),
        (NURSE, "0:10", "fragment"),
        ("The nurses met the doctors and asked for more pay.", "0:5 | they 6:10", "pronoun"),
        ("The shop was open but the bank was closed.", "0:4 | 5:9", "link-lost"),
        ("The shop was shut because the owner was ill.", "0:4 | 5:9", "link-lost"),
        ("We met the workers who had lost their jobs.", "0:4 | 2:4 5:9", "restrictive-clause"),
        ('She wrote "the shop is open and the bank is closed" on it.', "0:7 | 8:15", "quotation"),
        ("The firm will spend between 30 and 40 pounds on each desk.", "0:6 | 0:2 7:12", "name-or-amount"),
        ("She said the shop was open and the bank was closed.", "0:6 | 7:11", "attribution"),
        ("If it rains, the shop will close and the bank will open.", "0:8 | 9:13", "scope"),
        ("He not only sold the house but he also left the town.", "0:6 | 6:12", "list"),
    ],
)
def test_reasons(text, pieces, reason):
    assert verdict(text, pieces) == reason


THREE = "The shop was open, the bank was busy and the school was empty."


@pytest.mark.parametrize(
    ("text", "pieces", "reason"),
    [
        (THREE, "0:4 | 5:9 | 10:14", None),
        (THREE, "0:9 | 10:14", "list"),
        (THREE, "0:4 | 5:9 | 10:13", "content-lost"),
        (THREE, "0:4 | 5:9 | sadly 10:14", "content-invented"),
        ("The shop was open, the bank was closed but the school was empty.", "0:4 | 5:9 | 10:14", "link-lost"),
        (
            "The shop was open, the bank was closed but the school was empty.",
            "0:4 | but 5:9 | 10:14",
            "content-invented",
        ),
        (
            "The shop was open but the bank was closed and the school was empty, she said.",
            "0:4 | 4:9 | 10:17",
            "attribution",
        ),
        (
            "The shop was open but she said the bank was closed and the school was empty.",
            "0:4 | 4:11 | 12:16",
            "attribution",
        ),
        (
            "Reportedly, the shop was open, the bank was busy and the school was empty.",
            "0:6 | 7:11 | 0:2 12:16",
            "attribution",
        ),
    ],
)
def test_each_boundary_of_a_split_into_three_is_judged(text, pieces, reason):
    assert verdict(text, pieces) == reason


def test_the_odds_of_a_split_into_three_are_those_of_its_least_likely_break():
    gru, english = load_splitter(plainpress.Settings()).gru, get_language("en")
    doc = parsed("The farm sells milk, and the shop sells eggs and bread to the school.", "en")[0].doc
    first = piece(doc[:4])
    edits = [Edit((first, piece(doc[6:]))), Edit((first, piece(doc[6:9]), piece(doc[9:])))]
    in_two, after_the_verb = gru.break_probabilities([doc, doc], edits, english)
    assert in_two > 0.5 > after_the_verb


def test_portuguese_may_drop_its_subject():
    assert verdict("A médica abriu a porta e chamou o velho enfermeiro.", "0:5 | 6:10", "pt") is None


def test_a_german_piece_needs_its_verb_in_second_place():
    text = "Das Spiel fiel aus, weil der Regen den Platz flutete."
    assert verdict(text, "0:4 | denn 6:11", "de") == "fragment"
    assert verdict(text, "0:4 | denn 6:8 10:11 8:10", "de") is None


def test_refusals_are_counted_by_reason():
    text = "If the talks fail, the drivers will strike on Monday and the schools will close."
    assert plainpress.split(text, lang="en").measured["refusals"] == {"scope": 1}


def test_the_gru_tells_a_clause_end_from_a_list_and_gives_the_same_odds_in_any_batch():
    gru, english = load_splitter(plainpress.Settings()).gru, get_language("en")
    text = "The farm sells milk, and the shop sells bread. The farm sells milk, eggs and bread to the shop."
    docs = [sentence.doc for sentence in parsed(text, "en")]
    edits = [Edit((piece(doc[:4]), piece(doc[4:]))) for doc in docs]
    together = gru.break_probabilities(docs * 40, edits * 40, english)
    assert together[0] > 0.5 > together[1]
    assert (
        together
        == [gru.break_probabilities([doc], [edit], english)[0] for doc, edit in zip(docs, edits, strict=True)] * 40
    )
