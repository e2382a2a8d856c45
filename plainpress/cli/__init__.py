"""The command line. Commands import what they need as they run, so that `--help` answers at once."""

from typing import Annotated

import typer
from typer import Option

from plainpress.cli import check, edition, estimate, evaluate, fleet, model, review, run

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.add_typer(model.app, name="model")
for commands in (run, estimate, review, edition, check, fleet, evaluate):
    app.add_typer(commands.app)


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


def main() -> None:
    app(prog_name="plainpress")
