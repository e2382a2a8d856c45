"""What a program written against release 0.1.0 may call. Jobs are called in test_stored_in_redis.py."""

import dataclasses
import inspect
import json
from operator import attrgetter

import pytest
from pinned import GLOSSARY

import plainpress
from plainpress import Article, Comparison, Flag, InputOptions, JobStatus, PlainpressError, Result, Sentence, Settings

TEXT = "The ferry sailed again on Tuesday after six weeks of repairs, but the night service will not return until May."
EMPTY = ...  # stands for a fresh list or dict

# fmt: off
SIGNATURES = {
    "simplify": lambda text, *, level="B1", lang=None, keep=None: ...,
    "split": lambda text, *, lang=None, split_style="safe": ...,
    "check": lambda source, output, *, lang=None, title="": ...,
    "stream": lambda articles, settings=None: ...,
    "submit": lambda inputs, out, settings=None, *, reading=None, redis_url=None, overwrite=False, follow=False: ...,
    "Article": lambda text, *, id="", title=None, lang=None, level=None, task=None, meta=EMPTY: ...,
    "Comparison": lambda sentences, flags: ...,
    "Flag": lambda kind, message, file=None, line=None, source=None, output=None: ...,
    "Sentence": lambda text, source: ...,
    "Result": lambda *, schema=1, id, status, task, lang=None, level=None, title=None, text="", original="",
        sentences=(), measured=EMPTY, flags=(), engine, signature, meta=EMPTY, html=None: ...,
    "Result.to_json": lambda self: ...,
    "Result.from_json": lambda line: ...,
    "Settings": lambda *, task="simplify", level="B1", lang=None, keep=None, split_style="safe", splitter=None,
        device="auto", glossary=None, require_level=False, model=None, beams=6, fallback="edit", html=False: ...,
    "Settings.for_article": lambda self, article: ...,
    "Settings.task_options": lambda self: ...,
    "InputOptions": lambda *, format=None, encoding=None, text_field=None, id_field=None, title_field=None,
        lang_field=None, delimiter=None, quote=None, post_types=None, limit=None: ...,
    "InputOptions.given": lambda self: ...,
    "Job": lambda id, *, redis_url=None: ...,
    "Job.status": lambda self: ...,
    "Job.wait": lambda self, timeout=None, on_status=None: ...,
    "Job.retry": lambda self: ...,
    "Job.cancel": lambda self: ...,
    "JobStatus": lambda total=None, counts=EMPTY, reused=0, parts=0, reused_parts=0, languages=EMPTY, failures=EMPTY,
        seconds=0.0, *, id, state, inputs, out, signature, submitted, workers, notes, error: ...,
    "JobStatus.of": lambda record, refusals: ...,
    "JobStatus.to_dict": lambda self: ...,
}
# fmt: on


def test_every_name_is_still_exported():
    assert set(plainpress.__all__) >= {name.partition(".")[0] for name in SIGNATURES} | {"PlainpressError"}


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_parameter_keeps_its_name_its_place_and_its_default(name):
    released, present = (inspect.signature(each) for each in (SIGNATURES[name], attrgetter(name)(plainpress)))
    names = {each: each for each in released.parameters}
    positional = [each.name for each in released.parameters.values() if each.kind == each.POSITIONAL_OR_KEYWORD]
    assert present.bind(**names).arguments == names
    assert present.bind_partial(*positional).arguments == {each: each for each in positional}
    for each in released.parameters.values():
        default = present.parameters[each.name].default
        assert default is not each.empty if each.default is EMPTY else each.default in (default, each.empty), each


def test_simplify_and_split_give_a_result():
    simplified = plainpress.simplify(TEXT, level="A2", lang="en", keep=1)
    assert isinstance(simplified, Result)
    assert (simplified.task, simplified.level, simplified.lang, simplified.original) == ("simplify", "A2", "en", TEXT)
    split = plainpress.split(TEXT, lang="en", split_style="many")
    assert (split.status, split.task, split.engine) == ("ok", "split", "split")
    assert split.text == " ".join(sentence.text for sentence in split.sentences)
    assert split.sentences[0].source[0][0] == 0


def test_stream_takes_articles_and_strings():
    article = Article(TEXT, id="a", title="Ferry", lang="en", level="A1", task="simplify", meta={"desk": "local"})
    first, second = plainpress.stream(iter([article, ""]), Settings(task="split", html=True))
    assert (first.id, first.title, first.level, first.meta) == ("a", "Ferry", "A1", {"desk": "local"})
    assert first.html.startswith("<p>")
    assert (second.status, second.flags[0].kind) == ("skipped", "no-text")


def test_check_gives_a_comparison():
    found = plainpress.check("The ferry carries 240 people.", "The ferry carries 420 people.", lang="en", title="Ferry")
    assert isinstance(found, Comparison)
    assert found.sentences == (Sentence("The ferry carries 420 people.", ((0, 29),)),)
    assert "number" in [flag.kind for flag in found.flags]


def test_an_articles_derived_id_stays_the_same():
    assert (Article("").id, Article("Die Fähre fährt.", title="Fähre", lang="de").id) == (
        "5e253af543acda87",
        "c393d5434bd19296",
    )


def test_records_keep_their_fields_and_come_back_from_json():
    sentence, flag = Sentence("Hi.", ((0, 3),)), Flag("name", "Who?", "a.jsonl", 2, ((0, 1),), ((1, 2),))
    assert (sentence.text, sentence.source) == ("Hi.", ((0, 3),))
    assert attrgetter("kind", "message", "file", "line")(flag) == ("name", "Who?", "a.jsonl", 2)
    assert (flag.source, flag.output) == (((0, 1),), ((1, 2),))
    assert attrgetter("sentences", "flags")(Comparison((sentence,), (flag,))) == ((sentence,), (flag,))
    fields = {"schema": 1, "id": "a", "status": "review", "task": "simplify", "lang": "en", "level": "A1"}
    fields |= {"title": "T", "text": "Hi.", "original": "Hi!", "sentences": (sentence,), "measured": {"splits": 0}}
    fields |= {"flags": (flag,), "engine": "edit", "signature": "s", "meta": {"page": 1}, "html": "<p>Hi.</p>"}
    result = Result(**fields)
    assert {name: getattr(result, name) for name in fields} == fields
    assert Result.from_json(result.to_json()) == Result.from_json(result.to_json().encode()) == result
    assert dataclasses.replace(result, id="b").id == "b"


def test_settings_keep_their_fields_and_methods():
    options = {"task": "split", "level": "A1", "lang": "de", "keep": 0.5, "split_style": "many", "html": True}
    options |= {"require_level": True, "beams": 2, "fallback": "none"}
    fields = options | {"splitter": "splitter", "model": "bundle", "device": "cpu"}
    settings = Settings(**fields, glossary=GLOSSARY)
    assert {name: getattr(settings, name) for name in fields} == fields
    assert settings.task_options() == options | {"model": "set"}
    assert settings.terms == settings.glossary
    assert [(term.term, term.replacement, term.lang) for term in settings.terms][-1] == ("vessel", "boat", "en")
    own = settings.for_article(Article("", level="B1", task="simplify"))
    assert (own.task, own.level, own.lang, own.terms) == ("simplify", "B1", "de", settings.terms)


@pytest.mark.parametrize(
    ("kind", "name", "values"),
    [
        (Settings, "task", "simplify split"),
        (Settings, "level", "A1 A2 B1 simple"),
        (Settings, "lang", "en de pt"),
        (Settings, "split_style", "safe paper many"),
        (Settings, "device", "auto cpu cuda"),
        (Settings, "fallback", "edit none"),
        (InputOptions, "format", "json jsonl ndjson ninjs csv tsv parquet text txt markdown md html zip tar"),
        (InputOptions, "format", "xml newsml-g2 newsml nitf rss atom wxr wordpress"),
    ],
)
def test_every_choice_is_still_taken_in_any_letter_case(kind, name, values):
    assert [getattr(kind(**{name: value.upper()}), name) for value in values.split()] == values.split()


def test_a_wrong_setting_raises_the_public_error():
    with pytest.raises(PlainpressError, match="level"):
        Settings(level="Z9")


def test_input_options_keep_their_fields():
    fields = {"format": "csv", "encoding": "cp1252", "text_field": "a", "id_field": "b", "title_field": "c"}
    fields |= {"lang_field": "d", "delimiter": ";", "quote": "none", "post_types": "post", "limit": 3}
    reading = InputOptions(**fields)
    assert {name: getattr(reading, name) for name in fields} == reading.given() == fields
    assert InputOptions(delimiter="tab").given() == {"delimiter": "\t"}


def test_a_job_status_keeps_its_fields_and_what_derives_from_them():
    progress = {"total": 10, "counts": {"ok": 5, "failed": 1}, "reused": 2, "parts": 3, "reused_parts": 1}
    progress |= {"languages": {"en": {}}, "failures": ["a: crash"], "seconds": 2.0}
    job = {"id": "j", "state": "running", "inputs": ["in"], "out": "out/", "signature": "s", "workers": 1}
    job |= {"submitted": "2020-01-01T00:00:00+00:00", "notes": ["waits"], "error": None}
    status = JobStatus(*progress.values(), **job)
    expected = progress | job | {"done": 6, "rate": 2.0, "seconds_left": 2.0}
    assert {name: getattr(status, name) for name in expected} == expected
    assert json.loads(json.dumps(status.to_dict())).items() >= expected.items()
    assert (status.is_open, dataclasses.replace(status, state="done").is_open) == (True, False)
