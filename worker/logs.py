"""Logs as JSON lines, each with the job and the batch that it is about."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from plainpress.worker.urls import redact

_subject: ContextVar[tuple[tuple[str, object], ...]] = ContextVar("subject", default=())


def subject() -> dict[str, object]:
    return dict(_subject.get())


@contextmanager
def about(**fields: object) -> Iterator[None]:
    token = _subject.set((*_subject.get(), *fields.items()))
    try:
        yield
    finally:
        _subject.reset(token)


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            **subject(),
            "message": redact(record.getMessage()),
        }
        if record.exc_info:
            line["exception"] = redact(self.formatException(record.exc_info))
        return json.dumps(line)


def log_as_json() -> None:
    """All that is logged or warned of, by any library, to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("plainpress").handlers.clear()
    logging.getLogger("plainpress").setLevel(logging.INFO)
