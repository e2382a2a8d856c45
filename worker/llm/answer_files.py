"""Reads the files that a Batch API gives back. Their rows come in any order, and some may be errors or be missing."""

import json
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Answer
from plainpress.worker.llm.protocol import RefusalError, read_completion
from plainpress.worker.records import MALFORMED

log = logging.getLogger(__name__)

_KEY = re.compile(r"[0-9a-f]{32}")


def read_answers(path: Path) -> Iterator[tuple[str, Answer | RefusalError]]:
    """Each row's request key and outcome. A file with no readable row is refused, or all of it would be asked again."""
    unreadable, has_rows = [], False
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                row = _read_row(line) if line.strip() else None
            except MALFORMED:
                unreadable.append(number)
                continue
            if row:
                has_rows = True
                yield row
    if unreadable and not has_rows:
        raise PlainpressError(
            f"{path} is not the output of a batch: it must be UTF-8, and each line a JSON object with the request's "
            "`custom_id`, and a `response` or an `error`"
        )
    if unreadable:
        log.warning("%s has %d lines that are no answers, such as line %d", path, len(unreadable), unreadable[0])


def _read_row(line: bytes) -> tuple[str, Answer | RefusalError]:
    row = json.loads(line.decode("utf-8-sig"))
    key, response, error = row["custom_id"], row.get("response") or {}, row.get("error")
    if not _KEY.fullmatch(key) or not (response or error):
        raise ValueError
    status = int(response.get("status_code") or (0 if error else 200))
    if error or status != 200:
        refusal = RefusalError.of(status, error or response.get("body"))
        return key, refusal.as_answer() or refusal
    try:
        return key, read_completion(response["body"])
    except RefusalError as refusal:
        return key, refusal
