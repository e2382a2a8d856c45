"""The options that several commands share. Unset ones are None, so that variables and the TOML file can fill them."""

from pathlib import Path
from typing import Annotated

from typer import Option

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
Device = Annotated[str | None, Option(metavar="auto|cpu|cuda", help="Default: auto.")]
ConfigFile = Annotated[
    Path | None, Option(metavar="FILE", envvar="PLAINPRESS_CONFIG", help="Default: plainpress.toml, if it exists.")
]
