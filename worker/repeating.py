"""Renewing something in the background for as long as a block runs."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context

from plainpress.tasks.errors import PlainpressError

log = logging.getLogger(__name__)


@contextmanager
def repeating(seconds: float, renew: Callable[[], object], what: str = "renew a lease") -> Iterator[None]:
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(seconds):
            try:
                renew()
            except (PlainpressError, OSError) as error:
                log.warning("Could not %s: %s", what, error)

    thread = threading.Thread(target=copy_context().run, args=(repeat,), daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(seconds)  # or a renewal in flight could restore the lease after its release
