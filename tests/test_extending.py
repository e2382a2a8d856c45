"""A new engine, rule or check is one module and one line, as docs/development.md says."""

import shutil
from pathlib import Path

import pytest
from conftest import ROOT, read_jsonl, write_jsonl

ENGINE = """
from plainpress.tasks.interfaces.engine import Candidate, Engine, Resources
from plainpress.tasks.result import Sentence
from plainpress.tasks.text.rendering import Line


def create(settings):
    return Echo() if settings.task == "simplify" else None


class Echo(Engine):
    name = "echo"

    def resources(self):
        return Resources(threads=1000, time_factor=2)

    def rewrite(self, articles, profile):
        return [
            Candidate(engine=self.name, source=article, profile=profile, lines=list(map(line, article.sentences)))
            for article in articles
        ]


def line(source):
    text = source.passage.text.replace("Monday", "Friday")
    return Line(Sentence(text, (source.passage.span,)), source, source.passage, (source.number,))
"""
RULE = """
from plainpress.tasks.interfaces.rule import Edit, piece


def propose(sentence, profile):
    doc = sentence.doc
    cuts = [token.i for token in doc if token.text in (",", "and")]
    if len(cuts) == 2:
        yield Edit((piece(doc[: cuts[0]]), piece(doc[cuts[0] + 1 : cuts[1]]), piece(doc[cuts[1] + 1 :])))
"""
CHECK = """
from plainpress.tasks.result import Flag


def check(pairs):
    return [[Flag("cats", "it is about cats")] * ("cats" in pair.source.article.text) for pair in pairs]
"""
ARTICLES = [
    {"text": "The shop opened on Monday."},
    {"text": "The shop was open, the bank was busy and the school was empty.", "task": "split"},
    {"text": "The shop sells cats."},
]


def add(package, module, text, listing, line):
    (package / module).write_text(text)
    registry = (package / module).with_name("__init__.py")
    assert registry.read_text().count(listing) == 1
    registry.write_text(registry.read_text().replace(listing, f"{line}\n{listing}"))


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment in which `plainpress` is a copy that has the three toys."""
    package = tmp_path_factory.mktemp("extended") / "plainpress"
    shutil.copytree(ROOT / "plainpress", package)
    for folder in ("tasks", "worker", "exporter"):
        shutil.copytree(ROOT / folder, package / folder)
    add(package, "tasks/engines/echo.py", ENGINE, '    ".split",', '    ".echo",')
    add(package, "tasks/checks/cats.py", CHECK, '    ".exact.names",', '    ".cats",')
    last_group = '    load_modules(__name__, "...shared.rules.opening_participle"),'
    add(package, "tasks/languages/en/rules/three.py", RULE, last_group, '    load_modules(__name__, ".three"),')
    return {"PYTHONPATH": str(package.parent)}


def assert_the_toys_worked(out):
    changed, split, cats = read_jsonl(out)
    assert (changed["engine"], changed["text"]) == ("echo", "The shop opened on Friday.")
    assert (changed["status"], changed["flags"][0]["kind"]) == ("review", "date")
    assert split["text"] == "The shop was open. The bank was busy. The school was empty."
    assert (cats["status"], cats["flags"][0]["kind"]) == ("review", "cats")


def test_they_work_in_run(cli, extended):
    done = cli("run", write_jsonl("in.jsonl", ARTICLES), "-o", "out.jsonl", "--lang", "en", env=extended)
    assert "with --jobs 1" in done.stderr  # the engine asks for all cores
    assert_the_toys_worked(Path("out.jsonl"))


def test_they_work_in_a_worker(cli, fleet, extended):
    fleet.worker(env=extended)
    cli("submit", write_jsonl("in.jsonl", ARTICLES), "-o", "out.jsonl", "--lang", "en", "--wait", env=extended)
    assert_the_toys_worked(Path("out.jsonl"))
