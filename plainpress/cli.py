"""The command line. Commands import what they need as they run, so that `--help` answers at once."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from plainpress import fleet_cli, model_cli, options, review_cli

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(model_cli.app, name="model")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"plainpress {version('plainpress')}")
        raise typer.Exit


@app.callback()
def _plainpress(
    version: Annotated[bool, Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Make a news archive easier to read, in English, German and Portuguese."""


@app.command()
@options.taking(options.TASK | options.INPUT | options.JOB)
def run(
    inputs: options.Inputs,
    out: options.Out,
    jobs: Annotated[int | None, Option(metavar="N", help="Processes. Default: by the cores and the engine.")] = None,
    overwrite: options.Overwrite = False,
    follow: options.Follow = False,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Simplify or split articles on this machine. Run it again to resume, or to do only what has changed.

    Exit status: 0 done; 1 done, but some articles failed; 2 could not start or go on.
    """
    from plainpress import display
    from plainpress.config import load_config
    from plainpress.worker.pool import Pool, on_a_device, usual_size
    from plainpress.worker.runner import run_job
    from plainpress.worker.stores import dated

    with display.command():
        chosen = load_config(config, jobs=jobs, **given)
        settings, out, shown = on_a_device(chosen.settings()), dated(out), display.JobDisplay()
        with Pool(chosen.jobs or usual_size(settings), hang_s=chosen.hang_seconds) as pool:
            if settings.device == "cuda":
                pool.load_models(settings)
            display.say(f"Running on the {'GPU' if settings.device == 'cuda' else 'CPU'}, with --jobs {pool.size}")
            with shown.bar:
                progress = run_job(
                    inputs,
                    out,
                    settings,
                    pool,
                    reading=chosen.reading(),
                    overwrite=overwrite,
                    follow=follow,
                    lease_s=chosen.lease_seconds,
                    on_progress=shown.update,
                )
        shown.close(progress, "standard output" if out == "-" else out)
    raise typer.Exit(1 if progress.failures else 0)


app.add_typer(review_cli.app)
app.add_typer(fleet_cli.app)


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
    from plainpress import display
    from plainpress.config import load_config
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


def main() -> None:
    app(prog_name="plainpress")
