"""Where the driver gets answers: from the store, and else from a server or by way of files."""

import hashlib
import json
import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from typing import Self

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Answer, Request, Usage
from plainpress.tasks.result import Result
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import signature
from plainpress.worker.backends.stored_record import StoredRecord, as_missing
from plainpress.worker.llm.batch_files import BatchFiles
from plainpress.worker.llm.budget import Budget
from plainpress.worker.llm.endpoint import Caller, RequestFailedError, endpoint_for
from plainpress.worker.llm.protocol import answer_to
from plainpress.worker.llm.store import AnswerStore
from plainpress.worker.output.base import is_final
from plainpress.worker.records import Record

log = logging.getLogger(__name__)


class Channel(ABC):
    @abstractmethod
    def ask(self, request: Request) -> Future[Answer | None]:
        """The answer is stored before it is given. None means that it will come in a later run."""

    def resume(self, articles: Sequence[Article]) -> tuple[dict[int, Result], dict[int, dict[str, str]]]:
        """The results and memos that `suspend` has kept of these articles, by their positions."""
        return {}, {}

    def suspend(  # noqa: B027
        self,
        articles: Sequence[Article],
        results: dict[int, Result],
        memos: dict[int, dict[str, str]],
        due: Sequence[Request],
    ) -> None:
        """Called when nothing more can be done for the articles in this run. With nothing due, they are finished."""


class LiveChannel(Channel):
    def __init__(self, settings: Settings, store: AnswerStore, budget: Budget) -> None:
        self._settings, self._store, self._budget = settings, store, budget
        self._endpoint = endpoint_for(settings)
        self._caller = Caller(settings.llm_timeout, settings.llm_patience, self._check)
        self._asked: dict[str, Future[Answer | None]] = {}  # in flight, so that the same request is paid for once
        self._asking, self._verifying = threading.RLock(), threading.Lock()
        self._is_verified = self._has_warned = False
        self._stopped_by: BaseException | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """No new call begins. Those in flight are paid for, so their answers are awaited and stored."""
        self._stopped_by = self._stopped_by or PlainpressError("the job was stopped")
        with self._asking:
            futures = list(self._asked.values())
        if kind is not KeyboardInterrupt:
            wait([future for future in futures if not future.cancel()])

    def ask(self, request: Request) -> Future[Answer | None]:
        with self._asking:
            self._check()
            if not (future := self._asked.get(request.key)):
                future = self._asked[request.key] = self._endpoint.threads.submit(self._answer, request)
                future.add_done_callback(lambda _: self._forget(request))
            return future

    def verify(self) -> None:
        """Raises for a wrong address, key or model, the judge's too, before anything is paid for."""
        with self._verifying:
            if self._is_verified:
                return
            self._check()
            settings, listed = self._settings, self._endpoint.listed_models()
            for model in dict.fromkeys(filter(None, (settings.llm_model, settings.llm_judge))):
                probe = self._endpoint.probe(model, settings.llm_options)
                at_this_server = replace(probe, data=self._endpoint.url).key
                if model not in listed and not self._store.get(at_this_server):
                    self._store.put(at_this_server, self._endpoint.answer(probe, self._caller))
            self._is_verified = True

    def _answer(self, request: Request) -> Answer:
        try:
            self._check()
            return answer_to(request, self._store.get(request.key) or self._store.put(request.key, self._buy(request)))
        except (PlainpressError, OSError) as error:
            self._stopped_by = self._stopped_by or error
            raise

    def _buy(self, request: Request) -> Answer:
        self.verify()
        self._budget.reserve(request.expected_usage)
        paid = Usage()
        try:
            answer = self._endpoint.answer(request, self._caller)
            paid = answer_to(request, answer).usage
        finally:
            self._budget.settle(request.expected_usage, paid)
        if answer_to(request, answer).ending == "too-long":
            self._note_small_window(request)
        return answer

    def _note_small_window(self, request: Request) -> None:
        advice = "Give it a context of 16,384 tokens (for Ollama, set OLLAMA_CONTEXT_LENGTH)"
        fault = (
            f"{self._endpoint.url} refuses or cuts a prompt of about {request.expected_usage.prompt_tokens:,} tokens"
        )
        if not request.can_shrink:
            raise PlainpressError(f"{fault}. {advice}")
        if not self._has_warned:
            self._has_warned = True
            log.warning("%s, so such articles go in smaller pieces, which costs more. %s", fault, advice)

    def _forget(self, request: Request) -> None:
        with self._asking:
            del self._asked[request.key]

    def _check(self) -> None:
        if self._stopped_by:
            raise self._stopped_by


@dataclass(frozen=True)
class _Progress(Record):
    """How far a batch has come. It only saves checking its articles again, and may be deleted."""

    results: dict[int, str]
    memos: dict[int, dict[str, str]]


class BatchChannel(Channel):
    def __init__(self, settings: Settings, store: AnswerStore) -> None:
        self._store, self._files, self._signed = store, BatchFiles(settings), signature(settings)
        self._given_up = self._files.given_up()

    def ask(self, request: Request) -> Future[Answer | None]:
        future: Future[Answer | None] = Future()
        if answer := self._store.get(request.key):
            future.set_result(answer_to(request, answer))
        elif cause := self._given_up.get(request.key):
            future.set_exception(RequestFailedError(cause))
        else:
            future.set_result(None)
        return future

    def resume(self, articles: Sequence[Article]) -> tuple[dict[int, Result], dict[int, dict[str, str]]]:
        progress = StoredRecord(self._files.scratch, self._name(articles), _Progress, as_missing).read()
        if not progress:
            return {}, {}
        return {at: Result.from_json(line) for at, line in progress.results.items()}, progress.memos

    def suspend(
        self,
        articles: Sequence[Article],
        results: dict[int, Result],
        memos: dict[int, dict[str, str]],
        due: Sequence[Request],
    ) -> None:
        if not due:
            self._files.scratch.delete(self._name(articles))
            return
        lines = {at: result.to_json() for at, result in results.items() if is_final(result)}
        self._files.scratch.write(self._name(articles), [_Progress(lines, memos).to_json()])
        self._files.note_due(due)

    def _name(self, articles: Sequence[Article]) -> str:
        contents = json.dumps([self._signed, *map(vars, articles)], default=str)
        return f"progress-{hashlib.sha256(contents.encode()).hexdigest()[:32]}"
