"""Processes that do batches. None starts before there is work, and a crash or a hang costs only its own article."""

import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from plainpress.tasks.article import Article
from plainpress.tasks.engines import resources
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.interfaces.llm import Known
from plainpress.tasks.models.sessions import THREADS_VARIABLE, usable_cores
from plainpress.tasks.pipeline import Step, failure
from plainpress.tasks.result import Flag
from plainpress.tasks.settings import Settings
from plainpress.tasks.signature import Signer
from plainpress.worker import logs
from plainpress.worker.jobs.batches import USUAL_SIZE

log = logging.getLogger(__name__)

HANG_S = 120.0  # for a batch of the usual size, which takes a second or two

_GPU_PROCESSES = 2  # one parses and checks on the CPU while the other has the GPU

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_CHILD_GONE = (EOFError, OSError, ValueError, pickle.UnpicklingError)


class _Child:
    def __init__(self, threads: int, json_logs: bool) -> None:
        # -P keeps the working folder off its path. In a session of its own it gets no Ctrl-C: the parent ends it.
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "plainpress.worker.jobs.child", *["--json-logs"] * json_logs],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {THREADS_VARIABLE: str(threads)},
            start_new_session=True,
        )
        self.is_ready = self.has_hung = False

    def work(
        self, articles: Sequence[Article], settings: Settings, known: Known, seconds: float
    ) -> list[Step] | PlainpressError:
        if not self.is_ready:
            self.is_ready = pickle.load(self.process.stdout) == "ready"
        deadline = threading.Timer(seconds, self._kill_as_hung)
        deadline.daemon = True
        deadline.start()
        try:
            pickle.dump((articles, settings, known, logs.subject(), seconds), self.process.stdin)
            self.process.stdin.flush()
            answer: list[Step] | PlainpressError = pickle.load(self.process.stdout)
            return answer
        finally:
            deadline.cancel()

    def _kill_as_hung(self) -> None:
        self.has_hung = True
        self.process.kill()

    def end(self) -> int:
        self.process.kill()
        status: int = self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()
        return status


class Pool:
    """Any number of threads may call `work`. Each waits for a process, and keeps it until its batch is done."""

    def __init__(self, size: int, *, hang_s: float = HANG_S, json_logs: bool = False) -> None:
        self.size, self._hang_s, self._json_logs = size, hang_s, json_logs
        self.threads = max(1, usable_cores() // size)  # for each process
        self._free_slots = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._children: set[_Child] = set()
        self._idle: list[_Child] = []
        self._is_closed = False

    def work(self, articles: Sequence[Article], known: Known, *, settings: Settings) -> list[Step]:
        with self._free_slots:
            return self._halving(articles, known, settings)

    def load_models(self, settings: Settings) -> None:
        """Fails now if they do not load on the device. A child does it, so that this process holds no GPU memory."""
        self.work([], Known(), settings=settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            children = list(self._children)
        for child in children:
            child.end()

    def _halving(self, articles: Sequence[Article], known: Known, settings: Settings) -> list[Step]:
        outcome = self._attempt(articles, known, settings)
        if isinstance(outcome, Flag) and len(articles) == 1:  # retry once: the article may not have caused the crash
            outcome = self._attempt(articles, known, settings)
        if not isinstance(outcome, Flag):
            return outcome
        if not articles:
            raise PlainpressError(f"a worker process could not load its models: {outcome.kind}")
        if len(articles) == 1:
            log.error("Article %r failed: %s", articles[0].id, outcome.message)
            return [failure(articles[0], Signer(settings), outcome)]
        middle = len(articles) // 2
        halves = (articles[:middle], articles[middle:])
        return [step for half in halves for step in self._halving(half, known, settings)]

    def _attempt(self, articles: Sequence[Article], known: Known, settings: Settings) -> list[Step] | Flag:
        child = self._take()
        seconds = self._hang_s * max(1, sum(len(article.text) for article in articles) / USUAL_SIZE)
        try:
            answer = child.work(articles, settings, known, seconds * resources(settings).time_factor)
        except _CHILD_GONE:
            return self._reap(child)
        self._idle.append(child)
        if isinstance(answer, PlainpressError):
            raise answer
        return answer

    def _take(self) -> _Child:
        with self._lock:
            self._check_open()
            child = self._idle.pop() if self._idle else _Child(self.threads, self._json_logs)
            self._children.add(child)
            return child

    def _reap(self, child: _Child) -> Flag:
        status = child.end()
        with self._lock:
            self._children.discard(child)
            self._check_open()
        if not child.is_ready:
            raise PlainpressError(f"a worker process could not start (exit status {status})")
        if child.has_hung:
            return Flag("hang", "the process that worked on this article ran past its time limit")
        return Flag("crash", f"the process that worked on this article died with exit status {status}")

    def _check_open(self) -> None:
        if self._is_closed:
            raise PlainpressError("the job was stopped")


def with_device_chosen(settings: Settings) -> Settings:
    """With `auto` settled: the GPU, if the engine gains from one and this machine has one."""
    if settings.device != "auto":
        return settings
    if resources(settings).device == "cuda":
        with contextlib.suppress(PlainpressError), Pool(1) as pool:
            pool.load_models(Settings(device="cuda"))
            return replace(settings, device="cuda")
    return replace(settings, device="cpu")


def default_size(settings: Settings) -> int:
    """The processes that suit this machine and this work."""
    if settings.device == "cuda":
        return _GPU_PROCESSES
    return max(1, usable_cores() // resources(settings).threads)
