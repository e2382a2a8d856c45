"""`plainpress evaluate`: scores on a parallel set."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from plainpress.cli import options

app = typer.Typer(rich_markup_mode=None)


@app.command()
@options.taking(options.EVALUATED_TASK)
def evaluate(
    data: Annotated[Path, Argument(metavar="DATA", help="A parallel set of splits or of documents.")],
    outputs: Annotated[Path | None, Option(metavar="FILE", help="Score another system's outputs instead.")] = None,
    as_json: options.AsJson = False,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Score plainpress on a parallel set, beside the unchanged input and, for documents, the lead sentences."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.exporter import evaluation, parallel
    from plainpress.tasks.signature import signature

    with display.command():
        chosen, task, level = load_config(config, **given), given["task"], given["level"]
        rows = evaluation.with_languages(list(parallel.read_rows(data, chosen.lang)))
        chosen.task = task or ("simplify" if rows[0].is_document else "split")
        settings = chosen.settings()
        if outputs:
            name, signed, texts = outputs.name, None, evaluation.read_outputs(outputs, rows)
        else:
            name, signed = "plainpress", signature(settings)
            with display.progress() as bar:
                scoring = bar.add_task("Scoring", total=len(rows))
                texts = evaluation.own_outputs(rows, settings, not level, lambda count: bar.advance(scoring, count))
        scores = evaluation.compare(rows, name, texts)
        display.print_scores({"data": data.name, "rows": len(rows), "signature": signed, "scores": scores}, as_json)
