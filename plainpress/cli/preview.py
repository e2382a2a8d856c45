"""`plainpress show`: before and after, side by side in the terminal."""

import os
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from plainpress.cli.display import say
from plainpress.tasks.article import Article
from plainpress.tasks.result import Flag, Result
from plainpress.tasks.settings import Settings
from plainpress.worker.input.options import InputOptions
from plainpress.worker.input.readers.entries import Entry, Skipped, Unreadable
from plainpress.worker.input.sources import Archive
from plainpress.worker.llm import driver_for
from plainpress.worker.review.marking import Marker, Stretch

_MOST_CHARACTERS = 20_000
_SIDE_BY_SIDE_FROM = 100  # columns


def show(given: str, settings: Settings, reading: InputOptions, most: int) -> bool:
    """False if an article failed."""
    console, is_whole = Console(markup=False, emoji=False, highlight=False), True
    entries = list(islice(entries_of(given, reading), most + 1))
    articles = [
        each for entry in entries[:most] if isinstance(entry, Article) for each in settings.at_each_level(entry)
    ]
    with driver_for(settings) as driver:
        results = iter(list(driver.stream([articles] if articles else [])))
    for entry in entries[:most]:
        if isinstance(entry, Unreadable):
            say(f"failed: {given}{f', line {entry.line}' if entry.line else ''}: {entry.reason}")
            is_whole = False
        elif isinstance(entry, Skipped):
            say(f"skipped: {entry.id}: {entry.reason}")
        else:
            for result in islice(results, len(settings.at_each_level(entry))):
                _print(result, console)
                is_whole &= result.status != "failed"
    if len(entries) > most:
        say(f"There are more than {most}: see --most, or use `run` and `report`.")
    return is_whole


def is_text(given: str) -> bool:
    """An argument of several words is the text itself, unless a file of that name exists."""
    return len(given.split()) > 1 and not os.path.exists(given)  # noqa: PTH110 (Path.exists raises for a long text)


def entries_of(given: str, reading: InputOptions) -> Iterator[Entry]:
    if is_text(given):
        yield Article(given)
        return
    with tempfile.TemporaryDirectory(prefix="plainpress-") as scratch:
        yield from (entry for _, entry in Archive([given], Path(scratch), lambda location: False, reading))


def describe(flag: Flag) -> str:
    return harmless(f"{flag.kind}: {flag.message} ({flag.severity})")


def _print(result: Result, console: Console) -> None:
    aim = f", aimed at {result.level}" if result.level else ""
    console.print(Text(harmless(f"{result.title or result.id} ({result.lang}{aim}): {result.status}"), "bold"))
    if result.easy_title:
        console.print(harmless(f"  easy headline: {result.easy_title}"))
    if result.measured:
        marker = Marker(result)
        sides = {
            _heading("Before", result): _styled(marker.source((0, _MOST_CHARACTERS)), result.original),
            _heading("After", result): _styled(marker.output((0, _MOST_CHARACTERS)), result.text),
        }
        for group in [sides] if console.width >= _SIDE_BY_SIDE_FROM else [dict([side]) for side in sides.items()]:
            table = Table(box=box.SIMPLE_HEAD, expand=True)
            for heading in group:
                table.add_column(heading, ratio=1, overflow="fold")
            table.add_row(*group.values())
            console.print(table)
    for explanation in result.explanations:
        console.print(harmless(f"  {explanation.term}: {explanation.text}"))
    for flag in result.flags:
        console.print(f"  {describe(flag)}")
    if words := result.measured.get("hard_words"):
        console.print(f"  hard words: {', '.join(words)}")
    console.print()


def _heading(side: str, result: Result) -> str:
    measured = result.measured[side.lower()]
    return f"{side}: {measured['level']}, {measured['words']} words, {measured['words_per_sentence']} a sentence"


def _styled(stretches: list[Stretch], whole: str) -> Text:
    styles = ("reverse" if each.flags else "dim strike" if each.is_dropped else "" for each in stretches)
    cut = " […]" if len(whole) > _MOST_CHARACTERS else ""
    return Text.assemble(*zip((harmless(each.text) for each in stretches), styles, strict=True), cut)


def harmless(text: str) -> str:
    """Without the control characters by which an article could steer the terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " * letter.isspace() for letter in text)
