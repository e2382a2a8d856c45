"""What the command line shows on standard error: logs, progress and the closing summary."""

from __future__ import annotations

import json
import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from plainpress.tasks.errors import AnswersAwaitedError, PlainpressError
from plainpress.worker.urls import redact

if TYPE_CHECKING:
    from plainpress.tasks.settings import Settings
    from plainpress.worker.jobs.progress import Progress as JobProgress
    from plainpress.worker.llm.budget import Budget

# Markup is off because messages quote file names and article ids.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)

_LOG_EVERY_S = 15  # in place of the bar, where standard error is no terminal


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in redact(text))


def say(text: str) -> None:
    console.print(printable(text))


class _ConsoleHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def command(stopped: str = "Stopped. The same command goes on from what has been stored.") -> Iterator[None]:
    """Shows the logs, and ends a command that cannot go on with its cause and exit status 2."""
    logger = logging.getLogger("plainpress")
    logger.handlers = [_ConsoleHandler()]
    logger.setLevel(logging.INFO)
    try:
        yield
    except BrokenPipeError:  # `| head`: typer ends quietly
        raise
    except AnswersAwaitedError as awaited:
        say(str(awaited))
        raise SystemExit(3) from None
    except (PlainpressError, OSError) as error:
        say(f"Error: {error}")
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        say(stopped)
        os._exit(130)  # cleanup is done; don't wait for threads that are retrying a server


@contextmanager
def saying_cost(budget: Budget, settings: Settings) -> Iterator[None]:
    """Says what the run has paid for, however it ends."""
    try:
        yield
    finally:
        if settings.llm:
            say(f"This run made {budget.paid.calls:,} calls, for {budget.paid.tokens:,} tokens")


def progress() -> Progress:
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def print_scores(evaluation: dict[str, Any], as_json: bool) -> None:
    """Prints to standard output, unlike the rest of this module, because the scores are the command's result."""
    if as_json:
        print(json.dumps(evaluation, indent=2))
        return
    scores = evaluation["scores"]
    width = max(map(len, scores))
    signed = f", signature {evaluation['signature']}" if evaluation["signature"] else ""
    print(f"{evaluation['data']}: {evaluation['rows']:,} rows{signed}")
    print(" " * width + "".join(f"{metric:>9}" for metric in next(iter(scores.values()))))
    for system, figures in scores.items():
        print(system.ljust(width) + "".join(f"{figure:9.2f}" for figure in figures.values()))


class JobDisplay:
    def __init__(self, budget: Budget | None = None) -> None:
        """With `budget`, the bar also counts the tokens of each call as it ends, long before its batch does."""
        self._started = self._logged = time.monotonic()
        columns = [BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}")]
        if budget:
            columns.append(TextColumn("({task.fields[budget].paid.tokens:,} tokens paid for in this run)"))
        self.bar = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._task = self.bar.add_task("reading the input", total=None, budget=budget)

    def update(self, progress: JobProgress) -> None:
        described = ", ".join(["articles", *pace(progress)])
        self.bar.update(self._task, total=progress.total, completed=progress.done, description=described)
        if self.bar.disable and time.monotonic() - self._logged >= _LOG_EVERY_S:
            self._logged = time.monotonic()
            say(f"{fraction(progress)} {described}")

    def close(self, progress: JobProgress, out: str) -> None:
        say(f"{progress.done:,} articles to {out}: {counts(progress)}")
        for code, sides in progress.languages.items():
            before, after = sides["before"], sides["after"]
            say(
                f"  {code}: {before['words_per_sentence']:.1f} → {after['words_per_sentence']:.1f} words a sentence, "
                f"{after['words'] / before['words']:.0%} of the words"
            )
        if llm := progress.llm:
            say(
                f"  the results rest on {llm['calls']:,} calls, with {llm['prompt_tokens']:,} tokens in and "
                f"{llm['completion_tokens']:,} out; {llm['fallbacks']:,} have a fall-back"
            )
        for failure in progress.failures:
            say(f"  failed: {failure}")
        if progress.reused:
            say(f"  {progress.reused:,} results reused ({progress.reused_parts:,} of {progress.parts:,} parts)")
        if progress.changes:
            say(f"  changes: {', '.join(f'{count:,} {kind}' for kind, count in progress.changes.items())}")
        rate = f", {progress.rate:.1f} articles a second" if progress.rate else ""
        say(f"  {time.monotonic() - self._started:.1f} s{rate}")


def fraction(progress: JobProgress) -> str:
    return f"{progress.done:,}" + ("" if progress.total is None else f"/{progress.total:,}")


def counts(progress: JobProgress) -> str:
    return ", ".join(f"{count:,} {status}" for status, count in progress.counts.items())


def pace(progress: JobProgress) -> Iterator[str]:
    if progress.rate:
        yield f"{progress.rate:.1f} a second"
    if progress.llm:
        yield f"{progress.llm['prompt_tokens'] + progress.llm['completion_tokens']:,} tokens"
    if progress.seconds_left is not None:
        yield f"{timedelta(seconds=round(progress.seconds_left))} left"
