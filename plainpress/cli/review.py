"""The commands that show results to a person."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from plainpress.cli import options
from plainpress.tasks.errors import PlainpressError

app = typer.Typer()


@app.command()
def report(
    results: Annotated[str, Argument(metavar="OUT", help="What a job wrote: a file, a folder, S3, a stream, or -.")],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The page to write.")] = Path("report.html"),
) -> None:
    """Write one HTML page on which an editor reviews a job's results, the riskiest first."""
    from plainpress.cli import display
    from plainpress.worker.backends.directory import Directory
    from plainpress.worker.review.report import digest_of, page

    with display.command("Stopped."):
        if out.suffix.lower() not in (".html", ".htm") or out.parts[0] == "s3:":
            raise PlainpressError(f"the page must be a local file whose name ends with .html, not {out}")
        with display.progress() as bar:
            reading = bar.add_task("Reading", total=None)
            digest = digest_of(results, lambda: bar.advance(reading))
        if not digest.total:
            raise PlainpressError(f"{results} holds no results")
        out.parent.mkdir(parents=True, exist_ok=True)
        Directory(out.parent).write(out.name, [page(digest, results)])
        display.say(f"Wrote {out}: {digest.total:,} articles, {digest.summary.counts['review']:,} to review")


@app.command("hard-words")
def hard_words(
    results: Annotated[str, Argument(metavar="OUT", help="What a job wrote: a file, a folder, S3, a stream, or -.")],
    most: Annotated[int, Option(min=1, metavar="N", help="Words to list.")] = 200,
) -> None:
    """Print a job's commonest hard words that nothing explains, as a CSV glossary to fill in."""
    import sys

    from plainpress.cli import display
    from plainpress.worker.edition.stored_results import stored_lines
    from plainpress.worker.output.part_format import parse_results
    from plainpress.worker.review.hard_words import glossary_to_fill_in

    with display.command("Stopped."):
        stored = (result for line, where in stored_lines(results) for result in parse_results(line, where))
        sys.stdout.buffer.write(glossary_to_fill_in(stored, most).encode("utf-8-sig"))  # Excel needs the mark


@app.command()
@options.taking(options.TASK | options.INPUT)
def show(
    given: Annotated[str, Argument(metavar="TEXT|FILE", help="A text in quotes, or any INPUT of `run` but a stream.")],
    most: Annotated[int, Option(min=1, metavar="N", help="Articles to show.")] = 5,
    config: options.ConfigFile = None,
    **chosen_options: Any,
) -> None:
    """Show a text before and after in the terminal, with its levels and flags."""
    from plainpress.cli import display, preview
    from plainpress.cli.config import load_config

    with display.command("Stopped."):
        chosen = load_config(config, **chosen_options)
        is_whole = preview.show(given, chosen.settings(), chosen.reading(), most)
    raise typer.Exit(0 if is_whole else 1)
