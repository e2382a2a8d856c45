"""`plainpress run`: a job on this machine."""

from contextlib import ExitStack
from typing import Any

import typer

from plainpress.cli import options

app = typer.Typer(rich_markup_mode=None)


@app.command()
@options.taking(options.TASK | options.INPUT | options.JOB)
def run(
    inputs: options.Inputs,
    out: options.Out,
    jobs: options.Jobs = None,
    overwrite: options.Overwrite = False,
    follow: options.Follow = False,
    webhook: options.Webhook = None,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Simplify or split articles on this machine. Run it again to resume, or to do only what has changed.

    Exit status: 0 done; 1 done, but some articles failed; 2 could not start or go on; 3 waits for answer files.
    """
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.worker.jobs.ending import LocalEnding
    from plainpress.worker.jobs.pool import Pool, default_size, with_device_chosen
    from plainpress.worker.jobs.rerun import Rerun
    from plainpress.worker.jobs.runner import run_job
    from plainpress.worker.llm.budget import Budget
    from plainpress.worker.output import dated
    from plainpress.worker.webhook import webhook_at

    with display.command(), ExitStack() as stack:
        chosen = load_config(config, jobs=jobs, webhook=webhook, **given)
        ending = stack.enter_context(LocalEnding(webhook_at(chosen.webhook), inputs, dated(out)))
        settings, out = with_device_chosen(chosen.settings()), dated(out)
        budget = Budget(settings.llm_budget)
        shown = display.JobDisplay(budget if settings.llm else None)
        with Pool(chosen.jobs or default_size(settings), hang_s=chosen.hang_seconds) as pool:
            if settings.device == "cuda":
                pool.load_models(settings)
            display.say(f"Running on the {'GPU' if settings.device == 'cuda' else 'CPU'}, with --jobs {pool.size}")
            with shown.bar, display.saying_cost(budget, settings):
                progress = run_job(
                    inputs,
                    out,
                    settings,
                    pool,
                    reading=chosen.reading(),
                    rerun=chosen.rerun(Rerun(overwrite=overwrite)),
                    follow=follow,
                    lease_s=chosen.lease_seconds,
                    budget=budget,
                    on_progress=ending.following(shown.update),
                )
        ending.progress = progress
        shown.close(progress, "standard output" if out == "-" else out)
    raise typer.Exit(1 if progress.failures else 0)
