"""The kinds of file that a job's parts are joined into."""

import bz2
import csv
import io
import json
import logging
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from plainpress.worker.output.cells import LONGEST_CELL, fitted, guarded
from plainpress.worker.revisions import revision_of
from plainpress.worker.zstd import zstd

log = logging.getLogger(__name__)

_COLUMNS = (
    "schema",
    "id",
    "status",
    "task",
    "lang",
    "level",
    "title",
    "text",
    "html",
    "original",
    "engine",
    "signature",
)
_NESTED = ("sentences", "measured", "flags", "meta")
_FOR_EDITORS = ("revision", "decision", "by")  # the last two are empty, for `plainpress decide`
_CSV_COLUMNS = (
    *_COLUMNS,
    "level_before",
    "level_after",
    "flags",
    "meta",
    "risk",
    "easy_title",
    "explanations",
    *_FOR_EDITORS,
)
_PARTS_IN_A_ROW_GROUP = 100


def _compressed(compressor: Callable[[], Any], parts: Iterable[bytes]) -> Iterator[bytes]:
    compressing = compressor()
    yield from map(compressing.compress, parts)
    yield compressing.flush()


def _as_csv(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Starts with a byte-order mark, which Excel needs to recognise UTF-8."""
    yield f"\ufeff{','.join(_CSV_COLUMNS)}\r\n".encode()
    for part in parts:
        written = io.StringIO()
        csv.writer(written, quoting=csv.QUOTE_ALL).writerows(map(_row, part.splitlines()))
        yield written.getvalue().encode(errors="replace")


def _row(line: bytes) -> list[str]:
    result = json.loads(line)
    result["revision"] = revision_of(result)
    result |= {f"level_{side}": result["measured"].get(side, {}).get("level") for side in ("before", "after")}
    result["flags"] = "\n".join(f"{flag['kind']}: {flag['message']}" for flag in result["flags"])
    result["explanations"] = "\n".join(f"{each['term']}: {each['text']}" for each in result.get("explanations", ()))
    result["meta"] = json.dumps(result["meta"], ensure_ascii=False)
    result["risk"] = str(result.get("risk", ""))
    cells = [guarded(str(result.get(name) or "")) for name in _CSV_COLUMNS]
    if (short := list(map(fitted, cells))) != cells:
        log.warning(
            "A cell of %r is cut at %d characters. The parts beside the file hold it", result["id"], LONGEST_CELL
        )
    return short


class _Drain(io.BytesIO):
    """Takes what pyarrow writes, and hands it on."""

    def drained(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def _as_parquet(parts: Iterable[bytes]) -> Iterator[bytes]:
    """Most nested fields are stored as JSON strings, because `meta` has no fixed schema."""
    import pyarrow
    import pyarrow.parquet

    types = dict.fromkeys((*_COLUMNS, *_NESTED, "easy_title"), "string") | {"schema": "int32", "risk": "float64"}
    types["explanations"] = pyarrow.list_(pyarrow.struct([("term", "string"), ("text", "string")]))
    types["blocks"] = "string"
    schema = pyarrow.schema(types.items())
    drain, remaining = _Drain(), iter(parts)
    with pyarrow.parquet.ParquetWriter(drain, schema, compression="zstd") as writer:
        while lines := b"".join(islice(remaining, _PARTS_IN_A_ROW_GROUP)).splitlines():
            writer.write_table(pyarrow.Table.from_pylist(list(map(_flat, lines)), schema))
            yield drain.drained()
    yield drain.drained()


def _flat(line: bytes) -> dict[str, Any]:
    result = json.loads(line)
    result |= {name: json.dumps(result[name], ensure_ascii=False) for name in _NESTED}
    result["blocks"] = json.dumps(result["blocks"], ensure_ascii=False) if result.get("blocks") else None
    return {name: each.encode(errors="replace") if isinstance(each, str) else each for name, each in result.items()}


ENCODERS: dict[str, Callable[[Iterable[bytes]], Iterable[bytes]]] = {
    ".jsonl": iter,
    ".jsonl.gz": partial(_compressed, partial(zlib.compressobj, wbits=31)),  # gzip without a timestamp
    ".jsonl.bz2": partial(_compressed, bz2.BZ2Compressor),
    ".jsonl.zst": partial(_compressed, zstd.ZstdCompressor),
    ".csv": _as_csv,
    ".parquet": _as_parquet,
}
SET_ASIDE = re.compile(rf".*\.edited-[0-9a-f]{{16}}({'|'.join(map(re.escape, ENCODERS))})", re.IGNORECASE)


def set_aside_name(name: str, checksum: str) -> str:
    """It keeps the suffix, so that the same program opens it."""
    at = len(name) - len(suffix_of(name) or "")
    return f"{name[:at]}.edited-{checksum}{name[at:]}"


def suffix_of(out: str) -> str | None:
    return next((suffix for suffix in ENCODERS if out.lower().endswith(suffix)), None)
