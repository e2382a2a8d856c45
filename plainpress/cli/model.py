"""`plainpress model ...`: making models."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from plainpress.cli import generator
from plainpress.exporter.extra import require

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Make, check and list models.")
app.add_typer(generator.app)


@app.command("list")
def list_models() -> None:
    """Show the shipped splitter and the models that were added."""
    from plainpress.cli import display
    from plainpress.tasks.language_codes import supported_codes
    from plainpress.tasks.models.folders import SHIPPED_SPLITTER, filler_folder, read_manifest

    fillers = [(folder, "filler") for folder in map(filler_folder, supported_codes()) if folder.exists()]
    with display.command():
        for folder, kind in [(SHIPPED_SPLITTER, "splitter"), *fillers]:
            manifest = read_manifest(folder, kind)
            megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
            origin = manifest.get("source", "shipped")
            print(f"{kind:<9} {','.join(manifest['languages']):<9} {megabytes:7.1f} MB  {origin}  {folder}")


@app.command()
def add(
    lang: Annotated[str, Argument(metavar="LANG", help="The language whose gaps it fills.")],
    model: Annotated[
        str | None, Argument(metavar="[MODEL]", help="A name on Hugging Face, or a folder. Default: by language.")
    ] = None,
) -> None:
    """Download a masked language model, export it to ONNX, verify it and store it for --split-style paper."""
    from plainpress.cli import display
    from plainpress.tasks.languages import get_language
    from plainpress.tasks.settings import Settings

    with display.command():
        language = get_language(str(Settings(lang=lang).lang))
        require("torch", "optimum")
        from plainpress.exporter.filler import add_filler

        display.say(f"Stored in {add_filler(model or language.masked_model, language.code)}")


@app.command()
def train_splitter(
    files: Annotated[
        list[Path], Argument(metavar="PAIRS...", help="JSON Lines, or WikiSplit or MinWikiSplit as published.")
    ],
    out: Annotated[Path, Option("--out", "-o", metavar="DIR", help="The model folder to write.")],
    many: Annotated[
        list[Path] | None, Option(metavar="PAIRS", help="A set that splits as far as it can. May be repeated.")
    ] = None,
    rule_pairs: Annotated[int, Option(min=0, help="Pairs to build by rule from each file of documents.")] = 3000,
    lang: Annotated[str, Option(metavar="CODE", help="For files whose name and rows give none.")] = "en",
    credits: Annotated[Path | None, Option(metavar="FILE", help="TOML: each set's makers and licence.")] = None,
    epochs: Annotated[int, Option(min=1)] = 18,
    hidden_size: Annotated[int, Option(min=8, help="Units of the GRU.")] = 192,
    seed: Annotated[int, Option(min=0)] = 1,
) -> None:
    """Train the splitter's GRU, export it to ONNX and check the export. A stopped run resumes at its last epoch."""
    from plainpress.cli import display

    with display.command():
        require("torch", "onnx")
        from plainpress.exporter.splitter.build import Recipe, build_splitter

        size = hidden_size + hidden_size % 2  # the encoder's two directions take half each
        recipe = Recipe(
            files=files,
            many_files=many or [],
            rule_pairs=rule_pairs,
            lang=lang,
            credits=credits,
            epochs=epochs,
            hidden_size=size,
            seed=seed,
        )
        with display.progress() as progress:
            manifest = build_splitter(recipe, out, progress)
        difference = manifest["scores"]["export_difference"]
        display.say(f"Wrote {out}. ONNX Runtime's probabilities are within {difference} of torch's.")
