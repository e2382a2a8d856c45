"""An article as a WordPress post, and the marker by which that post is known again.

WordPress ignores custom fields that no plugin has registered, and may change a slug. But it keeps comments in the text.
"""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from html.parser import HTMLParser
from typing import Self

from plainpress.tasks.result import Result
from plainpress.tasks.stored import check_version
from plainpress.worker.checksums import Checksum
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.origin import published_at
from plainpress.worker.publishing.markup import body, headline, xml_text
from plainpress.worker.publishing.target import Published

FORMAT = 1  # of the marker. It also covers how `key_hash` and `digest_of` are computed
WITHDRAWN = "withdrawn"

_MARKER = re.compile(r"\n?<!-- plainpress (\d+) ([0-9a-f]{16})\b([^>]*)-->")
_LONE_URL = re.compile(r"(^|>)(\s*https?):", re.IGNORECASE | re.MULTILINE)
_FIRST_YEAR = 1000  # of MySQL's dates


@dataclass(frozen=True)
class Marker:
    key: str  # its hash
    digest: str  # of the title and text that plainpress wrote
    status: str  # the last that plainpress gave the post, or WITHDRAWN

    def __str__(self) -> str:
        return f"<!-- plainpress {FORMAT} {self.key} {self.digest} {self.status} -->"

    @classmethod
    def find(cls, key: Key, content: str) -> Self | None:
        for version, hashed, rest in reversed(_MARKER.findall(content)):
            if hashed == key_hash(key):
                check_version(int(version), FORMAT, f"the WordPress post of article {key.id}")
                if len(fields := rest.split()) >= 2:
                    return cls(hashed, *fields[:2])
        return None

    def put_into(self, content: str) -> str:
        return f"{_MARKER.sub('', content)}\n{self}"


def key_hash(key: Key) -> str:
    return str(Checksum([json.dumps([key.id, key.level]).encode()]))


def slug_of(key: Key) -> str:
    """Without the headline, which a correction may change."""
    return "-".join(filter(None, ["easy", key.level.lower(), key_hash(key)]))


def title_of(result: Result) -> str:
    """A title is HTML, some themes run its shortcodes, and the importer's search for duplicates drops backslashes."""
    return xml_text(headline(result)).replace("[", "&#91;").replace("\\", "&#92;")


def content_of(article: Published) -> str:
    """WordPress would replace an address that stands alone by the page that it leads to."""
    return _LONE_URL.sub(r"\1\2&#58;", body(article))


def date_of(result: Result, zone: tzinfo) -> datetime | None:
    """The original's, unless WordPress would schedule the post for it. One without a zone is taken to be in `zone`."""
    date = published_at(result)
    if date and date.year > _FIRST_YEAR and date.replace(tzinfo=date.tzinfo or zone) <= datetime.now(UTC):
        return date.replace(microsecond=0)
    return None


def digest_of(title: str, content: str) -> str:
    """It stays the same when WordPress's filter respells the HTML, or its editor saves a post that nobody changed."""
    return str(Checksum([json.dumps([_Outline.of(title), _Outline.of(_MARKER.sub("", content))]).encode()]))


class _Outline(HTMLParser):
    """The lines of text, and the markup that somebody would have added on purpose."""

    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[object] = []

    @classmethod
    def of(cls, html: str) -> list[object]:
        outline = cls()
        outline.feed(html.replace("<![", "&lt;!["))  # the parser raises on some of these
        outline.close()
        return outline._pieces

    def handle_data(self, data: str) -> None:
        self._pieces += filter(None, (" ".join(line.split()) for line in data.split("\n")))

    def handle_comment(self, data: str) -> None:
        self._pieces.append(["!", data])  # some blocks consist of nothing else

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        kept = sorted((name, value or "") for name, value in attrs if name in ("href", "src", "alt", "style"))
        if kept or tag not in ("p", "br", "span"):
            self._pieces.append([tag, kept])
