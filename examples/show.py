"""Prints a file of results for reading: python examples/show.py results.jsonl"""

import sys
import textwrap
from pathlib import Path

from plainpress import Result


def show(label: str, text: str) -> None:
    print(f"\n  {label}")
    for paragraph in text.splitlines():
        print(textwrap.fill(paragraph, 100, initial_indent="    ", subsequent_indent="    "))


with Path(sys.argv[1]).open("rb") as lines:
    for result in map(Result.from_json, lines):
        print(f"\n{result.title or result.id} ({result.lang}, {result.level or result.task}, {result.status})")
        show("Before", result.original)
        show("After", result.text)
        for flag in result.flags:
            print(f"\n  Note: {flag.message}")
