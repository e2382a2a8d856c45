from dataclasses import replace
from pathlib import Path

import pytest
from conftest import read_jsonl
from editions import held, made, store

import plainpress
from plainpress import Flag, Sentence
from plainpress.exporter.generator.pairs import Example, held_out
from plainpress.exporter.parallel import read_rows
from plainpress.worker.publishing.training_pairs import sections

LONG = " ".join(
    f"The shop number {number} opened on Monday, but the bank next door is still closed." for number in range(40)
)


def test_pairs_are_the_edition_without_fall_backs(press):
    fallback = made("fallback", flags=(Flag("fallback", "it is the edit engine's", severity="note"),))
    others = [made("embargoed", meta={"embargo": "2999-01-01"}), held("killed"), made("split", level=None)]
    store([made("approved"), made("rejected"), made("ok"), made("doubted", status="review"), fallback, *others])
    corrected = {"id": "approved", "text": "The shop opened on Monday!"}
    press.decide(corrected, {"id": "rejected", "decision": "reject"}, {"id": "fallback"})
    assert "1 with a fall-back" in press("pairs", "out.jsonl", "-o", "pairs.jsonl")
    [row] = read_rows(Path("pairs.jsonl"), None)
    assert (row.lang, row.level, row.source, row.references) == ("en", "A2", made("").text, ((corrected["text"],),))
    press("pairs", "out.jsonl", "-o", "pairs.jsonl", "--include", "ok")
    assert [row["id"] for row in read_jsonl("pairs.jsonl")] == ["approved/A2/1", "ok/A2/1"]


@pytest.mark.parametrize(
    ("name", "cause"), [("out.jsonl", "outside OUT"), ("mine.jsonl", "not written by"), ("a.csv", "end with .jsonl")]
)
def test_no_other_file_is_replaced(press, name, cause):
    store([made("a")])
    Path("mine.jsonl").write_text('{"source": "mine"}\n')
    assert cause in press("pairs", "out.jsonl", "-o", name, "--include", "ok", status=2)


def test_a_long_article_becomes_sections_that_hold_all_of_it_and_match():
    result = plainpress.simplify(LONG, level="A2", lang="en")
    sources, targets = zip(*sections(result, 50), strict=True)
    assert (" ".join(sources).split(), " ".join(targets).split()) == (LONG.split(), result.text.split())
    assert len(result.sentences) > 40
    for source, target in zip(sources, targets, strict=True):
        assert len(source.split()) <= 50
        assert list(filter(str.isdigit, source.split())) == list(filter(str.isdigit, target.split()))


def test_a_sentence_brings_its_source_from_anywhere_and_what_is_dropped_stays_in_the_source():
    source = ["Ann won the race.", "It rained.", "Bob came last.", "Cy fell over."]
    original = " ".join(source)

    def told(text, number):
        return Sentence(text, ((start := original.index(source[number]), start + len(source[number])),))

    result = made("a", original, sentences=(told("Cy fell.", 3), told("Ann won.", 0), told("Bob lost.", 2)))
    expected = [(source[3], "Cy fell."), (f"{source[0]}\n{source[1]}", "Ann won."), (source[2], "Bob lost.")]
    assert sections(result, 4) == expected


def test_a_glossarys_explanation_is_no_part_of_a_pair():
    settings = plainpress.Settings(lang="en", glossary=[("levy", "", "A levy is a tax")])
    [result] = plainpress.stream(["The town has a new levy."], settings)
    assert ("tax" in result.text, sections(result, 300)) == (True, [(result.original, result.original)])


def test_the_development_set_shares_no_story_with_the_training_set(press):
    first = plainpress.simplify(LONG, level="A2", lang="en")
    stories = [replace(first, id=str(at), original=f"{LONG} It is {at % 20}.") for at in range(40)]
    press("pairs", store(stories), "-o", "pairs.jsonl", "--include", "ok", "--words", 100)
    rows = list(read_rows(Path("pairs.jsonl"), None))
    training, development = held_out([Example([at], [], [], row.story) for at, row in enumerate(rows)])
    assert len(development) == len(rows) / 20 > 2
    assert not {each.story for each in training} & {each.story for each in development}
