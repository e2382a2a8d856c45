"""`plainpress run`: a whole job on this machine."""

import logging
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from plainpress.tasks.article import Article
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.batches import Batch, plan_batches
from plainpress.worker.job_state import JobState
from plainpress.worker.pool import Pool
from plainpress.worker.readers import READABLE
from plainpress.worker.readers.entries import Unreadable
from plainpress.worker.sources import Archive
from plainpress.worker.stores import Store, part_name
from plainpress.worker.summary import Summary
from plainpress.worker.survey import Survey, survey

log = logging.getLogger(__name__)

_BATCHES_AHEAD = 6  # for each process: enough to keep it busy behind a large batch, and all that is in memory


@dataclass
class Report:
    """How far a job is."""

    summary: Summary
    total: int
    reused: int = 0  # results that an earlier run had stored
    reused_parts: int = 0
    failures: tuple[Result, ...] = ()  # the first few


@dataclass(frozen=True)
class _Pending:
    batch: Batch
    known: list[Result | None]  # None where the work is under way
    work: Future[list[Result]] | None
    reused: int


def run_job(
    inputs: Sequence[str],
    store: Store,
    settings: Settings,
    *,
    jobs: int,
    overwrite: bool = False,
    on_progress: Callable[[Report], None] = lambda report: None,
) -> Report:
    signed = signature(settings)
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        archive = Archive(inputs, Path(scratch), store.is_output)
        with store.held(), closing(Pool(jobs, settings, signed)) as pool:
            found = _admit(archive, store, settings, signed, overwrite)
            report = Report(Summary(signed, settings.task_options(), []), found.entries)
            on_progress(report)
            started = (_start(batch, store, pool, settings, signed) for batch in plan_batches(archive, signed))
            for pending in _ahead(started, jobs * _BATCHES_AHEAD):
                _finish(pending, store, report)
                on_progress(report)
            store.finish(report.summary, overwrite=overwrite)
    return report


def _admit(archive: Archive, store: Store, settings: Settings, signed: str, overwrite: bool) -> Survey:
    """Refuses a job that would destroy another's results, and else records it in the store."""
    earlier = store.read_state(overwrite=overwrite)
    if earlier:
        earlier.check_options(settings.task_options())
    found = survey(archive, earlier.rolls if earlier else {})
    if archive.passed_over:
        log.warning("Passing over %d files of other formats; plainpress reads %s", archive.passed_over, READABLE)
    fresh = JobState(signed, settings.task_options(), found.rolls)
    store.write_state(earlier.followed_by(signed, found) if earlier else fresh)
    return found


def _start(batch: Batch, store: Store, pool: Pool, settings: Settings, signed: str) -> _Pending:
    stored = store.read_part(batch.key) or []
    if len(stored) != len(batch.entries):
        stored = []
    known: list[Result | None] = []
    articles = []
    for position, (source, entry) in enumerate(batch.entries):
        if isinstance(entry, Unreadable):
            known.append(_unreadable(entry, source, settings, signed))
        elif stored and stored[position].status != "failed":
            known.append(stored[position])
        else:
            known.append(None)
            articles.append(entry)
    work = pool.submit(articles) if articles else None
    return _Pending(batch, known, work, reused=len(stored) - len(articles) if stored else 0)


def _unreadable(entry: Unreadable, source: str, settings: Settings, signed: str) -> Result:
    cause = Flag("unreadable", f"{source}, line {entry.line}: {entry.reason}", source, entry.line)
    article = Article(entry.text.encode(errors="replace").decode(), id=entry.id or f"{source}:{entry.line}")
    return failure(article, settings, signed, cause)


def _ahead(items: Iterable[_Pending], count: int) -> Iterator[_Pending]:
    """The items in order, with up to `count` later ones already started."""
    waiting: deque[_Pending] = deque()
    for item in items:
        waiting.append(item)
        if len(waiting) > count:
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def _finish(pending: _Pending, store: Store, report: Report) -> None:
    fresh = iter(pending.work.result() if pending.work else ())
    results = [result or next(fresh) for result in pending.known]
    if pending.reused < len(results):
        store.write_part(pending.batch.key, results)
    else:
        report.reused_parts += 1
    report.reused += pending.reused
    report.summary.parts.append(part_name(pending.batch.key))
    for (source, entry), result in zip(pending.batch.entries, results, strict=True):
        report.summary.add(result)
        if isinstance(entry, Unreadable) and entry.ends_source:
            report.summary.unread_sources.append(source)
        if result.status == "failed":
            report.failures = (*report.failures, result)[:5]
