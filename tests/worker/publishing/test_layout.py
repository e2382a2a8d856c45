"""How blocks come back around a text that was rewritten or corrected."""

import re

import pytest
from editions import store
from lxml import html

import plainpress
from plainpress.worker.input.readers.records import entry_from

PICTURE = '<figure><img src="/{0}.jpg"><figcaption>This is the {0} house.</figcaption></figure>'


def run(body):
    article = entry_from({"id": "a", "text": body, "link": "https://news.example/"}, plainpress.InputOptions())
    [result] = plainpress.stream([article], plainpress.Settings(level="A2", lang="en"))
    store([result])
    return result


def page(press):
    written = press.published()["a"].html.partition('<p class="plainpress-note">')[0]
    return re.sub(r"</?span>|\n|https://news.example| alt=..| loading=.lazy.", "", written)


def corrected(press, body, old, new):
    text = run(body).text
    assert old in text
    press.decide({"id": "a", "text": text.replace(old, new)})
    return page(press)


def test_lists_keep_their_numbers_and_pictures_their_order(press):
    steps = '<ol start="3"><li><p>Cut it.</p><p>Be careful.</p><ul><li>Use a knife.</li></ul></li><li>Eat it.</li></ol>'
    run(f"<p>We cook.</p>{PICTURE.format('old')}{PICTURE.format('new')}{steps}<ol reversed><li>Rest.</li></ol>")
    press.decide({"id": "a"})
    assert html.fromstring(page(press)).xpath("//@src") == ["/old.jpg", "/new.jpg"]
    assert page(press).endswith(
        '<ol><li value="3">Cut it.<br>Be careful.<ul><li>Use a knife.</li></ul></li><li value="4">Eat it.</li></ol>'
        "<ul><li>Rest.</li></ul>"
    )


@pytest.mark.parametrize(
    ("old", "new", "gone"),
    [
        ("Carl Dunn", "a man", "Dunn"),
        (" He blamed inflation.", "", "nflation"),
        ("\n\nThis is the old house.", "", "old.jpg"),
    ],
)
def test_what_an_editor_takes_out_does_not_come_back(press, old, new, gone):
    body = f'<p>Police held <a href="/x">Carl Dunn</a> on Monday. He blamed inflation.</p>{PICTURE.format("old")}'
    assert gone not in corrected(press, body, old, new)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("We met.", "We met. This is an old house.", "<p>We met.<br>This is an old house.<br>It rained.</p>"),
        ("This is the old house.", "We met here.", "<figcaption>We met here.</figcaption>"),
        ("Steps\n\n", "Steps\n\nFirst cut the bread.\n\n", "<p>First cut the bread.</p><ol>"),
    ],
)
def test_a_corrected_sentence_stays_where_the_editor_put_it(press, old, new, expected):
    body = f"<p>We met. It rained.</p>{PICTURE.format('old')}<h2>Steps</h2><ol><li>Cut the bread.</li></ol>"
    assert expected in corrected(press, body, old, new)


def test_a_new_picture_is_published_when_white_space_has_changed_too(press):
    run(f'<p>We met. It <a href="/old">rained</a>.</p>{PICTURE.format("old")}')
    press.decide({"id": "a"})
    run(f'<p>We met.</p><p>It <a href="/new">rained</a>.</p>{PICTURE.format("old").replace("old.jpg", "new.jpg")}')
    assert page(press) == (
        '<p>We met.<br>It <a href="/new">rained</a>.</p>'
        '<figure><img src="/new.jpg"><figcaption>This is the old house.</figcaption></figure>'
    )
