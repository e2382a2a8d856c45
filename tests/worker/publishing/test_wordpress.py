"""The two WordPress targets, without the driver. The site is a mock on loopback."""

import html
import json
import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from conftest import read_jsonl
from lxml import etree
from wordpress_mock import PASSWORD, USER, mock_wordpress

from plainpress.tasks.errors import NewerFormatError, OutageError, PlainpressError
from plainpress.tasks.result import Result, Sentence
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing import wordpress, wordpress_api, wxr
from plainpress.worker.publishing.target import Published, Withdrawn
from plainpress.worker.publishing.wordpress import WordPress
from plainpress.worker.publishing.wordpress_posts import digest_of, key_hash, slug_of
from plainpress.worker.publishing.wxr import Wxr

KEY = Key("7", "A2")
CORRECTED = "The bridge opens on Friday."


def article(text="The bridge opens on Monday.", key=KEY, title="Bridge", note=None, **meta):
    sentences = (Sentence(text, ((0, len(text)),)),)
    fields = {"status": "ok", "task": "simplify", "lang": "en", "engine": "edit", "signature": "", "meta": meta}
    result = Result(id=key.id, level=key.level, title=title, text=text, original=text, sentences=sentences, **fields)
    return Published(key, result, True, (key.level,), note)


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("PLAINPRESS_WORDPRESS_USER", USER)
    monkeypatch.setenv("PLAINPRESS_WORDPRESS_PASSWORD", PASSWORD)
    monkeypatch.setattr(wordpress, "FIRST_PAUSE_S", 0.001)
    with mock_wordpress() as site:
        yield site


@pytest.fixture
def send(site, tmp_path):
    """One run with one change."""

    def send(change, status="draft", fails=None):
        target = WordPress(site.url, status, tmp_path)
        target.check()
        [receipt] = target.publish([change])
        assert fails in receipt.failure if fails else receipt.failure is None
        return receipt.note

    return send


@pytest.fixture(params=["ledger", "lost ledger"])
def kept(request):
    return lambda note: note if request.param == "ledger" else None


def only(site):
    [post] = site.posts.values()
    return post


def test_a_draft_is_made_once_and_corrected_in_place(site, send, kept):
    note = send(article(title="[Bridge]"))
    assert (only(site)["status"], len(site.writes)) == ("draft", 1)
    only(site)["slug"] = "renamed"
    note = send(article(title="[Bridge]", note=kept(note)))
    assert len(site.writes) == 1
    send(article(CORRECTED, note=kept(note)))
    assert "Friday" in only(site)["content"] and only(site)["slug"] == "renamed"


def test_a_correction_whose_receipt_was_lost_can_be_taken_back(site, send):
    note = send(article())
    send(article(CORRECTED, note=note))
    send(article(note=note))
    assert "Monday" in only(site)["content"]


def test_drafts_are_published_later_and_never_go_back(site, send, kept):
    note = send(article(note=kept(send(article()))), "publish")
    assert only(site)["status"] == "publish"
    send(article(CORRECTED, note=kept(note)), "draft")
    assert only(site)["status"] == "publish" and "Friday" in only(site)["content"]


@pytest.mark.parametrize(("ours", "theirs"), [("draft", "publish"), ("publish", "draft"), ("publish", "private")])
def test_a_status_set_in_wordpress_stays_and_is_no_conflict(site, send, kept, ours, theirs):
    note = send(article(), ours)
    only(site)["status"] = theirs
    for text in (CORRECTED, "The bridge is open."):
        note = send(article(text, note=kept(note)), ours)
        assert only(site)["status"] == theirs and text in only(site)["content"]


def test_a_draft_that_was_published_and_taken_down_there_stays_down(site, send):
    note = send(article())
    only(site)["status"] = "publish"
    note = send(article(note=note), "publish")
    only(site)["status"] = "draft"
    send(article(CORRECTED, note=note), "publish")
    assert only(site)["status"] == "draft"


@pytest.mark.parametrize(
    ("field", "old", "new"),
    [
        ("title", "Bridge", "Our bridge"),
        ("content", "Monday", "Sunday"),
        ("content", "bridge", '<a href="/bridge">bridge</a>'),
        ("content", "^", "<!-- wp:latest-posts /-->"),
        ("content", "(?s).+", "All new. <![x"),
    ],
)
def test_an_edit_is_never_overwritten(site, send, kept, field, old, new):
    note = send(article())
    only(site)[field] = re.sub(old, new, only(site)[field])
    send(article(CORRECTED, note=kept(note)), fails="post 1 was edited")
    send(article(note=kept(note)), "publish", fails="post 1 was edited")
    assert len(site.writes) == 1


def test_the_marker_in_the_message_settles_a_conflict_and_the_edit_stays_safe(site, send, tmp_path):
    note = send(article())
    only(site)["title"] = "Our bridge"
    [receipt] = WordPress(site.url, "draft", tmp_path).publish([article(CORRECTED, note=note)])
    only(site)["content"] += re.search("<!--.*-->", receipt.failure)[0]
    note = send(article(CORRECTED, note=note))
    send(article("The bridge is open.", note=note), fails="was edited")
    assert len(site.writes) == 1


def test_what_the_editor_and_the_filter_do_to_untouched_html_is_no_edit():
    ours = '<p><span>A &#91;b]</span><br><span>It&#x27;s</span></p>\n<ul><li><a href="/?a&amp;b">C</a></li></ul>'
    saved = "A &#091;b]\r\nIt's\r\n\r\n<ul>\n \t<li><a href='/?a&#038;b' rel=\"noopener\">C</a></li>\n</ul>\n"
    assert digest_of("A &amp; B", ours) == digest_of("A &#038; B", saved)


def test_what_a_plugin_does_on_saving_is_no_edit(site, send):
    site.on_save = lambda content: content.replace("The bridge", "The <b>bridge</b>")
    send(article(CORRECTED, note=send(article(), "publish")))
    assert only(site)["status"] == "publish" and "Friday" in only(site)["content"]


def test_a_trashed_or_deleted_post_is_not_made_again(site, send, kept):
    note = send(article())
    only(site)["status"] = "trash"
    send(article(CORRECTED, note=kept(note)), fails="trash")
    site.posts.clear()
    send(article(CORRECTED, note=note), fails="deleted")
    send(Withdrawn(KEY, note))
    assert len(site.writes) == 1


def test_other_posts_are_left_alone(site, send):
    note = send(article())
    copy = site.add(status="publish", title="Another story", content=only(site)["content"])
    site.posts[1] = copy | {"id": 1, "title": "Bridge", "content": f"The original. {key_hash(KEY)}"}
    send(article(CORRECTED, note=note), fails="deleted")
    send(Withdrawn(KEY, note))
    assert len(site.writes) == 1


def test_a_post_that_the_user_cannot_see_gets_no_twin(site, send):
    send(article())
    only(site)["author"] = 2
    send(article(), fails="may not edit")
    assert len(site.writes) == 1


@pytest.mark.parametrize("reason", [None, "no trash", "comment", "excerpt"])
def test_a_withdrawn_post_goes_to_the_trash_if_nothing_is_lost_and_comes_back(site, send, kept, reason):
    note = send(article(), "publish")
    site.has_trash, site.commented = reason != "no trash", {1} if reason == "comment" else set()
    only(site)["excerpt"] = "By the desk." if reason == "excerpt" else ""
    for _ in range(2):
        send(Withdrawn(KEY, kept(note)))
        assert only(site)["status"] == ("draft" if reason else "trash")
    note = send(article(), "publish")
    assert only(site)["status"] == "publish"
    only(site)["status"] = "trash"
    send(article(CORRECTED, note=kept(note)), fails="trash")


@pytest.mark.parametrize("slug", [slug_of(KEY), "renamed"])
def test_an_edited_post_is_withdrawn_to_the_drafts(site, send, slug):
    note = send(article(), "publish")
    only(site).update(content="All new.", slug=slug)
    send(Withdrawn(KEY, note))
    send(article(), "publish", fails="post 1 was edited")
    assert only(site)["status"] == "draft" and only(site)["content"].startswith("All new.")


def test_withdrawing_what_never_arrived_writes_nothing(site, send):
    send(Withdrawn(KEY, None))
    assert not site.writes


@pytest.mark.parametrize("fault", [429, 500, 503, lambda write: write(), lambda write: None])
@pytest.mark.parametrize("nth", [0, 1])
def test_a_lost_request_or_answer_makes_one_post(site, send, fault, nth):
    site.faults = [None] * nth + [fault]
    send(article(), "publish")
    assert only(site)["status"] == "publish"


def test_a_request_that_is_carried_out_late_leaves_no_twin(site, send):
    late = []

    def on_save(content):
        while late:
            late.pop()()
        return content

    site.faults, site.on_save = [late.append], on_save
    send(article(), "publish")
    assert (only(site)["status"], site.last_id) == ("publish", 2)


def test_after_a_timeout_a_post_is_only_looked_for(site, send, monkeypatch):
    monkeypatch.setattr(wordpress_api, "TIMEOUT_S", 1)
    late = []
    site.faults = [lambda write: (late.append(write), time.sleep(1.5))]
    with pytest.raises(OutageError, match="again"):
        send(article())
    late[0]()
    send(article())
    assert len(site.writes) == 1 and only(site)


def test_a_refusal_fails_one_article_and_an_outage_stops_the_run(site, send):
    site.faults = [400]
    send(article(), fails="Not now.")
    site.faults = [503] * 5
    with pytest.raises(OutageError, match="HTTP 503"):
        send(article())


def test_markup_stays_text(site, send):
    hostile = r"<script>x()</script> [gallery] <!-- more --> &amp; \n"
    send(article(hostile, title=hostile))
    assert html.unescape(only(site)["title"]) == hostile
    assert not re.search(r"<script|\[|<!-- more", only(site)["title"] + only(site)["content"])


def test_the_date_is_the_originals_but_never_in_the_future(site, send):
    an_hour_ago = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)
    dates = ["2024-05-01T09:30:00", an_hour_ago.isoformat(), an_hour_ago.replace(tzinfo=None).isoformat(), "2999-01-01"]
    for date in [*dates, "0001-01-01", "soon"]:
        send(article(key=Key(date, ""), published=date))
    assert [post.get("date") for post in site.posts.values()] == [*dates[:2], None, None, None, None]


def test_later_formats_are_refused_and_added_fields_are_not(site, send):
    note = json.loads(send(article()))
    send(article(note=json.dumps(note | {"added": 1}).encode()))
    with pytest.raises(NewerFormatError):
        send(article(note=json.dumps(note | {"format": 2}).encode()))
    only(site)["content"] = only(site)["content"].replace("<!-- plainpress 1", "<!-- plainpress 2")
    with pytest.raises(NewerFormatError):
        send(article())


def test_posts_of_earlier_releases_are_recognised():
    assert (slug_of(KEY), digest_of("Bridge", '<p>It <a href="/">opens</a>.</p>')) == (
        "easy-a2-549c6b21b9b66a57",
        "a3487d5ccf9c3f4e",
    )


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://kim:secret@127.0.0.1/", "without a login"),
        ("https://127.0.0.1/?password=secret", "without a login"),
        ("https://kim:secret/", "looks like"),
        ("http://news.invalid/", "unencrypted"),
    ],
)
def test_an_unsafe_address_is_refused_before_any_request(url, cause, tmp_path):
    with pytest.raises(PlainpressError, match=cause) as raised:
        WordPress(url, "draft", tmp_path)
    assert "secret" not in str(raised.value)


def test_each_site_has_one_ledger(site, tmp_path):
    def ledger(ending):
        return WordPress(site.url + ending, "draft", tmp_path).ledger

    assert ledger("") == ledger("/") == ledger("/wp-json/wp/v2") != ledger("/a/b") != ledger("/a-b")
    assert ledger("").parent == tmp_path


def test_check_names_the_cause(site, tmp_path, monkeypatch):
    def fails(cause, url=site.url):
        with pytest.raises(PlainpressError, match=cause) as raised:
            WordPress(url, "publish", tmp_path).check()
        return str(raised.value)

    fails("not the site's home page", site.url + "/typo")
    site.answer_to_all = (200, b"<html>Welcome</html>", {})
    fails("no WordPress site")
    site.answer_to_all = (301, b"", {"Location": f"{site.url}/moved/?rest_route=/"})
    fails("redirects to .*/moved/:")
    assert [login for *_, login in site.requests] == [None] * 3
    site.answer_to_all = None
    site.rights.remove("publish_posts")
    fails("lacks the right publish_posts")
    monkeypatch.setenv("PLAINPRESS_WORDPRESS_PASSWORD", "wrong")
    assert "Wrong: Basic ***" in fails("refuses the login")
    monkeypatch.delenv("PLAINPRESS_WORDPRESS_USER")
    fails("set PLAINPRESS_WORDPRESS_USER")
    assert not site.writes


def export(path, articles, status="draft"):
    """The notes, and the fields of each item."""
    target = Wxr(path, status)
    receipts = list(target.publish(articles))
    target.finish(each.note for each in sorted(receipts, key=lambda each: (each.order, each.key)))
    items = [{etree.QName(each).localname: each.text for each in item} for item in etree.parse(path).iter("item")]
    return {each.key: each.note for each in receipts}, items


def test_no_item_is_a_duplicate_for_the_importer(tmp_path, monkeypatch):
    monkeypatch.setattr(wxr, "_IDS", 20)
    keys = [Key(str(number), level) for number in range(12) for level in ("A2", "B1", "")]
    titles = ["Café", "CAFE"]
    stories = [article(key=key, title=titles[int(key.id) % 2], published="2024-05-01 09:30:00") for key in keys]
    _, items = export(tmp_path / "easy.xml", stories)
    assert len({item["post_id"] for item in items}) == len({item["post_date"] for item in items}) == len(keys)
    assert all("2024-05-01 09:30:00" < item["post_date"] < "2024-05-01 09:33" for item in items)
    assert {(item["category"], item["status"]) for item in items} == {
        (name, "draft") for name in ("Easy A2", "Easy B1", "Easy")
    }


@pytest.mark.parametrize("published", [None, "2999-01-01", "2024-05-01T09:30:00+02:00"])
def test_an_item_keeps_its_id_and_date(tmp_path, published):
    notes, [first] = export(tmp_path / "easy.xml", [article(published=published)])
    time.sleep(1.1)
    added = [article(key=Key(str(number), "A2"), published=published) for number in range(10, 40)]
    _, items = export(tmp_path / "easy.xml", [*added, article(CORRECTED, note=notes[KEY], published=published)])
    [again] = [item for item in items if item["post_name"] == first["post_name"]]
    assert (again["post_id"], again["post_date"]) == (first["post_id"], first["post_date"])
    assert datetime.fromisoformat(first["post_date_gmt"] + "Z") < datetime.now(UTC)


def test_our_own_reader_reads_the_file(tmp_path, run):
    hostile = "Fish & chips < 3 [gallery] ]]> cost more."
    export(tmp_path / "easy.xml", [article(hostile + "\x00", title="Fish & [chips]")], "publish")
    run(tmp_path / "easy.xml", tmp_path / "out.jsonl")
    [result] = read_jsonl(tmp_path / "out.jsonl")
    assert result["title"] == "Fish & [chips]" and result["original"].startswith(hostile)
    assert "plainpress 1" not in result["original"]
