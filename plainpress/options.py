"""The options that several commands share. Unset ones are None, so that variables and the TOML file can fill them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="Files, folders, globs, s3://bucket/prefix, redis://host/db?stream=NAME, or -."),
]
Out = Annotated[
    str, Option("--out", "-o", metavar="OUT", help="name.jsonl, folder/, s3://bucket/prefix/, a stream, or -.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace the results of another job in OUT.")]
Follow = Annotated[bool, Option("--follow", help="Keep consuming a Redis stream.")]
RedisUrl = Annotated[str | None, Option(metavar="URL", help="The fleet's Redis. Default: redis://localhost:6379/0.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON in place of the table.")]
Task = Annotated[str | None, Option(metavar="simplify|split", help="split drops nothing. Default: simplify.")]
Level = Annotated[str | None, Option(metavar="A1|A2|B1|simple", help="Default: B1. simple is a short summary.")]
Lang = Annotated[str | None, Option(metavar="CODE", help="For articles that name no language. Default: detect it.")]
Keep = Annotated[
    float | None, Option(metavar="FRACTION", help="Share of the words to keep; 1 keeps all. Default: by level.")
]
SplitStyle = Annotated[
    str | None,
    Option(metavar="safe|paper|many", help="Default: safe. many splits short sentences too; paper is unguarded."),
]
Splitter = Annotated[Path | None, Option(metavar="DIR", help="A splitter that you trained. Default: the shipped one.")]
Glossary = Annotated[
    Path | None, Option(metavar="FILE", help="CSV: your own replacements, explanations and terms that never change.")
]
RequireLevel = Annotated[bool | None, Option("--require-level", help="Send a result that misses its level to review.")]
Model = Annotated[Path | None, Option(metavar="BUNDLE", help="An exported generator. Default: the edit engine.")]
Beams = Annotated[int | None, Option(metavar="N", help="For a generator. Default: 6. 1 is greedy, and faster.")]
Fallback = Annotated[
    str | None,
    Option(metavar="edit|none", help="If generated text fails a check. Default: edit. none keeps it, for review."),
]
Device = Annotated[str | None, Option(metavar="auto|cpu|cuda", help="Default: auto.")]
ConfigFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="PLAINPRESS_CONFIG", help="Default: plainpress.toml, if it exists.")
]
