"""ninjs, NewsML-G2, NITF, feeds and WordPress: where things stand in each, and what must not be published."""

import base64
import json

import pytest
from shelf import WP, entries

from plainpress.worker.input.readers.entries import Skipped

TEXT, PLAIN, MARKED = "One came.\n\nTwo went.", "One came. Two went.", "<p>One came.</p><p>Two went.</p>"
NINE = "2026-05-03T09:00:00Z"


def ninjs(**fields):
    return json.dumps({"uri": "urn:1", "version": "2"} | fields, indent=1), "a.json"


def nitf(docdata="<docdata>", body=MARKED):
    head = f'<head>{docdata}<doc-id id-string="urn:1"/><du-key version="2"/></docdata></head>'
    headline = "<body.head><hedline><hl1>Title</hl1></hedline><abstract>One came.</abstract></body.head>"
    return f'<nitf xml:lang="en">{head}<body>{headline}<body.content>{body}</body.content></body></nitf>', "a.xml"


def newsml(item_meta="", content=None):
    content = f"<inlineXML>{nitf()[0]}</inlineXML>" if content is None else content
    return (
        f'<n:newsItem xmlns:n="http://iptc.org/std/nar/2006-10-01/" guid="urn:1" version="2" xml:lang="de">'
        f'<n:itemMeta>{item_meta}</n:itemMeta><contentMeta><language tag="en"/><headline role="r:sub">Sub</headline>'
        f"<headline>Title</headline></contentMeta><contentSet>{content}</contentSet></n:newsItem>"
    ), "a.xml"


def wordpress(more="", body=TEXT):
    return (
        f'<rss {WP} xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"><channel><language>en</language>'
        f"<wp:category><wp:cat_name>News</wp:cat_name></wp:category><item><title>Title</title><guid>urn:1</guid>"
        f"<excerpt:encoded>Short.</excerpt:encoded><content:encoded><![CDATA[{body}]]></content:encoded>{more}"
        "<wp:comment><wp:comment_content>Rubbish!</wp:comment_content></wp:comment></item></channel></rss>"
    ), "a.xml"


def atom(content):
    entry = f'<entry><id>urn:1</id><title type="html">&lt;b>Title&lt;/b></title>{content}</entry>'
    return f'<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en">{entry}</feed>', "a.atom"


@pytest.mark.parametrize(
    "file",
    [
        ninjs(language="en", headline="Title", body_text=PLAIN, body_html=MARKED),
        ninjs(language="en", headline_main="Title", body_text=TEXT, body_teaser="<p>Come and read all of it now.</p>"),
        ninjs(
            language="en",
            pubStatus="usable",
            headlines=[{"role": "sub", "value": "Sub"}, {"role": "main", "value": "Title"}],
            bodies=[{"contentType": "text/plain", "value": PLAIN}, {"contenttype": "body_xhtml", "value": MARKED}],
            associations=[{"uri": "urn:2", "pubStatus": "withheld", "bodies": [{"value": "Rubbish!"}]}],
        ),
        nitf(),
        nitf('<docdata management-idref-status="canceled">'),
        nitf(body=f"<block>{MARKED}</block><note><body.content><p>Rubbish!</p></body.content></note>"),
        nitf(body="<p>One <!-- c --><person>came</person>.</p><p>Two\x0bwent&period;</p>"),
        newsml('<pubStatus uri="http://cv.iptc.org/newscodes/pubstatusg2/usable"/><itemClass qcode="icls:text"/>'),
        newsml(content=f"<inlineXML><html><head><title>No</title></head><body>{MARKED}</body></html></inlineXML>"),
        newsml(content=f'<inlineData contenttype="text/plain">{TEXT}</inlineData>'),
        newsml(content=f'<inlineData encoding="enc:base64">{base64.b64encode(MARKED.encode()).decode()}</inlineData>'),
        wordpress("<wp:status>publish</wp:status><wp:post_password/>"),
        atom(
            f'<summary>Short.</summary><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">{MARKED}</div></content>'
        ),
        atom(f'<content src="https://example.org/1"/><summary>{TEXT}</summary>'),
        (
            '<rss xmlns:m="urn:media"><channel><language>en</language><item><m:title>No</m:title><title>Title</title>'
            f"<link>urn:1</link><m:description>No</m:description><description>{MARKED}</description></item></channel></rss>",
            "a.rss",
        ),
        (
            '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" '
            'xmlns:dc="urn:dc"><channel><dc:language>en</dc:language><items/></channel>'
            f'<item r:about="urn:1"><title>Title</title><description>{TEXT}</description></item></r:RDF>',
            "a.rdf",
        ),
    ],
    ids=range(16),
)
def test_the_story_is_found(file):
    [article] = entries(*file)
    assert (article.id, article.title, article.lang, article.text) == ("urn:1", "Title", "en", TEXT)
    assert "Rubbish" not in repr(article)


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        (ninjs(pubstatus="canceled", headline="Title", body_text=TEXT), "killed"),
        (ninjs(pubStatus="withheld", bodies=[{"value": TEXT}]), "withheld"),
        (ninjs(pubStatus="on-ice", bodies=[{"value": TEXT}]), "withheld"),
        (ninjs(type="picture", body_text=TEXT), "not-text"),
        (ninjs(type="text", description_text=TEXT, body_html="<p> </p>"), "no-text"),
        (nitf('<docdata management-status="canceled">'), "killed"),
        (nitf('<docdata management-status="embargoed">'), "embargoed"),
        (newsml('<pubStatus qcode="stat:canceled"/>'), "killed"),
        (newsml('<pubStatus qcode="stat:withheld"/>'), "withheld"),
        (newsml('<pubStatus qcode="stat:usable"/><embargoed/>'), "embargoed"),
        (newsml('<itemClass qcode="ninat:video"/>'), "not-text"),
        (newsml(content='<remoteContent href="https://example.org/1"/>'), "no-text"),
        (newsml(content=f"""<inlineXML>{nitf('<docdata management-status="canceled">')[0]}</inlineXML>"""), "killed"),
        (wordpress("<wp:status>draft</wp:status>"), "unpublished"),
        (wordpress("<wp:status>publish</wp:status><wp:post_password>came</wp:post_password>"), "protected"),
        (wordpress("<wp:status>inherit</wp:status><wp:post_type>attachment</wp:post_type>"), "not-text"),
        (wordpress("<wp:status>publish</wp:status>", body="[gallery]<!--more-->"), "no-text"),
        (
            atom(f'<control xmlns="http://www.w3.org/2007/app"><draft>yes</draft></control><content>{TEXT}</content>'),
            "unpublished",
        ),
        (('<feed><deleted-entry ref="urn:1"/></feed>', "a.atom"), "killed"),
    ],
    ids=range(19),
)
def test_what_is_no_article_or_must_not_be_published_is_skipped_with_none_of_its_text(file, kind):
    [skipped] = entries(*file)
    assert (type(skipped), skipped.id, skipped.kind) == (Skipped, "urn:1", kind)
    assert "came" not in repr(skipped)
    assert "Title" not in repr(skipped)


@pytest.mark.parametrize(
    "file",
    [
        ninjs(embargoed=NINE, body_text=TEXT),
        ninjs(embargoedUntil=NINE, bodies=[{"value": TEXT}]),
        nitf(f'<docdata management-status="embargoed"><date.release norm="{NINE}"/>'),
        newsml(f"<embargoed>{NINE}</embargoed>"),
    ],
    ids=range(4),
)
def test_version_and_embargo_go_into_meta(file):
    [article] = entries(*file)
    assert (article.text, article.meta["version"], article.meta["embargo"]) == (TEXT, "2", NINE)


def test_nitfs_own_elements():
    body = "<media><media-caption>A pier.</media-caption></media><hl2>Tides</hl2>"
    body += "<p>Up 2<frac><numer>1</numer><denom>2</denom></frac> feet.</p>"
    assert entries(*nitf(body=body))[0].text == "Tides\n\nUp 2 1/2 feet.\n\nA pier."


def test_a_sites_own_post_types_are_read_when_they_are_named():
    file = wordpress("<wp:post_type>report</wp:post_type>")
    assert "'report'" in entries(*file)[0].reason
    assert entries(*file, post_types="post, report")[0].text == TEXT


def test_an_item_without_an_id_gets_its_file_and_position():
    found = entries("<rss><item><description>A.</description></item><item/></rss>", "feeds/a.xml")
    assert [entry.id for entry in found] == ["feeds/a.xml#1", "feeds/a.xml#2"]
