"""Running an endless supply of calls in threads, a bounded number at a time."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

WIDEST = 1024


def in_window(calls: Iterable[Callable[[], T] | None], width: Callable[[], int], *, ordered: bool) -> Iterator[T]:
    """Runs up to `width()` calls at once, and yields their results.

    `calls` should yield None while it has no work, so that finished results can be passed on meanwhile.
    """
    threads = ThreadPoolExecutor(WIDEST)
    running: list[Future[T]] = []

    def finished(down_to: Callable[[], int]) -> Iterator[T]:
        while running:
            candidates = running[:1] if ordered else running
            is_full = len(running) > down_to()
            done = wait(candidates, timeout=1 if is_full else 0, return_when=FIRST_COMPLETED).done
            if not done and not is_full:
                return
            for future in done:
                running.remove(future)
                yield future.result()

    try:
        for call in calls:
            if call:
                running.append(threads.submit(copy_context().run, call))
            yield from finished(lambda: min(width(), WIDEST) - 1)
        yield from finished(lambda: 0)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
