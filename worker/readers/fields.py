"""An entry of a Redis stream: an article's fields as they are, or one field that holds the article as JSON."""

from collections.abc import Mapping

from plainpress.worker.readers.entries import NOT_UTF8, Entry, Unreadable, first_foreign_character
from plainpress.worker.readers.jsonl import MAX_LINE_CHARACTERS, article_from, entry_from


def entry_from_fields(stored: Mapping[bytes, bytes]) -> Entry:
    fields = {_text(name): _text(value) for name, value in stored.items()}
    whole = "\n".join(f"{name}: {value}" for name, value in fields.items())
    article_id = fields.get("id", "")
    if len(whole) > MAX_LINE_CHARACTERS:
        return Unreadable(
            f"the entry is longer than {MAX_LINE_CHARACTERS:,} characters", None, whole[:1000], article_id
        )
    if first_foreign_character(whole) is not None:
        return Unreadable(NOT_UTF8, None, whole, article_id)
    if len(fields) == 1 and "text" not in fields and (only := next(iter(fields.values()))).lstrip().startswith("{"):
        return entry_from(only, None)
    try:
        return article_from(fields)
    except ValueError as error:
        return Unreadable(str(error), None, whole, article_id)


def _text(stored: bytes) -> str:
    return stored.decode("utf-8-sig", errors="surrogateescape")
