"""Parquet, a few rows at a time."""

import base64
import json
from collections.abc import Iterator
from datetime import date, time
from typing import Any

import pyarrow
import pyarrow.parquet

from plainpress.worker.input.readers import limits
from plainpress.worker.input.readers.document import Document
from plainpress.worker.input.readers.entries import Entry, Unreadable
from plainpress.worker.input.readers.records import check_fields, entry_from, own_id

_ROWS_AT_ONCE = 64
_BUFFER_BYTES = 1_000_000  # without one, a column of a whole row group is read at once


def read(document: Document) -> Iterator[Entry]:
    options, position = document.options, 0
    with document.stream.with_random_access() as file:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=_BUFFER_BYTES, pre_buffer=False)
        check_fields([_shape(table.schema_arrow)], options, document.name)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        document.stream.allowance.spend(sum(group.total_byte_size for group in groups))
        for batch in table.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            for row in batch.cast(pyarrow.schema(map(_in_microseconds, batch.schema)), safe=False).to_pylist():
                position += 1
                written = json.dumps(row, ensure_ascii=False, default=_as_json)
                record = json.loads(written, parse_constant=lambda _: None)
                try:
                    if len(written) > limits.MOST_RECORD_CHARACTERS:
                        raise ValueError(f"it is longer than {limits.MOST_RECORD_CHARACTERS:,} characters")
                    yield entry_from(record, options, document.id_of(position))
                except ValueError as error:
                    named = own_id(record, options) or document.id_of(position)
                    yield Unreadable(f"row {position:,}: {error}", None, written[:1000], named)


def _shape(kind: Any) -> Any:
    """A record with the schema's fields, and no values."""
    if isinstance(kind, pyarrow.Schema | pyarrow.StructType):
        return {field.name: _shape(field.type) for field in kind}
    return [_shape(kind.value_type)] if isinstance(kind, pyarrow.ListType | pyarrow.LargeListType) else None


def _in_microseconds(field: Any) -> Any:
    """Python's times hold no nanoseconds, which pandas writes."""
    is_time = pyarrow.types.is_timestamp(field.type)
    return field.with_type(pyarrow.timestamp("us", field.type.tz)) if is_time else field


def _as_json(value: Any) -> str:
    if isinstance(value, bytes):  # older writers do not mark text as such
        text = value.decode(errors="replace")
        return base64.b64encode(value).decode() if "\ufffd" in text else text
    return value.isoformat() if isinstance(value, date | time) else str(value)
