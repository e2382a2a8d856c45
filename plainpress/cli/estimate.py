"""`plainpress estimate`: what `run` would do and cost."""

import json
from datetime import timedelta
from typing import Annotated, Any

import typer
from typer import Option

from plainpress.cli import options
from plainpress.tasks.errors import PlainpressError

app = typer.Typer(rich_markup_mode=None)

FORMAT = 1

_PROMPT_SPEEDUP = 50  # a server reads a prompt about so many times faster than it writes
_REASONS = {
    "new": "new",
    "changed": "changed",
    "failed": "failed last time",
    "glossary": "hold a glossary row that has changed",
    "settings": "were made with other settings, models or rules",
}


@app.command()
@options.taking(options.TASK | options.INPUT | options.JOB)
def estimate(
    inputs: options.Inputs,
    out: options.Out,
    price_in: Annotated[float | None, Option(min=0, metavar="PRICE", help="For a million tokens of prompts.")] = None,
    price_out: Annotated[float | None, Option(min=0, metavar="PRICE", help="For a million tokens of answers.")] = None,
    llm_speed: Annotated[float, Option(min=0.1, metavar="N", help="Tokens a second, in one answer.")] = 50,
    jobs: options.Jobs = None,
    as_json: options.AsJson = False,
    config: options.ConfigFile = None,
    **given: Any,
) -> None:
    """Say what `run` would do and cost, from a sample. It writes nothing, and calls no language model."""
    from plainpress.cli import display
    from plainpress.cli.config import load_config
    from plainpress.tasks.models.sessions import usable_cores
    from plainpress.worker.jobs.estimate import estimate_job
    from plainpress.worker.jobs.pool import default_size
    from plainpress.worker.output import dated

    with display.command("Stopped."):
        if (price_in is None) != (price_out is None):
            raise PlainpressError("give both --price-in and --price-out, or neither")
        chosen = load_config(config, jobs=jobs, **given)
        settings = chosen.settings()
        found = estimate_job(inputs, dated(out), settings, chosen.reading(), chosen.rerun())
    usage, seconds = found.usage, found.core_seconds / min(chosen.jobs or default_size(settings), usable_cores())
    if settings.llm and usage.calls:
        writing = (usage.completion_tokens + usage.prompt_tokens / _PROMPT_SPEEDUP) / llm_speed
        seconds = max(seconds, writing / min(settings.llm_concurrency, found.to_do))
    has_prices = price_in is not None and price_out is not None
    money = (usage.prompt_tokens * (price_in or 0) + usage.completion_tokens * (price_out or 0)) / 1_000_000
    figures = {
        "format": FORMAT,
        **{
            name: getattr(found, name)
            for name in ("articles", "reused", "left_out", "to_do", "sampled", "calibrated_on")
        },
        "reasons": {reason: found.reasons[reason] for reason in _REASONS},
        **{name: round(count) for name, count in vars(usage).items()},
        "seconds": round(seconds, 1),
        "money": round(money, 4) if has_prices else None,
    }
    print(json.dumps(figures, indent=2) if as_json else _as_table(figures, settings.uses_llm, bool(settings.llm_batch)))


def _as_table(figures: dict[str, Any], uses_llm: bool, uses_files: bool) -> str:
    rows = {"articles": "{articles:,}: {to_do:,} to do, {reused:,} stored, {left_out:,} skipped or unreadable"}
    if reasons := [f"{count:,} {_REASONS[reason]}" for reason, count in figures["reasons"].items() if count]:
        rows["to do"] = "; ".join(reasons)
    if uses_llm:
        rows |= {"calls": "{calls:,}", "tokens": "{prompt_tokens:,} in, {completion_tokens:,} out"}
        rows["money"] = "give --price-in and --price-out" if figures["money"] is None else "{money:,.2f}"
    rows["time"] = f"{timedelta(seconds=round(figures['seconds']))}{', and the waits for the batches' * uses_files}"
    rows["sample"] = "{sampled:,} articles"
    if figures["calibrated_on"]:
        rows["sample"] += ", and what {calibrated_on:,} stored results have cost"
    return "\n".join(f"{name:<10}{text.format(**figures)}" for name, text in rows.items())
