"""The checker with its real weights, from `model add checker` to a worker. No case here is in its training stories."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import COMMAND, read_jsonl, write_jsonl
from tiny import model, story

import plainpress
from plainpress.tasks.models.checker import Checker
from plainpress.tasks.signature import signature

pytestmark = pytest.mark.slow

REMEDY = "plainpress model add checker"
# Each language's source, and a faithful rewrite.
ARTICLES = {
    "en": (
        "The harbour authority has filed a lawsuit against the shipping firm Norvex over an oil spill that fouled two "
        "beaches in May. Prosecutors suspect that the captain was asleep when the tanker struck the pier. Norvex "
        "denies any negligence. The mayor, Ann Lee, argued that the fines are far too lenient. Volunteers have "
        "rescued 11,870 seabirds.",
        [
            "In May, oil made two beaches dirty.",
            "Now the harbour authority is taking the firm Norvex to court.",
            "The ship hit the pier.",
            "Prosecutors think the captain may have been sleeping.",
            "Norvex says it did nothing wrong.",
            "Mayor Ann Lee says the fines are much too low.",
            "Helpers have saved about 12,000 birds.",
        ],
    ),
    "de": (
        "Die Gemeinde Möllnitz hat das Baden im Waldsee wegen giftiger Algen verboten. Der Anglerverein fordert, den "
        "See auszubaggern. Bürgermeisterin Anna Berg wirft den Landwirten vor, zu viel Dünger auszubringen. Der "
        "Bauernverband weist das zurück.",
        [
            "Im Waldsee gibt es giftige Algen.",
            "Darum ist das Baden dort nicht erlaubt.",
            "Der Anglerverein will, dass man den See ausbaggert.",
            "Bürgermeisterin Anna Berg sagt: Die Bauern nehmen zu viel Dünger.",
            "Der Bauernverband sagt: Das stimmt nicht.",
        ],
    ),
    "pt": (
        "A prefeitura de São Brás multou a construtora Altamar pelo atraso na entrega de uma escola. A obra poderá ser "
        "retomada em agosto, caso o tribunal libere a verba. A empresa nega ter descumprido o contrato.",
        [
            "A empresa Altamar não entregou uma escola no prazo.",
            "Por isso, recebeu uma multa da prefeitura.",
            "A obra pode recomeçar em agosto, se o tribunal liberar o dinheiro.",
            "A empresa diz que cumpriu o contrato.",
        ],
    ),
}
SOURCE, REWRITE = ARTICLES["en"][0], " ".join(ARTICLES["en"][1])


@pytest.fixture(scope="module")
def added(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    subprocess.run([*COMMAND, "model", "add", "checker"], env=os.environ | holding(folder), check=True)
    return folder


@pytest.fixture
def installed(added, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(added))


@pytest.fixture
def tokens_read(installed, monkeypatch):
    counts, read = [], Checker.read
    monkeypatch.setattr(Checker, "read", lambda checker, tokens: counts.append(len(tokens)) or read(checker, tokens))
    return counts


def holding(folder):
    return {"PLAINPRESS_MODELS_DIR": str(folder)}


@pytest.mark.parametrize("lang", ARTICLES)
def test_a_faithful_rewrite_is_ok_only_with_the_checker(added, monkeypatch, lang):
    source, sentences = ARTICLES[lang]
    without = plainpress.check(source, " ".join(sentences), lang=lang)
    assert without.status == "review"
    assert any(REMEDY in flag.message for flag in without.flags)
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(added))
    assert plainpress.check(source, " ".join(sentences), lang=lang).status == "ok"


@pytest.mark.parametrize(
    ("lang", "at", "wrong", "kind"),
    [
        ("en", 1, "Now the firm Norvex is taking the harbour authority to court.", "roles"),
        ("en", 3, "The captain was sleeping.", "hedge"),
        ("en", 5, "The fines are much too low.", "attribution"),
        ("en", 6, "Helpers have saved about 12,000 dogs.", "noun"),
        ("en", 5, "Mayor Ann Lee says the fines are much too high.", "negation"),
        ("en", 2, "Many hotels have lost their guests.", "unsupported"),
        ("de", 1, "Darum ist das Baden dort erlaubt.", "negation"),
        ("de", 2, "Man baggert den See jetzt aus.", "hedge"),
        ("de", 3, "Die Bauern nehmen zu viel Dünger.", "attribution"),
        ("pt", 0, "A empresa Altamar não entregou um hospital no prazo.", "noun"),
        ("pt", 2, "A obra vai recomeçar em agosto.", "hedge"),
    ],
)
def test_one_wrong_sentence_is_flagged_with_both_sides(installed, lang, at, wrong, kind):
    source, sentences = ARTICLES[lang]
    output = " ".join([*sentences[:at], wrong, *sentences[at + 1 :]])
    found = plainpress.check(source, output, lang=lang)
    own = [flag for flag in found.flags if flag.output and output[slice(*flag.output[0])] in wrong]
    assert found.status == "review"
    assert kind in [flag.kind for flag in own]
    assert all(flag.source for flag in own)


def test_a_lost_hedge_points_at_the_one_sentence_that_needed_it(installed):
    sentences = ARTICLES["en"][1]
    output = " ".join([*sentences[:3], "At that time, the captain slept.", *sentences[4:]])
    flags = plainpress.check(SOURCE, output, lang="en").flags
    [lost] = [flag for flag in flags if SOURCE[slice(*flag.source[0])] == "suspect"]
    assert [output[start:end] for start, end in lost.output] == ["At that time, the captain slept."]


def test_sentences_are_aligned_one_to_many_many_to_one_and_out_of_order(installed):
    output = (
        "Helpers saved many birds. Oil made two beaches dirty. The firm must go to court. "
        "The captain may have slept, prosecutors think, but the company says it did nothing wrong."
    )
    sentences = plainpress.check(SOURCE, output, lang="en").sentences
    origins = [[SOURCE[start:end].split()[0] for start, end in sentence.source] for sentence in sentences]
    assert origins == [["Volunteers"], ["The"], ["The"], ["Prosecutors", "Norvex"]]


@pytest.mark.parametrize(("lang", "at", "reply"), [("en", 4, "denies"), ("de", 4, "zurück"), ("pt", 3, "nega")])
def test_a_lost_reply_is_an_omission(installed, lang, at, reply):
    source, sentences = ARTICLES[lang]
    found = plainpress.check(source, " ".join(sentences[:at] + sentences[at + 1 :]), lang=lang)
    lost = [source[start:end] for flag in found.flags if flag.kind == "omission" for start, end in flag.source]
    assert found.status == "review"
    assert any(reply in sentence for sentence in lost)


def test_honest_rounding_is_no_finding(installed):
    output = "The ship hit the pier. Norvex says it did nothing wrong. Helpers have saved about 12,000 birds."
    assert "number" not in [flag.kind for flag in plainpress.check(SOURCE, output, lang="en").flags]


def test_a_lost_detail_is_none(installed):
    assert plainpress.check(SOURCE, " ".join(ARTICLES["en"][1][:-1]), lang="en").status == "ok"


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        ("", "unsupported"),
        ("Im Mai hat Öl zwei Strände verschmutzt. Norvex sagt: Wir sind nicht schuld.", "wrong-language"),
        ("Oil made two beaches dirty " + "and dirty " * 300, "unchecked"),
    ],
    ids=["empty", "translated", "too long"],
)
def test_what_cannot_be_judged_is_never_ok(installed, output, kind):
    found = plainpress.check(SOURCE, output, lang="en")
    assert (found.status, kind in [flag.kind for flag in found.flags]) == ("review", True)


def test_copies_and_the_edit_engine_cost_nothing(tokens_read, samples):
    assert plainpress.check(SOURCE, SOURCE, lang="en").flags == ()
    assert plainpress.simplify(samples[0]["text"], level="A2").measured["splits"]
    assert tokens_read == []


def test_the_work_grows_in_step_with_the_length(tokens_read):
    plainpress.check("\n\n".join([SOURCE] * 3), "\n\n".join([REWRITE] * 3), lang="en")
    short = sum(tokens_read)
    plainpress.check("\n\n".join([SOURCE] * 30), "\n\n".join([REWRITE] * 30), lang="en")
    assert sum(tokens_read) - short <= 12 * short
    assert max(tokens_read) <= 512


def test_it_is_served_without_torch(added):
    program = (
        "import sys; sys.modules['torch'] = None; from plainpress import check; print(check(*sys.argv[1:]).status)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, SOURCE, REWRITE],
        env=os.environ | holding(added),
        capture_output=True,
        text=True,
    )
    assert done.stdout == "ok\n", done.stderr


@pytest.mark.parametrize("name", ["checker.onnx", "tokenizer.json", "manifest.json"])
def test_a_damaged_checker_names_the_command_that_mends_it(added, cli, name):
    shutil.copytree(added, "models", copy_function=os.link)
    Path("models/checker", name).unlink()
    Path("models/checker", name).write_text("{")
    own = holding(Path("models").resolve())
    assert REMEDY in cli("check", SOURCE, REWRITE, env=own, status=2).stderr
    assert json.loads(cli("run", "-", "-o", "-", stdin=SOURCE, env=own).stdout)["status"] == "ok"
    if name == "manifest.json":
        assert REMEDY in cli("doctor", env=own, status=1).stdout
        cli("model", "add", "checker", env=own)
        cli("check", SOURCE, REWRITE, env=own)
        assert Path("models/checker", name).read_bytes() == (added / "checker" / name).read_bytes()


def test_a_wrong_base_or_adapter_is_refused_and_the_stored_checker_stays(added, cli):
    Path("own.safetensors").write_text("no weights")
    add, own = ("model", "add", "checker"), holding(added)
    assert "it has no config.json" in cli(*add, ".", env=own, status=2).stderr
    assert "is no adapter" in cli(*add, "--adapter", "own.safetensors", env=own, status=2).stderr
    assert "loads" in next(line for line in cli("doctor", env=own).stdout.splitlines() if " checker " in line)


def test_it_is_in_the_signature_of_free_rewrites_only(added, untrained_bundle, monkeypatch):
    settings = [plainpress.Settings(), plainpress.Settings(model=untrained_bundle)]
    before = list(map(signature, settings))
    monkeypatch.setenv("PLAINPRESS_MODELS_DIR", str(added))
    assert [signature(each) == was for each, was in zip(settings, before, strict=True)] == [True, False]


def test_a_worker_that_lacks_it_leaves_the_job_to_one_that_has_it(added, untrained_bundle, fleet, cli):
    write_jsonl("in.jsonl", [{"text": story("school", "market", "Friday", "six")[0], "lang": "en"}])
    without = fleet.worker("--device", "cpu")
    options = ("--model", untrained_bundle, "--beams", 1, "--fallback", "none")
    job = cli("submit", "in.jsonl", "-o", "out.jsonl", *options, env=holding(added)).stdout.strip()
    without.says(REMEDY)
    fleet.worker("--device", "cpu", env=holding(added))
    assert plainpress.Job(job).wait(120).counts["review"] == 1
    assert not without.logged("Starting a batch")
    assert not [flag for flag in read_jsonl("out.jsonl")[0]["flags"] if REMEDY in flag["message"]]


@pytest.fixture(scope="module")
def untrained_bundle(untrained):
    """A generator that writes nonsense."""
    model("export", untrained / "built", "-o", untrained / "nonsense")
    return untrained / "nonsense"
