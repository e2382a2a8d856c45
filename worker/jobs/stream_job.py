"""A job on a Redis stream. `run` and the fleet differ only in their executor."""

import hashlib
from collections.abc import Callable
from functools import partial

from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer
from plainpress.worker.input.stream_consumer import Delivery, StreamConsumer
from plainpress.worker.jobs.batches import USUAL_SIZE
from plainpress.worker.jobs.pending_batch import Executor, PendingBatch, items_of
from plainpress.worker.jobs.progress import Progress
from plainpress.worker.jobs.progress_tracker import ProgressTracker
from plainpress.worker.output.summary import Summary, totals_of
from plainpress.worker.window import in_window


def work_on_stream(
    consumer: StreamConsumer,
    executor: Executor,
    settings: Settings,
    signed: str,
    on_progress: Callable[[Progress], None],
    check: Callable[[], None] = lambda: None,
) -> Progress:
    signer = Signer(settings)

    def do(batch: list[Delivery]) -> list[Result]:
        pending = PendingBatch([item for each in batch for item in items_of(f"entry {each.id}", each.entry, signer)])
        key = hashlib.sha256(" ".join(each.id for each in batch).encode()).hexdigest()[:32]
        results = executor.do(key, pending) if pending.articles else pending.completed([])
        return consumer.answer(batch, results)

    def call_for(batch: list[Delivery]) -> Callable[[], list[Result]] | None:
        check()
        return partial(do, batch) if batch else None

    with consumer.joined():
        tracker = ProgressTracker(Summary(signed, settings.task_options(), []), consumer.backlog(), on_progress)
        for results in in_window(map(call_for, consumer.batches(USUAL_SIZE)), executor.window, ordered=False):
            tracker.add(totals_of(results))
    return tracker.progress()
