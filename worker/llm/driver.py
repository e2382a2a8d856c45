"""Takes a batch through all its exchanges with a language model. No process of the pool waits for an answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from plainpress.tasks.article import Article
from plainpress.tasks.errors import AnswersAwaitedError
from plainpress.tasks.interfaces.llm import Answer, Known, Pending, Request
from plainpress.tasks.pipeline import Step, failure, process_batch
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer
from plainpress.worker.llm.channels import Channel
from plainpress.worker.llm.embargo import embargo_of, held_back
from plainpress.worker.llm.endpoint import RequestFailedError

Work: TypeAlias = Callable[[Sequence[Article], Known], Sequence[Step]]


@dataclass
class _Exchange:
    known: Known
    asked: list[tuple[Request, Future[Answer | None]]] = field(default_factory=list)

    @property
    def awaited(self) -> list[Future[Answer | None]]:
        return [future for _, future in self.asked if not future.done()]


@dataclass(frozen=True)
class Driver:
    settings: Settings
    channel: Channel | None  # None for an engine that asks nothing

    def results(
        self, articles: Sequence[Article], work: Work, check: Callable[[], None] = lambda: None
    ) -> list[Result]:
        """An article goes on as soon as its own answers are there. `check` may raise, to end the wait for them."""
        if not self.channel:
            return [step for step in work(articles, Known()) if isinstance(step, Result)]
        results, memos = self.channel.resume(articles)
        exchanges = {at: _Exchange(Known(memo=memos.pop(at, {}))) for at in range(len(articles)) if at not in results}
        due: list[Request] = []
        while exchanges:
            check()
            awaited = {at: futures for at, exchange in exchanges.items() if (futures := exchange.awaited)}
            if len(awaited) == len(exchanges):
                wait([futures[0] for futures in awaited.values()], timeout=1, return_when=FIRST_COMPLETED)
                continue
            ready = []
            for at in [at for at in exchanges if at not in awaited]:
                try:
                    missing = _take_answers(exchanges[at])
                except RequestFailedError as error:
                    cause = Flag("llm-error", str(error))
                    results[at] = failure(articles[at], Signer(self.settings), cause)
                    del exchanges[at]
                    continue
                if missing:
                    due += missing
                    memos[at] = exchanges.pop(at).known.memo
                else:
                    ready.append(at)
            steps = work([articles[at] for at in ready], _merged(exchanges[at].known for at in ready)) if ready else []
            for at, step in zip(ready, steps, strict=True):
                if isinstance(step, Pending) and (end := embargo_of(articles[at])):
                    step = held_back(articles[at], end, self.settings)
                if isinstance(step, Pending):
                    exchanges[at].known.memo.update(step.memo)
                    exchanges[at].asked = [(request, self.channel.ask(request)) for request in step.requests]
                else:
                    results[at] = step
                    del exchanges[at]
        self.channel.suspend(articles, results, memos, due)
        if due:
            raise AnswersAwaitedError
        return [results[at] for at in range(len(articles))]

    def stream(self, batches: Iterable[Sequence[Article]]) -> Iterator[Result]:
        """Works in this process. Once answers are awaited, it goes through the rest only to learn all that is due."""
        is_awaiting = False
        for batch in batches:
            try:
                results = self.results(batch, partial(_in_this_process, self.settings))
            except AnswersAwaitedError:
                is_awaiting = True
            else:
                yield from () if is_awaiting else results
        if is_awaiting:
            raise AnswersAwaitedError


def _in_this_process(settings: Settings, articles: Sequence[Article], known: Known) -> list[Step]:
    return process_batch(articles, settings, known)


def _take_answers(exchange: _Exchange) -> list[Request]:
    """Returns the requests that this run will not get answered."""
    answers = {request.key: answer for request, future in exchange.asked if (answer := future.result())}
    exchange.known.answers.update(answers)
    return [request for request, _ in exchange.asked if request.key not in answers]


def _merged(several: Iterable[Known]) -> Known:
    merged = Known()
    for known in several:
        merged.answers.update(known.answers)
        merged.memo.update(known.memo)
    return merged
