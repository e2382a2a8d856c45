import itertools
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import plainpress
from plainpress import Article, PlainpressError, Result, Settings
from plainpress.tasks import pipeline
from plainpress.tasks.steps.splitting.splitter import load_splitter

LONG = "The bridge was opened on Monday after many repairs, but heavy lorries must still take the ring road."


def test_the_record_has_the_documented_shape():
    article = Article(LONG, id="a-17", title=" A  title ", meta={"embargo": "noon"})
    record = json.loads(next(plainpress.stream([article], Settings(level="A2"))).to_json())
    assert re.fullmatch("[0-9a-f]{16}", record.pop("signature"))
    assert record == {
        "easy_title": None,
        "explanations": [],
        "schema": 1,
        "id": "a-17",
        "status": "ok",
        "task": "simplify",
        "lang": "en",
        "level": "A2",
        "title": " A  title ",
        "text": "The bridge was opened on Monday after many repairs. But heavy lorries must still take the ring road.",
        "original": LONG,
        "sentences": [
            {"text": "The bridge was opened on Monday after many repairs.", "source": [[0, 50]]},
            {"text": "But heavy lorries must still take the ring road.", "source": [[52, 100]]},
        ],
        "measured": {
            "before": {"level": "B1", "score": 3.46, "words": 18, "sentences": 1, "words_per_sentence": 18.0},
            "after": {"level": "A2", "score": 2.2, "words": 18, "sentences": 2, "words_per_sentence": 9.0},
            "splits": 1,
            "refusals": {},
            "hard_words": ["lorries"],
        },
        "flags": [],
        "risk": 0,
        "engine": "edit",
        "meta": {"embargo": "noon"},
    }


def test_a_result_survives_json_on_one_line():
    result = plainpress.split("Half an emoji \ud83d stood here.\u2028So did a line separator.", lang="en")
    assert result.status == "ok"
    assert len(result.to_json().splitlines()) == 1
    assert Result.from_json(result.to_json().encode()) == result


def test_a_newer_schema_is_named():
    with pytest.raises(PlainpressError, match="schema 2: upgrade"):
        Result.from_json('{"schema": 2}')


def test_languages_are_detected(samples):
    assert [result.lang for result in plainpress.stream(sample["text"] for sample in samples)] == ["en", "de", "pt"]
    short = ["The shop is closed.", "Der Laden ist zu.", "A loja está fechada hoje."]
    assert [result.lang for result in plainpress.stream(short)] == ["en", "de", "pt"]


@pytest.mark.parametrize(
    ("article", "status", "kind", "cause"),
    [
        (Article("Le pont a rouvert lundi après des semaines de travaux."), "skipped", "unsupported-language", "'fr'"),
        (Article("El puente volvió a abrir el lunes tras las obras."), "skipped", "unsupported-language", "'es'"),
        (Article(LONG, lang="nl-BE"), "skipped", "unsupported-language", "given as 'nl'"),
        (Article(" \n 12 - "), "skipped", "no-text", "no words"),
        (Article(LONG, level="C1"), "failed", "invalid-option", "level must be one of A1, A2, B1, simple"),
        (Article("word " * 200_001), "failed", "too-long", "1,000,000"),
    ],
)
def test_an_article_that_cannot_be_done_says_why_and_keeps_its_text(article, status, kind, cause):
    result, neighbour = plainpress.stream([article, LONG])
    assert (result.status, result.flags[0].kind, result.original) == (status, kind, article.text)
    assert cause in result.flags[0].message
    assert neighbour.status == "ok"


def test_an_articles_own_fields_override_the_settings():
    articles = [Article(LONG, lang="EN-gb", task="split"), Article(LONG, lang="en", level="a1")]
    first, second = plainpress.stream(articles, Settings(lang="de", level="B1"))
    assert (first.lang, first.task, first.level, first.engine) == ("en", "split", None, "split")
    assert (second.task, second.level) == ("simplify", "A1")


@pytest.mark.parametrize("wrong", [{"level": "C2"}, {"keep": 0}, {"keep": 50}, {"lang": "fr"}, {"task": "shorten"}])
def test_wrong_settings_are_refused_by_name(wrong):
    with pytest.raises(PlainpressError, match=f"{next(iter(wrong))} must be"):
        Settings(**wrong)


def test_a_missing_id_derives_from_the_content():
    assert Article("One.").id == Article("One.", lang="en").id == "d48bd03d44deb363"
    assert len({Article("One.").id, Article("Two.").id, Article("One.", title="A").id}) == 3


def test_one_articles_fault_spares_its_neighbours(monkeypatch):
    measure = pipeline.measure
    monkeypatch.setattr(pipeline, "measure", lambda each: 1 / 0 if each.source.article.id == "bad" else measure(each))
    results = list(plainpress.stream([LONG, Article(LONG, id="bad"), LONG]))
    assert [result.status for result in results] == ["ok", "failed", "ok"]
    assert "ZeroDivisionError" in results[1].flags[0].message


def test_a_stream_may_be_endless_and_loads_the_model_once():
    model = load_splitter(Settings())
    assert len(list(itertools.islice(plainpress.stream(itertools.repeat("The shop is closed.")), 300))) == 300
    assert load_splitter(Settings(level="A1")) is model


def test_a_result_depends_on_no_neighbour_order_or_thread(samples):
    texts = [part for sample in samples for part in sample["text"].split("\n\n")]
    alone = {text: plainpress.split(text) for text in texts}
    random.Random(1).shuffle(texts)
    assert list(plainpress.stream(texts * 3, Settings(task="split"))) == [alone[text] for text in texts * 3]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(plainpress.split, texts)) == [alone[text] for text in texts]


def test_paragraph_breaks_survive():
    result = plainpress.split(f"  A heading\r\n{LONG}\r\n\r\n\r\nIt rained.  It was cold.\n", lang="en")
    assert result.text == f"A heading\n{plainpress.split(LONG).text}\n\nIt rained. It was cold."


@pytest.mark.parametrize("style", ["safe", "many", "paper"])
def test_mangled_sentences_never_fail_and_their_spans_point_at_their_words(samples, style):
    chance, articles = random.Random(7), []
    for sample, lang in zip(samples, ("en", "de", "pt"), strict=True):
        words = sample["text"].split()
        for _ in range(150):
            start = chance.randrange(len(words))
            text = words[start : start + chance.randint(1, 30)]
            for _ in range(chance.randint(0, 3)):
                text.insert(chance.randint(0, len(text)), chance.choice([*words, *',;:()"–' * 20]))
            articles.append(Article(" ".join(text) + chance.choice(["", ".", ".", ",", " ."]), lang=lang))
    for result in plainpress.stream(articles, Settings(task="split", split_style=style)):
        assert result.status != "failed", result
        in_one_line = re.sub(r"\n+(?:- )?", " ", result.text)  # a statement or a list has lines of its own
        assert in_one_line == " ".join(sentence.text for sentence in result.sentences)
        for sentence in result.sentences if style != "paper" else ():
            source = " ".join(result.original[start:end] for start, end in sentence.source)
            assert all(number in source for number in re.findall(r"\d+", sentence.text))
            assert all(0 <= start < end <= len(result.original) for start, end in sentence.source)


def test_help_imports_nothing_heavy():
    code = "import sys, plainpress.cli; print({'numpy', 'spacy', 'torch', 'onnxruntime', 'pydantic'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "set()\n"
