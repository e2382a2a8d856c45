"""Results that are made without an engine, and the fixtures of the desk and of publishing."""

import json
import os
import re
import shutil
from pathlib import Path

import httpx2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner
from workers import Running

from plainpress import Flag, Result, Sentence
from plainpress.cli import app, display
from plainpress.worker.edition import edition

HOSTILE = (
    '</p></textarea><script>document.title="hit"</script><img src="x" onerror="document.title=1">'
    "{{ 7 * 7 }} ]]> [gallery] ' \x1b[2J😀"
)
PHONE, DESKTOP = {"width": 320, "height": 700}, {"width": 1280, "height": 800}
_SIZE = {"level": "A2", "score": 2, "words": 6, "sentences": 1, "words_per_sentence": 6}


def made(story_id, original="The shop opened on Monday.", text=None, **fields):
    text = text or original
    usual = {"status": "ok", "task": "simplify", "lang": "en", "level": "A2", "engine": "edit", "signature": "s"}
    usual["measured"] = {"before": _SIZE, "after": _SIZE, "splits": 0, "refusals": {}}
    usual["sentences"] = (Sentence(text, ((0, len(original)),)),)
    return Result(id=story_id, original=original, text=text, **usual | fields)


def held(story_id, kind="killed", level="A2", **meta):
    flags = (Flag(kind, "it must not be published", severity="note"),)
    return Result(
        id=story_id,
        status="skipped",
        task="simplify",
        level=level,
        flags=flags,
        meta=meta,
        engine="edit",
        signature="s",
    )


def store(results, name="out.jsonl"):
    Path("new").write_text("".join(f"{result.to_json()}\n" for result in results), encoding="utf-8")
    Path("new").replace(name)
    return name


@pytest.fixture
def press(tmp_path, monkeypatch):
    """Runs a command in this process, which has the language models loaded already."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(edition, "user_cache", lambda: tmp_path.with_name(f"{tmp_path.name}-cache"))

    def run(*arguments, status=0, stdin=None):
        with display.console.capture() as said:
            done = CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)
        assert done.exit_code == status, said.get() + done.output
        return done.stdout + said.get()

    def decide(*rows, out="out.jsonl", status=0):
        lines = (json.dumps({"level": "A2", "decision": "approve", "by": "kim"} | row) for row in rows)
        return run("decide", out, "-", stdin="\n".join(lines), status=status)

    def published(*arguments, outs=("out.jsonl",)):
        run("publish", *outs, "-o", "edition.jsonl", *arguments)
        results = map(Result.from_json, Path("edition.jsonl").read_bytes().splitlines())
        return {(each.id if len(outs) == 1 else (each.id, each.level)): each for each in results}

    run.decide, run.published = decide, published
    return run


class Desk(Running):
    def __init__(self, arguments, log):
        super().__init__(["review", *arguments], log)
        self.url = re.search(r"http://\S+", self.says("until you press").text())[0]

    def editor(self, name="kim", **more):
        client = httpx2.Client(base_url=self.url, trust_env=False, follow_redirects=True, timeout=120)
        client.post("login", data={"name": name, **more})
        return client


@pytest.fixture
def desks(cli, tmp_path):
    started = []

    def start(*arguments, port=0):
        started.append(Desk([*(arguments or ["out.jsonl"]), "--port", port], tmp_path / f"desk-{len(started)}.log"))
        return started[-1]

    yield start
    for desk in started:
        desk.kill()
        assert "Traceback" not in desk.text()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        assert path, "these tests need Chromium: see `make browser`"
        yield playwright.chromium.launch(executable_path=path)


def assert_accessible(page):
    """By all of axe-core's rules, those for WCAG 2.2 included, and with nothing to scroll sideways."""
    found = Axe().run(page, options={"rules": {"target-size": {"enabled": True}}})
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
