"""Processes that do batches. None starts before there is work, and a crash costs only the article that caused it."""

import contextlib
import math
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from plainpress.tasks.article import Article
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.pipeline import failure
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_CHILD_GONE = (EOFError, OSError, ValueError, pickle.UnpicklingError)


def usable_cores() -> int:
    """The cores that this process may use, a container's quota included."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # no cgroup, or "max"
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


class _Child:
    def __init__(self) -> None:
        # -P keeps the working folder off its path. In a session of its own it gets no Ctrl-C: the runner ends it.
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "plainpress.worker.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
            start_new_session=True,
        )
        self.is_ready = False

    def work(self, articles: Sequence[Article], settings: Settings) -> list[Result]:
        if not self.is_ready:
            self.is_ready = pickle.load(self.process.stdout) == "ready"
        pickle.dump((articles, settings), self.process.stdin)
        self.process.stdin.flush()
        answer: list[Result] | PlainpressError = pickle.load(self.process.stdout)
        if isinstance(answer, PlainpressError):
            raise answer
        return answer

    def end(self) -> int:
        self.process.kill()
        status: int = self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()
        return status


class Pool:
    """Each of its threads feeds one child process."""

    def __init__(self, jobs: int, settings: Settings, signature: str) -> None:
        self._settings, self._signature = settings, signature
        self._threads = ThreadPoolExecutor(jobs)
        self._children: dict[int, _Child] = {}
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(self, articles: Sequence[Article]) -> Future[list[Result]]:
        return self._threads.submit(self._work, articles)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            children = list(self._children.values())
        for child in children:
            child.end()
        self._threads.shutdown(cancel_futures=True)

    def _work(self, articles: Sequence[Article]) -> list[Result]:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise PlainpressError("the job was stopped")
            child = self._children[thread] = self._children.get(thread) or _Child()
        try:
            return child.work(articles, self._settings)
        except _CHILD_GONE:
            status = child.end()
            with self._lock:
                del self._children[thread]
        if not child.is_ready:
            raise PlainpressError(f"a worker process could not start (exit status {status})")
        if len(articles) == 1:
            cause = Flag("crash", f"the process that worked on this article died with exit status {status}")
            return [failure(articles[0], self._settings, self._signature, cause)]
        middle = len(articles) // 2
        return self._work(articles[:middle]) + self._work(articles[middle:])
