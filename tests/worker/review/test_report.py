import gzip
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import ROOT, newsroom, write_jsonl
from editions import HOSTILE, PHONE, assert_accessible, store
from playwright.sync_api import expect

import plainpress
from plainpress.worker.review.digest import RISKIEST, SAMPLED
from plainpress.worker.review.report import digest_of

BRIDGE = "The bridge was opened on Monday after many repairs, but heavy lorries must still take the ring road."


@pytest.fixture(scope="module")
def results(samples):
    texts = [
        *(sample["text"] for sample in samples),
        f"Photo: Ann Lee\n😀 {BRIDGE}",
        "Le pont est ouvert depuis lundi.",
    ]
    made = list(plainpress.stream(texts, plainpress.Settings(level="A2")))
    hostile = plainpress.Article(f"It says {HOSTILE}.", id=HOSTILE, title=HOSTILE, lang="en")
    odd = plainpress.Article("Text.", lang='x" onclick="document.title=1')
    source, wrong = "The fire ruined 12 shops.", "The fire ruined 21 shops."
    found = plainpress.check(source, wrong, lang="en")
    faulty = replace(plainpress.split(source, lang="en"), id="faulty", text=wrong, **vars(found))
    return [*made, *plainpress.stream([hostile, odd]), faulty]


@pytest.fixture
def page(browser, cli, results):
    cli("report", store(results), "-o", "pages/report.html")
    url, events = Path("pages/report.html").resolve().as_uri(), []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", events.append)
        page.goto(url)
        yield page
    assert events == [url]  # nothing else was loaded, blocked or broken


def test_totals_charts_and_the_riskiest_first(page, results):
    reached = sum(each.measured["after"]["level"] <= "A2" for each in results if each.level and each.measured)
    totals = ["8 articles", "5 ok", "1 review", "2 skipped", "0 failed", f"{reached} of 5 reach their level"]
    expect(page.locator(".totals li")).to_have_text(totals)
    assert_accessible(page)
    for chart in ("Articles by estimated level", "Articles by mean sentence length"):
        assert sum(map(int, page.get_by_role("table", name=chart).get_by_role("cell").all_inner_texts())) == 2 * 6
    first = page.locator("details.article").first
    expect(first).to_contain_text("“21” stands where the source has “12”")
    expect(first.locator("mark")).to_have_text(["12", "21"])
    source, result = (first.locator(side).bounding_box() for side in (".source", ".result"))
    assert source["y"] == result["y"]
    assert source["x"] + source["width"] <= result["x"]


def test_a_flag_leads_to_its_marks(page):
    first = page.locator("details.article").first
    first.get_by_role("link", name="In the source").click()
    expect(first.locator("mark.lit")).to_have_text(["12", "21"])
    expect(first.locator(".source")).to_be_focused()


def test_on_a_phone_a_sentence_stands_under_its_source(page):
    page.set_viewport_size(PHONE)
    article = page.locator("details.article", has_text="Photo: Ann Lee")
    article.evaluate("article => article.open = true")
    expect(article.locator("del")).to_contain_text(["Photo: Ann Lee"])
    row = article.locator(".row", has_text="But heavy lorries")
    source, result = (row.locator(side).bounding_box() for side in (".source", ".result"))
    assert 0 <= result["y"] - source["y"] - source["height"] < 10
    assert_accessible(page)


def test_the_keyboard_passes_no_sentence_on_its_way_to_the_next_article(page):
    article = page.locator("details.article", has_text="The old harbour bridge")
    article.evaluate("article => article.open = true")
    article.locator("> summary").focus()
    page.keyboard.press("Tab")
    expect(article.locator("+ details > summary")).to_be_focused()


def test_an_article_is_found_by_its_id_or_title(page):
    for words, title in [("OFFNET freibad", "Das Freibad"), ("faulty", "The fire ruined")]:
        page.get_by_label("ID or title").fill(words)
        expect(page.locator("details.article:visible h3")).to_contain_text([title])
        expect(page.locator("details.article:visible")).to_have_count(1)


def test_filters_combine_and_say_what_is_left(page):
    for label, value, left in [
        ("Language", "en", 4),
        ("Status", "ok", 3),
        ("Level aimed at", "A2", 2),
        ("Flag", "number", 0),
    ]:
        page.get_by_label(label, exact=True).select_option(value)
        expect(page.locator("details.article:visible")).to_have_count(left)
        expect(page.get_by_role("status")).to_have_text(f"{left} of 8 shown")


def test_article_text_stays_text(page, results):
    assert page.title() == "Review of out.jsonl"
    assert (page.locator("script").count(), page.locator("img, [onclick]").count()) == (1, 0)
    for side, field in ((".source", "original"), (".result", "text")):
        shown = [
            " ".join(each.locator(f"{side} .text").all_text_contents())
            for each in page.locator("details.article").all()
        ]
        assert sorted(map(str.split, shown)) == sorted(getattr(result, field).split() for result in results)


def test_a_large_job_shows_the_riskiest_and_a_sample_of_all(cli, results):
    many = [replace(results[-1 if number % 1000 == 999 else 3], id=str(number)) for number in range(5000)]
    digest = digest_of(store(many))
    shown = digest.chosen()
    assert (digest.total, len({each.result.id for each in shown})) == (5000, RISKIEST + SAMPLED)
    assert [each.result.id for each in shown[:5]] == ["999", "1999", "2999", "3999", "4999"]
    assert {int(each.result.id) // 1000 for each in shown if each.is_sampled} == {0, 1, 2, 3, 4}


def test_every_kind_of_out_gives_the_same_totals(cli, bucket, redis):
    write_jsonl("in.jsonl", newsroom(30))
    outs = ["out.jsonl", "folder/", bucket.url("out.jsonl"), bucket.url("folder/"), f"{redis.url}?stream=easy"]
    for out in outs:
        cli("run", "in.jsonl", "-o", out, "--jobs", 1)
    Path("out.jsonl.gz").write_bytes(gzip.compress(Path("out.jsonl").read_bytes()))
    Path("folder", f"part-{'0' * 32}.jsonl").write_bytes(Path("out.jsonl").read_bytes())  # not in the summary
    for out in [*outs, "out.jsonl.gz", "-"]:
        assert "30 articles" in cli("report", out, stdin=Path("out.jsonl").read_text()).stderr
        assert redis.url not in Path("report.html").read_text()


def test_wrong_input_names_its_cause_and_writes_nothing(cli, results):
    write_jsonl("articles.jsonl", newsroom(1))
    Path("empty").mkdir()
    Path("cut.jsonl.gz").write_bytes(gzip.compress(Path(store(results)).read_bytes())[:-100])
    for arguments, cause in [
        (["articles.jsonl"], "articles.jsonl, line 1 is no result"),
        (["empty"], "holds no results"),
        (["missing.jsonl"], "No such file"),
        (["cut.jsonl.gz"], "cut.jsonl.gz cannot be read to its end"),
        (["out.jsonl", "-o", "out.jsonl"], "ends with .html"),
    ]:
        assert cause in cli("report", *arguments, status=2).stderr
    assert not Path("report.html").exists()


def test_show_takes_a_text_a_file_or_a_pipe(cli):
    shown = cli("show", f"{BRIDGE} Fine [bold]\x1b[2J", "--level", "A1", env={"COLUMNS": "300"}).stdout
    assert all(part in shown for part in ("Before: B", "After: A", "But heavy lorries", "level-not-reached", "[bold]"))
    assert "\x1b" not in shown
    done = cli("show", ROOT / "examples" / "articles.jsonl", "--most", 2)
    assert (done.stdout.count("After: "), "more than 2" in done.stderr) == (2, True)
    assert "line 2" in cli("show", "-", stdin='{"text": "The shop is open."}\n{"text', status=1).stderr
    assert "no such file" in cli("show", "missing.txt", status=2).stderr
