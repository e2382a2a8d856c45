"""`plainpress estimate`: what a job would do and cost, from a sample. It writes nothing, and makes no call."""

import heapq
import logging
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field
from itertools import islice
from pathlib import Path

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Known, Pending, Usage
from plainpress.tasks.pipeline import process_batch
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer, signature
from plainpress.tasks.stored import known_fields
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.sources import Archive, reads_a_stream
from plainpress.worker.jobs.article_reuse import open_reuse
from plainpress.worker.jobs.rerun import Rerun
from plainpress.worker.jobs.survey import results_of
from plainpress.worker.llm.embargo import embargo_of
from plainpress.worker.llm.protocol import answer_to
from plainpress.worker.llm.store import AnswerStore, open_answers
from plainpress.worker.output import open_part_store
from plainpress.worker.output.base import Store
from plainpress.worker.output.parts import PartStore

log = logging.getLogger(__name__)

_SAMPLE = 200  # articles
_SAMPLE_S = 20  # a slow engine gets through fewer
_AT_ONCE = 10
_CALIBRATION_PARTS, _LEAST_FOR_CALIBRATION = 10, 10  # parts to read; results


@dataclass
class Estimate:
    articles: int = 0
    reused: int = 0  # their results are stored
    left_out: int = 0  # unreadable, embargoed and so on
    reasons: Counter[str] = field(default_factory=Counter)  # why the others are to be done
    sampled: int = 0
    calibrated_on: int = 0  # stored results of the same model
    usage: Usage = field(default_factory=Usage)  # of calls that are still to be paid for
    core_seconds: float = 0

    @property
    def to_do(self) -> int:
        return self.articles - self.reused - self.left_out


def estimate_job(inputs: Sequence[str], out: str, settings: Settings, reading: InputOptions, rerun: Rerun) -> Estimate:
    if reads_a_stream(inputs):
        raise PlainpressError("`estimate` reads files and objects: a stream cannot be read without taking its entries")
    estimate, characters = Estimate(), 0

    def counted(articles: Iterator[Article]) -> Iterator[Article]:
        nonlocal characters
        for article in articles:
            characters += len(article.text)
            yield article

    to_do = counted(_articles_to_do(inputs, out, settings, reading, rerun, estimate))
    sample = heapq.nsmallest(_SAMPLE, to_do, key=lambda article: zlib.crc32(ascii(article.id).encode()))
    if not sample:
        return estimate
    answers = open_answers(settings, out, create=False) if settings.uses_llm else None
    for article in {article.lang: article for article in sample}.values():  # loading models is no cost of each article
        process_batch([article], settings)
    started, usage, later_s = time.monotonic(), Usage(), 0.0
    while estimate.sampled < len(sample) and time.monotonic() - started < _SAMPLE_S:
        some = sample[estimate.sampled : estimate.sampled + _AT_ONCE]
        for pending in _as_far_as_answered(some, settings, answers):
            usage, later_s = usage + pending.forecast, later_s + pending.core_seconds
        estimate.sampled += len(some)
    by_length = characters / (sum(len(article.text) for article in sample[: estimate.sampled]) or 1)
    by_count = estimate.to_do / estimate.sampled
    # Calls go by articles and answers by their length. A prompt is about half instructions and half article.
    prompts = usage.prompt_tokens * (by_count + by_length) / 2
    estimate.usage = Usage(usage.calls * by_count, prompts, usage.completion_tokens * by_length)
    estimate.core_seconds = (time.monotonic() - started + later_s) * by_length
    if settings.uses_llm and out != "-":
        _calibrate(estimate, open_part_store(out), settings)
    return estimate


def _calibrate(estimate: Estimate, store: PartStore, settings: Settings) -> None:
    """Models differ in their tokeniser, their reasoning and their faults. Results that OUT holds show by how much."""
    stored = store.some_results(_CALIBRATION_PARTS) if store.was_made_with(settings.task_options()) else ()
    results = list(islice((result for result in stored if "llm" in result.measured), _SAMPLE))
    articles = [Article(each.original, title=each.title, lang=each.lang, level=each.level) for each in results]
    paid, forecast = Usage(), Usage()
    for result, step in zip(results, process_batch(articles, settings) if articles else [], strict=True):
        if isinstance(step, Pending):
            paid, forecast = paid + Usage(**known_fields(Usage, result.measured["llm"])), forecast + step.forecast
            estimate.calibrated_on += 1
    if estimate.calibrated_on < _LEAST_FOR_CALIBRATION:
        estimate.calibrated_on = 0
        return
    counts = zip(*map(astuple, (estimate.usage, paid, forecast)), strict=True)
    estimate.usage = Usage(*(count * actual / expected for count, actual, expected in counts))


def _articles_to_do(
    inputs: Sequence[str], out: str, settings: Settings, reading: InputOptions, rerun: Rerun, estimate: Estimate
) -> Iterator[Article]:
    store = Store() if out == "-" else open_part_store(out)
    try:
        if (earlier := store.read_state(overwrite=False)) and not rerun.keep_existing:
            earlier.check_options(settings.task_options())
    except PlainpressError as error:
        log.warning("`run` would refuse this job: %s", error)
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        archive = Archive(inputs, Path(scratch), store.is_target, reading)
        reuse = open_reuse(archive, store, Signer(settings), signature(settings), rerun, Path(scratch))
        for batch in reuse.plan(reuse.entries()):
            results = sum(results_of(entry, settings) for _, entry, _ in batch.entries)
            reused, to_do = reuse.to_do(batch)
            allowed = [(article, why) for article, why in to_do if not (settings.uses_llm and embargo_of(article))]
            estimate.articles += results
            estimate.reused += reused
            estimate.left_out += results - reused - len(allowed)
            estimate.reasons.update(why for _, why in allowed)
            yield from (article for article, _ in allowed)


def _as_far_as_answered(
    articles: Sequence[Article], settings: Settings, store: AnswerStore | None
) -> Iterator[Pending]:
    """Takes the articles as far as stored answers lead, and yields where each unfinished one then stands."""
    known = Known()
    while articles:
        steps, going_on = process_batch(articles, settings, known), []
        for article, step in zip(articles, steps, strict=True):
            if isinstance(step, Pending) and store:
                found = {each.key: answer_to(each, got) for each in step.requests if (got := store.get(each.key))}
                known.answers.update(found)
                known.memo.update(step.memo)
                going_on += [article] * bool(found)
                yield from () if found else [step]
        articles = going_on
