"""Files as they are really saved, packed and damaged."""

import bz2
import gzip
import json
import random
import tarfile
import unicodedata
import zipfile
from io import BytesIO

import pytest
from shelf import EXPECTED, ROWS, SAMPLES, entries, parquet, stories, tarred, zipped

import plainpress
from plainpress import Article, InputOptions, PlainpressError
from plainpress.worker.input.readers import Reader, limits
from plainpress.worker.input.readers.entries import Skipped, Unreadable
from plainpress.worker.zstd import zstd

SAVINGS = {
    "clean": str.encode,
    "mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "blank lines": lambda text: f"\n\n{text}\n\n \n".encode(),
}
COMPRESSIONS = {"gz": gzip.compress, "bz2": bz2.compress, "zst": zstd.compress}
MANY = "".join(json.dumps({"text": f"Number {number}."}) + "\n" for number in range(20_000))


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_reads_the_same_however_it_was_saved(name, saving):
    assert stories(SAVINGS[saving](SAMPLES[name]), name) == EXPECTED


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_so_does_a_file_that_is_one_article(name, saving):
    [article] = entries(SAVINGS[saving](EXPECTED[0][2]), name)
    assert (article.id, article.text.strip()) == (name, EXPECTED[0][2])


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith("sv")])
def test_a_pipe_is_known_by_its_content(name):
    assert stories(gzip.compress(SAMPLES[name].encode()), "-") == EXPECTED


def test_format_and_encoding_override_what_a_file_seems_to_be():
    assert stories(SAMPLES["a.csv"].encode("utf-16-le"), "export.txt", format="CSV", encoding="utf-16-le") == EXPECTED
    assert entries("Łódź".encode("cp1250"), "a.txt", encoding="cp1250")[0].text == "Łódź"
    feed = '<?xml version="1.0" encoding="ISO-8859-2"?><rss><item><description>Łódź</description></item></rss>'
    assert entries(feed.encode("iso-8859-2"), "a.xml")[0].text == "Łódź"


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.rss"])
def test_utf_16_without_its_mark_is_not_misread(name):
    found = entries(SAMPLES.get(name, "Grüße.").encode("utf-16-le"), name)
    assert all(isinstance(entry, Unreadable) for entry in found)
    assert "--encoding" in found[0].reason


def test_a_line_in_another_encoding_costs_only_itself_and_garbles_no_other():
    line = '{"text": "Grüße."}\n'
    first, bad, last = entries(line.encode() + line.encode("cp1252") + line.encode(), "a.jsonl")
    assert (first.text, bad.line, last.text) == ("Grüße.", 2, "Grüße.")
    first, bad = entries(line.encode("cp1252") + line.encode(), "a.jsonl")
    assert (first.text, "mixes UTF-8 with Windows-1252" in bad.reason) == ("Grüße.", True)


def test_untidy_characters_and_hard_wraps_give_the_clean_texts_result():
    clean = "Die Brücke über die Mur wurde am Montag wieder geöffnet, aber die Straße am Südufer bleibt noch gesperrt."
    wrapped = clean.replace("wieder geöffnet", "wieder\ngeöffnet")
    untidy = [
        unicodedata.normalize("NFD", clean),
        clean.replace("gesperrt", "ge\xadsperrt"),
        clean.replace("am ", "am\xa0"),
    ]
    texts = [entries(text, name)[0].text for text in (clean, wrapped, *untidy) for name in ("a.txt", "a.html")]
    results = plainpress.stream(texts, plainpress.Settings(task="split", lang="de"))
    assert {result.text for result in results} == {clean.replace(", aber", ". Aber")}


@pytest.mark.parametrize("suffix", COMPRESSIONS)
def test_compressed_streams_that_were_joined_are_read_whatever_their_name(suffix):
    joined = b"".join(COMPRESSIONS[suffix](line.encode()) for line in SAMPLES["a.jsonl"].splitlines(keepends=True))
    assert stories(joined, f"A.JSON.{suffix.upper()}") == stories(joined, "a.jsonl") == EXPECTED


@pytest.mark.parametrize("pack", [zipped, tarred, lambda files: zstd.compress(tarred(files))])
def test_each_member_of_an_archive_is_read_by_its_own_name(pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = pack(
        {
            "../../up.txt": "Oben.",
            "a/feed.rss.gz": gzip.compress(SAMPLES["a.rss"].encode()),
            "b/broken.xml": "<rss><item>",
            "c/inner.zip": zipped({"rows.parquet": parquet(ROWS), "ü.txt": "Innen."}),
            "photo.jpg": b"\xff\xd8",
            "__MACOSX/a.txt": "Nein.",
            "a/._feed.txt": "Nein.",
        }
    )
    reader = Reader(InputOptions())
    found = list(reader.entries(lambda: BytesIO(stored), "day.tar.zst", len(stored)))
    assert [entry.text for _, entry in found] == [
        "Oben.",
        *(row["text"] for row in ROWS),
        "",
        *(row["text"] for row in ROWS),
        "Innen.",
    ]
    assert (found[4][0], found[-1][1].id) == ("day.tar.zst/b/broken.xml", "day.tar.zst/c/inner.zip/ü.txt")
    assert (reader.passed_over, list(tmp_path.iterdir())) == (1, [])


def test_links_in_an_archive_are_not_followed():
    with tarfile.open(fileobj=(stored := BytesIO()), mode="w") as archive:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, __file__
        archive.addfile(link)
    assert entries(stored.getvalue(), "a.tar") == []


def test_a_damaged_member_of_a_zip_costs_only_itself():
    with zipfile.ZipFile(stored := BytesIO(), "w") as archive:
        archive.writestr("a.txt", "It costs 5 euros.")
        archive.writestr("b.txt", "Two.")
    bad, good = entries(stored.getvalue().replace(b"5 euros", b"6 euros"), "a.zip")
    assert ("CRC" in bad.reason, good.text) == (True, "Two.")


@pytest.mark.parametrize(
    ("name", "whole"),
    [
        ("a.jsonl.gz", gzip.compress(MANY.encode())),
        ("a.json", f"[{MANY.replace('}', '},')}]".encode()),
        ("a.json.gz", gzip.compress(f"[{MANY.replace('}', '},')}]".encode())),
        ("a.csv", ("text,id\n" + "".join(f'"Number {n}.",{n}\n' for n in range(20_001))).encode()),
        (
            "a.xml",
            ("<rss>" + "".join(f"<item><description>Number {n}.</description></item>" for n in range(9000))).encode(),
        ),
        ("a.tar", tarred({f"{n}.txt": f"Number {n}." for n in range(9000)})),
        ("a.tgz", gzip.compress(tarred({"all.jsonl": MANY, "more.txt": "More."}))),
    ],
    ids=range(7),
)
def test_a_truncated_file_gives_what_it_holds_and_one_failure(name, whole):
    *read, broken = entries(whole[: len(whole) // 2], name)
    assert [article.text for article in read] == [f"Number {number}." for number in range(len(read))]
    assert len(read) > 4000
    assert broken.ends_source
    assert broken.line or f"first {len(read):,} entries" in broken.reason


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"a.txt": "One."})[:-30], "index is missing"),
        ("a.parquet", parquet(ROWS)[:-30], "Parquet"),
        ("a.txt.gz", gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"A."))))), "packed more"),
        ("a.txt", "a" * 1_000_001, "longer than 1,000,000"),
        ("a.json", "[" * 100_000, "nested more than 100"),
        ("a.xml", "<nitf>" + "<a>" * 300, "depth"),
        ("a.html", "<div>" * 1100 + "Deep.", "nested more than 1,000"),
        ("a.md", "---\na: &a [x]\nb: [*a, *a]\n---\nText.", "alias"),
        ("a.xml", "<urlset><url/></urlset>", "<urlset> is not RSS"),
        ("a.xml", f"<NewsML>{SAMPLES['nitf.xml'].partition('?>')[2]}</NewsML>", "NewsML 1"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_names_the_cause(name, content, cause):
    [entry] = entries(content, name)
    assert cause in entry.reason


@pytest.mark.parametrize("name", ["a.json", "a.csv", "a.rss"])
def test_a_record_past_the_limit_ends_its_file(name, monkeypatch):
    monkeypatch.setattr(limits, "MOST_RECORD_CHARACTERS", 20_000)
    *read, refused = entries(SAMPLES[name].replace("niemand", "x" * 100_000), name)
    assert (len(read), "longer than 20,000" in refused.reason) == (2, True)


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: zipped({"a.jsonl": text, "b.txt": "Never read."})])
def test_a_file_that_unpacks_to_far_more_than_text_does_is_refused(pack, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FLOOR", 10_000)
    [refused] = entries(pack(b" " * 8_000_000), "a.jsonl")
    assert "unpacks to more than" in refused.reason


def test_xml_loads_no_external_entity_or_dtd_and_expands_no_bomb(tmp_path):
    (tmp_path / "secret.txt").write_text("Secret")
    (tmp_path / "own.dtd").write_text('<!ENTITY word "Secret">')
    body = "<nitf><body><body.content><p>Gr&uuml;&szlig;e &word; und mehr.</p></body.content></body></nitf>"
    bomb = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for doctype in (
        f'[<!ENTITY word SYSTEM "{(tmp_path / "secret.txt").as_uri()}">]',
        f'[<!ENTITY % outer SYSTEM "{(tmp_path / "own.dtd").as_uri()}"> %outer;]',
        f'[<!ENTITY e0 "boom">{bomb}<!ENTITY word "&e9;">]',
    ):
        found = entries(f"<!DOCTYPE nitf {doctype}>{body}", "a.xml")
        assert isinstance(found[-1], Unreadable), doctype
        assert "Secret" not in repr(found)
    [article] = entries(f'<!DOCTYPE nitf SYSTEM "{(tmp_path / "own.dtd").as_uri()}">{body}', "a.xml")
    assert article.text == "Grüße &word; und mehr."
    own = '<!DOCTYPE nitf SYSTEM "missing.dtd" [<!ENTITY word "<b>Welt</b>">]>'
    assert entries(own + body, "a.xml")[0].text == "Grüße Welt und mehr."


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "a.tsv"])
def test_wherever_a_file_is_cut_off_no_part_of_an_article_passes_for_the_whole(name):
    for length in range(40, len(SAMPLES[name]), 3):
        if name == "a.csv" and SAMPLES[name][length - 1 : length + 1] == '""':
            continue  # that is a whole table, which no reader can tell
        found = [entry for entry in entries(SAMPLES[name][:length], name) if not isinstance(entry, Unreadable)]
        assert [entry.text for entry in found if entry.text] == [text for *_, text in EXPECTED][
            : sum(bool(e.text) for e in found)
        ]


def test_ampersands_that_xml_forbids_are_text():
    item = "<item><title>Q&A</title><description><![CDATA[A&nbsp;&amp; B & C]]> &euro;</description></item>"
    assert set(stories(f"<rss>{item * 500}</rss>".replace("<item>", "<item><guid>a?b=1&c=2</guid>"), "a.xml")) == {
        ("a?b=1&c=2", "Q&A", "A\xa0& B & C €")
    }


def damaged(chance, stored):
    stored = bytearray(stored)
    for _ in range(chance.randrange(1, 5)):
        at = chance.randrange(len(stored) + 1)
        pieces = [b"", chance.randbytes(2), stored[at // 2 : at // 2 + 40], *(each.encode() for each in '"<>&{[,\n\0')]
        stored[at : at + chance.choice([0, 1, 30, 10_000])] = chance.choice(pieces)
    return bytes(stored)


def test_any_damage_gives_entries_or_a_clear_error_and_spans_always_fit():
    chance, articles = random.Random(7), {}
    files = {name: text.encode() for name, text in SAMPLES.items()} | {
        "a.md": f"---\ntitle: A\n---\n{EXPECTED[0][2]}".encode(),
        "a.html": f"<p>{EXPECTED[0][2]}</p>".encode(),
        "a.zip": zipped(SAMPLES),
        "a.tgz": gzip.compress(tarred(SAMPLES)),
        "a.parquet": parquet(ROWS),
    }
    for name, stored in list(files.items()) * 120:
        try:
            found = entries(damaged(chance, stored), name)
        except PlainpressError as error:
            assert "--text-field" in str(error)
            continue
        assert all(isinstance(entry, Article | Skipped) or entry.reason for entry in found)
        assert not [entry for entry in found if "object has no attribute" in getattr(entry, "reason", "")]
        articles |= {entry.text: Article(entry.text, lang="de") for entry in found if isinstance(entry, Article)}
    assert len(articles) > 100
    for result in plainpress.stream(articles.values(), plainpress.Settings(task="split")):
        assert result.status != "failed"
        assert plainpress.Result.from_json(result.to_json().encode()).id == result.id
        for sentence in result.sentences:
            pointed = " ".join(result.original[start:end] for start, end in sentence.source)
            assert letters(sentence.text) == letters(pointed)


def letters(text):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", text).lower()))
