"""The same three articles in every format, and a way to read any bytes."""

import csv
import io
import json
import tarfile
import zipfile
from html import escape

from plainpress import InputOptions
from plainpress.worker.input.readers import Reader

STORIES = [
    ("007", "Brücke gesperrt", ["Die Brücke über die Mur kostet 5 € Maut; das ärgert viele.", "„Zu teuer“, sagt er."]),
    ("008", "Café & Co", ['Das Café heißt "Süß", und es öffnet um acht.']),
    ("009", "Züge", ["Die Züge fahren wieder, aber langsam.", "Mehr weiß niemand."]),
]
EXPECTED = [(name, title, "\n\n".join(paragraphs)) for name, title, paragraphs in STORIES]
ROWS = [{"id": name, "title": title, "text": text} for name, title, text in EXPECTED]
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
WP = 'xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/"'


def entries(content, name, **options):
    stored = content if isinstance(content, bytes) else content.encode()
    reader = Reader(InputOptions(**options))
    return [entry for _, entry in reader.entries(lambda: io.BytesIO(stored), name, len(stored))]


def stories(content, name, **options):
    return [(entry.id, entry.title, entry.text) for entry in entries(content, name, **options)]


def table(rows, **dialect):
    written = io.StringIO()
    csv.writer(written, lineterminator="\n", **dialect).writerows(rows)
    return written.getvalue()


def zipped(files):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stored.getvalue()


def tarred(files):
    stored = io.BytesIO()
    with tarfile.open(fileobj=stored, mode="w") as archive:
        for name, content in files.items():
            member, content = tarfile.TarInfo(name), content if isinstance(content, bytes) else content.encode()
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stored.getvalue()


def parquet(rows):
    import pyarrow
    import pyarrow.parquet

    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), stored := io.BytesIO())
    return stored.getvalue()


def as_html(paragraphs):
    return "".join(f"<p>{escape(each, quote=False)}</p>\n" for each in paragraphs)


def each_story(template):
    return "\n".join(
        template.format(id=name, title=escape(title), html=as_html(paragraphs), escaped=escape(as_html(paragraphs)))
        for name, title, paragraphs in STORIES
    )


NITF = (
    '<nitf><head><docdata><doc-id id-string="{id}"/></docdata></head>'
    "<body><body.head><hedline><hl1>{title}</hl1></hedline></body.head><body.content>{html}</body.content></body></nitf>"
)
SAMPLES = {
    "a.jsonl": "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS),
    "a.json": json.dumps(ROWS, ensure_ascii=False, indent=1),
    "ninjs.json": json.dumps(
        [{"uri": name, "headline": title, "body_xhtml": as_html(paragraphs)} for name, title, paragraphs in STORIES],
        ensure_ascii=False,
    ),
    "a.csv": table([("id", "title", "text"), *EXPECTED]),
    "a.tsv": table([("id", "title", "text"), *EXPECTED], delimiter="\t"),
    "nitf.xml": f"{DECLARATION}<day>{each_story(NITF)}</day>",
    "newsml.xml": f'{DECLARATION}<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/"><itemSet>'
    + each_story(f'<newsItem guid="{{id}}"><contentSet><inlineXML>{NITF}</inlineXML></contentSet></newsItem>')
    + "</itemSet></newsMessage>",
    "a.rss": f"{DECLARATION}<rss><channel><title>Blatt</title>"
    + each_story("<item><guid>{id}</guid><title>{title}</title><description>{escaped}</description></item>")
    + "</channel></rss>",
    "a.atom": f'{DECLARATION}<feed xmlns="http://www.w3.org/2005/Atom"><title>Blatt</title>'
    + each_story('<entry><id>{id}</id><title>{title}</title><content type="html">{escaped}</content></entry>')
    + "</feed>",
    "wordpress.xml": f"{DECLARATION}<rss {WP}><channel><wp:wxr_version>1.2</wp:wxr_version>"
    + each_story(
        "<item><title>{title}</title><wp:post_id>{id}</wp:post_id>"
        "<content:encoded><![CDATA[{html}]]></content:encoded><wp:status>publish</wp:status></item>"
    )
    + "</channel></rss>",
}
