"""The desk's server, without a browser."""

import json
import random
import re
import resource
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from editions import held, made, store
from lxml import html
from servers import until

from plainpress import Flag, Sentence
from plainpress.worker.review import pages
from plainpress.worker.review.audit import Audit
from plainpress.worker.review.rows import joined, rows_of


def story_in(response):
    return json.loads(html.fromstring(response.text).xpath("//@data-story")[0])


def opened(editor, story_id):
    return story_in(editor.get("article", params={"id": story_id, "level": "A2"}))


def listed(editor, **view):
    return html.fromstring(editor.get("", params=view).text).xpath("//ol[@class='stories']/li/a/text()")


def approved():
    return {each for (each,) in sqlite3.connect("decisions.sqlite").execute("SELECT id FROM decisions")}


def test_the_queue_is_ordered_filtered_searched_and_follows_out(desks):
    wrong = {"status": "review", "flags": (Flag("number", "wrong"),)}
    results = [made(f"x-{number}", f"Shop {number} opens.", title=f"Shop {number}") for number in range(60)]
    results += [made("b", title="Slight", risk=0.6, **wrong), made("c", title="Grave", risk=0.9, **wrong)]
    store([*results, made("d", "Die Brücke öffnet.", title="Brücke", lang="de", risk=0.2), held("gone")])
    editor = desks().editor()
    assert listed(editor)[:4] == ["Grave", "Slight", "Brücke", "Shop 0"]
    assert listed(editor, page=2)[-1] == "Shop 59"
    assert listed(editor, flag="number", q="monday") == listed(editor, status="review") == ["Grave", "Slight"]
    assert listed(editor, q="BRUCK offnet") == listed(editor, lang="de") == ["Brücke"]
    assert (listed(editor, q="x-17"), listed(editor, state="held")) == (["Shop 17"], ["gone"])
    for query in ['" OR 1 --', "NEAR(a b) *", "\0", "'; DROP TABLE stories"]:
        assert listed(editor, q=query, flag=query, state=query, page=query) == []
    store([*results, made("e", "The zeppelin landed.", title="Late news")])
    until(lambda: listed(editor, q="zeppelin") == ["Late news"], what="the desk to read OUT again")


def test_of_editors_who_decide_at_once_one_wins_and_the_others_are_told(desks):
    store([made("a"), made("b")])
    desk = desks()
    editors = [desk.editor(name) for name in ("kim", "lee", "max", "noa")]
    assert [story_in(each.get("next"))["id"] for each in editors[:2]] == ["a", "b"]
    story = opened(editors[0], "a")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda editor: editor.post("decide", json=story), editors))
    assert sorted(each.status_code for each in answers) == [200, 409, 409, 409]
    winner = next(name for name, each in zip(("kim", "lee", "max", "noa"), answers, strict=True) if each.is_success)
    assert all(f"{winner} has decided" in each.text for each in answers if not each.is_success)
    assert editors[0].post("decide", json=story | {"action": "undo"}).status_code == 409


def test_undo_goes_back_one_decision_at_a_time(desks, cli):
    store([made("a")])
    editor, states = desks().editor(), []
    for action in ("approve", "reject", "undo", "reject", "undo", "undo"):
        assert editor.post("decide", json=opened(editor, "a") | {"action": action}).is_success
        states += [state for state in ("todo", "approved", "rejected") if listed(editor, state=state)]
    assert states == ["approved", "rejected", "approved", "rejected", "approved", "todo"]
    assert "no decision to undo" in editor.post("decide", json=opened(editor, "a") | {"action": "undo"}).text


def test_another_site_can_neither_decide_nor_read(desks):
    store([made("a")])
    desk = desks()
    editor = desk.editor()
    story = opened(editor, "a")
    for headers in ({"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
        for path in ("decide", "login", "logout"):
            assert editor.post(path, json=story, headers=headers).status_code == 403
    for headers in ({"Host": "other.example"}, {"X-Forwarded-For": "192.0.2.1"}):
        assert editor.get("", headers=headers).status_code == 403
    assert "frame-ancestors 'none'" in editor.get("").headers["content-security-policy"]
    assert (
        editor.post("login?then=//other.example", data={"name": "kim"}, follow_redirects=False).headers["location"]
        == "./"
    )
    for body, status in ((b"{", 422), (b'{"id": "a", "level": "A2", "rows": 1}', 422), (b" " * 16_000_001, 413)):
        assert editor.post("decide", content=body).status_code == status
    assert not approved()


def test_logins_are_needed_beyond_loopback_and_then_everywhere(desks, cli):
    store([made("a")])
    assert "needs logins" in cli("review", "out.jsonl", "--host", "0.0.0.0", status=2).stderr
    assert "at least 8" in cli("editor", "kim", stdin="short\n", status=2).stderr
    cli("editor", "kim", stdin="correct horse\n")
    desk = desks()
    editor, stranger = desk.editor(password="correct horse"), desk.editor(password="wrong horse")
    story = opened(editor, "a")
    stranger.cookies.set("plainpress_name", "kim")
    assert "Monday" not in stranger.get("article?id=a&level=A2").text + stranger.get("").text
    assert stranger.post("decide", json=story).status_code == 401
    stored = Path("decisions.sqlite").read_bytes()
    assert b"horse" not in stored and editor.cookies["plainpress_login"].encode() not in stored
    guesses = [
        stranger.post("login", data={"name": "kim", "password": each}) for each in [*"123456789", "correct horse"]
    ]
    assert [each.status_code for each in guesses[-3:]] == [403, 429, 429]
    assert editor.post("decide", json=story).is_success
    cli("editor", "kim", stdin="another horse\n")
    assert editor.post("decide", json=story).status_code == 401


def test_a_desk_that_is_killed_while_it_saves_has_every_confirmed_decision(desks):
    store([made(str(number), "The shop opened. " * 300) for number in range(200)])
    chance, waiting, confirmed = random.Random(0), list(map(str, range(200))), set()

    def decide(editor, stories, is_busy):
        with suppress(httpx2.TransportError):
            for story in stories:
                assert editor.post("decide", json=story).is_success
                confirmed.add(story["id"])
                is_busy.set()

    for _ in range(3):
        desk, is_busy = desks(), threading.Event()
        editors = [desk.editor(name) for name in "abc"]
        stories = [[opened(editor, waiting.pop()) for _ in range(20)] for editor in editors]
        with ThreadPoolExecutor(3) as pool:
            work = [pool.submit(decide, *each, is_busy) for each in zip(editors, stories, strict=True)]
            is_busy.wait(60)
            threading.Event().wait(chance.random() / 20)
            desk.kill()
        assert [each.result() for each in work] == [None] * 3
    assert len(listed(desks().editor(), state="approved")) == min(50, len(approved()))
    assert confirmed and confirmed <= approved()


def test_on_a_full_disk_nothing_is_confirmed_that_is_not_stored(desks):
    store([made(str(number), "The shop opened. " * 300) for number in range(12)])
    desk = desks()
    editor = desk.editor()
    resource.prlimit(desk.pid, resource.RLIMIT_FSIZE, (Path("decisions.sqlite").stat().st_size + 60_000, -1))
    answers = {each: editor.post("decide", json=opened(editor, each)) for each in map(str, range(12))}
    confirmed = {each for each, answer in answers.items() if answer.is_success}
    assert 0 < len(confirmed) < 12 and approved() == confirmed
    assert all("may be full" in answer.text for answer in answers.values() if not answer.is_success)
    assert editor.get("").is_success
    resource.prlimit(desk.pid, resource.RLIMIT_FSIZE, (-1, -1))
    assert editor.post("decide", json=opened(editor, "11")).is_success
    assert len(listed(editor, state="approved")) == len(confirmed) + 1


def test_the_audit_counts_only_its_own_random_sample(desks):
    store([made(str(number)) for number in range(300)] + [made("flagged", status="review")])
    editor, drawn = desks().editor(), []
    for action in ["reject"] + ["approve"] * 9:
        story = story_in(editor.get("next?audit=1"))
        editor.post("decide", json=story | {"action": action})
        drawn.append(int(story["id"]))
    assert drawn != sorted(drawn)
    skipped = story_in(editor.get("next?audit=1"))
    chosen = story_in(editor.get("next", params={"audit": 1, "id": skipped["id"], "level": "A2"}))
    editor.post("decide", json=chosen | {"action": "reject"})
    said = editor.get("audit").text
    assert "Read: 10. Rejected: 1." in said and "between 1.8% and 40.4%" in said
    assert Audit(100, 0, 0, 0).interval == pytest.approx((0, 0.037), abs=1e-4)


def test_rows_hold_both_texts_whatever_their_order():
    original = "One is first. Two is second.\n\nThree is third. Four is last."
    sentences = (Sentence("Four.", ((46, 59),)), Sentence("New.", ()), Sentence("One, two.", ((0, 3), (14, 17))))
    result = made("a", original, "Four.\n\n- New.\nLost. One, two.", sentences=sentences)
    rows = rows_of(result)
    assert [([original[slice(*span)] for span in row.source], row.text) for row in rows] == [
        (["Four is last."], "Four."),
        ([], "- New.\nLost."),
        (["One is first.", "Two is second."], "One, two."),
        (["Three is third."], ""),
    ]
    assert joined(rows)[0] == result.text


def test_every_language_has_every_text_and_every_flag_is_explained():
    def shape(texts):
        if isinstance(texts, str):
            return sorted(re.findall(r"{\w+}", texts))
        return {name: shape(each) for name, each in (texts.items() if isinstance(texts, dict) else enumerate(texts))}

    assert shape(pages.texts_in("de")) == shape(pages.texts_in("pt")) == shape(pages.texts_in("en"))
    docs = Path(__file__).parents[3] / "docs"
    tables = [
        (docs / name).read_text().split("\n| `kind` |")[-1].split("\n\n")[0] for name in ("results.md", "checks.md")
    ]
    kinds = {
        kind for table in tables for row in table.split("\n|")[2:] for kind in re.findall("`(.*?)`", row.split("|")[0])
    }
    assert kinds == set(pages.texts_in("en")["flags"])
