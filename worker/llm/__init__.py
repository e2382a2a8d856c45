"""The ways to a language model. The engine only says what it wants to ask; here that is asked, paid for and stored."""

from collections.abc import Iterator
from contextlib import contextmanager

from plainpress.tasks.errors import AnswersAwaitedError
from plainpress.tasks.settings import Settings
from plainpress.worker.llm.batch_files import BatchFiles
from plainpress.worker.llm.budget import Budget
from plainpress.worker.llm.channels import BatchChannel, LiveChannel
from plainpress.worker.llm.driver import Driver
from plainpress.worker.llm.store import open_answers


@contextmanager
def driver_for(settings: Settings, out: str | None = None, budget: Budget | None = None) -> Iterator[Driver]:
    """For a whole job in this process. Without `out`, answers are stored in the user's cache."""
    with exchanging_files(settings, out), driver_for_batches(settings, out, budget) as driver:
        yield driver


@contextmanager
def driver_for_batches(settings: Settings, out: str | None, budget: Budget | None = None) -> Iterator[Driver]:
    """For some of a job's batches. With `llm_batch`, one process must be `exchanging_files` meanwhile."""
    if not settings.uses_llm:
        yield Driver(settings, None)
    elif settings.llm_batch:
        yield Driver(settings, BatchChannel(settings, open_answers(settings, out)))
    else:
        with LiveChannel(settings, open_answers(settings, out), budget or Budget(settings.llm_budget)) as channel:
            yield Driver(settings, channel)


def verify_llm(settings: Settings, out: str | None) -> None:
    """Raises for a wrong address, key or model."""
    if settings.llm:
        with LiveChannel(settings, open_answers(settings, out), Budget(None)) as channel:
            channel.verify()


@contextmanager
def exchanging_files(settings: Settings, out: str | None) -> Iterator[None]:
    """With `llm_batch`, takes in the answer files first, and in the end writes the requests that are due."""
    if not settings.llm_batch:
        yield
        return
    files = BatchFiles(settings)
    with files.locked():
        files.take_in(open_answers(settings, out))
        try:
            yield
        except AnswersAwaitedError:
            raise AnswersAwaitedError(files.write_requests()) from None
