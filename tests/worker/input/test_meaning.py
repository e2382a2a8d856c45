"""Markup never changes what a sentence says, or who says it."""

import html
import json
import time

import pytest
from shelf import WP, entries

from plainpress.tasks.text.quotations import find_quotations
from plainpress.worker.input.readers.markdown_dialects import as_commonmark
from plainpress.worker.input.readers.markup import plain


def paragraphs(markup):
    return "|".join(plain(markup).split("\n\n"))


@pytest.mark.parametrize(
    "struck",
    [
        '<span style="color:red; TEXT-DECORATION: underline line-through">8</span>',
        "<span style='text-decoration-line:line-through'><b>8</b></span>",
        '<span class="price strikethrough">8</span>',
        '<style>.c1,.c2{text-decoration:line-through}.c3{color:red}</style><span class="c2">8</span>',
        '<span style="visibility:hidden">8</span>',
        "8\u0336",
        "[del]8[/del]",
    ],
)
def test_struck_out_text_is_gone(struck):
    assert paragraphs(f'<p>O bilhete custa {struck}<span class="c3">6</span> euros.</p>') == "O bilhete custa 6 euros."


@pytest.mark.parametrize(
    "mark",
    [
        '<sup data-fn="x" class="fn"><a href="#x">3</a></sup>',
        '<sup><a href="https://example.org/source">3</a></sup>',
        '<a href="#n3"><sup>3</sup></a>',
        '<a href="#_ftn3" name="_ftnref3">[3]</a>',
        '<sup class="reference"><a href="#cite_note-3"><span>[</span>3<span>]</span></a></sup>',
        '<a role="doc-noteref" href="notes.html">3</a>',
    ],
)
def test_a_footnotes_number_is_no_power(mark):
    assert paragraphs(f"<p>Es kamen 12{mark} Gäste.</p>") == "Es kamen 12 Gäste."


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<p>It has <a href="/plan">90 m<sup>2</sup></a>.</p>', "It has 90 m²."),
        ('<p>See <a href="#fn1">the note</a>.</p>', "See the note."),
        ('<p>It has 9<span class="footnote">On page <b>4</b>.</span> rooms.</p>', "It has 9 rooms.|On page 4."),
        ('<ol class="wp-block-footnotes"><li>Plan. <a href="#fnref1">↩︎</a></li></ol><p>Lead.</p>', "Lead.|Plan."),
        ('<div class="has-caption"><p>Lead.</p></div><p class="tag-caption">Two.</p><p>End.</p>', "Lead.|Two.|End."),
        ('<div class="image-caption">Pier.</div><p class="caption-none">Lead.</p><p>End.</p>', "Lead.|End.|Pier."),
        ('<div class="strike"><p>Drivers walk out.</p></div>', "Drivers walk out."),
        (
            '<figure class="wp-block-embed"><div>\nhttps://example.org/v\n</div><figcaption>Pier.</figcaption></figure>'
            "<p>https://example.org/own</p>",
            "https://example.org/own|Pier.",
        ),
        ("<p>Lead.</p>\n\nhttps://youtu.be/a1\n\nSee:\n\nhttps://youtu.be/b2", "Lead.|See:|https://youtu.be/b2"),
    ],
)
def test_notes_captions_and_embeds_stay_out_of_the_story(markup, expected):
    assert paragraphs(markup) == expected


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<blockquote>Der „Plan B“ ist tot.</blockquote>", '"Der ‚Plan B‘ ist tot."'),
        ('<blockquote>"Plan B" is dead.</blockquote>', "\"'Plan B' is dead.\""),
        ("<blockquote>Ela disse «não».</blockquote>", '"Ela disse ‹não›."'),
        ('<blockquote>"It is over," she said.</blockquote>', '"It is over," she said.'),
        ("<blockquote>„Vorbei“, sagt sie.</blockquote>", "„Vorbei“, sagt sie."),
        ("<blockquote>It is over. <cite>Ann Lee</cite>, coach</blockquote>", '"It is over."|Ann Lee, coach'),
        ("<blockquote><p>It is over. — <cite>Ann Lee</cite></p></blockquote>", '"It is over."|— Ann Lee'),
        ('<div class="pullquote"><p>No.</p><p class="author">Ann</p></div>', '"No."|Ann'),
        ("<blockquote>It is over<br><cite>Ann Lee</cite></blockquote>", '"It is over"|Ann Lee'),
        ("<blockquote>It is over<cite>Ann Lee</cite></blockquote>", '"It is over"|Ann Lee'),
        ('<blockquote><p>No.</p><p class="quote-author">Ann Lee</p></blockquote>', '"No."|Ann Lee'),
        ("<blockquote><cite>Emma</cite> beats <cite>Dune</cite>.</blockquote>", '"Emma beats Dune."'),
        ("<figure><blockquote>No.</blockquote>\n<figcaption>Ann</figcaption></figure><p>End.</p>", '"No."|Ann|End.'),
    ],
)
def test_a_block_quotation_stays_its_speakers_words(markup, expected):
    assert paragraphs(markup) == expected
    assert find_quotations(expected, (0, len(expected)))[0][0] == 0


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("[dropcap]D[/dropcap]ie Fähre fährt.", "Die Fähre fährt."),
        ("[initial]A[/initial] balsa [hl color='red']não[/hl] sai.", "A balsa não sai."),
        ("It took 12[mfn]Log, page 4.[/mfn] days.", "It took 12 days.|Log, page 4."),
        ("It took 12[own_note]Log[/own_note] days.", "It took 12 days.|Log"),
        ("Lead.\n\n[quote author='Ann Lee']No.\n\nNever.[/quote]\n\nEnd.", 'Lead.|"No."|"Never."|Ann Lee|End.'),
        ("[quote=Ann]No.[/quote]", '"No."|Ann'),
        ("She called it [quote]a gift[/quote] today.", 'She called it "a gift" today.'),
        ("The ferry [pullquote]Late again[/pullquote]is late.", 'The ferry is late.|"Late again"'),
        ("[one_half]One.[/one_half][one_half]Two.[/one_half]", "One.|Two."),
        ("One.\n\n[gallery]\n\n[youtube https://example.org/v]\n\n[own_box]\n\n[map id=3]\n\nTwo.", "One.|Two."),
        ('It costs [price id="4"] euros.', 'It costs [price id="4"] euros.'),
    ],
)
def test_shortcodes(body, expected):
    assert paragraphs(body) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The [video] and the [tweet from 2020] were fake [sic].",
        "Das [Video vom 3.5.] zeigt [die Stadt] nicht […].",
        "O [vídeo de 2020] e o [audio 2] são falsos.",
        "So [s]he won [where n=40], the [caption on it] says. Fine. [/sarcasm]",
        "Wrap it in <div> and close it with </div> at the end.",
        "The <br> tag ends a line, and <b> and </b> make it bold.",
        "Mit <b> beginnt es, mit </b> endet es.",
        "Das <script>-Tag endet mit </script>.",
        'A etiqueta <a href="x"> cria um link.',
    ],
)
def test_brackets_and_tags_that_a_text_only_mentions_stay(text):
    assert plain(text) == plain(html.escape(text)) == plain(f"<p>{html.escape(text)}</p>") == text


@pytest.mark.parametrize(
    "text",
    [
        "If a<b holds, all is well.",
        "Wenn a<b und c>d gilt, stimmt es.",
        "Escreva para <ana@example.org> ou veja <https://example.org>.",
        "Press <Enter> to load the <script> again.",
        "An arrow <!-- is no comment.",
    ],
)
def test_an_angle_bracket_that_opens_no_tag_swallows_nothing(text):
    assert paragraphs(f"<p>{text}</p><p>End.</p>") == f"{text}|End."


@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("around", ["{}", "<p>{}</p>"])
def test_html_that_was_escaped_again(times, around):
    body = '<p class="a">Fähre &amp; Bus kosten <del>8</del> 6&nbsp;€.</p><p>5 &lt; 6, sagt er.</p>'
    for _ in range(times):
        body = html.escape(body)
    body = around.format(body)
    [item] = entries(f"<rss><item><description>{html.escape(body)}</description></item></rss>", "a.xml")
    assert item.text == plain(body) == "Fähre & Bus kosten 6\xa0€.\n\n5 < 6, sagt er."


def test_entities_that_were_escaped_again_and_code_that_shows_them():
    assert plain("<p>Gr&amp;uuml;n &amp;amp; Co</p>") == plain("Gr&amp;uuml;n &amp;amp; Co") == "Grün & Co"
    assert plain("<![CDATA[<p>Grün.</p>]]>") == "Grün."
    assert plain("<p>Type <code>&lt;b&gt;x&lt;/b&gt;</code>.</p>") == "Type <b>x</b>."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ein*e Ärzt*in und zwei Pfleger*innen.", None),
        ("Der*die Bürger*innenmeister*in, Trans*Personen und Kolleg*Innen.", None),
        ("Amig*s e alun*s: 3*4 e 5*6, f**k e sh**t.", None),
        (
            "*Ärzt*innen* und **Pfleger*innen**, *alle Fahrer*innen*.",
            "Ärzt*innen und Pfleger*innen, alle Fahrer*innen.",
        ),
        ("*Bild*s Text ist un*glaub*lich **g**ut.", "Bilds Text ist unglaublich gut."),
        ("It rose ~~8%~~6%.", "It rose 6%."),
        ("It took 12[^a] days.\n\n[^a]: Log.\n\n    Page *4*.\n\nEnd.", "It took 12 days.|End.|Log.|Page 4."),
        ("It took 12^[Log [4].] days [sic].", "It took 12 days [sic].|Log [4]."),
        ('See [the plan]({{< ref "plan.md" >}}).\n\n{{< youtube a1 >}}', "See the plan."),
        ('{{% blockquote author="Ann" %}}\nIt is *over*.\n{{% /blockquote %}}\nEnd.', '"It is over."|Ann|End.'),
        ("{% blockquote Ann Lee %}No.{% endblockquote %}", '"No."|Ann Lee'),
        ('{% include a.html caption="Pier." %}\n\nLead.{% comment %}Check!{% endcomment %}', "Lead.|Pier."),
        ('It costs {{ page.fee }} or {{< param "fee" >}} euros.\n{: .lead}', "It costs 6 or 6 euros."),
        ("It costs {{< price >}} euros.", None),
        ("Type `{{< x >}}` or `[^1]`.", "Type {{< x >}} or [^1]."),
        ("> It is over.\n> — Ann Lee\n\n> [!NOTE]\n> We erred.", '"It is over."|— Ann Lee|We erred.'),
    ],
)
def test_markdown_dialects(text, expected):
    [article] = entries(f"---\nfee: 6\n---\n{text}", "a.md")
    assert "|".join(article.text.split("\n\n")) == (expected or text)


@pytest.mark.parametrize("wrapper", ["article", "main", "div"])
def test_a_page_loses_no_paragraph_of_its_article(wrapper):
    long = "<p>The harbour board met on day {} and talked for hours about the price of the new ferry.</p>".format
    short = [
        "<p>Am <time>4. Mai</time> kam es anders.</p>",
        "<p>Custa <s>8</s> 6 euros.</p>",
        '<p><a href="/denial">She denies it.</a></p>',
        '<h2 id="social-day">On <time>Friday</time></h2>',
        "<ul><li>From <time>9:00</time></li></ul>",
    ]
    body = short[0] + long(1) + long(2) + "".join(short[1:]) + long(3) + long(4) + short[0].replace("4", "5")
    page = f"""<html><body><nav><p>Go home.</p></nav><{wrapper}><h1>Ferry</h1>{body}
        <div class="share-buttons"><p>Share this!</p></div></{wrapper}><footer><p>Ours.</p></footer></body></html>"""
    assert entries(page, "a.html")[0].text == plain(body)


ENGLISH = "The ferry to the island will run twice a day from May, and children will travel for free."
GERMAN = "Die Fähre zur Insel fährt ab Mai zweimal am Tag, und Kinder zahlen nichts."
PORTUGUESE = "A balsa para a ilha vai sair duas vezes por dia, e as crianças não pagam nada."


@pytest.mark.parametrize(
    ("site", "text", "lang"),
    [
        ("de-DE", ENGLISH, "en"),
        ("en-GB", PORTUGUESE, "pt"),
        ("pt-BR", GERMAN, "de"),
        ("de-DE", GERMAN, "de-DE"),
        ("de-DE", "Happy birthday!", "de-DE"),
        ("de-DE", f"{GERMAN} {ENGLISH} {ENGLISH} {ENGLISH}", "de-DE"),
    ],
)
def test_a_sites_language_is_only_a_default(site, text, lang):
    channel = f"<rss {WP}><channel><language>{site}</language><item>{{}}</item></channel></rss>".format
    for file in (
        channel(f"<wp:post_id>1</wp:post_id><content:encoded>{text}</content:encoded>"),
        channel(f"<description>{text}</description>"),
        f'<feed xml:lang="{site}"><entry><content>{text}</content></entry></feed>',
        f'<html lang="{site}"><body><p>{text}</p></body></html>',
    ):
        assert entries(file, "a.xml")[0].lang == lang
    own = f'<feed xml:lang="fr"><entry xml:lang="{site}"><content>{text}</content></entry></feed>'
    assert entries(own, "a.xml")[0].lang == site


@pytest.mark.parametrize("kind", ["text/html", "application/xhtml+xml", "text/plain"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_agencys_own_xml_is_the_last_choice_of_body(kind, order):
    own = {"contentType": "text/xml", "value": "<Story><Slug>a b c</Slug><Desk>9</Desk><p>It sails.</p></Story>"}
    other = {"contentType": kind, "value": "It sails." if "plain" in kind else "<p>It sails.</p>"}
    assert entries(json.dumps({"uri": "u", "bodies": [own, other][::order]}), "a.json")[0].text == "It sails."


@pytest.mark.parametrize("piece", ["<a x='", "<a b ", "[a][/a]", "[a b=", "&lt;b ", "{{< a ", "{% a ", "^[", "~~a "])
def test_odd_markup_takes_no_long_time(piece):
    start = time.process_time()
    plain(f"<p>{as_commonmark(piece * 20_000, {})}</p>")
    assert time.process_time() - start < 5
