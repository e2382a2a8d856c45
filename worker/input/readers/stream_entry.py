"""An entry of a Redis stream: an article's fields as they are, or one field that holds the article as JSON."""

from collections.abc import Mapping

from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.document import undecoded
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.readers.json_records import entry_of_json
from plainpress.worker.input.readers.records import entry_from, own_id


def entry_from_fields(stored: Mapping[bytes, bytes], options: InputOptions) -> Entry:
    encoding, most = options.encoding or "utf-8", limits.MOST_RECORD_CHARACTERS
    fields = {_text(name, encoding): _text(value, encoding) for name, value in stored.items()}
    whole, article_id = "\n".join(f"{name}: {value}" for name, value in fields.items()), own_id(fields, options)
    if len(whole) > most:
        return Unreadable(f"the entry is longer than {most:,} characters", None, whole[:1000], article_id)
    if flaw := undecoded(whole, encoding):
        return Unreadable(flaw, None, whole, article_id)
    if len(fields) == 1 and "text" not in fields and (only := next(iter(fields.values()))).lstrip().startswith("{"):
        return entry_of_json(only, options)
    try:
        return entry_from(fields, options)
    except ValueError as error:
        return Unreadable(str(error), None, whole, article_id)


def _text(stored: bytes, encoding: str) -> str:
    return stored.decode(encoding, errors="surrogateescape").removeprefix("\ufeff")
