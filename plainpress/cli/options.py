"""The options that several commands share. Unset ones are None, so that variables and the TOML file can fill them."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="Files, folders, globs, s3://bucket/prefix, redis://host/db?stream=NAME, or -."),
]
Out = Annotated[
    str,
    Option(
        "--out", "-o", metavar="OUT", help="name.jsonl, .csv or .parquet, folder/, s3://bucket/prefix/, a stream, or -."
    ),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the results of another job in OUT.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Processes. Default: by the cores and the engine.")]
Follow = Annotated[bool, Option("--follow", help="Keep consuming a Redis stream.")]
RedisUrl = Annotated[str | None, Option(metavar="URL", help="The fleet's Redis. Default: redis://localhost:6379/0.")]
Webhook = Annotated[str | None, Option(metavar="URL", help="Post each job's summary there, as JSON.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON in place of the table.")]
Device = Annotated[str | None, Option(metavar="auto|cpu|cuda", help="Default: auto.")]
Llm = Annotated[
    str | None,
    Option(metavar="URL", help="Rewrite with this OpenAI-compatible server. Its key is PLAINPRESS_LLM_API_KEY."),
]
LlmConcurrency = Annotated[int | None, Option(metavar="N", help="The most requests in flight. Default: 16.")]
ConfigFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="PLAINPRESS_CONFIG", help="Default: plainpress.toml, if it exists.")
]


def _valued(kind: Any, metavar: str, help: str) -> Any:
    return Annotated[kind | None, Option(metavar=metavar, help=help)]


def _text(metavar: str, help: str) -> Any:
    return _valued(str, metavar, help)


def _switch(name: str, help: str) -> Any:
    return Annotated[bool | None, Option(name, help=help)]


TASK: dict[str, Any] = {
    "task": _text("simplify|split", "split drops nothing. Default: simplify."),
    "level": _text("A1|A2|B1|simple", "Default: B1. simple is a short summary. A2,B1 gives both."),
    "lang": _text("CODE", "For articles that name no language. Default: detect it."),
    "keep": _valued(float, "FRACTION", "Shorten to this share of the words. Default: drop no statement."),
    "split_style": _text("safe|paper|many", "Default: safe. many splits short sentences too; paper is unguarded."),
    "glossary": _valued(Path, "FILE", "CSV: your own replacements, explanations and terms that never change."),
    "require_level": _switch("--require-level", "Send a result that misses its level to review."),
    "model": _valued(Path, "BUNDLE", "An exported generator. Default: the edit engine."),
    "beams": _valued(int, "N", "For a generator. Default: 6. 1 is greedy, and faster."),
    "fallback": _text("edit|none", "If rewritten text fails a check. Default: edit. none keeps it, for review."),
    "splitter": _valued(Path, "DIR", "A splitter that you trained. Default: the shipped one."),
    "device": Device,
    "llm": Llm,
    "llm_batch": _valued(Path, "DIR", "In place of --llm: exchange OpenAI Batch files in this folder."),
    "llm_model": _text("NAME", "The language model, or Azure's deployment."),
    "llm_judge": _text("NAME", "Another model of that server, to judge the drafts. Default: the same."),
    "style": _valued(Path, "FILE", "Your house rules for the language model, in plain text."),
    "llm_options": _text("JSON", 'More fields for each request, such as {"reasoning_effort": "low"}.'),
    "llm_cache": _text("PLACE", "A folder or S3 prefix for the answers. Default: beside the parts."),
    "llm_concurrency": LlmConcurrency,
    "llm_timeout": _valued(float, "SECONDS", "For one answer. Default: 300."),
    "llm_patience": _valued(float, "SECONDS", "How long to wait out an outage before stopping. Default: 600."),
    "llm_budget": _valued(int, "TOKENS", "Stop when this run has paid for so many. The next run goes on."),
}
INPUT: dict[str, Any] = {
    "format": _text("NAME", "csv, json, xml, html, markdown, text and so on. Default: by each file's name."),
    "encoding": _text("NAME", "Default: UTF-8, UTF-16 or Windows-1252, whichever a file is."),
    "text_field": _text("FIELD", "The body's name, dotted path or column number. Default: a usual name."),
    "id_field": _text("FIELD", "Likewise for the id."),
    "title_field": _text("FIELD", "Likewise for the title."),
    "lang_field": _text("FIELD", "Likewise for the language."),
    "delimiter": _text("CHARACTER", "Of a table, or tab. Default: what fits its first rows."),
    "quote": _text("CHARACTER", "Of a table, or none. Default: what fits its first rows."),
    "post_types": _text("TYPE,...", "The articles of a WordPress export. Default: post,page."),
}
# `evaluate` takes the default task and level from the data set.
EVALUATED_TASK: dict[str, Any] = TASK | {
    "task": _text("simplify|split", "Default: by the kind of set."),
    "level": _text("A1|A2|B1|simple", "Default: each row's own."),
}
JOB: dict[str, Any] = {
    "limit": _valued(int, "N", "Try the job on its first articles."),
    "html": _switch("--html", "Add each result as HTML paragraphs."),
    "update": _switch("--update", "INPUT holds only new and changed articles. The other results stay."),
    "keep_existing": _switch("--keep-existing", "New settings and models apply only to new and changed articles."),
    "reread": _switch("--reread", "Read every source and part, even those whose size and time are unchanged."),
}


def taking(shared: dict[str, Any]) -> Callable[[Any], Any]:
    """A decorator that adds these options to a command. The command receives them in its **kwargs."""

    def extended(command: Any) -> Any:
        own = list(inspect.signature(command).parameters.values())[:-1]
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        added = [inspect.Parameter(name, kind, default=None, annotation=each) for name, each in shared.items()]
        required = sum(each.default is each.empty for each in own)
        command.__signature__ = inspect.Signature([*own[:required], *added, *own[required:]])
        command.__annotations__ |= shared
        return command

    return extended
