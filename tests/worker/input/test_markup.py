import pytest
from shelf import entries

from plainpress.worker.input.readers.markup import plain


@pytest.mark.parametrize(
    ("markup", "paragraphs"),
    [
        ("<h2>Costs</h2><p>It is <b>de</b>ar,\n  they say.</p>Later", ["Costs", "It is dear, they say.", "Later"]),
        ("Needs:<ul><li>sand<ol><li>fine</ol><li>steel</ul>", ["Needs:", "sand", "fine", "steel"]),
        ("<table><tr><td>12</td><td>500</td></tr></table>", ["12", "500"]),
        (
            "<figure><figcaption><p>A pier.</p>Photo: A</figcaption></figure><p>Lead.</p>",
            ["Lead.", "A pier.", "Photo: A"],
        ),
        ('<p>Lead.<span class="wp-caption-text">A pier.</span></p>', ["Lead.", "A pier."]),
        ("<p>One<br>two.<br>Three.<br>\n <br>Four.</p>", ["One two.\nThree.", "Four."]),
        ("One.<br />\nTwo.\n\nThree <i>it</i>\nis.", ["One.\nTwo.", "Three it is."]),
        ("<p>A<script>if (a<b) x('</p>')</script><style>p{}</style><!-- <p>c</p> -->B.</p>", ["AB."]),
        ('<p>Seen.</p><form>Mail<input></form><p hidden>No.</p><div style="display: none">No.</div>', ["Seen."]),
        ('<!-- wp:paragraph {"a":1} -->\n<p>One.</p>\n<!-- /wp:paragraph --><!--more-->Two.', ["One.", "Two."]),
        ('[caption id="a"]<img src="a"> A pier.[/caption]Lead. [gallery ids="1,2"]', ["Lead.", "A pier."]),
        (
            "<p>[embed]https://example.org/v[/embed][vc_row]A [sic] [video] shows [the mayor].[/vc_row]</p>",
            ["A [sic] [video] shows [the mayor]."],
        ),
        ("<p>10<sup>3</sup> m<sup>2</sup> of CO<sub>2</sub> on the 1<sup>st</sup></p>", ["10³ m² of CO₂ on the 1st"]),
        ("<p>It cost <del>5</del> 6 euros.</p>", ["It cost 6 euros."]),
        ("<blockquote><p>He lied.</p><footer>Ann Lee</footer></blockquote>", ['"He lied."', "Ann Lee"]),
        ("<blockquote>„Er log.“</blockquote><p>She said <q>no</q>.</p>", ["„Er log.“", 'She said "no".']),
        ("<p>5 &lt; 6 &amp;&#8230; &lt;b&gt;</p></body></html><p>More.</p>", ["5 < 6 &… <b>", "More."]),
        ("<p>If a < b and b > c, then</p>", ["If a < b and b > c, then"]),
    ],
)
def test_html_becomes_paragraphs(markup, paragraphs):
    assert plain(markup).split("\n\n") == paragraphs


@pytest.mark.parametrize("text", ["If a <b and c> d,\nthen.", "Write to <ann@example.org>.", "R&D; x&notes; [video]"])
def test_text_that_is_no_markup_stays(text):
    assert plain(text) == text


def test_entities_in_text_are_written_out():
    assert plain("AT&amp;T&#8217;s caf&eacute;") == "AT&T’s café"


def test_a_page_gives_its_article_without_menus_and_comments():
    body = [f"The council met on day {day} and talked about the harbour, which covers 10³ acres." for day in range(6)]
    page = f"""<!DOCTYPE html><html lang="en-GB"><head><title>Harbour | Daily</title></head><body><form>
        <header><h1>Daily</h1><nav><a href="/">Home</a></nav></header><div class="menu"><a href="/h">harbour</a></div>
        <article><h1>Harbour  talks</h1><p>{"</p><p>".join(body).replace("³", "<sup>3</sup>")}</p>
        <h2>What next</h2><p>Nobody knows.</p></article>
        <div id="comments"><p>What a waste of money this whole thing has been, if you ask me.</p></div>
        <footer><p>All rights reserved by the Daily and by its many owners.</p></footer></form></body></html>"""
    for name in ("a.html", "a.xml"):
        [article] = entries(page, name)
        assert (article.id, article.title, article.lang) == (name, "Harbour talks", "en-GB")
        assert article.text.split("\n\n") == [*body, "What next", "Nobody knows."]


def test_markdown():
    text = (
        "---\nid: 010\nlang: no\ntags: [a]\n---\n# Das *Fest*\n\n3. Oktober ist\n[frei](x).\n\n![Bild](y)\n\n- a\n- b"
    )
    [article] = entries(text, "a.md")
    assert (article.id, article.lang, article.title, article.meta) == ("010", "no", "Das Fest", {"tags": ["a"]})
    assert article.text == "3. Oktober ist frei.\n\na\n\nb"
    [article] = entries('+++\ntitle = "T"\ndate = 2026-05-03\n+++\n## Part\nOne.\n\n|a|b|\n|-|-|\n|1|2|', "b.md")
    assert (article.id, article.title, article.meta) == ("b.md", "T", {"date": "2026-05-03"})
    assert article.text.split("\n\n") == ["Part", "One.", "a", "b", "1", "2"]
    assert entries("---\ndraft: true\n---\nSecret.", "c.md")[0].kind == "unpublished"
    assert entries("---\n\nOne.\n\n---\n\nTwo.", "d.md")[0].text == "One.\n\nTwo."
