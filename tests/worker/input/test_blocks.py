"""Headings, list items, pictures and links, from every format to the result."""

import json
import random
import time
from dataclasses import replace
from html import escape
from pathlib import Path

import pyarrow.parquet
import pytest
from conftest import read_jsonl, write_jsonl
from shelf import WP, entries, parquet, table

import plainpress
from plainpress import Article, Block, InputOptions, Result, Settings
from plainpress.worker.input.readers.markup import from_field, plain
from plainpress.worker.input.readers.stream_entry import entry_from_fields
from plainpress.worker.input.sources.source import Sourced
from plainpress.worker.jobs.batches import plan_batches
from plainpress.worker.jobs.pending_batch import PendingBatch

HTML = (
    '<p>The 🌉 bridge is <a href="https://example.org/a?b=1&amp;c=2">open  <b>again</b></a>.</p>'
    '<figure><img src="/pier.jpg" alt="A pier"/><figcaption>The pier.</figcaption></figure>'
    "<h2>Costs</h2><ul><li>Sand is dear.</li></ul>"
)
TEXT = "The 🌉 bridge is open again.\n\nCosts\n\nSand is dear.\n\nThe pier."
BLOCKS = (
    Block("link", ((16, 26),), url="https://example.org/a?b=1&c=2"),
    Block("picture", ((51, 60),), url="/pier.jpg", alt="A pier", at=29),
    Block("heading", ((29, 34),), level=2),
    Block("item", ((36, 49),), ordered=False, number=1),
)
LEAD, _, REST = HTML.replace("</figure>", "<figure>").split("<figure>")
NITF = (
    f'<nitf><body><body.content>{LEAD}<media media-type="image">'
    '<media-reference mime-type="image/jpeg" source="/pier.jpg" alternate-text="A pier"/>'
    '<media-reference source="/small.jpg"/><media-caption>The pier.</media-caption></media>'
    f'<media media-type="video"><media-reference source="/v"/></media>{REST.replace("h2", "hl2")}'
    "</body.content></body></nitf>"
)
POST = (
    f"<rss {WP}><channel><item><wp:post_id>1</wp:post_id>"
    "<content:encoded><![CDATA[{}]]></content:encoded></item></channel></rss>"
)
NEWSML = '<newsItem guid="1"><contentSet>{}</contentSet></newsItem>'
FILES = {
    "a.jsonl": json.dumps({"body": HTML}),
    "escaped.json": json.dumps({"content": {"rendered": escape(HTML)}}),
    "a.csv": table([("id", "text"), (1, HTML)]),
    "a.parquet": parquet([{"text": HTML}]),
    "a.html": HTML,
    "ninjs.json": json.dumps({"uri": "1", "body_text": TEXT, "body_html": HTML}),
    "ninjs-nitf.json": json.dumps({"uri": "1", "bodies": [{"contentType": "application/nitf+xml", "value": NITF}]}),
    "a.rss": f"<rss><channel><item><description>{escape(HTML)}</description></item></channel></rss>",
    "a.atom": f'<feed><entry><content type="xhtml"><div>{HTML}</div></content></entry></feed>',
    "gutenberg.xml": POST.format(
        HTML.replace("<figure>", '\n<!-- wp:image {"id":3} -->\n<figure class="wp-block-image">').replace(
            "</figure>", "</figure>\n<!-- /wp:image -->\n"
        )
    ),
    "classic.xml": POST.format(
        f'{LEAD[3:-4]}\n\n[caption id="a"]<a href="/big.jpg"><img src="/pier.jpg" alt="A pier" /></a> The pier.'
        f"[/caption]\n\n{REST}"
    ),
    "nitf.xml": NITF,
    "newsml-nitf.xml": NEWSML.format(f"<inlineXML>{NITF}</inlineXML>"),
    "newsml-xhtml.xml": NEWSML.format(f"<inlineXML><html><body>{HTML}</body></html></inlineXML>"),
    "newsml-data.xml": NEWSML.format(f"<inlineData>{escape(HTML)}</inlineData>"),
    "a.md": "# Title\n\nThe 🌉 bridge is [open **again**](https://example.org/a?b=1&c=2).\n\n"
    '{{< figure src="/pier.jpg" alt="A pier" caption="The pier." >}}\n\n## Costs\n\n- Sand is dear.',
}


def shown(body, kind):
    """The blocks of one kind, each as its words and what else it says."""
    found = []
    for block in (each for each in body.blocks or () if each.kind == kind):
        words = "|".join(body.text[start:end] for start, end in block.source)
        if kind == "picture":
            found.append((block.url, words, body.text[block.at :].partition("\n")[0]))
        else:
            found.append((words, {"heading": block.level, "item": block.ordered, "link": block.url}[kind]))
    return found


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_blocks(name):
    [article] = entries(FILES[name], name)
    assert (article.text, article.blocks) == (TEXT, BLOCKS)


def test_a_streams_entry_has_them():
    assert entry_from_fields({b"text": HTML.encode()}, InputOptions()).blocks == BLOCKS


@pytest.mark.parametrize("text", ["Only text.", "<p>Only a paragraph.</p>", '<p><img src="a.jpg"></p>'])
def test_an_article_without_any_has_none(text):
    assert entries(json.dumps({"text": text}), "a.json")[0].blocks is None


def test_markdown():
    text = (
        '1. One[^1]\n   - Two\n\n![A *pier*](p.jpg)\n\nEnd\n\n{{< figure src="q.jpg" >}}\n\n[^1]: See <https://a.org>.'
    )
    [article] = entries(text, "a.md")
    assert shown(article, "item") == [("1. One", True), ("Two", False)]
    assert shown(article, "picture") == [("p.jpg", "", "End"), ("q.jpg", "", "")]
    assert shown(article, "link") == [("https://a.org", "https://a.org")]


def test_a_picture_may_stand_above_a_markdown_title():
    [article] = entries('{{< figure src="p.jpg" >}}\n\n# Title\n\nOne.', "a.md")
    assert (article.title, shown(article, "picture")) == ("Title", [("p.jpg", "", "One.")])


def test_several_bodies_of_one_item_are_joined():
    picture = '<media><media-reference source="{}"/></media>'
    parts = [f"<p>One.</p>{picture.format('a')}", picture.format("b"), f"<hl2>Two</hl2>{picture.format('c')}"]
    bodies = "".join(f"<body.content>{each}</body.content>" for each in parts)
    [article] = entries(f"<nitf><body>{bodies}</body></nitf>", "a.xml")
    assert shown(article, "heading") == [("Two", 2)]
    assert [each.at for each in article.blocks if each.url] == [6, 6, 9]


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ('<p>A<a href="u"> b\n c </a>d<a href="u">e</a><a href="u">f</a></p>', ["b c", "e", "f"]),
        ('<blockquote>A "<a href="u">b</a>".<br><a href="u">C.<br>D.</a></blockquote>', ["b", "C.", "D."]),
        ('<blockquote>No. — <cite><a href="u">Ann Lee</a></cite></blockquote>', ["Ann Lee"]),
        ('<p><a href="u">10<sup>3</sup> m<del>x</del></a></p>', ["10³ m"]),
        ('<p><a href="u">A<fn>Note</fn> b</a></p>', ["A b"]),
        ('<a href="u"><h2>A</h2><p>B</p></a>', ["A", "B"]),
        ('<p>A<sup><a href="u">1</a></sup><a href="u"><sup>2</sup></a><a href="u#fn3">3</a></p>', []),
        ('<p><a href="#top">A</a> <a name="b">B</a> <a href="u">→</a><a href="u" hidden>C</a></p>', []),
    ],
)
def test_a_link_spans_its_words(markup, words):
    assert [each for each, _ in shown(from_field(markup), "link")] == words


def test_items():
    markup = "<ol><li><p>A</p><ul><li>B</ul>C<figure><figcaption>Caption</figcaption></figure><li>D<fn>Note</fn></ol>E"
    assert shown(from_field(markup), "item") == [("A", True), ("B", False), ("C", True), ("D", True)]


@pytest.mark.parametrize(
    ("markup", "pictures"),
    [
        ('<p><img src="a">One<img src="b">two</p>', [("a", "", "One two"), ("b", "", "End")]),
        (
            '<img src="blank.gif" data-src="a"><img src="data:," data-lazy-src="b">',
            [("a", "", "End"), ("b", "", "End")],
        ),
        ('<figure><figcaption><p>A</p>B</figcaption><img src="a"></figure>', [("a", "A|B", "End")]),
        ('<div class="wp-caption"><img src="a"><p class="wp-caption-text">A</p></div>', [("a", "A", "End")]),
        ('<div><img src="a"><p class="caption">A</p><p class="photo-credit">B</p></div>', [("a", "A|B", "End")]),
        ('<img src="a"><p>Text</p><p class="caption">A</p>', [("a", "", "Text")]),
        ('<img src="a"><figure><video></video><figcaption>A</figcaption></figure>', [("a", "", "End")]),
        ('<img src="a"><img src="data:,"><p class="caption">A</p>', [("a", "", "End")]),
        (
            '<figure><figure><img src="a"><figcaption>A</figcaption></figure><figure><img src="b"></figure>'
            "<figcaption>Both</figcaption></figure>",
            [("a", "A", "End"), ("b", "", "End")],
        ),
        ('<img src="a" hidden><div style="display:none"><img src="b"></div><img src="data:image/png,a">', []),
        ('<img src="a" width="1" height="1"><img src="b" style="width:1px;height:1px"><img src="mailto:a@b">', []),
        ('<img src="a" class="wp-smiley"><img src="https://s.w.org/images/core/emoji/14/1f600.png">', []),
    ],
)
def test_pictures(markup, pictures):
    assert shown(from_field(f"{markup}<p>End</p>"), "picture") == pictures


def test_a_last_picture_stands_before_the_captions():
    [block] = from_field('<p>One.</p><figure><img src="a"><figcaption>A</figcaption></figure>').blocks
    assert (block.at, block.source) == (4, ((6, 7),))


@pytest.mark.parametrize("tag", ["article", "div"])
def test_a_page_gives_only_those_of_its_article(tag):
    said = [f"<p>The council met on day {day} and talked about the harbour for many hours.</p>" for day in range(6)]
    page = f"""<!DOCTYPE html><html lang="en"><head><title>Harbour</title></head><body class="wp-custom-logo">
        <header><img src="head.png"><nav><ul><li><a href="/">Home</a></li></ul></nav></header><img src="banner.png">
        <{tag}><h1>Harbour talks</h1><img src="lead.jpg">{"".join(said[:3])}<img src="site-logo.png">
        <div class="ad"><img src="ad.jpg"></div><a href="https://shop.example"><img src="offer.jpg"></a>
        <aside><img src="teaser.jpg"></aside><span class="share"><img src="button.png"></span>
        <figure><a href="big.jpg"><img src="pier.jpg"></a><figcaption>The pier.</figcaption></figure>
        <h2>What next</h2><p>Nobody knows, says <a href="/mayor">the mayor</a>.</p>{"".join(said[3:])}</{tag}>
        <div id="comments"><h3>Comments</h3><img src="reader.png"><p>What a <a href="/spam">waste</a>.</p></div>
        <footer><img src="foot.png"></footer></body></html>"""
    [article] = entries(page, "a.html")
    assert [each[:2] for each in shown(article, "picture")] == [("lead.jpg", ""), ("pier.jpg", "The pier.")]
    assert shown(article, "heading") + shown(article, "item") == [("What next", 2)]
    assert shown(article, "link") == [("the mayor", "/mayor")]


@pytest.mark.parametrize(
    "url",
    [
        *("javascript:a()", " JaVaScRiPt:a()", "java\tscript:a()", "java&#10;script:a()", "&#106;avascript:a()"),
        *("javascript&colon;a()", "javascript&amp;#58;a()", "\x01javascript:a()", "java\u200bscript:a()"),
        *("vbscript:a", "data:text/html,a", "file:///a", "blob:https://a.org/b", "", f"https://a.org/{'a' * 2000}"),
    ],
    ids=lambda url: ascii(url[:30]),
)
def test_an_unsafe_address_gives_no_block(url):
    body = from_field(f'<p><a href="{url}">Words</a><img src="{url}"></p>')
    assert (body.text, body.blocks) == ("Words", ())


@pytest.mark.parametrize("url", ["HTTP://a.org", "//a.org/b", "../a:b", "?a=b:c&copy2=1", "mailto:a@b.org", "/ü#a"])
def test_a_safe_address_stays(url):
    assert shown(from_field(f'<a href=" {escape(url)}\n">Words</a>'), "link") == [("Words", url)]


def test_no_html_is_stored():
    [block] = from_field('<p>A<img src="a&quot;&gt; b" alt="&lt;&lt;i&gt;b&gt;A\n pier&lt;/b&gt;"></p>').blocks
    assert (block.url, block.alt) == ("a%22%3E%20b", "A pier")
    assert from_field(f'<p>A<img src="a" alt="{"x" * 5000}"></p>').blocks[0].alt == "x" * 1000


@pytest.mark.parametrize(
    "unit", ['<a href="u">a</a> ', '<a href="u">A.</a><br>', "<li>a</li>", '<img src="a"><p class="caption">a</p>']
)
def test_many_blocks_are_capped_in_linear_time(unit):
    started = time.process_time()
    assert len(from_field(f"<blockquote>{unit * 20_000}</blockquote>").blocks) == 2000
    assert time.process_time() - started < 10


class Author:
    """Writes random HTML, and notes the words of each element."""

    def __init__(self, seed):
        self.chance, self.count = random.Random(seed), 0
        self.expected = {"heading": [], "item": [], "link": [], "picture": []}

    def words(self):
        self.count += 1
        word = f"w{self.count}"
        return self.chance.choice(
            [
                (word, word),
                (f"🎉{word}", f"🎉{word}"),
                (f"{word} \t x", f"{word} x"),
                (f"<b>{word}</b>&amp;", f"{word}&"),
                (f"{word}<sup>2</sup>", f"{word}²"),
                (f"{word}&nbsp;x<s>no</s>", f"{word}\xa0x"),
            ]
        )

    def line(self):
        parts = []
        for _ in range(self.chance.randint(1, 4)):
            markup, text = self.words()
            if self.chance.random() < 0.4:
                self.expected["link"].append((text, f"/{self.count}"))
                markup = f'<a href="/{self.count}"> {markup}</a>'
            parts.append((markup, text))
        return self.chance.choice([" ", "  ", " \n"]).join(each for each, _ in parts), " ".join(t for _, t in parts)

    def part(self):
        """Its markup, and its text as running paragraphs and as asides."""
        (markup, text), level = self.line(), self.chance.randint(1, 6)
        match self.chance.choice(["p", "heading", "item", "quotation", "picture", "note"]):
            case "heading":
                self.expected["heading"].append((text, level))
                return f"<h{level}>{markup}</h{level}>", [text], []
            case "item":
                self.expected["item"].append((text, level > 3))
                return "<{0}><li>{1}</li></{0}>".format("ol" if level > 3 else "ul", markup), [text], []
            case "quotation":
                return f"<blockquote><p>{markup}</p></blockquote>", [f'"{text}"'], []
            case "picture":
                self.expected["picture"].append((f"/{self.count}.jpg", text))
                return f'<figure><img src="/{self.count}.jpg"><figcaption><p>{markup}</figcaption></figure>', [], [text]
            case "note":
                note, noted = self.line()
                return f"<p>Before<fn>{note}</fn> {markup}</p>", [f"Before {text}"], [noted]
        return f"<p>{markup}</p>", [text], []


def test_each_span_holds_the_words_of_its_element():
    for seed in range(300):
        author = Author(seed)
        parts = [author.part() for _ in range(8)]
        body = from_field("\n".join(markup for markup, _, _ in parts))
        assert body.text == "\n\n".join(text for side in (1, 2) for part in parts for text in part[side]), seed
        for kind, expected in author.expected.items():
            assert sorted(each[:2] for each in shown(body, kind)) == sorted(expected), seed
        following = [
            next((later[1][0] for later in parts[at:] if later[1]), "")
            for at, part in enumerate(parts)
            if "<img" in part[0]
        ]
        if any(running for _, running, _ in parts):
            assert [each[2] for each in shown(body, "picture")] == following, seed
        starts = [each.source[0][0] if each.at is None else each.at for each in body.blocks]
        assert starts == sorted(starts), seed


def test_a_title_is_still_only_text():
    assert plain('<a href="u">Title</a>') == "Title"


def test_a_staged_batch_keeps_them():
    done = Result(id="1", status="ok", task="split", engine="split", signature="s", original=TEXT, blocks=BLOCKS)
    batch = PendingBatch([Article(TEXT, blocks=BLOCKS), Article(TEXT), done])
    assert PendingBatch.from_json(batch.to_json("key"), "key", "the batch") == batch


def test_a_changed_address_changes_the_batchs_key():
    variants = [None, BLOCKS, (replace(BLOCKS[0], url="/other"), *BLOCKS[1:])]
    assert (
        len({next(plan_batches([Sourced("a", Article(TEXT, blocks=each), None)], "s")).key for each in variants}) == 3
    )


def test_a_language_models_result_has_them(rewrite):
    [result] = rewrite([Article(TEXT, blocks=BLOCKS)])
    assert (result.original, result.blocks) == (TEXT, BLOCKS)


def test_a_split_result_has_them():
    [result] = plainpress.stream([Article(TEXT, blocks=BLOCKS)], Settings(task="split", lang="en"))
    assert (result.status, result.blocks) == ("ok", BLOCKS)


def test_a_job_writes_them(cli):
    write_jsonl("in.jsonl", [{"text": HTML}, {"text": HTML, "level": "Z9"}, {"text": "The bridge is open."}])
    cli("run", "in.jsonl", "-o", "out.jsonl", "--lang", "en", status=1)
    results = list(map(Result.from_json, Path("out.jsonl").read_bytes().splitlines()))
    assert [(each.status, each.blocks) for each in results] == [("ok", BLOCKS), ("failed", BLOCKS), ("ok", ())]
    cli("run", "in.jsonl", "-o", "out.parquet", "--lang", "en", status=1)
    column = pyarrow.parquet.read_table("out.parquet")["blocks"].to_pylist()
    assert [each and json.loads(each) for each in column] == [each.get("blocks") for each in read_jsonl("out.jsonl")]
