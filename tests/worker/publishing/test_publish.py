import re
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import newsroom, write_jsonl
from editions import HOSTILE, held, made, store
from lxml import etree, html
from servers import until
from workers import Running

import plainpress
from plainpress import Block, Explanation
from plainpress.worker.input.readers.records import entry_from

TARGETS = ["site/", "edition.jsonl", "edition.rss", "edition.xml"]


def files(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: (path.stat().st_mtime_ns, path.read_bytes()) for path in found}


def test_the_highest_version_wins_and_a_hold_withdraws_every_level(press):
    def version(story, number, level="A2"):
        return made(story, f"Version {number}.", level=level, meta={"Version": number})

    store(
        [version("a", "10"), version("a", 9), version("b", 1), version("c", 2), made("d"), version("e", 2)], "1.jsonl"
    )
    later = [
        version("a", 9, "B1"),
        held("b", level="B1", version=2),
        held("c", version=1),
        held("d", "unpublished", "B1"),
    ]
    store([*later, held("e")], "2.jsonl")
    for outs in (["1.jsonl", "2.jsonl"], ["2.jsonl", "1.jsonl"]):
        edition = press.published("--include", "ok", outs=outs)
        assert {key: each.text for key, each in edition.items()} == {
            ("a", "A2"): "Version 10.",
            ("c", "A2"): "Version 2.",
        }


@pytest.mark.parametrize("target", TARGETS)
def test_nothing_is_left_of_what_is_embargoed_or_withdrawn(press, target):
    ends = ["2999-01-01T00:00:00Z", "until further notice", True, 32472144000]
    secret = [made(f"secret-{at}", "The secret plan.", meta={"Embargoed Until": end}) for at, end in enumerate(ends)]
    secret += [made("secret-a", meta={"metadata": {"embargo": ends[0]}}), made("secret-b", meta={"date": "2999-01-01"})]
    public = made("public", "The public plan.", meta={"embargo": "Mon, 01 Jan 2001 10:00:00 +0100"})
    store([*secret, public, made("secret", "The secret is out.")])
    press.decide(*({"id": each.id} for each in [*secret, public]), {"id": "secret"})
    assert "6 under an embargo" in press("publish", "out.jsonl", "-o", f"www/{target}")
    store([*secret, public, held("secret")])
    assert "1 withdrawn, 1 unchanged" in press("publish", "out.jsonl", "-o", f"www/{target}")
    written = b" ".join(str(path).encode() + contents for path, (_, contents) in files("www").items())
    assert (b"public plan" in written, b"secret" in written) == (True, False)


def test_without_versions_the_latest_update_wins(press):
    def updated(story, day, text, level="A2"):
        return made(story, text, level=level, meta={"updated": f"2020-01-{day:02}"})

    store([updated("a", 2, "2 died."), updated("a", 1, "12 died."), updated("b", 2, "The same.")], "1.jsonl")
    store([updated("a", 1, "12 died.", "B1"), updated("b", 1, "The same.", "B1")], "2.jsonl")
    edition = press.published("--include", "ok", outs=["1.jsonl", "2.jsonl"])
    assert (sorted(edition), edition["a", "A2"].text) == ([("a", "A2"), ("b", "A2"), ("b", "B1")], "2 died.")


def test_kills_in_real_files_withdraw_their_stories(cli, press):
    nitf = "<nitf><head><docdata {}><doc-id id-string='{}'/></docdata></head>"
    nitf += "<body><body.content>{}</body.content></body></nitf>"
    Path("in").mkdir()
    Path("in/1.xml").write_text(nitf.format("management-status='canceled' management-doc-idref='a'", "kill", ""))
    Path("in/2.xml").write_text(nitf.format("", "a", "<p>The shop has opened.</p>"))
    rows = [{"id": "b", "deleted": True}, {"id": "c", "visibility": "private"}, {"id": "d", "private": False}]
    write_jsonl("in/3.jsonl", [row | {"text": "The shop has opened."} for row in rows])
    cli("run", "in", "-o", "out.jsonl", "--lang", "en", "--jobs", 1)
    assert list(press.published("--include", "ok")) == ["d"]


def test_an_article_gets_out_when_its_embargo_ends(press, monkeypatch):
    store([made("a", meta={"embargo": "2999-01-01T00:00:00Z"})])
    assert not press.published("--include", "ok")
    monkeypatch.setattr("plainpress.worker.edition.edition.time", type("Later", (), {"time": lambda: 32472144000}))
    assert list(press.published("--include", "ok")) == ["a"]


@pytest.mark.parametrize("target", TARGETS)
def test_only_changes_are_written_and_a_dry_run_writes_nothing(press, target):
    results = [made(f"{number:03}", f"Shop {number} is open.") for number in range(120)]
    command = ["publish", store(results), "-o", f"www/{target}", "--include", "ok"]
    assert "120 new" in press(*command, "--dry-run") and not Path("www").exists()
    press(*command)
    before = files("www")
    store([replace(each, signature="of another release") for each in results])
    assert "120 unchanged" in press(*command)
    store([*results[:-2], made("119", "Shop 119 is shut."), made("120")])
    assert press(*command, "--dry-run").startswith("withdrawn: '118' at A2\nchanged: '119' at A2\nnew: '120' at A2\n")
    assert files("www") == before
    press(*command)
    written = [path.name for path, state in files("www").items() if state != before.get(path) and path.name[0] != "."]
    assert len(written) == (4 if target == "site/" else 1)  # two articles, their list, and the front page


def test_a_site_whose_pages_were_deleted_is_written_again(press):
    command = ["publish", store([made("a")]), "-o", "site/", "--include", "ok"]
    press(*command)
    pages = set(Path("site").rglob("*.html"))
    next(Path("site").glob("articles/*/*")).unlink()
    press(*command)
    assert set(Path("site").rglob("*.html")) == pages


def test_many_withdrawals_and_lost_decisions_need_a_yes(press):
    results = [made(str(number)) for number in range(30)]
    command = ["publish", store(results), "-o", "edition.jsonl", "--include", "ok"]
    press.decide({"id": "0", "decision": "reject"})
    press(*command)
    assert "this one has none" in press(*command, "--decisions", "typo.sqlite", status=2)
    store(results[:19])
    assert "withdraw 11 of 29" in press(*command, status=2)
    assert len(Path("edition.jsonl").read_bytes().splitlines()) == 29
    assert len(press.published("--include", "ok", "--yes")) == 18
    assert not Path("typo.sqlite").exists()


def test_a_wrong_command_names_its_cause_and_changes_nothing(press):
    store([made("a")])
    Path("theirs").mkdir()
    Path("unfinished").mkdir()
    for name in ("theirs/index.html", "theirs.rss"):
        Path(name).write_text("Somebody's work")
    before = files()
    assert "no decisions file" in press("publish", "out.jsonl", "-o", "site/", status=2)
    for out, target, cause in [
        ("out.jsonl", "theirs", "not written by"),
        ("out.jsonl", "theirs.rss", "not written by"),
        ("out.jsonl", "out.jsonl", "outside OUT"),
        ("out.jsonl", "edition.pdf", "TARGET is"),
        ("out.jsonl", "s3://news/site/", "TARGET is"),
        ("unfinished", "site/", "not finished"),
        ("theirs.rss", "site/", "is no result"),
    ]:
        assert cause in press("publish", out, "-o", target, "--include", "ok", status=2)
    assert files() == before


def test_a_killed_run_is_finished_by_the_next(cli, tmp_path):
    results = [made(str(number)) for number in range(3000)]
    command = ["publish", store(results), "--include", "ok", "--yes", "-o"]
    running = Running([*command, "site/"], tmp_path / "log")
    until(lambda: any(Path("site").glob("articles/*/*.html")), what="the first page")
    running.kill()
    store(results[1500:1600])
    pages = []
    for folder in ("site/", "fresh/"):
        cli(*command, folder)
        found = files(folder).items()
        pages.append({path.relative_to(folder): state[1] for path, state in found if "plainpress" not in path.name})
    assert pages[0] == pages[1]


def test_every_kind_of_out_can_be_published(cli, bucket, redis):
    rows = newsroom(12)
    for out in ["out.csv", "folder/", bucket.url("folder/"), bucket.url("out.jsonl"), f"{redis.url}?stream=easy"]:
        cli("run", write_jsonl("in.jsonl", rows), "-o", out, "--jobs", 1)
        assert re.search("12 (new|unchanged)", cli("publish", out, "-o", "site/", "--include", "ok").stderr)
    cli("run", write_jsonl("in.jsonl", [rows[0] | {"status": "killed"}, *rows[1:]]), "-o", bucket.url("folder/"))
    assert "1 withdrawn" in cli("publish", bucket.url("folder/"), "-o", "site/", "--include", "ok").stderr


def test_lists_lead_to_every_article_from_the_newest(press):
    store([made(str(day), meta={"published": 1_700_000_000 + 86_400 * day}, title=str(day)) for day in range(130)])
    press("publish", "out.jsonl", "-o", "site/", "--include", "ok")
    seen, pages = [], [Path("site/index.html")]
    for path in pages:
        seen += html.parse(path).xpath("//h2/a/text()")
        pages += [path.parent / link for link in html.parse(path).xpath("//a[@rel='next']/@href")]
    assert seen == [str(day) for day in reversed(range(130))]
    press("publish", "out.jsonl", "-o", "news.rss", "--include", "ok")
    assert etree.parse("news.rss").xpath("//item/title/text()") == seen


BODY = """<p>The town will build a <a href="/pool">new pool</a>,
and it will <a href="/land">purchase land</a> for it.</p>
<figure><img src="/pool.jpg" alt="A plan"><figcaption>This is the plan.</figcaption></figure>
<h3>What it has</h3><ol><li>It has a slide.</li><li>It has a café.</li></ol>
<p>The mayor of the town said on Monday that the work on the new pool will begin in the spring.</p>"""


def test_blocks_survive_rewriting_and_correcting(press):
    article = entry_from({"id": "a", "text": BODY, "link": "https://news.example/a"}, plainpress.InputOptions())
    [result] = plainpress.stream([article], plainpress.Settings(level="A2", lang="en"))
    store([result])
    correction = result.text.replace("has a slide", "has a big slide").replace("will begin", "starts")
    for text in (result.text, correction):
        press.decide({"id": "a", "text": text})
        page = html.fromstring(press.published()["a"].html)
        assert [each.tag for each in page][:6] == ["p", "figure", "h2", "ol", "p", "blockquote"]
        assert page.xpath("figure//@src | figure//@alt | figure//text()") == [
            "https://news.example/pool.jpg",
            "A plan",
            "This is the plan.",
        ]
        assert [each.text_content() for each in page.xpath("ol/li")][1:] == ["It has a café."]
        assert {each.text: each.get("href").removeprefix("https://news.example") for each in page.iter("a")} == {
            "new pool": "/pool",
            "purchase land": "/land",  # its words were replaced, so it stands under the text
            "Read the original article": "/a",
        }


def test_markup_in_any_field_stays_text_and_nothing_is_written_outside(press):
    blocks = (
        Block("picture", url=f"https://news.example/{HOSTILE}", alt=HOSTILE, at=0),
        Block("picture", url="data:text/html,x", at=0),
        Block("link", ((0, 2),), url=" java\tscript:alert(1)"),
    )
    meta = {"link": "javascript:alert(1)", "byline": HOSTILE, "published": HOSTILE, "categories": [HOSTILE]}
    fields = {"title": HOSTILE, "meta": meta, "blocks": blocks, "explanations": (Explanation(HOSTILE, HOSTILE),)}
    ids = ["../../../x", "/tmp/x", HOSTILE, "=1+1", "\0", "\ud800", "A" * 5000, "a" * 5000]
    store([made(each, f"It says {HOSTILE}\0.", **fields) for each in ids])
    press.decide(*({"id": each} for each in ids), {"id": "=1+1", "text": f"We say {HOSTILE}", "easy_title": HOSTILE})
    before = set(files())
    for target in TARGETS:
        assert "8 new" in press("publish", "out.jsonl", "-o", f"www/{target}", "--title", HOSTILE)
    assert {path.parts[0] for path in set(files()) - before} == {"www"}
    bodies = [plainpress.Result.from_json(line).html for line in Path("www/edition.jsonl").read_bytes().splitlines()]
    for name in ("www/edition.rss", "www/edition.xml"):
        bodies += etree.parse(name).xpath("//*[local-name()='encoded' and contains(namespace-uri(), 'content')]/text()")
    assert len(bodies) == 24 and not any("[gallery]" in each for each in bodies)
    assert len(list(Path("www/site").glob("articles/*/*"))) == 8
    for page in map(html.fromstring, [*bodies, *(path.read_text() for path in Path("www").rglob("*.html"))]):
        assert not page.xpath("//script | //textarea | //@onerror | //a[starts-with(@href, 'java')]")
        assert all(each.startswith("https://news.example/") for each in page.xpath("//@src"))
        assert '<script>document.title="hit"</script>' in page.text_content()
