"""What the command line shows on standard error: logs, progress and the closing summary."""

from __future__ import annotations

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from plainpress.tasks.errors import PlainpressError

if TYPE_CHECKING:
    from plainpress.worker.runner import Report

# Markup is off because messages quote file names and article ids.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)

_LOG_EVERY_S = 15  # in place of the bar, where standard error is no terminal


def say(text: str) -> None:
    console.print("".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text))


class _ConsoleHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def command() -> Iterator[None]:
    """Shows the logs, and ends a command that cannot go on with its cause and exit status 2."""
    logger = logging.getLogger("plainpress")
    logger.handlers = [_ConsoleHandler()]
    logger.setLevel(logging.INFO)
    try:
        yield
    except BrokenPipeError:  # `| head`: typer ends quietly
        raise
    except (PlainpressError, OSError) as error:
        say(f"Error: {error}")
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        say("Stopped. The same command goes on from what has been stored.")
        raise SystemExit(130) from None


def progress() -> Progress:
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def print_scores(evaluation: dict[str, Any], as_json: bool) -> None:
    """The one thing here that goes to standard output: it is the command's result."""
    if as_json:
        print(json.dumps(evaluation, indent=2))
        return
    scores = evaluation["scores"]
    width = max(map(len, scores))
    signed = f", signature {evaluation['signature']}" if evaluation["signature"] else ""
    print(f"{evaluation['data']}: {evaluation['rows']:,} rows{signed}")
    print(" " * width + "".join(f"{metric:>9}" for metric in scores["unchanged input"]))
    for system, figures in scores.items():
        print(system.ljust(width) + "".join(f"{figure:9.2f}" for figure in figures.values()))


class JobDisplay:
    def __init__(self) -> None:
        self._started = self._logged = time.monotonic()
        columns = (BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"))
        self.bar = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._task = self.bar.add_task("reading the input", total=None)

    def update(self, report: Report) -> None:
        done = report.summary.counts.total()
        rate = self._rate(report)
        left = timedelta(seconds=round((report.total - done) / rate)) if rate else "?"
        pace = f"articles, {rate:.1f} a second, {left} left" if rate else "articles"
        self.bar.update(self._task, total=report.total, completed=done, description=pace)
        if self.bar.disable and time.monotonic() - self._logged >= _LOG_EVERY_S:
            self._logged = time.monotonic()
            say(f"{done:,}/{report.total:,} {pace}")

    def close(self, report: Report, out: str) -> None:
        summary = report.summary.to_dict()
        counts = ", ".join(f"{count:,} {status}" for status, count in summary["counts"].items())
        say(f"{summary['articles']:,} articles to {out}: {counts}")
        for code, sides in summary["languages"].items():
            before, after = sides["before"], sides["after"]
            say(
                f"  {code}: {before['words_per_sentence']:.1f} → {after['words_per_sentence']:.1f} words a sentence, "
                f"{after['words'] / before['words']:.0%} of the words"
            )
        for result in report.failures:
            say(f"  failed: {'' if result.flags[0].file else result.id + ': '}{result.flags[0].message}")
        if report.reused:
            say(f"  {report.reused:,} results reused ({report.reused_parts:,} of {len(summary['parts']):,} parts)")
        pace = f", {rate:.1f} articles a second" if (rate := self._rate(report)) else ""
        say(f"  {time.monotonic() - self._started:.1f} s{pace}")

    def _rate(self, report: Report) -> float:
        """Of new work only: reused results would promise an early end."""
        return (report.summary.counts.total() - report.reused) / (time.monotonic() - self._started)
