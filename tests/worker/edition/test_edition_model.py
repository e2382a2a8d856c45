"""Runs, corrections, kills, decisions and publishing in any order, against a simple model of the edition."""

import contextlib
import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from editions import held, made, store
from lxml import html

from plainpress.worker.edition import edition
from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing import publisher, site

LEVELS = ("A2", "B1")
OUTS = [f"{level}.jsonl" for level in LEVELS]


@dataclass(frozen=True)
class Item:
    id: str
    version: int
    source: str = ""  # empty for a kill
    embargo: str = ""
    text: str = ""
    status: str = "ok"


@dataclass
class Model:
    outs: dict = field(default_factory=dict)
    decisions: dict = field(default_factory=dict)  # for each key, a list of (action, source, text, the job's text)

    def current(self, story, level):
        items = [item for out in self.outs.values() for item in out if item.id == story]
        newest = [item for item in items if item.version == max(each.version for each in items)]
        own = [item for item in self.outs[level] if item in newest]
        return own[-1] if own and all(item.source for item in newest) else None

    def in_force(self, story, level):
        item, made_so_far = self.current(story, level), self.decisions.get((story, level))
        if not item or not made_so_far:
            return None
        action, source, text, machine = made_so_far[-1]
        return (action, text) if source == item.source and (action == "approve" or machine == item.text) else None

    def edition(self, include):
        for key in {(item.id, level) for level, out in self.outs.items() for item in out}:
            item, decided = self.current(*key), self.in_force(*key)
            if item and item.embargo < "2100":
                if decided and decided[0] == "approve":
                    yield key, decided[1]
                elif include == "ok" and item.status == "ok" and key not in self.decisions:
                    yield key, item.text


class CutOffError(Exception):
    pass


@pytest.mark.parametrize("seed", range(8))
def test_the_edition_equals_the_models_and_no_decision_is_lost(press, monkeypatch, seed):
    chance, model = random.Random(seed), Model()
    archive = [Item(story, 1, f"The shop {story} has 1 door.") for story in "abcde"]
    monkeypatch.setattr(publisher, "_AT_ONCE", 2)

    def run(level):
        ending = chance.choice(["", " It is new."])
        statuses = chance.choices(["ok", "review"], [3, 1], k=len(archive))
        items = [
            Item(item.id, item.version, item.source, item.embargo, item.source + ending, status)
            for item, status in zip(archive, statuses, strict=True)
        ]
        model.outs[level] = chance.sample(items, len(items))
        store((_result(item, level) for item in model.outs[level]), f"{level}.jsonl")

    def change_archive():
        story = chance.choice("abcdef")
        version = 1 + max((item.version for item in archive if item.id == story), default=7)
        source, embargo = f"The shop {story} has {version} doors.", chance.choice(["", "", "2001-01-01", "2999-01-01"])
        if chance.random() < 0.3:
            archive[:] = [item for item in archive if item.id != story]
        archive.extend(chance.choice([[Item(story, version)], [], *[[Item(story, version, source, embargo)]] * 3]))

    def decide():
        story, level, action = (
            chance.choice("abcde"),
            chance.choice(LEVELS),
            chance.choice(["approve"] * 3 + ["reject"]),
        )
        alone = Model({level: model.outs[level]}, model.decisions)
        if not (item := alone.current(story, level)):
            return
        before = alone.in_force(story, level)
        correction = {"text": f"{item.source} It is {chance.choice(['big', 'old'])}."} if chance.random() < 0.4 else {}
        text = correction.get("text", before[1] if before else item.text)
        press.decide({"id": story, "level": level, "decision": action} | correction, out=f"{level}.jsonl")
        if before != (action, text):
            model.decisions.setdefault((story, level), []).append((action, item.source, text, item.text))

    def publish():
        include = chance.choice(["approved", "ok"])
        options = ["--include", include, "--yes"]
        expected = dict(model.edition(include))
        assert {key: each.text for key, each in press.published(*options, outs=OUTS).items()} == expected
        press("publish", *OUTS, "-o", "site/", *options)
        pages = {str(path.relative_to("site")): path for path in Path("site").glob("articles/*/*")}
        addresses = {site.address_of(Key(*key)): text for key, text in expected.items()}
        shown = {name: html.parse(path).xpath("//article/p[not(@class)]/span/text()") for name, path in pages.items()}
        assert {name: " ".join(lines) for name, lines in shown.items()} == addresses
        listed = [link for path in Path("site").glob("lists/*") for link in html.parse(path).xpath("//h2/a/@href")]
        assert sorted(listed) == sorted(f"../{name}" for name in addresses)

    def publish_in_part():
        writes, save = iter(range(chance.randrange(4))), site.save_if_changed

        def failing(*arguments):
            save(*arguments)
            if next(writes, None) is None:
                raise CutOffError

        with monkeypatch.context() as patched, contextlib.suppress(CutOffError):
            patched.setattr(site, "save_if_changed", failing)
            press("publish", *OUTS, "-o", "site/", "--include", "ok", "--yes")

    def lose_cache():
        shutil.rmtree(edition.user_cache(), ignore_errors=True)

    for level in LEVELS:
        run(level)
    Decisions(Path("decisions.sqlite"))
    steps = [lambda: run(chance.choice(LEVELS)), change_archive, decide, publish, publish_in_part, lose_cache]
    for step in [*chance.choices(steps, [5, 3, 7, 3, 2, 1], k=60), publish]:
        step()
    stored = Decisions(Path("decisions.sqlite"))
    for key, expected in model.decisions.items():
        found = [(each.action, each.result.original, each.result.text) for each in reversed(stored.history(Key(*key)))]
        assert found == [each[:3] for each in expected]


def _result(item, level):
    if not item.source:
        return held(item.id, level=level, version=item.version)
    meta = {"version": item.version, "embargo": item.embargo}
    return made(item.id, item.source, item.text, level=level, status=item.status, meta=meta)
