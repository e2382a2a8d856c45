"""`plainpress check`: the fact checks, on any system's output."""

import sys
from typing import Annotated, Any

import typer
from typer import Argument, Option

from plainpress.cli import options

app = typer.Typer(rich_markup_mode=None)


@app.command()
@options.taking({name: options.INPUT[name] for name in ("format", "encoding", "delimiter", "quote")})
def check(
    source: Annotated[
        str, Argument(metavar="SOURCE|PAIRS", help="A file or a text in quotes. Alone: a file of pairs, or -.")
    ],
    output: Annotated[str | None, Argument(metavar="[OUTPUT]", help="Its rewrite: a file or a text in quotes.")] = None,
    lang: Annotated[
        str | None, Option(metavar="CODE", help="For a source that names none. Default: detect it.")
    ] = None,
    source_field: Annotated[
        str, Option("--source-field", "--text-field", metavar="FIELD", help="In a file of pairs.")
    ] = "source",
    output_field: Annotated[str, Option(metavar="FIELD", help="In a file of pairs.")] = "output",
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON for each pair.")] = False,
    **reading: Any,
) -> None:
    """Compare a rewrite with its source. The exit status is 1 if any pair needs review or cannot be checked."""
    from plainpress.cli import display, pairs
    from plainpress.tasks.settings import Settings
    from plainpress.worker.input.options import InputOptions

    with display.command("Stopped."):
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        code = Settings(lang=lang).lang
        if output is None:
            given = pairs.read_pairs(source, InputOptions(text_field=source_field, **reading), output_field)
        else:
            given = iter([pairs.read_pair(source, output, InputOptions(**reading))])
        counts = pairs.print_checked(given, code, as_json)
        if output is None:
            display.say(f"{counts.total():,} pairs: {', '.join(f'{n:,} {status}' for status, n in counts.items())}")
    raise typer.Exit(0 if counts.keys() == {"ok"} else 1)
