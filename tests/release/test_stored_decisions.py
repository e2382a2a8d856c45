"""Editors' decisions, their logins and a site's ledger must open, whole, in every later release."""

import shutil
import sqlite3
from pathlib import Path

from plainpress.worker.edition.decisions import Decisions
from plainpress.worker.review.logins import Logins

STORED = Path(__file__).with_name("v1")


def restore(name, path):
    sqlite3.connect(path).executescript((STORED / "edition" / f"{name}.sql").read_text("utf-8"))


def test_decisions_and_logins_of_format_1_hold(press):
    restore("decisions", "decisions.sqlite")
    shutil.copy(STORED / "results" / "easy.jsonl", "out.jsonl")
    edition = press.published("--include", "ok")
    assert list(edition) == ["deich", "ferry"]
    assert (edition["ferry"].easy_title, edition["ferry"].text) == ("Ferry is back", "The ferry to Orlow sails again.")
    assert Logins(Decisions(Path("decisions.sqlite"))).log_in("Kim", "correct horse")


def test_a_site_of_format_1_keeps_its_addresses_and_can_withdraw(press):
    Path("site/articles/b3/deich-d491b4c12e14-a2.html").parent.mkdir(parents=True)
    Path("site/articles/b3/deich-d491b4c12e14-a2.html").touch()
    restore("decisions", "decisions.sqlite")
    restore("ledger", "site/.plainpress-edition")
    shutil.copy(STORED / "results" / "easy.jsonl", "out.jsonl")
    press.decide({"id": "deich", "decision": "reject"})
    assert "0 new, 1 changed, 1 withdrawn" in press("publish", "out.jsonl", "-o", "site/")
    assert list(Path("site").glob("articles/*/*")) == [Path("site/articles/76/ferry-146df9b43fe7-a2.html")]
