"""`plainpress publish` against Debian's WordPress. WORDPRESS_IMPORTER names the folder of that plugin."""

import html
import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import COMMAND, write_jsonl
from proxy import bad_network
from wordpress_server import real_wordpress

IMPORTER = os.environ.get("WORDPRESS_IMPORTER") and Path(os.environ["WORDPRESS_IMPORTER"]).resolve()
HOSTILE = r"""<script>alert(1)</script> <b onclick="x">[caption]Tom's "C:\new"[/caption] <!-- more --> &amp; 🌉"""
DATE = "2024-05-01 09:30:00"
STORIES = [
    {"id": "bridge", "title": "Bridge opens", "text": "The bridge opens on Monday.", "published": DATE},
    {"id": "ferry", "title": "Ferry stops", "text": "The ferry stops in May.", "published": "2024-05-01T09:30:00Z"},
    {"id": "hostile", "title": HOSTILE, "text": "The school is closed."},
]
HOSTILE_TEXT = f"The school is closed. {HOSTILE}\n\nhttps://news.invalid/video"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with real_wordpress(tmp_path_factory.mktemp("wp")) as server:
        yield server


@pytest.fixture(scope="module")
def outs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    stories = write_jsonl(folder / "news.jsonl", [story | {"lang": "en"} for story in STORIES])
    outs = {level: folder / f"{level}.jsonl" for level in ("A2", "B1")}
    for level, out in outs.items():
        subprocess.run([*COMMAND, "run", stories, "-o", out, "--level", level], check=True)
    return outs


class Desk:
    """A site that has the original of one story, and the commands, which reach it through a proxy."""

    def __init__(self, site, cli, outs):
        self.site, self.cli, self.outs = site, cli, outs
        self.writes, self.trouble, self.role = 0, lambda method: None, "author"
        site.clear()
        site.save(post_title="Bridge opens", post_content="The original.", post_date=DATE, post_status="publish")
        [self.original] = site.posts()

    def watch(self, method, *_):
        self.writes += method != "GET"
        return self.trouble(method)

    def decide(self, story, decision="approve", level="A2", **more):
        rows = write_jsonl("rows.jsonl", [{"id": story, "level": level, "decision": decision, "by": "kim", **more}])
        self.cli("decide", self.outs[level], rows)

    @property
    def login(self):
        return {"PLAINPRESS_WORDPRESS_USER": self.role, "PLAINPRESS_WORDPRESS_PASSWORD": self.site.passwords[self.role]}

    def publish(self, wanted="draft", writes=None, status=0, url=None):
        self.writes = 0
        arguments = ["publish", *self.outs.values(), "-o", url or self.url, "--wordpress-status", wanted]
        said = self.cli(*arguments, status=status, env=self.login).stderr
        assert writes in (None, self.writes)
        assert self.site.passwords[self.role] not in said
        return " ".join(said.split())

    def lose_ledger(self):
        [ledger] = Path().glob(".wordpress-*.plainpress")
        assert self.site.passwords[self.role].encode() not in ledger.read_bytes()
        ledger.unlink()

    def posts(self):
        posts = self.site.posts()
        assert self.original in posts
        return [post for post in posts if post != self.original]

    def post(self, words):
        [post] = [post for post in self.posts() if words in post["post_content"]]
        return post


@pytest.fixture
def desk(server, cli, outs):
    desk = Desk(server, cli, outs)
    with bad_network(server.port, desk.watch) as endpoint:
        desk.url = f"{endpoint}/news"
        yield desk


def assert_is_text(post):
    def straight(shown):
        return re.sub(r"[“”″]", '"', re.sub("[‘’]", "'", re.sub("[–—]", "--", html.unescape(shown))))

    assert "<" not in post["shown_title"] and straight(post["shown_title"]) == HOSTILE
    assert set(re.findall(r"<(\w+)", post["shown"])) <= {"p", "span", "br"}
    shown = " ".join(straight(re.sub(r"<[^>]*>", " ", post["shown"])).split())
    assert " ".join(HOSTILE_TEXT.split()) in shown


@pytest.mark.parametrize(("role", "permalinks"), [("author", ""), ("administrator", "/%postname%/")])
def test_publish_correct_and_withdraw(desk, role, permalinks):
    desk.role = role
    desk.site.php("update_option('permalink_structure', $given);", permalinks)
    desk.decide("bridge")
    desk.decide("ferry")
    desk.decide("hostile", text=HOSTILE_TEXT)
    desk.trouble = lambda method: "cut" if method == "POST" and desk.writes == 1 else None
    desk.publish(writes=3)
    desk.trouble = lambda method: None
    assert [post["post_status"] for post in desk.posts()] == ["draft"] * 3
    assert (desk.post("Monday")["post_date"], desk.post("ferry")["post_date"]) == (DATE, "2024-05-01 11:30:00")
    assert_is_text(desk.post("school"))
    desk.publish(writes=0)

    desk.site.save(ID=desk.post("ferry")["ID"], post_name="renamed")
    desk.lose_ledger()
    desk.publish(writes=0)
    desk.publish("publish", writes=3)
    assert [post["post_status"] for post in desk.posts()] == ["publish"] * 3

    number = desk.post("Monday")["ID"]
    desk.decide("bridge", text="The bridge opens on Friday.")
    desk.publish("draft", writes=1)
    assert [desk.post("Friday")[name] for name in ("ID", "post_status", "post_date")] == [number, "publish", DATE]

    desk.decide("bridge", "reject")
    desk.publish("publish")
    assert desk.post("Friday")["post_status"] == "trash"
    desk.decide("bridge", text="The bridge opens on Sunday.")
    desk.publish("publish", writes=1)
    assert [desk.post("Sunday")[name] for name in ("ID", "post_status")] == [number, "publish"]
    assert "trashed" not in desk.post("Sunday")["post_name"] and len(desk.posts()) == 3


def test_a_kill_before_the_receipt_makes_no_duplicate(desk):
    def trouble(method):
        if method == "GET" and desk.writes:
            process.kill()
        return "cut" if method == "POST" else None

    desk.decide("bridge")
    desk.trouble = trouble
    process = subprocess.Popen([*COMMAND, "publish", *desk.outs.values(), "-o", desk.url], env=os.environ | desk.login)
    assert process.wait(120) == -9 and len(desk.posts()) == 1
    desk.trouble = lambda method: None
    desk.publish(writes=0)


def test_what_is_done_in_wordpress_stays(desk):
    for story in ("bridge", "ferry", "hostile"):
        desk.decide(story)
    desk.publish()
    bridge, ferry, school = map(desk.post, ("Monday", "ferry", "school"))
    desk.site.save(ID=bridge["ID"], post_content="Kim wrote this.", post_status="publish")
    desk.site.php("wp_trash_post($given);", ferry["ID"])
    as_the_editor_saves_it = re.sub(r"</?(p|span)>", "", school["post_content"].replace("</p>\n", "</p>\n\n"))
    desk.site.save(ID=school["ID"], post_content=as_the_editor_saves_it, post_status="publish")
    for story in ("bridge", "ferry", "hostile"):
        desk.decide(story, text=f"The {story} is gone.")
    said = desk.publish(writes=1, status=1)
    assert f"post {bridge['ID']} was edited" in said and f"post {ferry['ID']} was moved to the trash" in said
    assert desk.post("hostile is gone")["post_status"] == "publish"

    desk.lose_ledger()
    desk.publish(writes=0, status=1)
    desk.decide("bridge", "reject")
    desk.decide("ferry", "reject")
    assert "stays in WordPress as a draft" in desk.publish(writes=1)
    assert [desk.post("Kim")[name] for name in ("post_content", "post_status")] == ["Kim wrote this.", "draft"]

    desk.site.php("wp_delete_post($given, true);", school["ID"])
    desk.decide("hostile", text="The school is back.")
    assert "was deleted" in desk.publish(writes=0, status=1)


@pytest.mark.parametrize("reason", ["no trash", "a comment"])
def test_a_withdrawn_post_stays_as_a_draft(desk, reason):
    desk.decide("bridge")
    desk.publish("publish")
    number = desk.post("Monday")["ID"]
    if reason == "no trash":
        (desk.site.root / "no-trash").touch()
    else:
        desk.site.php("wp_insert_comment(['comment_post_ID' => $given, 'comment_content' => 'At last!']);", number)
    for decision, status in [("reject", "draft"), ("approve", "publish")]:
        desk.decide("bridge", decision)
        desk.publish("publish")
        assert [desk.post("Monday")[name] for name in ("ID", "post_status")] == [number, status]


def test_a_contributors_post_is_found_without_its_slug_or_the_right_to_edit_it(desk):
    desk.role = "contributor"
    desk.decide("bridge")
    desk.publish("pending", writes=1)
    assert desk.post("Monday")["post_name"] == ""
    desk.lose_ledger()
    desk.publish("pending", writes=0)
    desk.site.save(ID=desk.post("Monday")["ID"], post_status="publish")
    desk.decide("bridge", text="The bridge opens on Friday.")
    assert "may not edit" in desk.publish("pending", writes=0, status=1)
    desk.lose_ledger()
    assert "may not edit" in desk.publish("pending", writes=0, status=1)


def test_a_wrong_address_login_or_role_is_named(desk, monkeypatch):
    desk.decide("bridge")
    for role, url, cause in [
        ("author", desk.url.removesuffix("/news"), "no WordPress site"),
        ("author", desk.url + "/typo", "not the site's home page"),
        ("subscriber", None, "lacks the right edit_posts"),
        ("contributor", None, "lacks the right publish_posts"),
    ]:
        desk.role = role
        assert cause in desk.publish("publish", writes=0, status=2, url=url)
    monkeypatch.setitem(desk.site.passwords, "contributor", "not-the-password")
    assert "refuses the login" in desk.publish(writes=0, status=2)


@pytest.mark.skipif(not IMPORTER, reason="Debian lacks the WordPress Importer: set WORDPRESS_IMPORTER to its folder")
def test_the_importer_takes_each_post_once(desk):
    def run_importer():
        desk.cli("publish", *desk.outs.values(), "-o", "easy.xml")
        code = """require_once ABSPATH . 'wp-admin/includes/admin.php';
            require $given[0];
            (new WP_Import())->import($given[1]);
            return ob_get_clean();"""
        plugin = next(IMPORTER.rglob("wordpress-importer.php"))
        files = [str(plugin), str(Path("easy.xml").resolve())]
        said = desk.site.php(code, files, before="define('WP_LOAD_IMPORTERS', true);")
        assert "All done" in said and "Failed" not in said

    desk.decide("bridge")
    desk.decide("bridge", level="B1", text="The bridge will open on Tuesday.")
    desk.decide("hostile", text=HOSTILE_TEXT)
    for _ in range(2):
        run_importer()
        assert [post["post_status"] for post in desk.posts()] == ["draft"] * 3
    assert (desk.post("Monday")["categories"], desk.post("Tuesday")["categories"]) == (["Easy A2"], ["Easy B1"])
    assert desk.post("Monday")["post_title"] == "Bridge opens" and desk.post("Monday")["post_date"][:16] == DATE[:16]
    assert_is_text(desk.post("school"))

    desk.site.save(ID=desk.post("school")["ID"], post_status="publish")
    desk.decide("ferry")
    run_importer()
    assert len(desk.posts()) == 4

    desk.role = "administrator"
    desk.decide("bridge", text="The bridge opens on Friday.")
    desk.publish(writes=1)
    assert desk.post("Friday") and len(desk.posts()) == 4
