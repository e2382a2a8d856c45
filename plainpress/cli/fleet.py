"""The commands of the fleet."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from plainpress.cli import options

if TYPE_CHECKING:
    from plainpress.cli.config import Config
    from plainpress.jobs import Job
    from plainpress.worker.fleet.scheduled_run import ScheduledRun

app = typer.Typer(rich_markup_mode=None)

JobId = Annotated[str, Argument(metavar="JOB", help="The id that `submit` printed.")]
Wait = Annotated[bool, Option("--wait", help="Show the job's progress until it ends, and exit as `run` does.")]
Scheduled = Annotated[
    str | None, Option(metavar="CRON", help="When cron runs this command, so that a missed or refused run shows.")
]

_GOES_ON = "Stopped waiting. The job goes on: see `plainpress status`, or `plainpress cancel`."


@app.command()
@options.taking(options.TASK | options.INPUT | options.JOB)
def submit(
    inputs: options.Inputs,
    out: options.Out,
    wait: Wait = False,
    scheduled: Scheduled = None,
    overwrite: options.Overwrite = False,
    follow: options.Follow = False,
    redis_url: options.RedisUrl = None,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Give a job to the workers, and print its id. Submit it again to join it, resume it or do what has changed."""
    from plainpress import jobs
    from plainpress.cli import display
    from plainpress.cli.config import load_config

    with display.command(_GOES_ON), ExitStack() as stack:
        chosen = load_config(config, redis_url=redis_url, **given)
        run = None if scheduled is None else stack.enter_context(_scheduled_run(chosen, scheduled, inputs, out))
        job = jobs.submit(
            inputs,
            out,
            chosen.settings(),
            reading=chosen.reading(),
            redis_url=chosen.redis_url,
            overwrite=overwrite,
            follow=follow,
            update=bool(chosen.update),
            keep_existing=bool(chosen.keep_existing),
            reread=bool(chosen.reread),
        )
        if run:
            run.submitted(job.id)
        print(job.id, flush=True)
        _wait_or_leave(job, wait)


@app.command()
def worker(
    concurrency: Annotated[int | None, Option(metavar="N", help="Processes. Default: as `run --jobs`.")] = None,
    model: Annotated[Path | None, Option(metavar="BUNDLE", help="This machine's copy of the jobs' generator.")] = None,
    device: options.Device = None,
    llm: Annotated[str | None, Option(metavar="URL", help="The one language model that it may call.")] = None,
    llm_concurrency: options.LlmConcurrency = None,
    queues: Annotated[str | None, Option(metavar="cpu|gpu|cpu,gpu", help="Default: by the device.")] = None,
    metrics: Annotated[str | None, Option(metavar="[HOST:]PORT", help="Serve /metrics and /health.")] = None,
    webhook: options.Webhook = None,
    redis_url: options.RedisUrl = None,
    config: options.ConfigFile = None,
) -> None:
    """Work on submitted jobs. SIGTERM or Ctrl-C finishes the batches in hand; a second one stops at once."""
    import os
    from dataclasses import replace

    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.tasks.engines import resources
    from plainpress.worker import logs
    from plainpress.worker.fleet.node import run_worker
    from plainpress.worker.jobs.pool import Pool, default_size, with_device_chosen
    from plainpress.worker.webhook import webhook_at

    with display.command("Stopped."):
        chosen = load_config(
            config,
            concurrency=concurrency,
            model=model,
            device=device,
            llm=llm,
            llm_concurrency=llm_concurrency,
            queues=queues,
            metrics=metrics,
            webhook=webhook,
            redis_url=redis_url,
        )
        settings = with_device_chosen(chosen.without_llm().settings())
        logs.log_as_json()
        size = chosen.concurrency or default_size(settings)
        with Pool(size, hang_s=chosen.hang_seconds, json_logs=True) as pool:
            if settings.device == "cuda" and resources(settings).device == "cpu" and "cpu" in (chosen.queues or ""):
                pool.load_models(replace(settings, model=None))  # tries the GPU: an int8 bundle would refuse it
                pool.load_models(replace(settings, device="cpu"))
            elif resources(settings).loads_at_start or settings.device == "cuda":
                pool.load_models(settings)
            run_worker(
                chosen.redis_url,
                pool,
                device=settings.device,
                model_folders={"model": chosen.model} if chosen.model else {},
                llm=chosen.own_llm(),
                queues=chosen.queues,
                lease_s=chosen.lease_seconds,
                metrics_at=None if chosen.metrics is None else str(chosen.metrics),
                webhook=webhook_at(chosen.webhook),
            )
    os._exit(0)  # don't wait for planner threads that are retrying a server


@app.command()
def status(
    job: Annotated[str | None, Argument(metavar="[JOB]", help="Default: all jobs of the last seven days.")] = None,
    as_json: options.AsJson = False,
    redis_url: options.RedisUrl = None,
    config: options.ConfigFile = None,
) -> None:
    """Show jobs with their progress, rate, time left and failures, and the live workers."""
    from plainpress.cli import display, fleet_display
    from plainpress.cli.config import load_config
    from plainpress.worker.fleet import registry
    from plainpress.worker.fleet.job_store import JobStore
    from plainpress.worker.fleet.schedule_store import ScheduleStore

    with display.command("Stopped."):
        job_store = JobStore(load_config(config, redis_url=redis_url).redis_url)
        workers = registry.WorkerRegistry(job_store).live()
        statuses = [
            registry.status_of(record, workers) for record in ([job_store.get(job)] if job else job_store.jobs())
        ]
        schedules = [] if job else ScheduleStore(job_store).current()
        (fleet_display.print_json if as_json else fleet_display.print_tables)(statuses, workers, schedules)


@app.command()
def retry(
    job: JobId, wait: Wait = False, redis_url: options.RedisUrl = None, config: options.ConfigFile = None
) -> None:
    """Restart a finished job. Only failed, new or missing articles are processed."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.jobs import Job

    with display.command(_GOES_ON):
        found = Job(job, redis_url=load_config(config, redis_url=redis_url).redis_url)
        found.retry()
        _wait_or_leave(found, wait)


@app.command()
def cancel(job: JobId, redis_url: options.RedisUrl = None, config: options.ConfigFile = None) -> None:
    """Stop a job. What it has stored stays, and `retry` goes on from it."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.jobs import Job

    with display.command("Stopped."):
        Job(job, redis_url=load_config(config, redis_url=redis_url).redis_url).cancel()
        display.say(f"Cancelled job {job}")


@app.command()
def beat(
    webhook: options.Webhook = None, redis_url: options.RedisUrl = None, config: options.ConfigFile = None
) -> None:
    """Submit the jobs of the settings file's [[schedule]] tables, each at its time."""
    import signal
    import sys

    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.worker import logs
    from plainpress.worker.fleet.schedule import ScheduledJob, run_beat
    from plainpress.worker.webhook import webhook_at

    with display.command("Stopped."):
        chosen = load_config(config, webhook=webhook, redis_url=redis_url)
        jobs = [
            ScheduledJob(
                each.inputs,
                each.out,
                each.settings(chosen.settings()),
                each.reading(chosen.reading()),
                each.cron,
                each.every,
                each.rerun(chosen.rerun()),
            )
            for each in chosen.schedule
        ]
        logs.log_as_json()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # as PID 1 in a container, it would ignore SIGTERM
        run_beat(chosen.redis_url, jobs, chosen.timezone, chosen.lease_seconds, webhook_at(chosen.webhook))


@app.command()
def unschedule(
    out: Annotated[str, Argument(metavar="OUT", help="The schedule, as `status` names it.")],
    redis_url: options.RedisUrl = None,
    config: options.ConfigFile = None,
) -> None:
    """Forget a schedule that you have removed, so that its runs no longer count as missed."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.worker.fleet.job_store import JobStore
    from plainpress.worker.fleet.schedule_store import ScheduleStore, name_of

    with display.command("Stopped."):
        ScheduleStore(JobStore(load_config(config, redis_url=redis_url).redis_url)).remove(name_of(out))
        display.say(f"Forgot the schedule for {out}")


@app.command()
def doctor(
    locations: Annotated[list[str] | None, Argument(metavar="[LOCATION...]", help="S3 URLs, streams, paths.")] = None,
    fetch: Annotated[bool, Option("--fetch", help="Fetch the spaCy pipelines that are missing.")] = False,
    redis_url: options.RedisUrl = None,
    config: options.ConfigFile = None,
) -> None:
    """Say what is installed and reachable. Exit status 1 if something that the settings ask for is not."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.cli.doctor import examine

    with display.command("Stopped."):
        has_fault = False
        for finding in examine(load_config(config, redis_url=redis_url), locations or [], fetch=fetch):
            print(display.printable(f"{finding.verdict:<7}{finding.subject:<10}{finding.text}"), flush=True)
            has_fault |= finding.verdict == "FAULT"
    raise typer.Exit(int(has_fault))


def _scheduled_run(chosen: "Config", cron: str, inputs: list[str], out: str) -> "ScheduledRun":
    from plainpress.worker.fleet.schedule_store import name_of
    from plainpress.worker.fleet.scheduled_run import ScheduledRun
    from plainpress.worker.fleet.timing import Timing
    from plainpress.worker.output import dated
    from plainpress.worker.webhook import webhook_at

    timing = Timing(cron, timezone=chosen.timezone)
    return ScheduledRun(chosen.redis_url, name_of(out), timing, inputs, dated(out), webhook_at(chosen.webhook))


def _wait_or_leave(job: "Job", wait: bool) -> None:
    from plainpress.cli.fleet_display import WaitingDisplay

    shown = WaitingDisplay()
    if not wait:
        shown.say_notes(job.status())
        return
    with shown.bar:
        ended = job.wait(on_status=shown.follow)
    shown.close(ended, ended.out)
    raise typer.Exit(1 if ended.failures else 0)
