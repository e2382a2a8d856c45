"""An editor's work at the desk, and the site that comes of it, in Chromium."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import ROOT
from editions import DESKTOP, HOSTILE, PHONE, assert_accessible, held, made, store
from playwright.sync_api import expect

from plainpress import Block, Explanation, Flag, Sentence

expect.set_options(timeout=30_000)


@pytest.fixture
def windows(browser):
    """Each has a browser profile of its own. Nothing is fetched from beyond this machine."""
    contexts, faults = [], []

    def window(url, name=None, **options):
        contexts.append(context := browser.new_context(**{"viewport": DESKTOP} | options))
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page = context.new_page()
        page.goto(url)
        if name:
            assert_accessible(page)
            page.locator("[name=name]").fill(name)
            with page.expect_navigation():
                page.keyboard.press("Enter")
        return page

    yield window
    for context in contexts:
        context.close()
    assert not faults


def leave_by(page, key):
    expect(page.locator("[aria-disabled]")).to_have_count(0)
    with page.expect_navigation():
        page.keyboard.press(key)


def rewrite(box, old, new):
    box.fill(box.input_value().replace(old, new))


def test_the_readmes_five_commands_lead_from_an_export_to_a_site(cli, desks, windows):
    listed = re.search(r"```sh\n(plainpress show examples/wordpress.xml.*?)```", (ROOT / "README.md").read_text(), re.S)
    show, run, review, preview, publish = (shlex.split(line, comments=True)[1:] for line in listed[1].splitlines())
    shutil.copytree(ROOT / "examples", "examples")
    assert "After: " in cli(*show).stdout
    cli(*run)
    page = windows(desks(*review[1:]).url, "Kim")
    assert_accessible(page)

    # By keyboard alone: a slip is found as it is typed, and mended.
    leave_by(page, "n")
    expect(page.locator("h1")).to_have_text("Library will stay open in the evening")
    assert_accessible(page)
    for key in ("e", "Tab", "Control+a"):
        page.keyboard.press(key)
    page.keyboard.type("The longer hours cost about £900,000 a year. The money comes from the culture budget.")
    expect(page.locator(".findings .error")).to_contain_text("A number differs")
    assert_accessible(page)
    page.get_by_role("link", name="In the easy text: £900,000").press("Enter")
    expect(page.locator("mark.lit")).to_have_text(["£90,000", "£900,000"])
    for key in ("ArrowRight", "ArrowRight", "Delete"):
        page.keyboard.press(key)
    expect(page.locator(".findings .error")).to_have_count(0)
    page.keyboard.press("Escape")
    leave_by(page, "a")

    # An approval by mistake is undone, and then the article is rejected.
    leave_by(page, "a")
    expect(page.locator("#last")).to_contain_text("Approved: Harbour bridge")
    leave_by(page, "u")
    expect(page.locator(".history li")).to_contain_text(["Undone: Kim", "Approved: Kim"])
    for key in "rnan":
        leave_by(page, key)
    expect(page.locator(".tabs a")).to_contain_text(["To do 2", "Approved 2", "Rejected 1", "Held back 1"])
    page.get_by_role("link", name="Spot check").click()
    assert_accessible(page)

    assert cli(*preview).stdout == "new: '11' at A2\nnew: '14' at A2\n"
    cli(*publish)
    front = Path("site/index.html").resolve().as_uri()
    reader = windows(front, java_script_enabled=False)
    reader.get_by_role("link", name="English").click()
    reader.get_by_role("link", name="Library will stay open").click()
    for words in ("The longer hours cost about £90,000 a year.", "A person checked it.", "Read the original article"):
        expect(reader.get_by_text(words)).to_be_visible()
    expect(reader.get_by_role("link", name="culture budget")).to_have_attribute("href", re.compile("budget-2025"))
    reader.get_by_role("link", name="Inflation").click()
    expect(reader.locator(":target + dd")).to_have_text("Inflation means that prices go up. Back to the text")
    for url in (front, reader.url):
        for options in ({}, {"viewport": PHONE, "color_scheme": "dark"}):
            assert_accessible(windows(url, **options))


def test_typing_outlives_a_closed_tab_a_lost_connection_and_a_restart(desks, windows):
    store([made("a"), made("b")])
    desk = desks()
    page = windows(f"{desk.url}article?id=a&level=A2", "Kim")
    rewrite(page.locator("textarea"), "opened", "opened again")
    url, context = page.url, page.context
    page.close()
    page = context.new_page()
    page.goto(url)
    expect(page.locator("#restored")).to_be_visible()
    desk.kill()
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("alert")).to_contain_text("Your typing is kept")
    desks(port=desk.url.split(":")[2].strip("/"))
    with page.expect_navigation():
        page.get_by_role("button", name="Approve").click()
    leave_by(page, "u")
    expect(page.locator("textarea")).to_have_value("The shop opened again on Monday.")
    page.goto(url)
    expect(page.locator("#undone")).to_contain_text("Kim had corrected this text")


def test_stray_typing_decides_nothing_and_several_decisions_can_be_undone(desks, windows):
    dropped = made("a", "The shop opened. The owner denied it.", "The shop opened.")
    store([replace(dropped, sentences=(Sentence(dropped.text, ((0, 16),)),)), made("b"), made("c")])
    desk = desks()
    page = windows(f"{desk.url}article?id=a&level=A2", "Kim")
    page.keyboard.type("the man ran")
    page.get_by_role("button", name="Bring this sentence back").click()
    expect(page.locator("textarea").last).to_have_value("The owner denied it.")
    page.goto(desk.url)
    expect(page.locator(".stories li").first).to_contain_text("Unsaved changes")
    expect(page.locator(".tabs a")).to_contain_text(["To do 3"])
    for key in "naruu":
        leave_by(page, key)
    expect(page.locator("textarea").last).to_have_value("The owner denied it.")
    page.goto(desk.url)
    expect(page.locator(".tabs a")).to_contain_text(["To do 3"])


def test_a_second_editor_is_told_and_keeps_what_they_typed(desks, windows):
    store([made("a")])
    url = f"{desks().url}article?id=a&level=A2"
    kim, lee = windows(url, "Kim"), windows(url, "Lee")
    expect(lee.get_by_text("Also open with: Kim")).to_be_visible()
    for page, word in ((lee, "store"), (kim, "market")):
        rewrite(page.locator("textarea"), "shop", word)
    with kim.expect_navigation():
        kim.get_by_role("button", name="Approve").click()
    lee.get_by_role("button", name="Approve").click()
    expect(lee.get_by_role("alert")).to_contain_text("Kim has decided")
    lee.get_by_role("link", name="Reload").click()
    expect(lee.locator("textarea")).to_have_value("The market opened on Monday.")
    expect(lee.locator("#leftover")).to_contain_text("The store opened on Monday.")


def test_an_error_holds_up_an_approval_and_can_be_overruled(desks, windows):
    store([made("a", "The fire ruined 12 shops.")])
    page = windows(f"{desks().url}article?id=a&level=A2", "Kim")
    rewrite(page.locator("textarea"), "12", "21")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("alert")).to_contain_text("Not approved yet")
    expect(page.locator(".findings .error")).to_be_focused()
    page.get_by_label("I checked:").check()
    leave_by(page, "a")
    page.go_back()
    page.reload()
    expect(page.locator(".history")).to_contain_text("Findings overruled: 1")
    expect(page.get_by_label("I checked:")).to_be_checked()


@pytest.mark.parametrize(("locale", "scheme"), [("de-CH", "light"), ("pt-BR", "dark")])
def test_a_stale_decision_on_a_phone_in_the_browsers_language(cli, desks, windows, locale, scheme):
    store([made("a", "The fire ruined 12 shops.")])
    cli("decide", "out.jsonl", "-", stdin='{"id": "a", "decision": "approve", "by": "Lee", "text": "12 shops burned."}')
    store([made("a", "The fire ruined 14 shops."), held("b")])
    page = windows(desks().url, "Kim", viewport=PHONE, locale=locale, color_scheme=scheme)
    expect(page.locator("html")).to_have_attribute("lang", locale[:2])
    assert_accessible(page)
    page.locator(".stories a").click()
    expect(page.locator("#stale del")).to_contain_text("12")
    expect(page.locator("#stale ins")).to_contain_text("14")
    expect(page.locator("#stale details")).to_contain_text("12 shops burned.")
    assert_accessible(page)
    page.locator("#stale a").click()
    expect(page.locator(".findings .error q")).to_have_text(["14", "12"])
    rewrite(page.locator("textarea"), "12", "14")
    with page.expect_navigation():
        page.locator("#approve").click()
    cli("publish", "out.jsonl", "-o", "edition.jsonl")
    assert '"text": "14 shops burned."' in Path("edition.jsonl").read_text()


def test_markup_stays_text_and_an_untouched_text_stays_as_it_is(cli, desks, windows):
    text = f"It says {HOSTILE}\0.\r\nThat is all."
    flags = (Flag(HOSTILE, HOSTILE, source=((3, 40),), output=((3, 40),)),)
    fields = {"title": HOSTILE, "easy_title": HOSTILE, "flags": flags, "explanations": (Explanation(HOSTILE, HOSTILE),)}
    blocks = (Block("picture", url=HOSTILE, alt=HOSTILE, at=0),)
    store([made(each, text, blocks=blocks, meta={"embargo": HOSTILE}, **fields) for each in (f"../{HOSTILE}&x=#", "b")])
    page = windows(desks().url, HOSTILE)

    def assert_harmless():
        assert (page.locator("script").count(), page.locator("img, [onerror]").count()) == (1, 0)
        assert '<script>document.title="hit"' in page.locator("main").inner_text()

    assert_harmless()
    leave_by(page, "n")
    assert_harmless()
    leave_by(page, "a")
    page.locator("textarea").first.fill(f"We say {HOSTILE}")
    expect(page.locator("#checking")).to_contain_text("Checked")
    assert_harmless()
    page.keyboard.press("Escape")
    leave_by(page, "u")
    assert_harmless()
    expect(page.get_by_role("link", name="Open the corrected text")).to_have_count(0)


def test_a_page_of_another_site_cannot_decide(desks, windows):
    store([made("a")])
    desk, other = desks(), desks("out.jsonl", "--decisions", "other.sqlite")
    page = windows(f"{desk.url}article?id=a&level=A2", "Kim")
    story = page.locator("#article").get_attribute("data-story")
    page.goto(f"{other.url}no-such-page")  # another port of the same host even gets the cookie
    forged = (
        "([url, body]) => fetch(url, {method: 'POST', mode: 'no-cors', credentials: 'include', body}).catch(() => 0)"
    )
    with page.expect_request(f"{desk.url}decide"):
        page.evaluate(forged, [f"{desk.url}decide", story])
    page.goto(desk.url)
    expect(page.locator(".tabs a")).to_contain_text(["To do 1", "Approved 0"])
