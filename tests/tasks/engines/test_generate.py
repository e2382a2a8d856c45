"""`--model`: no unchecked text, nothing cut off in silence, and nothing asked of a model that it lacks."""

import itertools
import json
import math
import random
import shutil

import pytest
from conftest import read_jsonl, write_jsonl
from tiny import PROBES, model, stories, story

import plainpress
from plainpress.tasks.engines.generate.config import END, UNKNOWN
from plainpress.tasks.engines.generate.generator import Generator
from plainpress.tasks.engines.generate.search import Hypothesis
from plainpress.tasks.engines.generate.sections import running_text, sections
from plainpress.tasks.languages import get_language
from plainpress.tasks.text.sentences import find_sentences

SOURCE, TARGETS = story("school", "market", "Friday", "six")
UNSEEN = story("hospital", "market", "Saturday", "six")[0]  # the model knows neither word, and writes others


def served(bundle, text, *, lang="en", level=None, **settings):
    article = plainpress.Article(text, lang=lang, level=level)
    return next(plainpress.stream([article], plainpress.Settings(model=bundle, **settings)))


def with_card(bundle, copy, **changes):
    manifest = json.loads((shutil.copytree(bundle, copy) / "manifest.json").read_text())
    (copy / "manifest.json").write_text(json.dumps(manifest | {"card": manifest["card"] | changes}))
    return copy


def sure(tokens):
    return Hypothesis([*tokens, END], [0] * (len(tokens) + 1))


def kinds(result):
    return [flag.kind for flag in result.flags]


def test_run_serves_a_bundle_and_reruns_reuse_it_wherever_it_lies(cli, bundle):
    rows = [{"id": level, "text": SOURCE, "lang": "en", "level": level} for level in TARGETS]
    write_jsonl("in.jsonl", [*rows, {"id": "split", "text": SOURCE, "task": "split"}, {"id": "x", "text": UNSEEN}])
    assert "Running on the" in cli("run", "in.jsonl", "-o", "out.jsonl", "--model", bundle).stderr
    results = read_jsonl("out.jsonl")
    assert [result["engine"] for result in results] == ["generate", "generate", "split", "edit"]
    assert [result["text"] for result in results[:2]] == list(TARGETS.values())
    assert results[1]["sentences"][1]["source"] == [[0, len(SOURCE)]]
    again = ("run", "in.jsonl", "-o", "out.jsonl", "--model", shutil.copytree(bundle, "moved"), "--device", "cpu")
    assert "4 results reused" in cli(*again).stderr
    assert "--beams was 6 and is now 1" in cli(*again, "--beams", 1, status=2).stderr
    cli("report", "out.jsonl")


def test_what_the_bundle_lacks_is_refused_at_the_start(cli, bundle):
    run = ("run", write_jsonl("in.jsonl", [{"text": SOURCE}]), "-o", "out.jsonl", "--model")
    assert "at the level A2. It writes en at A1, B1" in cli(*run, bundle, "--level", "A2", status=2).stderr
    assert "does not write de" in cli(*run, bundle, "--lang", "de", status=2).stderr
    assert "run `plainpress model export`" in cli(*run, bundle.with_name("trained"), status=2).stderr
    assert "beams must be from 1" in cli(*run, bundle, "--beams", 0, status=2).stderr


def test_a_changed_fact_falls_back_to_the_edit_engine_or_goes_to_review(bundle):
    edited, kept = served(bundle, UNSEEN), served(bundle, UNSEEN, fallback="none")
    assert (edited.engine, edited.status, kinds(edited)) == ("edit", "ok", ["fallback"])
    assert edited.text == plainpress.simplify(UNSEEN).text
    assert (kept.engine, kept.status) == ("generate", "review")
    assert "Saturday" not in kept.text
    error = next(flag for flag in kept.flags if flag.severity == "error")
    assert error.output
    assert error.message in edited.flags[0].message


@pytest.mark.parametrize(
    ("text", "own", "kind"),
    [(PROBES["de"][2], {"lang": "de"}, "unsupported-language"), (SOURCE, {"level": "A2"}, "unsupported-level")],
)
def test_an_article_that_asks_for_what_the_bundle_lacks_is_edited_or_skipped(bundle, text, own, kind):
    edited, skipped = served(bundle, text, **own), served(bundle, text, fallback="none", **own)
    assert (edited.engine, kinds(edited)[0], bool(edited.text)) == ("edit", "fallback", True)
    assert (skipped.status, kinds(skipped), skipped.text) == ("skipped", [kind], "")


def test_a_long_article_is_cut_at_paragraphs_and_all_of_it_is_rewritten(bundle):
    told = [story("school", "market", "Friday", "six"), story("bridge", "library", "Monday", "two")]
    text = "\n\n".join(source for source, _ in told)
    result = served(bundle, text)
    assert result.text == "\n\n".join(targets["B1"] for _, targets in told)
    assert (result.status, result.measured["sections"]) == ("ok", 2)
    assert [text[slice(*each.source[0])] for each in result.sentences[1:3]] == [source for source, _ in told]


def test_sections_hold_every_piece_and_fit_whatever_the_text(bundle):
    chance, tokenizer = random.Random(0), Generator(bundle).tokenizer
    parts = [*(source for source, _ in stories()[:5]), "word " * 80, "x" * 300, "It is.", "\n", "\n\n", "北京"]
    for _ in range(200):
        sentences = find_sentences(
            " ".join(["A", *chance.choices(parts, k=chance.randrange(12))]),
            get_language("en").sentence_rules,
        )
        room, usual = chance.randrange(14, 120), chance.choice([None, chance.randrange(1, 120)])
        cut, held = zip(*sections(sentences, tokenizer, room, usual), strict=True)
        assert list(itertools.chain(*cut)) == tokenizer.encode(running_text(sentences)).ids
        assert all(0 < len(section) <= room for section in cut)
        assert set(itertools.chain(*held)) == set(range(len(sentences)))
    one_paragraph = find_sentences(" ".join(parts[:5]), get_language("en").sentence_rules)
    assert all(tokenizer.decode(pieces).endswith("closed.") for pieces, _ in sections(one_paragraph, tokenizer, 70))
    assert [list(held) for _, held in sections(one_paragraph, tokenizer, 70, usual=10)] == [[0], [1], [2], [3], [4]]


def test_output_that_hits_the_length_limit_is_flagged(bundle, tmp_path):
    with_card(bundle, tmp_path / "short", search={"max_length": 8})
    result = served(tmp_path / "short", SOURCE, fallback="none")
    assert (result.status, kinds(result)[0]) == ("review", "length-limit")
    assert result.signature != served(bundle, SOURCE, fallback="none").signature
    assert "length-limit" in served(tmp_path / "short", SOURCE).flags[0].message


@pytest.mark.parametrize(
    ("text", "more", "kind"),
    [
        ("", [], "empty-output"),
        (". .", [], "empty-output"),
        ("The school was opened. " * 3, [], "repetition"),
        ("The school was opened was opened was opened.", [], "repetition"),
        ("The school was opened", [UNKNOWN], "unknown-character"),
    ],
)
def test_output_that_is_empty_loops_or_has_a_hole_is_flagged(bundle, monkeypatch, text, more, kind):
    def write(generator, requests, beams):
        return [[sure(request.prompt + generator.tokenizer.encode(text).ids + more)] for request in requests]

    monkeypatch.setattr(Generator, "ranked", write)
    result = served(bundle, SOURCE, fallback="none")
    assert result.status == "review"
    assert kind in kinds(result)
    assert served(bundle, SOURCE).engine == "edit"


TOLD = [
    story("school", "market", "Friday", "six"),
    story("bridge", "library", "Monday", "two"),
    story("harbour", "station", "Sunday", "three"),
]
UNCUT = {"usual_pieces": None, "input_tokens": 200, "trained_tokens": 200}
RIGHT = [targets["B1"] for _, targets in TOLD]
WRONG = RIGHT[1].replace("Monday", "Tuesday")


def scripted(bundle, monkeypatch, beams_of_middle, **settings):
    """The result for three paragraphs, of which the model gets the first and the last right."""

    def write(generator, requests, beams):
        texts = [RIGHT[:1], beams_of_middle, RIGHT[2:]]
        encode = generator.tokenizer.encode
        return [
            [sure(request.prompt + encode(text).ids) for text in own]
            for request, own in zip(requests, texts, strict=True)
        ]

    monkeypatch.setattr(Generator, "ranked", write)
    return served(bundle, "\n\n".join(source for source, _ in TOLD), **settings)


@pytest.mark.parametrize("written", [[WRONG], [WRONG, RIGHT[1].replace("Monday", "Friday")], [""]])
def test_only_a_failed_sentence_and_those_of_its_source_become_the_edit_engines(bundle, monkeypatch, written):
    result, edited = scripted(bundle, monkeypatch, written), plainpress.simplify(TOLD[1][0]).text
    assert result.text == "\n\n".join([RIGHT[0], edited, RIGHT[2]])
    assert (result.engine, result.status, kinds(result)) == ("generate", "ok", ["fallback"])
    [flag] = result.flags
    marked = [result.text[start:end] for start, end in flag.output]
    assert edited.startswith(" ".join(marked))
    assert "Monday" in marked[0]
    assert [result.original[start:end] for start, end in flag.source] == [TOLD[1][0]]


def test_another_beam_comes_before_the_edit_engine(bundle, monkeypatch):
    result = scripted(bundle, monkeypatch, [WRONG, WRONG.replace(" still", ""), RIGHT[1]])
    assert (result.text, result.status, result.flags) == ("\n\n".join(RIGHT), "ok", ())


def test_a_beam_does_not_win_by_leaving_the_hard_sentence_out(bundle, monkeypatch, tmp_path):
    def write(generator, requests, beams):
        texts = (f"{RIGHT[0]} {WRONG}", RIGHT[0])
        return [[sure(requests[0].prompt + generator.tokenizer.encode(text).ids) for text in texts]]

    monkeypatch.setattr(Generator, "ranked", write)
    result = served(with_card(bundle, tmp_path / "uncut", **UNCUT), f"{TOLD[0][0]} {TOLD[1][0]}")
    assert result.text == f"{RIGHT[0]} {plainpress.simplify(TOLD[1][0]).text}"


@pytest.mark.parametrize(("written", "expected"), [("C A b", "C A B"), ("A c b", "A B C")])
def test_replacements_stand_in_the_models_place_and_the_sources_order(bundle, monkeypatch, tmp_path, written, expected):
    texts = {
        "A": "The market is still closed.",
        "B": "The school was opened on Friday.",
        "C": "Repairs took six weeks.",
    }
    texts |= {"b": texts["B"].replace("Friday", "Sunday"), "c": texts["C"].replace("six", "two")}

    def text(letters):
        return " ".join(map(texts.get, letters.split()))

    def write(generator, requests, beams):
        return [[sure(requests[0].prompt + generator.tokenizer.encode(text(written)).ids)]]

    monkeypatch.setattr(Generator, "ranked", write)
    assert served(with_card(bundle, tmp_path / "uncut", **UNCUT), text("A B C")).text == text(expected)


def test_without_a_fallback_no_sentence_is_replaced(bundle, monkeypatch):
    result = scripted(bundle, monkeypatch, [WRONG, RIGHT[1]], fallback="none")
    assert (result.text, result.status) == ("\n\n".join([RIGHT[0], WRONG, RIGHT[2]]), "review")


def test_a_dropped_denial_is_put_back(bundle, monkeypatch, tmp_path):
    claim, denial = "Tom Hart is accused of fraud.", "Hart denies fraud."

    def write(generator, requests, beams):
        [request] = requests
        return [[sure(request.prompt + generator.tokenizer.encode(claim).ids)]]

    monkeypatch.setattr(Generator, "ranked", write)
    result = served(with_card(bundle, tmp_path / "whole", usual_pieces=None), f"{claim} {denial}")
    assert (result.text, result.engine, result.status) == (f"{claim} {denial}", "generate", "ok")
    assert "(omission)" in result.flags[0].message


SHUT, OPEN = "The market is still closed.", "The school was opened on Friday, and the bridge was opened on Monday."
SHUT_TOO, STILL, SAID = "The library is closed too.", SOURCE, f"{OPEN[:-1]}, the mayor said."
SPLIT = "The school was opened on Friday. The bridge was opened on Monday."


@pytest.fixture(scope="module")
def careful(bundle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("careful")
    model("export", bundle.with_name("trained"), "-o", folder / "exported", "--careful")
    assert "within its tolerance" in model("verify", folder / "exported")
    return with_card(folder / "exported", folder / "uncut", **UNCUT)


@pytest.mark.parametrize(
    ("source", "written", "chances", "cause"),
    [
        (OPEN, SPLIT, [0.5, 0.5], None),
        (SHUT_TOO, SHUT_TOO, [0.1], None),
        (STILL, STILL, [], "only copied"),
        (SAID, f"{SPLIT[:-1]}, the mayor said.", [], "careful"),
        (OPEN, SPLIT, [0.3], "not sure of its words"),
        (OPEN, SPLIT, [0.5] * 5, "not sure of its words"),
        (OPEN, "The school was opened on Friday.", [], "“bridge” is lost"),
        ("The school was opened in Leeds.", "The school was opened.", [], "“Leeds” is lost"),
        ('The "school" was opened.', "The school was opened.", [], "quotation mark"),
        ("The school\n\nThe bridge was opened.", "The school The bridge was opened.", [], "careful)"),
        (OPEN, "The school was opened on Friday. The bridge on Monday.", [], "no whole sentence"),
        (OPEN, SPLIT.replace("The bridge", "the bridge"), [], "no whole sentence"),
        (OPEN, "", [], "dropped a sentence"),
    ],
)
def test_a_careful_bundle_replaces_guesses_and_losses(careful, monkeypatch, source, written, chances, cause):
    def write(generator, requests, beams):
        tokens, scores = sure(requests[0].prompt + generator.tokenizer.encode(f"{SHUT} {written}").ids)
        scores[-1 - len(chances) : -1] = map(math.log, chances)
        return [[Hypothesis(tokens, scores)]]

    monkeypatch.setattr(Generator, "ranked", write)
    result = served(careful, f"{SHUT} {source}")
    assert (result.engine, result.status) == ("generate", "ok")
    if cause:
        assert cause in result.flags[0].message
        assert (served(careful, f"{SHUT} {source}", fallback="none").status == "ok") == (written == source)
        assert result.text == plainpress.simplify(f"{SHUT} {source}", lang="en").text
    else:
        assert (result.text, result.flags) == (f"{SHUT} {written}", ())


def test_a_careful_bundle_keeps_the_sources_order(careful, monkeypatch):
    def write(generator, requests, beams):
        return [[sure(requests[0].prompt + generator.tokenizer.encode(f"{SHUT_TOO} {SHUT}").ids)]]

    monkeypatch.setattr(Generator, "ranked", write)
    assert served(careful, f"{SHUT} {SHUT_TOO}").text == f"{SHUT} {SHUT_TOO}"


def test_the_glossary_and_a1s_layout_apply_to_generated_text(bundle, tmp_path):
    (tmp_path / "terms.csv").write_text("term,replacement,explanation\nmarket,bazaar,\nschool,,Children learn there\n")
    result = served(bundle, SOURCE, glossary=tmp_path / "terms.csv")
    assert result.text == "The school was opened on Friday. But the bazaar is still closed. Children learn there."
    assert (result.engine, result.status, result.sentences[2].source) == ("generate", "ok", ((0, len(SOURCE)),))
    at_a1 = served(bundle, SOURCE, glossary=tmp_path / "terms.csv", level="A1")
    assert at_a1.text == "The school was opened on Friday.\nChildren learn there."
