"""A file for WordPress's importer (WXR).

The importer passes over a post whose id it has seen in the file, or whose title and date a post of the site has. So
each post's time is some seconds after its original's, and stays the same from one file to the next.
"""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import Self

from plainpress.tasks.stored import check_version, known_fields
from plainpress.worker.edition.key import Key
from plainpress.worker.publishing.files import FileTarget
from plainpress.worker.publishing.markup import xml_text
from plainpress.worker.publishing.saving import save
from plainpress.worker.publishing.target import Published
from plainpress.worker.publishing.wordpress_posts import (
    Marker,
    content_of,
    date_of,
    digest_of,
    key_hash,
    slug_of,
    title_of,
)
from plainpress.worker.zstd import zstd

FORMAT = 1

# The importer gives a post this id if it is free, and the site counts on from there. Some plugins end at 2**31.
_IDS = 10**8
_LEVEL_SHIFTS_S = {"A1": 1, "A2": 2, "B1": 3, "simple": 4}
_STEP_S, _STEPS = 6, 9  # for different stories with one title and date. WordPress schedules what is a minute ahead

_HEAD = b"""<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"
  xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
  xmlns:wp="http://wordpress.org/export/1.2/">
<channel>
<title>plainpress</title>
<wp:wxr_version>1.2</wp:wxr_version>
<wp:base_site_url></wp:base_site_url>
"""
_ITEM = """<item>
<title>{title}</title>
<dc:creator>plainpress</dc:creator>
<guid isPermaLink="false">{slug}</guid>
<content:encoded>{content}</content:encoded>
<excerpt:encoded></excerpt:encoded>
<wp:post_id>{number}</wp:post_id>
<wp:post_date>{date:%Y-%m-%d %H:%M:%S}</wp:post_date>
<wp:post_date_gmt>{utc:%Y-%m-%d %H:%M:%S}</wp:post_date_gmt>
<wp:post_name>{slug}</wp:post_name>
<wp:status>{status}</wp:status>
<wp:post_type>post</wp:post_type>
<category domain="category" nicename="{category_slug}">{category}</category>
</item>
"""


@dataclass(frozen=True)
class _Entry:
    id: str
    level: str
    title: str
    content: str  # with its marker, and escaped. That takes too long to repeat for every post of each file
    date: str
    since: str  # when it first came into the file

    @classmethod
    def from_note(cls, note: bytes) -> Self:
        record = json.loads(zstd.decompress(note))
        check_version(record["format"], FORMAT, "the ledger's note on a WordPress post")
        return cls(**known_fields(cls, record))


class Wxr(FileTarget):
    head = _HEAD
    tail = b"</channel>\n</rss>\n"

    def __init__(self, path: Path, status: str) -> None:
        super().__init__(path)
        self.options = self._status = status
        self._now = datetime.now(UTC).replace(microsecond=0)

    def order(self, article: Published) -> str:
        """The older of two posts that clash keeps its id and its time."""
        return _Entry.from_note(article.note).since if article.note else self._now.isoformat()

    def entry(self, article: Published) -> bytes:
        since, date = self.order(article), date_of(article.result, UTC)
        first_written = datetime.fromisoformat(since)
        if not date or date.replace(tzinfo=date.tzinfo or UTC) > first_written:
            date = first_written - timedelta(minutes=1)
        title, content = title_of(article.result), content_of(article)
        marker = Marker(key_hash(article.key), digest_of(title, content), self._status)
        entry = _Entry(*article.key, title, xml_text(marker.put_into(content)), date.isoformat(), since)
        return json.dumps({"format": FORMAT, **asdict(entry)}).encode()

    def finish(self, notes: Iterable[bytes]) -> None:
        save(self.path, chain([self.head], self._items(map(_Entry.from_note, notes)), [self.tail]))

    def _items(self, entries: Iterable[_Entry]) -> Iterator[bytes]:
        numbers: set[int] = set()
        slots: set[tuple[int, datetime]] = set()
        for entry in entries:
            spread = int(key_hash(Key(entry.id, entry.level)), 16)
            number = 1 + spread % _IDS
            while number in numbers:
                number += 1
            shift_s = _LEVEL_SHIFTS_S.get(entry.level, 5) + _STEP_S * (spread % _STEPS)
            title, date = hash(_folded(entry.title)), datetime.fromisoformat(entry.date) + timedelta(seconds=shift_s)
            while (slot := (title, date.replace(tzinfo=None))) in slots:
                date += timedelta(seconds=_STEP_S)
            numbers.add(number)
            slots.add(slot)
            yield self._item(entry, number, date)

    def _item(self, entry: _Entry, number: int, date: datetime) -> bytes:
        key, category = Key(entry.id, entry.level), f"Easy {entry.level}".strip()
        return _ITEM.format(
            title=xml_text(entry.title),
            content=entry.content,
            slug=slug_of(key),
            number=number,
            date=date,
            utc=date.astimezone(UTC) if date.tzinfo else date,  # a draft without it loses its date when it is saved
            status=self._status,
            category=xml_text(category),
            category_slug=xml_text(category.lower().replace(" ", "-")),
        ).encode()


def _folded(title: str) -> str:
    """MySQL compares titles without regard to case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title).casefold()))
