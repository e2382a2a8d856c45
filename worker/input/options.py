"""How to read a job's input, where the files do not say."""

import io
from dataclasses import dataclass, fields
from typing import Any

from plainpress.tasks.errors import PlainpressError

# What --format takes, with the reader for each. JSON and XML readers go by what they find.
FORMATS = {
    **{
        name: name
        for name in ("json", "jsonl", "csv", "tsv", "parquet", "text", "markdown", "html", "xml", "zip", "tar")
    },
    **dict.fromkeys(("newsml-g2", "newsml", "nitf", "rss", "atom", "wxr", "wordpress"), "xml"),
    "ninjs": "json",
    "ndjson": "jsonl",
    "txt": "text",
    "md": "markdown",
}
_CHARACTER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True, kw_only=True)
class InputOptions:
    """What is left unset follows from each file."""

    format: str | None = None
    encoding: str | None = None
    text_field: str | None = None  # a name, a dotted path, or a column's number from 1
    id_field: str | None = None
    title_field: str | None = None
    lang_field: str | None = None
    delimiter: str | None = None  # of a table
    quote: str | None = None  # of a table, or "none"
    post_types: str | None = None  # of a WordPress export, parted by commas. Unset is post and page
    limit: int | None = None  # only the first articles

    def __post_init__(self) -> None:
        if self.format is not None:
            object.__setattr__(self, "format", self.format.strip().lower().removeprefix("."))
            if self.format not in FORMATS:
                raise PlainpressError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            raise PlainpressError(f"{self.encoding!r} is no encoding; try utf-8, utf-16 or cp1252") from None
        if self.delimiter is not None:
            object.__setattr__(self, "delimiter", _CHARACTER_NAMES.get(self.delimiter.lower(), self.delimiter))
            if len(self.delimiter) != 1 or self.delimiter in "\r\n\"'":
                raise PlainpressError(f"delimiter must be one character, or tab; not {self.delimiter!r}")
        if self.quote not in (None, '"', "'", "none"):
            raise PlainpressError(f"quote must be \", ' or none, not {self.quote!r}")
        if self.limit is not None and self.limit < 1:
            raise PlainpressError(f"limit must be at least 1, not {self.limit}")

    def given(self) -> dict[str, Any]:
        return {each.name: value for each in fields(self) if (value := getattr(self, each.name)) is not None}
