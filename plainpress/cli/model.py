"""`plainpress model ...`: making models."""

from pathlib import Path
from typing import Annotated, Any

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
    from plainpress.tasks.models.checker import checker_folder
    from plainpress.tasks.models.folders import SHIPPED_SPLITTER, filler_folder, read_manifest

    added = [(checker_folder(), "checker"), *((filler_folder(code), "filler") for code in supported_codes())]
    with display.command():
        for folder, kind in [(SHIPPED_SPLITTER, "splitter"), *(each for each in added if each[0].exists())]:
            manifest = read_manifest(folder, kind)
            megabytes = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
            origin = manifest.get("source", "shipped")
            print(f"{kind:<9} {','.join(manifest['languages']):<9} {megabytes:7.1f} MB  {origin}  {folder}")


@app.command()
def add(
    lang: Annotated[
        str, Argument(metavar="checker|LANG", help="The checker, or the language whose gaps a BERT fills.")
    ],
    model: Annotated[
        str | None, Argument(metavar="[MODEL]", help="A name on Hugging Face, or a folder. Default: by language.")
    ] = None,
    precision: Annotated[str, Option(metavar="int8|fp16|fp32", help="Of the checker. fp16 is for a GPU.")] = "int8",
    adapter: Annotated[Path | None, Option(metavar="FILE", help="From `model train-checker`. Default: ours.")] = None,
) -> None:
    """Download a model, export it to ONNX and store it.

    The checker judges free rewrites. A language's masked language model serves --split-style paper.
    """
    from plainpress.cli import display
    from plainpress.tasks.languages import get_language
    from plainpress.tasks.settings import Settings

    with display.command():
        if lang.strip().lower() == "checker":
            from plainpress.exporter.checker.install import add_checker

            display.say(f"Stored in {add_checker(model, adapter, precision)}")
            return
        language = get_language(str(Settings(lang=lang).lang))
        require("torch", "optimum")
        from plainpress.exporter.filler import add_filler

        display.say(f"Stored in {add_filler(model or language.masked_model, language.code)}")


@app.command()
def train_checker(
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="The adapter to write, as name.safetensors.")],
    files: Annotated[
        list[Path] | None, Argument(metavar="[STORIES...]", help="Rewrites with their variants. Default: ours.")
    ] = None,
    base: Annotated[str | None, Option(metavar="DIR", help="A copy of the base model. Default: download it.")] = None,
    layers: Annotated[int | None, Option(min=1, max=12, help="Of the base's twelve. Default: as in ours.")] = None,
    steps: Annotated[int | None, Option(min=1, help="Default: as in ours.")] = None,
) -> None:
    """Tune the checker's adapter, on a GPU if there is one."""
    from plainpress.cli import display

    with display.command("Stopped."):
        require("torch")
        from plainpress.exporter.checker import training
        from plainpress.exporter.checker.base import locate_base
        from plainpress.exporter.checker.corpus import CORPUS, read_stories

        stories = [story for path in files or sorted(CORPUS.glob("*.txt")) for story in read_stories(path)]
        chosen: dict[str, Any] = {name: value for name, value in (("layers", layers), ("steps", steps)) if value}
        recipe = training.Recipe(**chosen)
        out.parent.mkdir(parents=True, exist_ok=True)
        with display.progress() as bar:
            tuning = bar.add_task("Tuning", total=recipe.steps)
            training.train_checker(
                locate_base(base), stories, recipe, out, lambda done: bar.update(tuning, completed=done)
            )
        display.say(f"Wrote {out}. To use it: plainpress model add checker --adapter {out}")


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
