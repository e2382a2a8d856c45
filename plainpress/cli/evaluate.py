"""`plainpress evaluate`: scores on a parallel set, or on one that is labelled for faithfulness."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from plainpress.cli import options
from plainpress.tasks.errors import PlainpressError

app = typer.Typer(rich_markup_mode=None)


@app.command()
@options.taking(options.EVALUATED_TASK)
def evaluate(
    data: Annotated[
        Path, Argument(metavar="DATA", help="A parallel set of splits or of documents, or outputs labelled `faithful`.")
    ],
    outputs: Annotated[Path | None, Option(metavar="FILE", help="Score another system's outputs instead.")] = None,
    dev: Annotated[
        Path | None, Option(metavar="FILE", help="For a labelled set: choose the threshold on this.")
    ] = None,
    as_json: options.AsJson = False,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Score plainpress on a parallel set, beside the unchanged input and, for documents, the lead sentences.

    On a labelled set, score the fact checks.
    """
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.exporter import evaluation, faithfulness, parallel
    from plainpress.tasks.signature import signature
    from plainpress.worker.llm import driver_for

    with display.command():
        chosen, task, level = load_config(config, **given), given["task"], given["level"]
        if faithfulness.is_labelled_set(data):
            display.print_scores(_score_checks(data, dev, chosen.lang), as_json)
            return
        if dev:
            raise PlainpressError(f"--dev is for labelled sets, and the first row of {data} has no `faithful`")
        rows = evaluation.with_languages(list(parallel.read_rows(data, chosen.lang)))
        chosen.task = task or ("simplify" if rows[0].is_document else "split")
        settings = chosen.settings()
        settings.check_one_level("`evaluate`")
        if outputs:
            name, signed, texts = outputs.name, None, evaluation.read_outputs(outputs, rows)
        else:
            name, signed = "plainpress", signature(settings)
            with display.progress() as bar, driver_for(settings) as driver:
                results = driver.stream(evaluation.as_batches(rows, not level))
                texts = [result.text for result in bar.track(results, len(rows), description="Scoring")]
        scores = evaluation.compare(rows, name, texts)
        display.print_scores({"data": data.name, "rows": len(rows), "signature": signed, "scores": scores}, as_json)


def _score_checks(data: Path, dev: Path | None, lang: str | None) -> dict[str, Any]:
    from plainpress.cli import display
    from plainpress.exporter.faithfulness import read_labelled, score_checks
    from plainpress.tasks.models.checker import INSTALL, checker_identity

    rows, dev_rows = read_labelled(data, lang), read_labelled(dev, lang) if dev else []
    if not (checker := checker_identity()):
        display.say(f"The checker is not installed, so only the words are compared. {INSTALL} installs it.")
    with display.progress() as bar:
        checking = bar.add_task("Checking", total=len(rows) + len(dev_rows))
        scores = score_checks(rows, dev_rows, lambda: bar.advance(checking))
    return {"data": data.name, "rows": len(rows), "signature": checker, "scores": scores}
