"""A job on a Redis stream. `run` and the fleet differ only in their crew."""

import hashlib
from collections.abc import Callable
from functools import partial

from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.worker.feed import Delivery, Feed
from plainpress.worker.progress import Progress
from plainpress.worker.remainder import Crew, Remainder
from plainpress.worker.summary import Summary
from plainpress.worker.tally import Tally
from plainpress.worker.window import in_window


def work_on_stream(
    feed: Feed,
    crew: Crew,
    settings: Settings,
    signed: str,
    on_progress: Callable[[Progress], None],
    check: Callable[[], None] = lambda: None,
) -> Progress:
    def do(batch: list[Delivery]) -> list[Result]:
        remainder = Remainder.of([(f"entry {each.id}", each.entry) for each in batch], [], settings, signed)
        key = hashlib.sha256(" ".join(each.id for each in batch).encode()).hexdigest()[:32]
        results = crew.do(key, remainder) if remainder.articles else remainder.completed([])
        return feed.answer(batch, results)

    def call_for(batch: list[Delivery]) -> Callable[[], list[Result]] | None:
        check()
        return partial(do, batch) if batch else None

    with feed.joined():
        tally = Tally(Summary(signed, settings.task_options(), []), feed.backlog(), on_progress)
        for results in in_window(map(call_for, feed.batches()), crew.window, ordered=False):
            tally.add(results)
    return tally.progress()
